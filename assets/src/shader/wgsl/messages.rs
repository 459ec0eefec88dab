//! Puts naga's errors in the terms of the game's text.

use std::error::Error;

use naga::common::wgsl::TypeContext;
use naga::front::wgsl::ParseError;
use naga::valid::{Capabilities, FunctionError, ValidationError, ValidationFlags, Validator};
use naga::{Module, TypeInner};

/// Labels that add nothing to their messages.
const IDLE_LABELS: [&str; 2] = ["unknown identifier", "see msg"];

pub(super) fn unparsed(error: &ParseError) -> String {
    let message = error.message();
    let mut labels = error.labels().map(|(_, label)| label);
    let label = labels.find(|label| !message.contains(label) && !IDLE_LABELS.contains(label)).unwrap_or_default();
    let notes = Vec::from_iter(error.notes().take(3)).join(" ");
    let parts = [message, label, &notes].into_iter().filter(|part| !part.is_empty());
    with_wgsl_types(Vec::from_iter(parts).join(": ")).replace("found \"\"", "found the end of the text")
}

pub(super) fn invalid(error: &ValidationError, module: &Module) -> String {
    reworded(error, module).unwrap_or_else(|| {
        let causes = std::iter::successors(Some(error as &dyn Error), |&error| error.source());
        with_wgsl_types(without_handles(&causes.last().map(ToString::to_string).unwrap_or_default()))
    })
}

/// Common mistakes of which naga says too little.
fn reworded(error: &ValidationError, module: &Module) -> Option<String> {
    let ValidationError::Function { handle, name, source } = error else { return None };
    let context = module.to_ctx();
    match *source {
        FunctionError::InvalidReturnType { .. } => {
            let wanted = context.type_to_string(module.functions[*handle].result.as_ref()?.ty);
            Some(format!("`{name}` must return a `{wanted}` on every path"))
        }
        FunctionError::InvalidStoreTypes { pointer, value } => {
            let info = Validator::new(ValidationFlags::empty(), Capabilities::empty()).validate(module).ok()?;
            let place = info[*handle][pointer].ty.inner_with(&module.types);
            let place = context.type_resolution_to_string(&TypeInner::pointer_base_type(place)?);
            let value = context.type_resolution_to_string(&info[*handle][value].ty);
            Some(format!("a `{value}` cannot be assigned to a `{place}`"))
        }
        _ => None,
    }
}

/// naga calls an expression by its number, as in `[12]`.
fn without_handles(message: &str) -> String {
    let mut parts = message.split(" [");
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |text, part| match part.split_once(']') {
        Some((number, rest)) if number.parse::<u32>().is_ok() => text + rest,
        _ => text + " [" + part,
    })
}

/// Some messages show a type as naga holds it.
fn with_wgsl_types(mut message: String) -> String {
    const SIZES: [(&str, u8); 3] = [("Bi", 2), ("Tri", 3), ("Quad", 4)];
    for (kind, width, name) in [("Float", 4, "f32"), ("Sint", 4, "i32"), ("Uint", 4, "u32"), ("Bool", 1, "bool")] {
        let scalar = format!("Scalar {{ kind: {kind}, width: {width} }}");
        let mut spell = |held: String, written: String| {
            message = message.replace(&format!("(of type {held})"), &held).replace(&held, &format!("`{written}`"));
        };
        spell(format!("Scalar({scalar})"), name.into());
        for (size, count) in SIZES {
            spell(format!("Vector {{ size: {size}, scalar: {scalar} }}"), format!("vec{count}<{name}>"));
            for (rows, height) in SIZES {
                let held = format!("Matrix {{ columns: {size}, rows: {rows}, scalar: {scalar} }}");
                spell(held, format!("mat{count}x{height}<{name}>"));
            }
        }
    }
    message
}
