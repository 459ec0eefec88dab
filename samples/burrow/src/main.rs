//! Burrow.

fn main() {}
