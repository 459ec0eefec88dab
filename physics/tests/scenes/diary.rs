//! A record of every contact and trigger event, as each entity heard it.

pub use Kind::*;

use crate::kit::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Data)]
pub enum Kind {
    Touched,
    Touching,
    Parted,
    Entered,
    Inside,
    Left,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Data)]
pub struct Heard {
    pub by: Entity,
    pub kind: Kind,
    pub collider: Entity,
    pub other: Entity,
    pub other_body: Entity,
}

#[derive(Default, Resource)]
struct Diary(Vec<Heard>);

macro_rules! note {
    ($outputs:ident, $cx:ident, $kind:ident, $event:ident) => {{
        let (collider, other, other_body) = ($event.collider, $event.other, $event.other_body);
        $outputs.diary.0.push(Heard { by: $cx.entity(), kind: $kind, collider, other, other_body })
    }};
}

#[system]
mod keep_diary {
    use super::*;

    struct Inputs {
        _anything: Required<Transform>,
    }

    struct Outputs {
        diary: Res<Diary>,
    }

    fn on_touched(outputs: &mut Outputs, event: &ContactBegan, cx: &mut Context) {
        note!(outputs, cx, Touched, event);
    }

    fn on_touching(outputs: &mut Outputs, event: &ContactStayed, cx: &mut Context) {
        note!(outputs, cx, Touching, event);
    }

    fn on_parted(outputs: &mut Outputs, event: &ContactEnded, cx: &mut Context) {
        note!(outputs, cx, Parted, event);
    }

    fn on_entered(outputs: &mut Outputs, event: &TriggerBegan, cx: &mut Context) {
        note!(outputs, cx, Entered, event);
    }

    fn on_inside(outputs: &mut Outputs, event: &TriggerStayed, cx: &mut Context) {
        note!(outputs, cx, Inside, event);
    }

    fn on_left(outputs: &mut Outputs, event: &TriggerEnded, cx: &mut Context) {
        note!(outputs, cx, Left, event);
    }
}

impl Rig {
    pub fn with_diary(mut self) -> Self {
        self.game.add_system(keep_diary).world_mut().insert_resource(Diary::default());
        self
    }

    /// Empties the diary, and gives all that was in it.
    pub fn take_diary(&mut self) -> Vec<Heard> {
        std::mem::take(&mut self.resource_mut::<Diary>().unwrap().0)
    }

    /// Takes what one entity heard out of the diary, each with the other collider.
    pub fn heard(&mut self, entity: Entity) -> Vec<(Kind, Entity)> {
        let heard = self.resource_mut::<Diary>().unwrap().0.extract_if(.., |heard| heard.by == entity);
        heard.map(|heard| (heard.kind, heard.other)).collect()
    }

    /// The same, without the stays.
    pub fn news(&mut self, entity: Entity) -> Vec<(Kind, Entity)> {
        self.heard(entity).into_iter().filter(|(kind, _)| !matches!(kind, Touching | Inside)).collect()
    }
}
