//! One derive takes any type to a value and back.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::num::NonZero;
use std::ops::Range;
use std::time::Duration;

use leveret_core::reflect::{ComponentField, Kind, Limit, Role, StateType};

use super::*;

#[derive(Data, Clone, Debug, PartialEq)]
enum Order {
    Rest,
    Follow(Entity),
    Patrol { points: Vec<Vec3>, looped: bool },
    Then(Box<Order>, Box<Order>),
}

#[derive(Component, Clone, Debug, PartialEq)]
struct Everything {
    small: (i8, u16, char, usize),
    large: (u128, i128, i64, f64),
    texts: (String, &'static str, std::path::PathBuf),
    order: Order,
    maybe: [Option<Option<u8>>; 3],
    sets: (BTreeMap<String, Entity>, BTreeSet<i32>, VecDeque<u8>),
    maths: (Quat, Mat4, Affine3A, Vec4),
    others: (Duration, NonZero<u8>, Range<f32>),
    song: Arc<Song>,
    #[data(skip)]
    cache: u32,
}

fn everything() -> Everything {
    let patrol = Order::Patrol { points: vec![Vec3::X, Vec3::Y], looped: true };
    Everything {
        small: (-128, 65_535, '兎', 7),
        large: (u128::MAX, i128::MIN, -5, 0.1),
        texts: ("ü\n\0".into(), "static", "a/b".into()),
        order: Order::Then(Box::new(patrol), Box::new(Order::Follow(Entity::from_bits(5)))),
        maybe: [None, Some(None), Some(Some(3))],
        sets: ([("a".into(), Entity::from_bits(9))].into(), [-1, 4].into(), [1, 2].into()),
        maths: (Quat::from_rotation_y(1.0), Mat4::from_rotation_x(0.5), Affine3A::from_scale(Vec3::X), Vec4::W),
        others: (Duration::new(3, 7), NonZero::new(2).unwrap(), 0.5..2.0),
        song: Arc::new(Song { notes: vec![1, 2], after: None }),
        cache: 0,
    }
}

#[test]
fn every_kind_of_field_survives_a_value_and_a_save() {
    assert_eq!(Value::of(&everything()).to::<Everything>().unwrap(), everything());
    let (mut before, mut after) = (game(), game());
    let entity = before.world_mut().spawn(Everything { cache: 9, ..everything() });
    after.load_from_bytes(&before.save_to_bytes().unwrap()).unwrap();
    assert_eq!(after.world().get(entity), Some(&everything()));
    assert_eq!(after.world().state_hash(), before.world().state_hash());
}

/// Gives light.
#[derive(Component, Debug, PartialEq)]
struct Lamp {
    /// In watts.
    #[data(positive)]
    power: f32,
    #[data(default = 3)]
    bulbs: u8,
    offset: Vec3,
    r#type: Option<String>,
}

impl Default for Lamp {
    fn default() -> Self {
        Self { power: 60.0, bulbs: 1, offset: Vec3::new(1.0, 2.0, 3.0), r#type: None }
    }
}

#[test]
fn what_is_left_out_takes_the_nearest_default() {
    let lamp = fields([("offset", fields([("y", Value::Int(9))]))]).to::<Lamp>().unwrap();
    assert_eq!(lamp, Lamp { power: 60.0, bulbs: 3, offset: Vec3::new(1.0, 9.0, 3.0), r#type: None });
    let bare = fields([("song", fields([]))]).to::<Everything>().unwrap();
    assert_eq!((bare.order, bare.maths.0, bare.others.1.get()), (Order::Rest, Quat::IDENTITY, 1));
    assert_eq!(
        fields([]).to::<Everything>().unwrap_err().to_string(),
        "`song`: it has no default, so it must be given"
    );
}

#[test]
fn a_value_that_does_not_fit_names_its_place_and_what_would() {
    let fault = |name, value| fields([(name, value)]).to::<Lamp>().unwrap_err().to_string();
    assert_eq!(fault("pwoer", Value::Int(1)), "there is no field `pwoer`. Did you mean `power`?");
    assert_eq!(fault("bulbs", Value::Int(256)), "`bulbs`: expected a whole number from 0 to 255, but found 256");
    assert_eq!(fault("bulbs", Value::Float(1.5)), "`bulbs`: expected a whole number from 0 to 255, but found 1.5");
    assert_eq!(fault("power", Value::Float(f64::NAN)), "`power`: NaN is not allowed: it must be a number above zero");
    assert_eq!(fault("power", Value::Float(1e60)), "`power`: expected a number within ±3.4e38, but found 1e60");
    assert_eq!(fault("offset", fields([("x", Value::Bool(true))])), "`offset.x`: expected a number, but found true");
    assert_eq!(Value::Int(0).to::<NonZero<u8>>().unwrap_err().to_string(), "it must not be zero");
}

#[test]
fn a_shape_has_names_documentation_and_limits() {
    let Kind::Struct(all) = Lamp::SHAPE.kind else { panic!("it is a struct") };
    assert_eq!(all.iter().map(|field| field.name).collect::<Vec<_>>(), ["power", "bulbs", "offset", "type"]);
    assert_eq!((Lamp::SHAPE.doc, all[0].doc, all[0].limit), ("Gives light.", "In watts.", Limit::Positive));
}

#[derive(Data, Debug, PartialEq)]
#[data(stored = u32, from(String))]
struct Even(u32);

impl From<&Even> for u32 {
    fn from(even: &Even) -> Self {
        even.0
    }
}

impl TryFrom<u32> for Even {
    type Error = &'static str;

    fn try_from(number: u32) -> Result<Self, Self::Error> {
        if number.is_multiple_of(2) { Ok(Self(number)) } else { Err("it is odd") }
    }
}

impl From<String> for Even {
    fn from(text: String) -> Self {
        Self(text.len() as u32 * 2)
    }
}

#[test]
fn a_type_can_be_stored_as_another_and_written_in_other_forms() {
    assert_eq!(Value::of(&Even(4)), Value::Int(4));
    let odd = Value::List(vec![Value::Int(2), Value::Int(3)]).to::<Vec<Even>>();
    assert_eq!(odd.unwrap_err().to_string(), "`1`: it is odd");
    assert_eq!(Even::SHAPE.forms[0].convert(&Value::Text("abc".into())), Ok(Value::Int(6)));
    let turned = Quat::SHAPE.forms[0].convert(&Value::of(&[0.0, 90.0, 0.0])).unwrap().to::<Quat>().unwrap();
    assert!((turned * Vec3::NEG_Z).abs_diff_eq(Vec3::NEG_X, 1e-6));
}

mod shadow {
    #[derive(leveret_core::Component)]
    pub struct Lamp;

    #[derive(leveret_core::Component)]
    pub struct WorldTransform;
}

#[derive(Component)]
struct Tagged<T>(T);

#[test]
fn types_are_found_by_name_without_being_registered() {
    let mut game = game();
    let find = |game: &Game, name| game.world().types().find(Role::Component, name).map_err(|error| error.to_string());
    assert_eq!(find(&game, "Everything"), Ok(StateType::of_component::<Everything>()));
    assert_eq!(find(&game, "Everthing").unwrap_err(), "there is no component `Everthing`. Did you mean `Everything`?");
    assert_eq!(
        find(&game, "Lamp").unwrap_err(),
        "`Lamp` names more than one component. Write `values::Lamp` or `shadow::Lamp`"
    );
    assert_eq!(find(&game, "shadow::Lamp"), Ok(StateType::of_component::<shadow::Lamp>()));
    assert_eq!(find(&game, "WorldTransform"), Ok(StateType::of_component::<shadow::WorldTransform>()));
    assert!(find(&game, "Tagged<u8>").is_err());
    game.world_mut().register(StateType::of_component::<Tagged<u8>>());
    assert_eq!(find(&game, "Tagged<u8>"), Ok(StateType::of_component::<Tagged<u8>>()));
}

#[test]
fn a_built_in_type_has_a_name_that_no_module_and_no_game_changes() {
    let types = game().world().types();
    let (find, hidden) = (|name| types.find(Role::Component, name).ok(), StateType::of_component::<WorldTransform>());
    assert_eq!(find("leveret::WorldTransform"), Some(hidden));
    assert_eq!(find("leveret::Transform"), Some(StateType::of_component::<Transform>()));
    for name in ["transform::WorldTransform", std::any::type_name::<WorldTransform>(), "leveret::Everything"] {
        assert_eq!(find(name), None, "{name}");
    }
    assert!(types.all(Role::Component).any(|named| named == ("leveret::WorldTransform".to_owned(), hidden)));
}

#[derive(Component)]
#[data(internal)]
struct Engine {
    #[data(read_only)]
    revs: u32,
    pub heat: u32,
}

#[test]
fn of_an_internal_component_a_path_can_only_read_and_only_what_is_read_only() {
    let mut game = game();
    let world = game.world_mut();
    let (car, revs) = (world.spawn(Engine { revs: 3, heat: 4 }), ComponentField::new("Engine.revs").unwrap());
    assert_eq!(revs.set(world, car, Value::Int(5)).unwrap_err().cause(), "`Engine.revs` can only be read");
    assert_eq!(revs.get(world, car), Ok(Value::Int(3)));
    assert!(ComponentField::new("Engine.heat").is_err() && ComponentField::new("Engine").is_err());
}

#[test]
fn a_patch_changes_only_its_fields_and_keeps_skipped_ones() {
    let (mut game, of) = (game(), StateType::of_component::<Everything>());
    let world = game.world_mut();
    let entity = world.spawn(Everything { cache: 9, ..everything() });
    world.patch(entity, of, &fields([("small", fields([("1", Value::Int(2))]))])).unwrap();
    let expected = Everything { small: (-128, 2, '兎', 7), cache: 9, ..everything() };
    assert_eq!(world.get(entity), Some(&expected));
    let half_wrong = fields([("small", fields([("1", Value::Int(3))])), ("order", Value::Int(1))]);
    assert!(world.patch(entity, of, &half_wrong).is_err());
    assert_eq!(world.get(entity), Some(&expected));

    world.patch(entity, StateType::of_component::<Transform>(), &fields([])).unwrap();
    assert!(world.has::<WorldTransform>(entity), "a missing component is added with what it requires");
    assert_eq!(world.remove_type(entity, of), Ok(true));
    world.audit();
}

#[test]
fn data_that_is_too_deep_to_load_is_not_saved() {
    let nested = |depth| (0..depth).fold(Order::Rest, |inner, _| Order::Then(Box::new(inner), Box::new(Order::Rest)));
    let mut game = game();
    let entity = game.world_mut().spawn(Everything { order: nested(128), ..everything() });
    let bytes = game.save_to_bytes().unwrap();
    game.add_migration(1, |_| Ok(())).load_from_bytes(&bytes).unwrap();
    assert_eq!(game.world().get::<Everything>(entity).unwrap().order, nested(128));
    game.world_mut().get_mut::<Everything>(entity).unwrap().order = nested(129);
    let refusal = game.save_to_bytes().unwrap_err().to_string();
    assert_eq!(refusal, "cannot save: `Everything`: lists, maps and boxes are nested more than 128 deep");
}

#[derive(Component)]
struct Pairs(Vec<Option<Box<Even>>>);

#[derive(Resource)]
struct Folder(std::path::PathBuf);

#[test]
fn what_could_not_be_loaded_is_not_saved() {
    let refusal = |fill: fn(&mut World)| {
        let mut game = game();
        fill(game.world_mut());
        game.save_to_bytes().unwrap_err().to_string()
    };
    let odd = refusal(|world| _ = world.spawn(Pairs(vec![Some(Box::new(Even(3)))])));
    assert!(odd.ends_with("`Pairs`: it is odd, so it could not be loaded again"), "{odd}");
    let twins = refusal(|world| {
        {
            #[derive(Component)]
            struct Twin;
            world.spawn(Twin);
        }
        #[derive(Component)]
        struct Twin;
        world.spawn(Twin);
    });
    assert!(twins.ends_with("::Twin`. Rename one"), "{twins}");
    #[cfg(unix)]
    {
        use std::os::unix::ffi::OsStrExt;
        let path = refusal(|world| _ = world.insert_resource(Folder(std::ffi::OsStr::from_bytes(b"\xff").into())));
        assert!(path.ends_with("`Folder`: a path is not UTF-8"), "{path}");
    }
}

#[test]
fn the_mark_of_a_disabled_entity_has_no_name() {
    let types = game().world().types();
    assert!(types.find(Role::Component, "Disabled").is_err());
    assert!(types.all(Role::Component).all(|(name, _)| !name.ends_with("Disabled")));
}
