#![allow(unused)]
use leveret_core::prelude::*;

#[system(befor = other)]
mod early {
    use super::*;

    fn update() {}
}

#[system(stage = Gamplay)]
mod late {
    use super::*;

    fn update() {}
}

fn main() {}
