//! GitHub Actions' workflow commands: `::error file=main.tf,line=1::message`.

use std::io::{self, Write};

use keyfit::{Report, Severity};

use super::problem::Problem;
use super::text;

pub(super) fn write(out: &mut dyn Write, report: &Report, problems: &[Problem], shows_notes: bool) -> io::Result<()> {
    for problem in problems {
        let command = match problem.level {
            Severity::Error => "error",
            Severity::Warning => "warning",
            Severity::Note if shows_notes => "notice",
            Severity::Note => continue,
        };
        write!(out, "::{command} ")?;
        if let Some(file) = problem.place.file {
            write!(out, "file={},", property(&keyfit::visible(file)))?;
            match problem.place.region {
                // GitHub takes columns only within one line.
                Some(at) if at.line == at.end_line => {
                    write!(out, "line={},col={},endColumn={},", at.line, at.column, at.end_column)?
                }
                Some(at) => write!(out, "line={},endLine={},", at.line, at.end_line)?,
                None => {}
            }
        }
        writeln!(out, "title=keyfit ({})::{}", problem.code.as_str(), data(&problem.message()))?;
    }
    // The runner also obeys `##[command]`, anywhere in a line that is not already a command.
    let mut closing = Vec::new();
    text::closing(&mut closing, report, problems, shows_notes)?;
    out.write_all(String::from_utf8_lossy(&closing).replace("##[", "## [").as_bytes())
}

fn data(text: &str) -> String {
    text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")
}

fn property(text: &str) -> String {
    data(text).replace(':', "%3A").replace(',', "%2C")
}
