//! Text to a tree of nodes, within limits that make the tree safe to walk by recursion.

use std::collections::{HashMap, HashSet};

use saphyr_parser::{Event, Marker, Parser, ScalarStyle, ScanError, Tag};

use super::{Content, Faults, Node, Position, brief};

const MOST_BYTES: usize = 16 << 20;
/// Lists and maps inside one another, aliases included.
const MOST_DEPTH: usize = 128;
/// What all of a file's aliases may add to it, as [`Measured::size`] counts.
const MOST_ALIASED: usize = 1_000_000;
const TEXT_BYTES_PER_NODE: usize = 32;

const UNQUOTED_COLOUR: &str = "a colour needs quotes, since `#` starts a comment";

/// Reads one document. Gives nothing if its structure cannot be made out.
pub(crate) fn parse(text: &str, faults: &mut Faults) -> Option<Node> {
    let (open, anchors, aliased, root, colours) = Default::default();
    let mut builder = Builder { faults, open, anchors, aliased, root, colours };
    builder.build(text).map_err(|(at, cause)| faults.add(at, cause)).ok()
}

type Refusal = (Position, String);

/// A node with what it amounts to once its aliases are expanded.
#[derive(Clone)]
struct Measured {
    node: Node,
    /// Nodes, with long texts counting as several.
    size: usize,
    depth: usize,
}

/// A list or map whose end has not come yet.
struct Open {
    at: Position,
    anchor: usize,
    /// For a map, keys and values in turn.
    items: Vec<Node>,
    is_map: bool,
    size: usize,
    depth: usize,
}

struct Builder<'a> {
    faults: &'a mut Faults,
    open: Vec<Open>,
    anchors: HashMap<usize, Measured>,
    aliased: usize,
    root: Option<Node>,
    /// By line, what [`unquoted_colour`] gives.
    colours: HashMap<u32, u32>,
}

impl Builder<'_> {
    fn build(&mut self, text: &str) -> Result<Node, Refusal> {
        if text.len() > MOST_BYTES {
            return Err((Position::START, format!("it has {} bytes, and the limit is 16 MiB", text.len())));
        }
        // The parser would take a zero for the end of the file.
        if let Some(offset) = text.find('\0') {
            return Err((
                Position::START.after(&text[..offset]),
                "this is not UTF-8 text; save the file as UTF-8".into(),
            ));
        }
        self.colours
            .extend((1..).zip(text.lines()).filter_map(|(number, line)| Some((number, unquoted_colour(line)?))));
        for event in Parser::new_from_str(text) {
            let (event, span) =
                event.map_err(|error| self.lost_bracket(text, &error).unwrap_or_else(|| explain(text, &error)))?;
            self.take(event, position(&span.start))?;
        }
        Ok(self.root.take().unwrap_or_else(|| Node::blank(Position::START)))
    }

    /// A colour that is taken for a comment hides the end of its line, and the parser fails further on.
    fn lost_bracket(&self, text: &str, error: &ScanError) -> Option<Refusal> {
        let lines = (1..=error.marker().line() as u32).zip(text.lines());
        let mut hiding = lines.filter(|(_, text)| text.rsplit('#').next().is_some_and(|end| end.contains([']', '}'])));
        let at = hiding.find_map(|(line, _)| Some(Position { line, column: *self.colours.get(&line)? }))?;
        Some((at, UNQUOTED_COLOUR.into()))
    }

    fn take(&mut self, event: Event<'_>, at: Position) -> Result<(), Refusal> {
        match event {
            Event::Scalar(text, style, anchor, tag) => {
                let is_text = self.is_text_tag(tag.as_deref(), at) || style != ScalarStyle::Plain;
                let size = 1 + text.len() / TEXT_BYTES_PER_NODE;
                let content = if is_text { Content::Quoted(text.into()) } else { Content::Plain(text.into()) };
                self.finish(Measured { node: Node { at, content }, size, depth: 0 }, anchor)
            }
            Event::SequenceStart(anchor, ref tag) | Event::MappingStart(anchor, ref tag) => {
                self.is_text_tag(tag.as_deref(), at);
                self.check_depth(1, at)?;
                let is_map = matches!(event, Event::MappingStart(..));
                self.open.push(Open { at, anchor, items: Vec::new(), is_map, size: 1, depth: 1 });
                Ok(())
            }
            Event::SequenceEnd | Event::MappingEnd => {
                let Open { at, anchor, items, is_map, size, depth } =
                    self.open.pop().ok_or_else(|| (at, "bad YAML: nothing is open here".to_owned()))?;
                let content =
                    if is_map { Content::Map(self.entries(&items).into()) } else { Content::List(items.into()) };
                self.finish(Measured { node: Node { at, content }, size, depth }, anchor)
            }
            Event::Alias(anchor) => {
                let target = self.anchors.get(&anchor).cloned();
                let mut target = target.ok_or_else(|| (at, "an alias cannot be inside its own anchor".to_owned()))?;
                self.aliased += target.size;
                if self.aliased > MOST_ALIASED {
                    return Err((at, "aliases expand to more than the limit of 1,000,000 values".into()));
                }
                self.check_depth(target.depth, at)?;
                target.node.at = at;
                self.finish(target, 0)
            }
            _ => Ok(()),
        }
    }

    fn check_depth(&self, more: usize, at: Position) -> Result<(), Refusal> {
        if self.open.len() + more > MOST_DEPTH {
            return Err((at, format!("lists and maps are nested deeper than the limit of {MOST_DEPTH}")));
        }
        Ok(())
    }

    /// YAML's own tags add nothing to what types say, and no other is known.
    fn is_text_tag(&mut self, tag: Option<&Tag>, at: Position) -> bool {
        let Some(tag) = tag else { return false };
        if !tag.is_yaml_core_schema() {
            self.faults.add(at, format_args!("tags are not used here. Write `{0}:` for `!{0}`", brief(&tag.suffix)));
        }
        tag.suffix == "str"
    }

    fn finish(&mut self, mut done: Measured, anchor: usize) -> Result<(), Refusal> {
        if anchor != 0 {
            self.anchors.insert(anchor, done.clone());
        }
        match self.open.last_mut() {
            Some(open) => {
                // The parser puts a missing value at whatever comes next, which may be lines away.
                if open.is_map && open.items.len() % 2 == 1 && done.node.is_blank() {
                    let key = &open.items[open.items.len() - 1];
                    done.node.at = key.at;
                    let end = key.at.after(key.text().unwrap_or_default());
                    if self.colours.get(&end.line) == Some(&end.column) {
                        self.faults.add(end, UNQUOTED_COLOUR);
                    }
                } else if !open.is_map
                    && done.node.is_blank()
                    && let Some(&column) = self.colours.get(&done.node.at.line)
                {
                    self.faults.add(Position { column, ..done.node.at }, UNQUOTED_COLOUR);
                }
                open.size += done.size;
                open.depth = open.depth.max(done.depth + 1);
                open.items.push(done.node);
            }
            None if self.root.is_none() => self.root = Some(done.node),
            None if done.node.is_blank() => {}
            None => return Err((done.node.at, "a file holds one document, and this is a second".into())),
        }
        Ok(())
    }

    /// A map's own keys win over merged ones, and of those the earlier win, as YAML has it.
    fn entries(&mut self, items: &[Node]) -> Vec<(Node, Node)> {
        let is_merge = |key: &Node| key.plain() == Some("<<");
        let pairs = items.as_chunks::<2>().0;
        let mut first = HashMap::new();
        for (index, [key, _]) in pairs.iter().enumerate() {
            let Some(text) = key.text() else { continue };
            let earlier = *first.entry(text).or_insert(index);
            if earlier != index {
                let line = pairs[earlier][0].at.line;
                self.faults.add(key.at, format_args!("`{}` is given twice; the first is on line {line}", brief(text)));
            }
        }
        let (mut entries, mut merged) = (Vec::with_capacity(pairs.len()), HashSet::new());
        for [key, value] in pairs {
            if !is_merge(key) {
                entries.push((key.clone(), value.clone()));
                continue;
            }
            for source in value.one_or_many() {
                let Some(source) = source.map() else {
                    self.faults.add(source.at, format_args!("`<<` takes a map or a list of maps, but found {source}"));
                    continue;
                };
                for entry in source {
                    if entry.0.text().is_none_or(|text| !first.contains_key(text) && merged.insert(text)) {
                        entries.push(entry.clone());
                    }
                }
            }
        }
        entries
    }
}

fn explain(text: &str, error: &ScanError) -> Refusal {
    let at = position(error.marker());
    // Text from a web page has these, and they cannot be seen. The parser may notice only on the next line.
    let mut near = (1..).zip(text.lines()).skip((at.line as usize).saturating_sub(2)).take(2);
    let pasted = near.find_map(|(line, text)| Some(Position { line, column: 1 }.after(text.split_once('\u{a0}')?.0)));
    match pasted {
        Some(at) => (at, format!("bad YAML: {}. There is a no-break space here; type a plain one", error.info())),
        None => (at, format!("bad YAML: {}", error.info())),
    }
}

/// The column of a `:`, `-`, `,` or `[` that has nothing after it but a colour, which to YAML is a comment.
fn unquoted_colour(line: &str) -> Option<u32> {
    let (hash, _) = line.match_indices('#').find(|&(hash, _)| line[..hash].ends_with([' ', '[']))?;
    let (before, comment) = (&line[..hash], &line[hash + 1..]);
    let before = before.trim_end().strip_suffix([':', '-', ',', '['])?;
    let (digits, rest) = comment.split_at(comment.find([' ', ',', ']', '}']).unwrap_or(comment.len()));
    let is_prose = rest.starts_with(' ') && !rest.trim().is_empty();
    let is_colour = matches!(digits.len(), 6 | 8) || matches!(digits.len(), 3 | 4) && !is_prose;
    (is_colour && digits.bytes().all(|digit| digit.is_ascii_hexdigit())).then(|| before.chars().count() as u32 + 1)
}

fn position(marker: &Marker) -> Position {
    Position { line: marker.line() as u32, column: marker.col() as u32 + 1 }
}
