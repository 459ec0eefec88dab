//! Filling a node's parameters from variables.

use leveret_core::prelude::*;
use leveret_core::reflect::{DataError, FieldPath, Kind, Shape, Value, nearest};

use crate::microscenes::AnyNode;
use crate::states::Variable;

/// Follows names with dots between them. Options, newtypes and variants need no step of their own.
fn parameter<'a>(node: &'a mut Value, path: &str) -> Result<(&'static Shape, &'a mut Value), DataError> {
    let (mut shape, mut value, mut steps) = (AnyNode::SHAPE, node, path.split('.').peekable());
    // The node itself, in its family's wrapper and variant.
    let mut wrappers = 2_u32;
    while let Some(&step) = steps.peek() {
        let fields = match (shape.kind, &*value) {
            (Kind::Option(inner), _) => {
                shape = inner();
                continue;
            }
            (Kind::Struct(fields), _) => fields,
            (Kind::Enum(variants), Value::Variant(name, _)) => {
                variants.iter().find(|variant| variant.name == name).map_or(&[][..], |variant| variant.fields)
            }
            _ => &[],
        };
        let open = || fields.iter().filter(|field| !field.internal);
        let field = match open().find(|field| field.name == step || field.was.contains(&step)) {
            Some(field) if wrappers == 0 => steps.next().map(|_| field),
            _ => open().find(|field| fields.len() == 1 && field.name == "0"),
        };
        let Some(field) = field else {
            let hint = nearest(step, open().map(|field| field.name)).map(|meant| format!(". Did you mean `{meant}`?"));
            return Err(DataError::new(format_args!("it has no parameter `{step:.40}`{}", hint.unwrap_or_default())));
        };
        let absent = || DataError::new(format_args!("`{step:.40}` is part of a parameter that is not given"));
        (shape, value, wrappers) =
            ((field.shape)(), value.get_mut(field.name).ok_or_else(absent)?, wrappers.saturating_sub(1));
    }
    Ok((shape, value))
}

fn convert(variable: &Variable, shape: &'static Shape) -> Result<Value, DataError> {
    let whole = FieldPath::new(shape, "")?;
    match variable {
        Variable::Bool(flag) => whole.convert(&Value::of(flag)),
        Variable::Integer(number) => whole.convert(&Value::of(number)),
        Variable::Number(number) => whole.convert(&Value::of(number)),
        Variable::Text(text) => whole.convert(&Value::of(text)),
        Variable::Vector(axes) => {
            whole.convert(&Value::of(axes)).or_else(|_| whole.convert(&Value::of(&axes.to_array())))
        }
        Variable::Entity(entity) => whole.convert(&Value::of(entity)),
    }
}

/// Says what is wrong with filling this parameter, whatever the variable.
pub(super) fn check(node: &AnyNode, path: &str) -> Result<(), DataError> {
    parameter(&mut Value::of(node), path).map(drop)
}

/// The node with each parameter filled from the first of its variable's values that fits.
pub(super) fn fill<'a, Values: Iterator<Item = &'a Variable>>(
    node: &AnyNode,
    parameters: impl Iterator<Item = (&'a str, &'a str, Values)>,
) -> Result<AnyNode, DataError> {
    let mut whole = Value::of(node);
    for (path, name, values) in parameters {
        let (shape, value) = parameter(&mut whole, path)?;
        let converted = values.map(|variable| convert(variable, shape)).reduce(|first, later| first.or(later));
        let misfit =
            |error: DataError| DataError::new(format_args!("`{name}` cannot fill `{path}`: {}", error.cause()));
        *value = converted.unwrap_or_else(|| Err(DataError::new("it has no value"))).map_err(misfit)?;
    }
    whole.to().map_err(|error| DataError::new(error.cause()))
}
