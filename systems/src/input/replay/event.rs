//! A picked event as text: `Give {item: "key", count: 2} to @12`.
//!
//! It is spelt like Rust and not like a prefab, whose shorthands would not give every value back bit for bit.

use std::fmt::Write;

use leveret_core::prelude::*;
use leveret_core::reflect::{Fields, Kind, Value};
use leveret_core::{AnyEvent, EventType, Route};

use super::words::{Name, Parsed, Quoted, Words};

const MOST_DEPTH: usize = 128;
const RECEIVERS: [(&str, To); 4] = [
    ("itself", To::Itself),
    ("ancestors", To::Ancestors),
    ("descendants", To::Descendants),
    ("everyone", To::Everyone),
];
/// Stands for an entity's path until the frame comes. No real variant has this name.
const BY_PATH: &str = "@";

/// A pick as it was read, before the game's types and entities are known.
#[derive(Clone, Debug)]
pub(super) struct Pick {
    name: String,
    fields: Fields,
    receivers: Route,
    target: Option<Value>,
}

impl Pick {
    pub fn read(words: &mut Words<'_>) -> Parsed<Self> {
        let (name, fields) = (words.word("the name of an event")?.to_owned(), fields(words, 0)?);
        if !words.eat_word("to") {
            return Ok(Self { name, fields, receivers: To::Everyone.into(), target: None });
        }
        let receiver = |words: &mut Words<'_>| {
            let known = |word: &str| RECEIVERS.iter().find(|(name, _)| *name == word).map(|&(_, to)| to);
            words.read("an entity such as `@\"level/door\"`, or `ancestors`, `descendants` or `everyone`", known)
        };
        let mut receivers = Route::from(if words.is_at('@') { To::Itself } else { receiver(words)? });
        while words.eat('|') {
            receivers = receivers | receiver(words)?;
        }
        let target = if words.eat('@') { Some(entity(words)?) } else { None };
        Ok(Self { name, fields, receivers, target })
    }

    pub fn make(&self, world: &World) -> Parsed<(Route, AnyEvent)> {
        let of = EventType::named(&self.name).map_err(|error| error.to_string())?;
        let content = match (of.shape().kind, self.fields.get("0")) {
            (Kind::Struct(_), _) | (_, None) => Value::Struct(self.fields.clone()),
            (_, Some(only)) => only.clone(),
        };
        let event = Value::Variant(of.name().into(), [("0".into(), with_entities(content, world)?)].into());
        let event = event.to().map_err(|error| format!("`{}` does not fit this game: {}", self.name, error.cause()))?;
        match self.target.clone().map(|target| with_entities(target, world)).transpose()? {
            Some(Value::Entity(target)) => Ok((self.receivers.of(target), event)),
            _ => Ok((self.receivers, event)),
        }
    }
}

fn with_entities(mut value: Value, world: &World) -> Parsed<Value> {
    let mut outcome = Ok(());
    value.walk_mut(&mut |part| {
        let Value::Variant(name, _) = &*part else { return };
        let Some(Value::Text(path)) = part.get("0").filter(|_| name == BY_PATH) else { return };
        match world.find(path) {
            Some(entity) => *part = Value::Entity(entity),
            None => outcome = Err(format!("there is no entity at {}", Quoted(path))),
        }
    });
    outcome.map(|()| value)
}

fn entity(words: &mut Words<'_>) -> Parsed<Value> {
    if words.is_at('"') {
        return Ok(Value::Variant(BY_PATH.into(), [("0".into(), Value::Text(words.name("a path")?))].into()));
    }
    words.read("an entity's number, or its path in quotes", |word| {
        let (index, generation) = word.split_once('v').unwrap_or((word, "0"));
        let [index, generation] = [index, generation].map(|number| number.parse::<u32>().ok().map(u64::from));
        Some(Value::Entity(Entity::from_bits(generation? << 32 | index?)))
    })
}

/// Reads up to `close`, with commas between.
fn each(words: &mut Words<'_>, close: char, mut read: impl FnMut(&mut Words<'_>) -> Parsed<()>) -> Parsed<()> {
    while !words.eat(close) {
        read(words)?;
        if !words.eat(',') && !words.is_at(close) {
            return words.expected(format_args!("`,` or `{close}`"));
        }
    }
    Ok(())
}

fn fields(words: &mut Words<'_>, depth: usize) -> Parsed<Fields> {
    let mut fields = Fields::new();
    if words.eat('(') {
        each(words, ')', |words| value(words, depth).map(|value| _ = fields.insert(fields.len().to_string(), value)))?;
    } else if words.eat('{') {
        each(words, '}', |words| {
            let name = words.name("the name of a field")?;
            let value = if words.eat(':') { value(words, depth)? } else { words.expected("`:`")? };
            fields.insert(name.clone(), value).map_or(Ok(()), |_| Err(format!("`{name:.40}` is given twice")))
        })?;
    }
    Ok(fields)
}

fn value(words: &mut Words<'_>, depth: usize) -> Parsed<Value> {
    let depth = depth + 1;
    match () {
        () if depth > MOST_DEPTH => Err(format!("values are nested more than {MOST_DEPTH} deep")),
        () if words.eat('@') => entity(words),
        () if words.eat('[') => collection(words, depth),
        () if words.is_at('"') => words.name("text").map(Value::Text),
        () if words.is_at('{') || words.is_at('(') => fields(words, depth).map(Value::Struct),
        () => Ok(match words.word("a value")? {
            "none" => Value::None,
            "true" => Value::Bool(true),
            "false" => Value::Bool(false),
            ".inf" => Value::Float(f64::INFINITY),
            "-.inf" => Value::Float(f64::NEG_INFINITY),
            ".nan" => Value::Float(f64::NAN),
            name if !name.starts_with(|first: char| first.is_ascii_digit() || "+-.".contains(first)) => {
                Value::Variant(name.into(), fields(words, depth)?)
            }
            number => {
                let number =
                    number.parse().map(Value::Int).or_else(|_| number.parse().map(Value::Float)).map_err(|_| number);
                number.map_err(|word| format!("`{word:.40}` is not a number"))?
            }
        }),
    }
}

fn collection(words: &mut Words<'_>, depth: usize) -> Parsed<Value> {
    let (is_map, mut items, mut entries) = (words.eat(':'), Vec::new(), Vec::new());
    each(words, ']', |words| {
        let item = value(words, depth)?;
        match words.eat(':') {
            true => entries.push((item, value(words, depth)?)),
            false => items.push(item),
        }
        Ok(())
    })?;
    match (is_map || !entries.is_empty(), items.is_empty()) {
        (false, _) => Ok(Value::List(items)),
        (true, true) => Ok(Value::Map(entries)),
        (true, false) => Err("in a map, every item is `key: value`".into()),
    }
}

/// `None` if the event holds a handle, which text cannot stand for.
pub(super) fn spell(route: Route, event: &AnyEvent) -> Option<String> {
    let mut out = event.of().name().to_owned();
    match (event.of().shape().kind, event.fields()) {
        (Kind::Struct(_), Value::Struct(fields)) => write_fields(&fields, &mut out),
        (_, only) => write_fields(&[("0".into(), only)].into(), &mut out),
    }?;
    let receivers = RECEIVERS.iter().filter(|&&(_, to)| route.includes(to)).map(|&(name, _)| name);
    match (&*Vec::from_iter(receivers).join("|"), route.target()) {
        ("everyone", None) => {}
        ("itself", Some(_)) => out.push_str(" to"),
        (receivers, _) => _ = write!(out, " to {receivers}"),
    }
    if let Some(target) = route.target() {
        out.push(' ');
        write_value(&Value::Entity(target), &mut out)?;
    }
    Some(out)
}

fn write_each<T>(
    [open, close]: [&str; 2],
    items: impl IntoIterator<Item = T>,
    out: &mut String,
    write: impl Fn(T, &mut String) -> Option<()>,
) -> Option<()> {
    out.push_str(open);
    for (position, item) in items.into_iter().enumerate() {
        out.push_str(if position == 0 { "" } else { ", " });
        write(item, out)?;
    }
    out.push_str(close);
    Some(())
}

fn write_fields(fields: &Fields, out: &mut String) -> Option<()> {
    match (0..fields.len()).map(|position| fields.get(&position.to_string())).collect::<Option<Vec<_>>>() {
        Some(none) if none.is_empty() => Some(()),
        Some(numbered) => write_each(["(", ")"], numbered, out, write_value),
        None => {
            let open = if out.ends_with([' ', '(', '[']) { "{" } else { " {" };
            write_each([open, "}"], fields, out, |(name, value), out| {
                _ = write!(out, "{}: ", Name(name));
                write_value(value, out)
            })
        }
    }
}

fn write_value(value: &Value, out: &mut String) -> Option<()> {
    match value {
        Value::None => out.write_str("none"),
        Value::Bool(flag) => write!(out, "{flag}"),
        Value::Int(number) => write!(out, "{number}"),
        Value::Float(number) if number.is_nan() => out.write_str(".nan"),
        Value::Float(number) if number.is_infinite() => out.write_str(if *number > 0.0 { ".inf" } else { "-.inf" }),
        Value::Float(number) => write!(out, "{number:?}"),
        Value::Text(text) => write!(out, "{}", Quoted(text)),
        Value::Entity(entity) => match entity.to_bits() >> 32 {
            0 => write!(out, "@{}", entity.index()),
            generation => write!(out, "@{}v{generation}", entity.index()),
        },
        Value::List(items) => return write_each(["[", "]"], items, out, write_value),
        Value::Map(entries) if entries.is_empty() => out.write_str("[:]"),
        Value::Map(entries) => {
            return write_each(["[", "]"], entries, out, |(key, value), out| {
                write_value(key, out)?;
                out.push_str(": ");
                write_value(value, out)
            });
        }
        Value::Struct(fields) if fields.is_empty() => out.write_str("{}"),
        Value::Struct(fields) => return write_fields(fields, out),
        Value::Variant(name, fields) => {
            out.push_str(name);
            return write_fields(fields, out);
        }
        _ => return None,
    }
    .ok()
}
