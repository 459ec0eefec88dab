use leveret_core::prelude::*;

#[derive(Component)]
struct Misspelt {
    #[data(postive)]
    mass: f32,
}

#[derive(Component)]
#[data(transient)]
struct Fleeting(f32);

struct Socket;

#[derive(Component)]
struct Unbuildable(#[data(skip)] Socket);

#[derive(Component)]
struct WrongSetter {
    #[data(set = Self::set_mass)]
    mass: f32,
}

impl WrongSetter {
    fn set_mass(&mut self, mass: f32) {
        self.mass = mass;
    }
}

fn main() {}
