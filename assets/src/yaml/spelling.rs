//! How each shape is spelt in a file, which the reader and the schema must agree on.

use leveret_core::Data;
use leveret_core::math::{DQuat, Quat};
use leveret_core::reflect::{Field, Form, Kind, Shape, Variant};

use super::{Content, Node, scalar};

/// How the fields of a struct or a variant are written.
pub(super) enum Layout {
    /// As the value of the only one.
    Newtype(&'static Field),
    /// As a list.
    Tuple,
    /// As a map.
    Named,
}

pub(super) fn layout(fields: &'static [Field]) -> Layout {
    match fields {
        [only] if is_numbered(only) => Layout::Newtype(only),
        [first, ..] if is_numbered(first) => Layout::Tuple,
        _ => Layout::Named,
    }
}

/// The fields that a file writes under their own names.
pub(super) fn keyed(fields: &'static [Field]) -> impl Iterator<Item = &'static Field> + Clone {
    fields.iter().filter(|field| !field.internal && !field.flattened)
}

/// The field whose variant is a key beside those.
pub(super) fn flattened(fields: &'static [Field]) -> Option<&'static Field> {
    fields.iter().find(|field| field.flattened)
}

pub(super) fn is_variant_key(key: &str) -> bool {
    !key.rsplit("::").next().unwrap_or(key).starts_with(char::is_lowercase)
}

pub(super) fn nameable(variants: &'static [Variant]) -> impl Iterator<Item = &'static Variant> + Clone {
    variants.iter().filter(|variant| !variant.internal)
}

/// Those of the enum that a flattened field holds.
pub(super) fn variants_in(field: &Field) -> &'static [Variant] {
    match unwrapped((field.shape)()).last().map(|shape| shape.kind) {
        Some(Kind::Enum(variants)) => variants,
        _ => &[],
    }
}

fn is_numbered(field: &Field) -> bool {
    field.name.starts_with(|character: char| character.is_ascii_digit())
}

/// For a handle, the shape of an asset that is written in place.
pub(crate) fn asset_content(shape: &'static Shape) -> Option<&'static Shape> {
    let Kind::Shared(sharing) = &shape.kind else { return None };
    let Kind::Enum([file, inline]) = &(sharing.content)().kind else { return None };
    let is_source = file.name == "File" && inline.name == "Inline";
    inline.fields.first().filter(|_| is_source).map(|content| (content.shape)())
}

/// It is written only in its other forms, which make it of unit length: `{y: 90}` is no quaternion.
pub(crate) fn is_rotation(shape: &Shape) -> bool {
    shape.id == Quat::SHAPE.id || shape.id == DQuat::SHAPE.id
}

/// Types such as `struct Link(Option<Box<Link>>)` wrap themselves without end.
pub(super) const MOST_WRAPPERS: usize = 16;

/// What a shape that adds nothing to the spelling wraps.
fn wrapped(shape: &'static Shape) -> Option<&'static Shape> {
    match &shape.kind {
        Kind::Option(inner) => Some(inner()),
        Kind::Struct(fields) if let Layout::Newtype(only) = layout(fields) => Some((only.shape)()),
        Kind::Shared(sharing) if asset_content(shape).is_none() => Some((sharing.content)()),
        _ => None,
    }
}

pub(super) fn unwrapped(shape: &'static Shape) -> impl Iterator<Item = &'static Shape> {
    std::iter::successors(Some(shape), |shape| wrapped(shape)).take(MOST_WRAPPERS)
}

/// Whether any text at all is a value of this shape.
pub(crate) fn is_text(shape: &'static Shape) -> bool {
    unwrapped(shape).any(|shape| matches!(shape.kind, Kind::Text | Kind::Char | Kind::Entity))
}

/// How well a node suits a shape, from its outermost part alone. 0 is not at all. A type's forms are
/// chosen by this and never by trial, so reading takes linear time and faults are those of one form.
pub(super) fn fit(node: &Node, shape: &'static Shape) -> usize {
    let own = unwrapped(shape).last().map_or(0, |inner| own_fit(node, inner));
    let by_forms = unwrapped(shape).skip(1).flat_map(|inner| inner.forms).map(|form| own_fit(node, (form.shape)()));
    by_forms.fold(own, usize::max)
}

/// The form that a node is written in, unless that is the shape's own.
pub(super) fn form_of(node: &Node, shape: &'static Shape) -> Option<&'static Form> {
    let mut best = (if shape.forms.is_empty() { 0 } else { fit(node, shape) }, None);
    for form in shape.forms {
        let fit = fit(node, (form.shape)());
        if fit > best.0 {
            best = (fit, Some(form));
        }
    }
    best.1
}

fn is_decimal_fraction(text: &str) -> bool {
    text.contains(['.', 'e', 'E']) && !text.starts_with("0x")
}

fn own_fit(node: &Node, shape: &'static Shape) -> usize {
    let is_plain = matches!(node.content, Content::Plain(_));
    let text = node.text().unwrap_or_default();
    match (&shape.kind, &node.content) {
        _ if is_rotation(shape) => 0,
        (Kind::Bool, _) => 3 * usize::from(is_plain && scalar::boolean(text).is_some()),
        // `3.0` or `1e3` will do for a whole number, but where there is a choice it is not one.
        (Kind::Int { .. }, _) if is_decimal_fraction(text) => {
            2 * usize::from(is_plain && scalar::integer(text).is_some())
        }
        (Kind::Int { .. }, _) => 3 * usize::from(is_plain && scalar::integer(text).is_some()),
        (Kind::F32 | Kind::F64, _) => 3 * usize::from(is_plain && scalar::float(text).is_some()),
        (Kind::Text | Kind::Char | Kind::Entity, _) => 2 * usize::from(!node.is_null() && node.text().is_some()),
        // A colour is more likely than a part of the same file.
        (Kind::Shared(_), _) if text.starts_with('#') => 1,
        (Kind::Shared(_), Content::Plain(_) | Content::Quoted(_)) => 2 * usize::from(!node.is_null()),
        (Kind::Shared(_), _) => 1,
        (Kind::List(_), Content::List(_)) | (Kind::Map(..), Content::Map(_)) => 2,
        (&Kind::Array(_, length), Content::List(items)) => 1 + 2 * usize::from(length == items.len()),
        (Kind::Struct(fields), content) => match (layout(fields), content) {
            (Layout::Tuple, Content::List(items)) => 1 + 2 * usize::from(fields.len() == items.len()),
            (Layout::Named, Content::Map(entries)) => {
                let known = |key: &Node| fields.iter().any(|field| key.text() == Some(field.name));
                1 + 2 * entries.iter().filter(|(key, _)| known(key)).count()
            }
            _ => 3 * usize::from(node.is_null()),
        },
        (Kind::Enum(variants), content) => {
            let name = match content {
                Content::Map(entries) => entries.first().and_then(|(key, _)| key.text()),
                _ => node.text(),
            };
            // A map gives a variant its fields. A bare name that leaves out its one value may well be text.
            let suit = |variant: &Variant| match (layout(variant.fields), node.map()) {
                (Layout::Newtype(_), None) => 1,
                (_, Some(_)) if variant.fields.is_empty() => 3,
                _ => 4,
            };
            // A misspelt name is more likely one of a family's many.
            let miss = |name| 1 + usize::from(shape.family.is_some() && (node.map().is_none() || is_variant_key(name)));
            let named = |name| variants.iter().find(|variant| variant.name == name || variant.was.contains(&name));
            name.map_or(0, |name| named(name).map_or(miss(name), suit))
        }
        _ => 0,
    }
}

/// What to write for a shape, for a message.
pub(super) fn expected(shape: &'static Shape) -> String {
    let forms = unwrapped(shape).flat_map(|inner| inner.forms).map(|form| (form.shape)());
    let spelt = |shape| unwrapped(shape).last().filter(|shape| !is_rotation(shape));
    let mut ways: Vec<String> = Vec::new();
    for way in [shape].into_iter().chain(forms).filter_map(spelt).map(own_expected) {
        if !ways.contains(&way) {
            ways.push(way);
        }
    }
    ways.join(", or ")
}

fn own_expected(shape: &'static Shape) -> String {
    match &shape.kind {
        Kind::Bool => "`true` or `false`".into(),
        Kind::Int { .. } => "a whole number".into(),
        Kind::F32 | Kind::F64 => "a number".into(),
        Kind::Char => "one character".into(),
        Kind::Text => "text".into(),
        Kind::Entity => "an entity path".into(),
        Kind::List(_) => "a list".into(),
        Kind::Array(_, length) => format!("a list of {length}"),
        Kind::Map(..) => "a map".into(),
        Kind::Struct(fields) => expected_fields(fields),
        Kind::Enum(_) if let Some(noun) = shape.family => format!("the name of any {noun}"),
        Kind::Enum(variants) => format!("one of {}", some_of(variants.iter().map(|variant| variant.name))),
        Kind::Shared(_) => "the path of a file".into(),
        _ => "nothing, as this type cannot be written in a file".into(),
    }
}

pub(super) fn expected_fields(fields: &'static [Field]) -> String {
    match layout(fields) {
        _ if fields.iter().all(|field| field.internal) => "no value".into(),
        Layout::Named => format!("a map of {}", some_of(keyed(fields).map(|field| field.name))),
        _ => format!("a list of {}", fields.len()),
    }
}

fn some_of(names: impl Iterator<Item = &'static str> + Clone) -> String {
    let more = if names.clone().count() > 6 { ", …" } else { "" };
    format!("`{}`{more}", Vec::from_iter(names.take(6)).join("`, `"))
}
