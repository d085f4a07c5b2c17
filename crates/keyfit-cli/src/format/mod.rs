//! A report in each format.

mod github;
mod problem;
mod sarif;
mod snippet;
mod table;
mod text;

use std::io::{self, Write};

use keyfit::{Report, visible};

use crate::arguments::{Arguments, Format};

pub(crate) fn write(out: &mut dyn Write, report: &Report, arguments: &Arguments, is_folder: bool) -> io::Result<()> {
    let problems = || problem::all(report, arguments.fail_on);
    // A repository has many notes, and few of them need anything done.
    let shows_notes = arguments.verbose || !is_folder;
    match arguments.format {
        Format::Text => return text::write(out, report, &problems(), shows_notes),
        Format::Github => return github::write(out, report, &problems(), shows_notes),
        Format::Json => serde_json::to_writer_pretty(&mut *out, report)?,
        Format::Sarif => serde_json::to_writer_pretty(&mut *out, &sarif::log(&problems()))?,
    }
    writeln!(out)
}

/// A name or a sentence that can neither steer a terminal nor start a line of its own.
fn one_line(text: &str) -> String {
    visible(text).replace('\n', "<U+000A>")
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
