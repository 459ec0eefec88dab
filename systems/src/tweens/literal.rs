//! A plain value, for a field whose type is known only by name.

use leveret_assets::Color;
use leveret_core::prelude::*;
use leveret_core::reflect::Value;

/// A value for a field that is named by text. A file writes it as it would that field, except that a vector, or a
/// rotation in degrees, must be a list.
#[derive(Data, Clone, Debug, PartialEq)]
#[data(from(bool, f64, String, Vec<f64>))]
#[non_exhaustive]
pub enum Literal {
    /// Any number.
    Number(f64),
    /// A vector, a rotation or a colour.
    Numbers(Vec<f64>),
    /// True or false.
    Bool(bool),
    /// Text, a colour or a variant.
    Text(String),
}

impl Literal {
    /// What [`FieldPath::convert`](leveret_core::reflect::FieldPath::convert) takes.
    pub fn to_value(&self) -> Value {
        match self {
            Self::Number(number) => Value::Float(*number),
            Self::Numbers(numbers) => Value::List(numbers.iter().copied().map(Value::Float).collect()),
            Self::Bool(flag) => Value::Bool(*flag),
            Self::Text(text) => Value::Text(text.clone()),
        }
    }
}

macro_rules! conversions {
    ($($type:ty => |$value:ident| $literal:expr;)*) => {$(
        impl From<$type> for Literal {
            fn from($value: $type) -> Self {
                $literal
            }
        }
    )*};
}
conversions! {
    bool => |flag| Self::Bool(flag);
    f64 => |number| Self::Number(number);
    f32 => |number| Self::Number(number.into());
    i32 => |number| Self::Number(number.into());
    String => |text| Self::Text(text);
    &str => |text| Self::Text(text.into());
    Vec<f64> => |numbers| Self::Numbers(numbers);
    Vec2 => |vector| Self::Numbers(vector.as_dvec2().to_array().into());
    Vec3 => |vector| Self::Numbers(vector.as_dvec3().to_array().into());
    Quat => |rotation| Self::Numbers(rotation.as_dquat().to_array().into());
    Color => |color| Self::Numbers([color.r, color.g, color.b, color.a].map(f64::from).into());
}
