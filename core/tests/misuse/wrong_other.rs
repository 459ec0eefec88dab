#![allow(unused)]
use leveret_core::prelude::*;

#[derive(Component)]
struct Team(u8);

#[derive(Resource)]
struct Rules;

#[derive(Event)]
struct Touch(Entity);

impl Encounter for Touch {
    fn other(&self) -> Option<Entity> {
        Some(self.0)
    }
}

#[system]
mod wrong_handlers {
    use super::*;

    pub struct Other {
        team: Required<Team>,
    }

    fn update(other: &Other) {}
    fn on_match(other: &Other) {}
    fn on_touch(other: &mut Other, touch: &Touch) {}
}

#[system]
mod wrong_fields {
    use super::*;

    pub struct Other {
        team: Changed<Required<Team>>,
        rules: Res<Rules>,
        teams: Lookup<Team>,
    }

    fn on_touch(other: &Other, touch: &Touch) {}
}

#[system]
mod no_struct {
    use super::*;

    fn on_touch(other: &Other, touch: &Touch) {}
}

#[system]
mod not_taken {
    use super::*;

    pub struct Other {
        team: Required<Team>,
    }

    fn on_touch(touch: &Touch) {}
}

fn main() {}
