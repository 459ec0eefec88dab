//! Vectors, rotations and matrices as data.

use glam::{
    Affine2, Affine3A, DQuat, DVec2, DVec3, DVec4, EulerRot, IVec2, IVec3, IVec4, Mat2, Mat3, Mat3A, Mat4, Quat, UVec2,
    UVec3, UVec4, Vec2, Vec3, Vec3A, Vec4,
};

use super::data::{Probe, Reflect};
use super::scalars::leaves;
use super::{Data, DataError, Field, Form, Kind, Reader, Shape, Value, Writer};

/// Reads an array of numbers with one check of its length.
macro_rules! read_numbers {
    ($input:ident, $number:ty, $count:expr) => {{
        let bytes = $input.array::<{ $count * size_of::<$number>() }>()?;
        std::array::from_fn::<_, { $count }, _>(|position| <$number>::from_le_bytes(bytes.as_chunks().0[position]))
    }};
}

macro_rules! vectors {
    ($($($vector:ident)*: $count:literal $axes:tt;)*) => {$($(vectors!(@one $vector $count $axes);)*)*};
    (@one $vector:ident $count:literal ($number:ty: $($axis:ident $position:literal)*)) => {
        impl Data for $vector {
            const SHAPE: &'static Shape =
                &Shape::new::<Self>(Kind::Struct(const { &[$(Field::new::<$number>(stringify!($axis))),*] }))
                    .with_default(Probe::<Self>::write_default)
                    .with_forms(const {
                        &[
                            Form::new::<Self, [$number; $count]>(),
                            Form::by::<$number>(|all| Ok(Value::of(&Self::splat(all.to()?)))),
                        ]
                    });

            #[inline]
            fn write_data(&self, out: &mut Writer) {
                Data::write_many(&self.to_array(), out);
            }

            #[inline]
            fn read_data(input: &mut Reader<'_>) -> Result<Self, DataError> {
                Ok(Self::from_array(read_numbers!(input, $number, $count)))
            }

            fn field_at(&mut self, position: usize) -> Option<&mut dyn Reflect> {
                match position {
                    $($position => Some(&mut self.$axis),)*
                    _ => None,
                }
            }
        }
    };
}
vectors! {
    Vec2: 2 (f32: x 0 y 1);
    Vec3 Vec3A: 3 (f32: x 0 y 1 z 2);
    Vec4: 4 (f32: x 0 y 1 z 2 w 3);
    DVec2: 2 (f64: x 0 y 1);
    DVec3: 3 (f64: x 0 y 1 z 2);
    DVec4: 4 (f64: x 0 y 1 z 2 w 3);
    IVec2: 2 (i32: x 0 y 1);
    IVec3: 3 (i32: x 0 y 1 z 2);
    IVec4: 4 (i32: x 0 y 1 z 2 w 3);
    UVec2: 2 (u32: x 0 y 1);
    UVec3: 3 (u32: x 0 y 1 z 2);
    UVec4: 4 (u32: x 0 y 1 z 2 w 3);
}

/// A rotation in degrees: first roll, then pitch, then yaw.
#[derive(leveret_codegen::Data)]
struct Angles {
    /// About X. More looks up.
    pitch: f64,
    /// About Y. More turns left.
    yaw: f64,
    /// About Z.
    roll: f64,
}

impl Angles {
    fn rotation(&self) -> Result<DQuat, DataError> {
        let [yaw, pitch, roll] = [self.yaw, self.pitch, self.roll].map(f64::to_radians);
        unit(DQuat::from_euler(EulerRot::YXZ, yaw, pitch, roll).to_array())
    }
}

/// People round the numbers that they type, and the rest of the framework counts on unit length.
fn unit(parts: [f64; 4]) -> Result<DQuat, DataError> {
    let unit = DVec4::from(parts).try_normalize().map(DQuat::from_vec4);
    unit.ok_or_else(|| {
        DataError::new("this is no rotation: its numbers must be finite, and a quaternion's not all zero")
    })
}

/// A value holds any float as an `f64`, so these serve both kinds of quaternion.
const ROTATION_FORMS: &[Form] = &[
    Form::by::<[f64; 3]>(|degrees| {
        let [pitch, yaw, roll] = degrees.to()?;
        Ok(Value::of(&Angles { pitch, yaw, roll }.rotation()?))
    }),
    Form::by::<[f64; 4]>(|parts| Ok(Value::of(&unit(parts.to()?)?))),
    Form::by::<Angles>(|angles| Ok(Value::of(&angles.to::<Angles>()?.rotation()?))),
];

const fn numbers<T: Data + Default, S: Data>() -> Shape {
    Shape::stored_as::<T, S>().with_default(Probe::<T>::write_default)
}

leaves! {
    Quat => numbers::<Self, Vec4>().with_forms(ROTATION_FORMS),
        |rotation, out| Data::write_many(&rotation.to_array(), out),
        |input| Ok(Self::from_array(read_numbers!(input, f32, 4)));
    DQuat => numbers::<Self, DVec4>().with_forms(ROTATION_FORMS),
        |rotation, out| Data::write_many(&rotation.to_array(), out),
        |input| Ok(Self::from_array(read_numbers!(input, f64, 4)));
}

/// Column by column.
macro_rules! matrices {
    ($($matrix:ident $count:literal)*) => {leaves! {$(
        $matrix => numbers::<Self, [f32; $count]>(),
            |matrix, out| Data::write_many(&matrix.to_cols_array(), out),
            |input| Ok(Self::from_cols_array(&read_numbers!(input, f32, $count)));
    )*}};
}
matrices!(Mat2 4 Mat3 9 Mat3A 9 Mat4 16 Affine2 6 Affine3A 12);
