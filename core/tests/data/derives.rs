//! Ordinary Rust types that the derives must take.
#![forbid(unsafe_code)]

use std::marker::PhantomData;

use super::*;

trait Unit: Send + Sync + 'static {
    type Amount;
}

/// It is no data.
struct Metres;

impl Unit for Metres {
    type Amount = f32;
}

#[derive(Component)]
struct Measure<U: Unit, const N: usize> {
    amounts: [Option<U::Amount>; N],
    marked: (u8, PhantomData<U>),
    #[cfg(any())]
    absent: Missing,
}

#[derive(Component)]
#[data(bound(U::Amount: Data))]
struct Span<U: Unit>(Measure<U, 1>);

#[derive(Event)]
enum Never {}

macro_rules! counters {
    ($name:ident: $($field:ident $type:ty = $default:expr),*) => {
        #[derive(Resource, Debug, PartialEq)]
        struct $name {
            $(#[data(default = $default)] $field: $type,)*
        }
    };
}
counters!(Counters: input u8 = 1 + 2, out Option<i8> = Some(-1));

#[test]
fn associated_types_markers_and_macros_are_no_obstacle() {
    let span = Span::<Metres>(Measure { amounts: [Some(2.0)], marked: (3, PhantomData) });
    let Span::<Metres>(measure) = Value::of(&span).to().unwrap();
    assert_eq!((measure.amounts, measure.marked.0), ([Some(2.0)], 3));
    assert_eq!(fields([]).to::<Counters>().unwrap(), Counters { input: 3, out: Some(-1) });
    assert!(Never::SHAPE.default_value().is_none());
}
