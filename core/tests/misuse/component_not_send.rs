#![allow(unused)]
use leveret_core::prelude::*;

#[derive(Component)]
struct Shared(#[data(skip)] std::rc::Rc<f32>);

fn main() {}
