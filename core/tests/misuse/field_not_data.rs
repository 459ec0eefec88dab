#![allow(unused)]
use leveret_core::prelude::*;

#[derive(Component)]
struct Inventory {
    items: std::collections::HashMap<String, u32>,
}

fn main() {}
