//! A file's nodes and their headers. The compiler drops empty nodes, and the lines of headers.

use leveret_assets::{LoadError, Loading};

use crate::narrative::script::guard;

pub(super) struct File {
    pub path: String,
    /// Without the comments and blank lines that it starts with, which the compiler refuses.
    pub text: String,
    /// How many lines those were.
    pub skipped: usize,
    pub nodes: Vec<Heading>,
}

#[derive(Default)]
pub(super) struct Heading {
    pub title: String,
    /// Each `key: value`, with its line.
    pub headers: Vec<(String, usize)>,
}

impl File {
    pub fn read(cx: &Loading, path: &str) -> Result<Self, LoadError> {
        let text = cx.text(path)?;
        let mut nesting = Nesting::default();
        guard::check_limits(path, &text, |line| nesting.depth_at(line))?;

        let (mut nodes, mut heading, mut in_body) = (Vec::new(), Heading::default(), false);
        for (line, number) in text.lines().map(str::trim).zip(1..) {
            if in_body {
                in_body = !line.starts_with("===");
            } else if line.starts_with("---") {
                nodes.push(std::mem::take(&mut heading));
                in_body = true;
            } else if let Some((key, value)) = line.split_once(':').filter(|_| !is_blank(line)) {
                if key.trim() == "title" {
                    heading.title = value.trim().to_owned();
                }
                heading.headers.push((line.to_owned(), number));
            }
        }
        let skipped = text.lines().take_while(|line| is_blank(line) || line.trim_start().starts_with('#')).count();
        // The compiler would take spaces after a title as part of it.
        let trimmed = |line: &str| format!("{}\n", if is_blank(line) { line } else { line.trim_end() });
        let text: String = text.lines().skip(skipped).map(trimmed).collect();
        Ok(Self { path: path.to_owned(), text: text.trim_start().to_owned(), skipped, nodes })
    }
}

fn is_blank(line: &str) -> bool {
    line.trim().is_empty() || line.trim_start().starts_with("//")
}

/// The options and conditions that are open.
#[derive(Default)]
struct Nesting {
    option_indents: Vec<usize>,
    conditions: usize,
}

impl Nesting {
    fn depth_at(&mut self, line: &str) -> usize {
        let code = line.trim_start();
        if code.starts_with("===") {
            *self = Self::default();
        } else if !is_blank(line) {
            let indent = line[..line.len() - code.len()].chars().map(|space| if space == '\t' { 8 } else { 1 }).sum();
            self.option_indents.retain(|&outer| outer < indent);
            self.option_indents.extend(code.starts_with("->").then_some(indent));
        }
        let mut deepest = self.conditions;
        for command in code.split("<<").skip(1).filter(|_| code.starts_with("<<")) {
            match command.trim_start().split(|letter: char| !letter.is_alphanumeric()).next() {
                Some("if") => self.conditions += 1,
                Some("endif") => self.conditions = self.conditions.saturating_sub(1),
                _ => {}
            }
            deepest = deepest.max(self.conditions);
        }
        self.option_indents.len() + deepest
    }
}
