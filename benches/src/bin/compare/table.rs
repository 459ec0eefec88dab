//! Markdown tables that also line up in a terminal.

use std::fmt;

pub struct Table {
    /// The headings, then the body.
    lines: Vec<Vec<String>>,
}

impl Table {
    pub fn new(headings: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { lines: vec![headings.into_iter().map(Into::into).collect()] }
    }

    pub fn push(&mut self, cells: impl IntoIterator<Item = String>) {
        self.lines.push(cells.into_iter().collect());
    }
}

impl fmt::Display for Table {
    /// Columns of numbers are set to the right.
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let columns: Vec<(usize, bool)> = (0..self.lines[0].len())
            .map(|column| {
                let cells = || self.lines.iter().map(|line| &line[column]);
                let is_number = |cell: &String| cell.chars().next().is_none_or(|first| first.is_ascii_digit());
                let width = cells().map(|cell| cell.chars().count()).fold(3, usize::max);
                (width, cells().skip(1).all(is_number))
            })
            .collect();
        let rule =
            columns.iter().map(|&(width, numeric)| "-".repeat(width - 1) + if numeric { ":" } else { "-" }).collect();
        for line in [&self.lines[0], &rule].into_iter().chain(&self.lines[1..]) {
            for (cell, &(width, numeric)) in line.iter().zip(&columns) {
                if numeric {
                    write!(out, "| {cell:>width$} ")?;
                } else {
                    write!(out, "| {cell:width$} ")?;
                }
            }
            writeln!(out, "|")?;
        }
        Ok(())
    }
}

/// At least three significant digits, with thousands separated.
pub fn number(value: f64) -> String {
    if value < 99.95 {
        let decimals = if value > 0.0 { 2.0 - value.log10().floor() } else { 0.0 };
        return format!("{value:.*}", decimals.clamp(0.0, 4.0) as usize);
    }
    let mut digits = format!("{value:.0}");
    let length = digits.len();
    for from_end in (3..length).step_by(3) {
        digits.insert(length - from_end, ',');
    }
    digits
}

pub fn times(ratio: f64) -> String {
    format!("{}×", number(ratio))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_keep_three_digits() {
        let texts = [0.0, 0.01234, 1.234, 12.34, 123.4, 1234.0, 1_234_567.0].map(number);
        assert_eq!(texts, ["0", "0.0123", "1.23", "12.3", "123", "1,234", "1,234,567"]);
    }

    #[test]
    fn words_line_up_left_and_numbers_right() {
        let mut table = Table::new(["Name", "Ratio"]);
        table.push(["inherit".into(), "2×".into()]);
        assert_eq!(table.to_string(), "| Name    | Ratio |\n| ------- | ----: |\n| inherit |    2× |\n");
    }
}
