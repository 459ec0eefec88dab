//! Ink's values, and the functions on them that are added to each story.

use bladeink::ink_list::InkList;
use bladeink::story::external_functions::{ExternalFunctionError, ExternalFunctionResult};
use bladeink::value_type::ValueType;

use super::program::{CHECK_SUM, GREATEST_ITEM, LEAST_ITEM, NTH_ITEM};
use crate::narrative::script::{ScriptValue, check_length};

/// The library's glue panics if the text before it ends outside ASCII. So inside a story each such letter is followed
/// by this one, which leaves joining, comparing and searching strings as they were.
const PADDING: char = '\u{1}';

pub(super) fn padded(text: &str) -> String {
    let padding = |letter: char| (!letter.is_ascii() && !letter.is_whitespace()).then_some(PADDING);
    text.chars().flat_map(|letter| [letter].into_iter().chain(padding(letter))).collect()
}

pub(super) fn unpadded(text: &str) -> String {
    text.replace(PADDING, "")
}

pub(super) fn added_function(name: &str, arguments: &[ValueType]) -> ExternalFunctionResult {
    match (name, arguments) {
        (CHECK_SUM, [sum]) => {
            check_length(sum.get::<&str>().unwrap_or_default()).map_err(ExternalFunctionError::new)?;
            Ok(Some(sum.clone()))
        }
        (LEAST_ITEM, [ValueType::List(list)]) => Ok(Some(item(list, |_| 0))),
        (GREATEST_ITEM, [ValueType::List(list)]) => Ok(Some(item(list, |count| count - 1))),
        (NTH_ITEM, [ValueType::List(list), ValueType::Int(n)]) => Ok(Some(item(list, |count| *n as usize % count))),
        _ => Err(ExternalFunctionError::new("LIST_MIN, LIST_MAX and LIST_RANDOM need a list")),
    }
}

/// One of a list's items, in the order of their values and then their names, or nothing if it has none.
fn item(list: &InkList, position: impl FnOnce(usize) -> usize) -> ValueType {
    let mut items = Vec::from_iter(list.items.iter().map(|(item, value)| (item.clone(), *value)));
    items.sort_by_cached_key(|(item, value)| (*value, item.get_full_name()));
    ValueType::List(match items.len() {
        0 => InkList::new(),
        count => InkList::from_single_element(items.swap_remove(position(count))),
    })
}

pub(super) fn argument(value: &ValueType) -> ScriptValue {
    from_ink(value).unwrap_or_else(|| match value {
        ValueType::List(list) => list.to_string().into(),
        ValueType::DivertTarget(path) => path.to_string().into(),
        _ => "".into(),
    })
}

pub(super) fn from_ink(value: &ValueType) -> Option<ScriptValue> {
    match value {
        ValueType::Bool(value) => Some((*value).into()),
        ValueType::Int(value) => Some((*value as f32).into()),
        ValueType::Float(value) => Some((*value).into()),
        ValueType::String(value) => Some(unpadded(&value.string).into()),
        _ => None,
    }
}

/// Ink divides whole numbers without a remainder, so which kind a number is matters.
pub(super) fn to_ink(value: &ScriptValue, prefer_whole: bool) -> ValueType {
    match *value {
        ScriptValue::Bool(value) => value.into(),
        ScriptValue::Number(value) if prefer_whole && value as i32 as f32 == value => (value as i32).into(),
        ScriptValue::Number(value) => value.into(),
        ScriptValue::Text(ref value) => padded(value).as_str().into(),
    }
}
