//! Routes, order and rounds.

use super::*;

#[derive(Event)]
struct Nudge(u32);

#[system]
mod hear {
    use super::*;

    pub struct Inputs<const LETTER: char> {
        name: Required<Name>,
    }

    pub struct Outputs {
        log: Res<Log>,
    }

    fn on_poke<const LETTER: char>(inputs: &Inputs<LETTER>, outputs: &mut Outputs, poke: &Poke) {
        outputs.log.0.push(format!("{}{LETTER}{}", inputs.name, poke.0));
    }

    fn on_nudge<const LETTER: char>(inputs: &Inputs<LETTER>, outputs: &mut Outputs, nudge: &Nudge) {
        outputs.log.0.push(format!("{}{LETTER}n{}", inputs.name, nudge.0));
    }
}

#[system]
mod overhear {
    use super::*;

    pub struct Outputs {
        log: Res<Log>,
    }

    fn on_poke(outputs: &mut Outputs, _: &Poke) {
        outputs.log.0.push("all".into());
    }
}

#[test]
fn a_route_goes_from_the_outermost_ancestor_down_and_then_by_system() {
    let mut game = game();
    let [a, _, c, _] = chain(game.add_system(hear::<'+'>).add_system(hear::<'-'>).add_system(overhear));
    game.world_mut().spawn_child(c, Name::new("e")).unwrap();
    game.world_mut().spawn_child(a, Name::new("aunt")).unwrap();
    game.world_mut().send((To::Descendants | To::Itself | To::Ancestors).of(c), Poke(1));
    assert_eq!(logged(&mut game).join(" "), "a+1 a-1 b+1 b-1 c+1 c-1 d+1 d-1 e+1 e-1");
}

#[test]
fn a_broadcast_reaches_systems_without_components_once_and_skips_the_disabled() {
    let mut game = game();
    let [_, _, c] = chain(game.add_system(hear::<':'>).add_system(overhear));
    game.world_mut().set_enabled(c, false).unwrap();
    game.world_mut().send(To::Everyone, Poke(1));
    assert_eq!(logged(&mut game), ["all", "a:1", "b:1"]);
}

#[system]
mod chatter {
    use super::*;

    pub struct Inputs {
        team: Required<Team>,
    }

    fn fixed_update(inputs: &Inputs, cx: &mut Context) {
        cx.send(To::Ancestors, Nudge(inputs.team.0));
        cx.send(To::Ancestors, Poke(inputs.team.0));
    }
}

#[test]
fn events_keep_their_order_across_types_and_arrive_once_in_each_step() {
    let mut game = game();
    let [root] = chain(game.add_system(chatter).add_system(hear::<':'>));
    (1..=3).for_each(|team| _ = game.world_mut().spawn_child(root, Team(team)));
    game.world_mut().send(root, Poke(0));
    game.frame(Time::DEFAULT_STEP * 2).unwrap();
    let step = "a:n1 a:1 a:n2 a:2 a:n3 a:3";
    assert_eq!(game.world().resource::<Log>().unwrap().0.join(" "), format!("a:0 {step} {step}"));
}

#[system]
mod echo {
    use super::*;

    pub struct Outputs {
        count: Required<Count>,
    }

    fn on_poke(outputs: &mut Outputs, poke: &Poke, cx: &mut Context) {
        outputs.count.0 += 1;
        if poke.0 > 1 {
            cx.send(To::Itself, Poke(poke.0 - 1));
        }
    }
}

#[test]
fn replies_arrive_in_the_same_delivery_for_sixty_four_rounds() {
    let mut game = game();
    let [entity] = chain(game.add_system(echo));
    let mut settled = |replies: Option<u32>| {
        replies.into_iter().for_each(|replies| game.world_mut().send(entity, Poke(replies)));
        game.settle().unwrap();
        (count(&game, entity), game.world_mut().take_faults())
    };
    assert_eq!(settled(Some(64)), (64, vec![]));
    let (heard, faults) = settled(Some(70));
    assert_eq!((heard, faults.len()), (128, 1));
    assert!(faults[0].contains("after 64 rounds, so these wait for the next delivery: `Poke`"), "{faults:?}");
    assert_eq!(settled(None), (134, vec![]));
}

#[test]
fn an_event_for_the_dead_is_dropped_and_counted() {
    let mut game = game();
    let [entity] = chain(game.add_system(echo));
    let world = game.world_mut();
    world.send(entity, Poke(1));
    world.send(To::Descendants.of(entity), Poke(1));
    world.send(entity, Nudge(1));
    world.send(Entity::from_bits(u64::MAX), Poke(1));
    world.send(Entity::NONE, Poke(1));
    world.despawn(entity).unwrap();
    let heir = world.spawn(Count(0));
    frame(&mut game);
    assert_eq!((game.world().dropped_messages(), count(&game, heir)), (5, 0));
}

#[system]
mod die_aloud {
    use super::*;

    pub struct Inputs {
        name: Required<Name>,
    }

    fn update(inputs: &Inputs, cx: &mut Context) {
        if ["c", "d"].contains(&inputs.name.as_str()) {
            cx.send(To::Ancestors | To::Itself, Poke(1));
            cx.despawn(cx.entity());
        }
    }
}

#[test]
fn the_last_words_of_the_despawned_reach_their_living_ancestors() {
    let mut game = game();
    let [_, _, _, _] = chain(game.add_system(hear::<':'>).add_system(die_aloud));
    assert_eq!(logged(&mut game).join(" "), "a:1 b:1 a:1 b:1");
}

#[test]
fn delays_count_game_time() {
    let mut game = game();
    let [entity] = chain(game.add_system(hear::<':'>));
    for (frames, number) in [(3, 1), (1, 2), (3, 3)] {
        game.world_mut().send_after(Time::DEFAULT_STEP * frames, entity, Poke(number));
    }
    assert_eq!(logged(&mut game), ["a:2"]);
    game.world_mut().time_mut().set_paused(true);
    (0..5).for_each(|_| assert_eq!(logged(&mut game), [""; 0]));
    game.world_mut().time_mut().set_paused(false);
    game.world_mut().time_mut().set_scale(2.0);
    assert_eq!(logged(&mut game), ["a:1", "a:3"]);
}

#[test]
fn events_on_their_way_are_part_of_the_state_hash() {
    let hash = |send: fn(&mut World)| {
        let mut game = game();
        send(game.world_mut());
        game.world().state_hash()
    };
    let hashes = std::collections::BTreeSet::from([
        hash(|_| {}),
        hash(|world| world.send(To::Everyone, Poke(1))),
        hash(|world| world.send(To::Everyone, Poke(2))),
        hash(|world| world.send(To::Everyone, Nudge(1))),
        hash(|world| world.send_after(Time::DEFAULT_STEP, To::Everyone, Poke(1))),
        hash(|world| world.send_after(Time::DEFAULT_STEP * 2, To::Everyone, Poke(1))),
    ]);
    assert_eq!(hashes.len(), 6);
}

#[test]
fn an_event_is_handled_once_a_system_with_a_handler_has_started() {
    let mut game = game();
    frame(&mut game);
    assert!(!game.world().is_handled::<Poke>());
    frame(game.add_system(hear::<'x'>));
    assert!(game.world().is_handled::<Poke>() && !game.world().is_handled::<Spawned>());
}

#[system]
mod poke_all {
    use super::*;

    fn update(world: &mut World) {
        world.send(To::Everyone, Poke(1));
        if world.time().frame() == 2 {
            world.settle_next();
        }
    }
}

#[system]
mod follow {
    use super::*;

    pub struct Outputs {
        log: Res<Log>,
    }

    fn update(outputs: &mut Outputs) {
        outputs.log.0.push("next".into());
    }
}

#[test]
fn an_exclusive_handler_can_have_its_events_arrive_before_the_next_system() {
    let mut game = game();
    chain::<1>(game.add_system(poke_all).add_system(follow).add_system(hear::<'x'>));
    assert_eq!([(); 3].map(|()| logged(&mut game)), [["next", "ax1"], ["ax1", "next"], ["next", "ax1"]]);
}
