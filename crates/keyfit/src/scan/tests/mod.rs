//! Tests of the scanner by itself. Those of whole reports are in the crate's `tests` folder.
#![expect(clippy::string_slice, reason = "a test may panic")]

mod comments;
mod edits;
mod keys;
mod lists;
mod spans;

/// Shows the shortest few, which are the easiest to read.
fn assert_none(mut failures: Vec<String>) {
    failures.sort_by_key(String::len);
    assert!(failures.is_empty(), "{} failures: {:#?}", failures.len(), &failures[..failures.len().min(25)]);
}

/// The clean lines of a text's keys, without their comments.
fn bare_lines(text: &str) -> Vec<String> {
    super::text(text).keys.iter().map(|found| found.key.line("")).collect()
}
