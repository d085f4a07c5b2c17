//! Columns of text.

use std::io::{self, Write};

use annotate_snippets::renderer::{AnsiColor, Style};
use keyfit::Status;

use super::one_line;

pub(super) const BOLD: Style = Style::new().bold();

pub(super) struct Cell {
    text: String,
    style: Style,
}

impl Cell {
    pub fn plain(text: &str) -> Self {
        Self { text: one_line(text), style: Style::new() }
    }

    /// A dash stands for no verdict.
    pub fn status(status: Option<Status>) -> Self {
        status.map_or_else(|| Self::plain("-"), |status| Self { text: status.as_str().into(), style: style_of(status) })
    }
}

pub(super) fn style_of(status: Status) -> Style {
    match status {
        Status::Rejected | Status::Unusable => AnsiColor::Red,
        Status::Varies | Status::Unknown => AnsiColor::Yellow,
        Status::Accepted => AnsiColor::Green,
    }
    .on_default()
}

pub(super) fn write(out: &mut dyn Write, headings: &[&str], mut rows: Vec<Vec<Cell>>) -> io::Result<()> {
    rows.insert(0, headings.iter().map(|heading| Cell { style: BOLD, ..Cell::plain(heading) }).collect());
    let width =
        |column| rows.iter().filter_map(|row| row.get(column)).map(|cell: &Cell| cell.text.chars().count()).max();
    let widths: Vec<usize> = (0..headings.len()).filter_map(width).collect();
    for row in &rows {
        let mut padding = 0;
        for (Cell { text, style }, width) in
            row.iter().zip(&widths).take(row.iter().rposition(|cell| !cell.text.is_empty()).map_or(0, |last| last + 1))
        {
            write!(out, "{}{style}{text}{style:#}", " ".repeat(padding))?;
            padding = width - text.chars().count() + 2;
        }
        writeln!(out)?;
    }
    writeln!(out)
}
