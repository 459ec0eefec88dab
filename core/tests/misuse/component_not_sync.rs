#![allow(unused)]
use leveret_core::prelude::*;

#[derive(Component)]
struct Counter(#[data(skip)] std::cell::Cell<u32>);

fn main() {}
