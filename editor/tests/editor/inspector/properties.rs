//! Getters, setters, annotations and buttons, as the specification has them.

use egui::Key;
use leveret_core::prelude::*;
use leveret_editor::{Editor, GameEditors};
use leveret_physics::{Body, Physics, Space};

use super::inspecting;
use crate::rig::Rig;

/// A game's own type, which has no editor code.
#[derive(Component)]
#[data(button("Ring", Self::ring, while_playing), button("Polish", Self::polish))]
struct Bell {
    #[data(range(0.0, 1.0), default = 0.5, set = Self::set_damping)]
    damping: f32,
    #[data(positive, default = Vec3::ONE, set = Self::set_size)]
    size: Vec3,
    #[data(get = Self::octave, set = Self::set_octave)]
    octave: i32,
    #[data(read_only)]
    rings: u32,
    #[data(locked)]
    shine: u32,
    #[data(hidden)]
    secret: u32,
    #[data(skip)]
    received: Vec<f32>,
}

impl Bell {
    fn set_damping(&mut self, damping: f32) -> Result<(), &'static str> {
        self.received.push(damping);
        self.damping = damping;
        Ok(())
    }

    fn set_size(&mut self, size: Vec3) -> Result<(), &'static str> {
        self.received.push(size.y);
        self.size = size;
        Ok(())
    }

    fn octave(&self) -> i32 {
        self.octave.max(3)
    }

    fn set_octave(&mut self, octave: i32) -> Result<(), &'static str> {
        self.octave = if octave > 8 { return Err("only dogs could hear it") } else { octave };
        Ok(())
    }

    fn ring(&mut self) {
        self.rings += 1;
    }

    fn polish(&mut self) {
        self.shine += 1;
    }
}

fn bell() -> (Rig, Entity) {
    let (mut rig, bell) = inspecting("{Bell: }", |_| {});
    rig.world().get_mut::<Bell>(bell).unwrap().received.clear();
    (rig, bell)
}

#[test]
fn a_mass_reaches_the_live_body_unless_it_is_refused() {
    let body = "{Transform: {rotation: [0, 30, 0]}, Body: , Collider: , MeshRenderer: }";
    let (mut rig, body) = inspecting(body, |game| _ = game.add_module(Physics));
    let masses = |rig: &mut Rig| {
        let live = rig.world().resource::<Space>().unwrap().body(body).unwrap().mass;
        (rig.component::<Body>(body).mass(), live)
    };
    rig.control(Editor::play);
    rig.frames(2);
    assert_eq!(masses(&mut rig), (None, 1.0));
    rig.enter("Mass", "5");
    assert_eq!(masses(&mut rig), (Some(5.0), 5.0));
    for (typed, reason) in [("NaN", "not a number"), ("0", "its mass is 0"), ("-1", "its mass is -1")] {
        rig.enter("Mass", typed);
        assert!(rig.refuses_at("Mass", reason), "{typed}");
        assert_eq!(masses(&mut rig), (Some(5.0), 5.0));
    }
    rig.picture("inspector-body");
    rig.enter("Mass", "2");
    assert_eq!(masses(&mut rig), (Some(2.0), 2.0));
    assert!(!rig.shows("its mass is"));
    rig.widen_inspector(-150.0);
    rig.picture("inspector-narrow");
    rig.desk().undo().unwrap();
    rig.frames(2);
    assert_eq!(masses(&mut rig), (Some(5.0), 5.0));
}

#[test]
fn a_range_clamps_and_positive_refuses_before_the_setter() {
    let (mut rig, bell) = bell();
    rig.enter("Damping", "1.5");
    assert_eq!(rig.component::<Bell>(bell).received, [1.0]);
    rig.enter("Size Y", "0");
    assert!(rig.refuses_at("Size Y", "above zero"));
    assert_eq!(rig.component::<Bell>(bell).received, [1.0]);
    assert_eq!(rig.component::<Bell>(bell).size, Vec3::ONE);

    rig.slide("Size Y", -300.0);
    assert_eq!(rig.component::<Bell>(bell).size.y, 0.01);
}

#[test]
fn a_play_only_button_runs_once_for_each_press_while_playing() {
    let (mut rig, bell) = bell();
    rig.press_widget("Ring");
    rig.press_widget("Polish");
    assert!(rig.is_greyed("Ring") && rig.is_greyed("Rings") && !rig.is_greyed("Shine"));
    assert_eq!((rig.component::<Bell>(bell).rings, rig.component::<Bell>(bell).shine), (0, 1));
    rig.control(Editor::play);
    rig.frames(1);
    for rings in 1..=2 {
        rig.press_widget("Ring");
        assert_eq!(rig.component::<Bell>(bell).rings, rings);
    }
    assert!(rig.is_greyed("Shine"));
    rig.slide("Shine", 50.0);
    assert_eq!(rig.component::<Bell>(bell).shine, 1);
    assert!(!rig.shows("Secret"));
}

#[test]
fn fields_are_read_through_getters_and_setters_give_their_reasons() {
    let (mut rig, bell) = bell();
    assert_eq!(rig.text_of("Octave"), "3");
    rig.enter("Octave", "9");
    assert!(rig.refuses_at("Octave", "only dogs could hear it"));
    rig.enter("Octave", "6");
    assert_eq!(rig.component::<Bell>(bell).octave, 6);
    assert_eq!(rig.component::<Bell>(bell).received, [0.0_f32; 0], "the other setters were called");
}

#[test]
fn typing_counts_on_enter_or_leaving_and_never_on_escape() {
    let (mut rig, bell) = bell();
    rig.type_into("Damping", "0.25");
    assert_eq!(rig.component::<Bell>(bell).received, [0.0_f32; 0]);
    rig.key_press(Key::Escape);
    rig.frames(2);
    assert_eq!(rig.component::<Bell>(bell).received, [0.0_f32; 0]);

    rig.type_into("Damping", "0.75");
    rig.key_press(Key::Tab);
    rig.frames(2);
    assert_eq!(rig.component::<Bell>(bell).received, [0.75]);
    rig.event(egui::Event::Text("4".into()));
    rig.frames(1);
    // What was typed goes to the entity that it was typed for.
    rig.inspect("other", leveret_editor::Tab::Inspector);
    assert_eq!(rig.component::<Bell>(bell).size, Vec3::new(4.0, 1.0, 1.0));
    assert!(!rig.shows("Damping"));
}

#[derive(Data, Default, Clone, Copy, Debug, PartialEq)]
struct Dice(u8);

#[derive(Component, Default)]
struct Loot {
    rolls: Vec<Dice>,
}

#[derive(Resource, Default)]
#[data(transient)]
struct Cheats(bool);

#[test]
fn a_game_supplies_editors_for_fields_components_and_transient_resources() {
    let (mut rig, it) = inspecting("{Loot: {rolls: [4]}, Bell: }", |game| {
        game.world_mut().insert_resource(Cheats(false));
        game.add_editor(|ui, dice: &mut Dice| dice.0 += u8::from(ui.button(format!("d{}", dice.0)).clicked()) * 2)
            .add_editor(|ui, bell: &mut Bell| {
                bell.damping += f32::from(ui.button("Muffle").clicked());
                bell.secret += u32::from(ui.button("Whisper").clicked());
            })
            .add_transient_editor(|ui, cheats: &mut Cheats| _ = ui.checkbox(&mut cheats.0, "Invincible"));
    });
    rig.world().get_mut::<Bell>(it).unwrap().received.clear();
    rig.press_widget("d4");
    assert_eq!(rig.component::<Loot>(it).rolls, [Dice(6)]);
    rig.desk().undo().unwrap();
    assert_eq!(rig.component::<Loot>(it).rolls, [Dice(4)]);

    rig.press_widget("Muffle");
    rig.press_widget("Whisper");
    assert_eq!((&rig.component::<Bell>(it).received[..], rig.component::<Bell>(it).secret), (&[1.0][..], 1));

    rig.press_widget("Resources");
    rig.press_widget("Cheats");
    rig.press_widget("Invincible");
    assert!(rig.world().resource::<Cheats>().unwrap().0);
}
