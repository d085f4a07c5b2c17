//! Names the things that people give in place of a key.

use super::found::StandIn;
use super::noise::{is_invisible, is_line_end, is_name_character, is_quote};
use super::prefix::option_names;
use super::shape::{looks_encoded, starts_with_label};
use crate::key::digits::{is_digit, run_length};
use crate::key::kind::{self, Family};

/// Longer text is none of these things.
const MAX_LENGTH: usize = 1000;
/// Longer text is prose, whatever words it has.
const MAX_PLACEHOLDER: usize = 100;
const SHA256_DIGITS: usize = 43;
/// A fingerprint that has lost its end is still known by so many digits.
const MIN_SHA256_DIGITS: usize = 31;
const MD5_LENGTH: usize = 47;

const EXPRESSION_STARTS: &[&str] = &["$(", "${{", "{{", "[", "file(", "loadtextcontent(", "@microsoft."];
const VARIABLE_STARTS: &[&str] = &["$", "%", "{{", "#{", "var.", "local.", "data.", "module.", "each.", "env."];
const PATH_STARTS: &[&str] = &["~", "/", "./", "../", ".\\", "\\\\", "@", "id_"];
const PATH_PARTS: &[&str] = &[".ssh/", ".ssh\\"];
const PATH_ENDS: &[&str] = &[".pub", ".pem", ".ppk", ".key", ".txt", "authorized_keys"];
const PLACEHOLDER_STARTS: &[&str] = &["<", "...", "…", "xxx", "***"];
const PLACEHOLDER_WORDS: &[&str] = &[
    "your",
    "replace",
    "placeholder",
    "changeme",
    "change_me",
    "change-me",
    "todo",
    "redacted",
    "gen-ssh",
    "key_here",
    "key-here",
    "key here",
    "insert",
];
/// The brackets that make several words one stand-in.
const BRACKETS: [(&str, &str); 4] = [("<", ">"), ("{{", "}}"), ("${", "}"), ("$(", ")")];

/// Says what a text with no key material is.
pub(crate) fn stand_in(text: &str) -> StandIn {
    let text = text
        .trim_matches(|character: char| character.is_whitespace() || is_invisible(character) || is_quote(character));
    if text.is_empty() {
        return StandIn::Empty;
    }
    if text.len() > MAX_LENGTH {
        return StandIn::Other;
    }
    if is_fingerprint(text) {
        return StandIn::Fingerprint;
    }
    if text.contains(is_line_end) {
        return StandIn::Other;
    }
    let lower = text.to_ascii_lowercase();
    let after_label = after_label(&lower);
    match of_value(after_label.unwrap_or(&lower)) {
        StandIn::Other if after_label.is_some() => StandIn::Placeholder,
        StandIn::Other if is_relative_path(text) => StandIn::Path,
        kind => kind,
    }
}

/// What a line of a list stands in for, and the family of its label, if it is an entry and not prose or a prompt.
pub(super) fn entry(line: &str) -> Option<(StandIn, Option<Family>)> {
    if line.len() > MAX_LENGTH {
        return None;
    }
    let after_options = || {
        let mut splits = line.match_indices(' ').filter_map(|(at, _)| Some((line.get(..at)?, line.get(at + 1..)?)));
        let (options, labelled) = splits.find(|(_, rest)| starts_with_label(rest))?;
        option_names(options).map(|_| labelled)
    };
    let line = after_options().unwrap_or(line);
    let is_entry = match after_label(line) {
        // A value and a comment, or else something that no sentence starts with.
        Some(value) => value.split(' ').count() <= 2 || !value.starts_with(|first: char| first.is_ascii_lowercase()),
        None => is_lone_value(line),
    };
    let kind = is_entry.then(|| stand_in(line)).filter(|kind| !matches!(kind, StandIn::Other | StandIn::Empty))?;
    let is_labelled = starts_with_label(line);
    (is_labelled || kind != StandIn::Fingerprint).then(|| (kind, kind::family_at_start(line.as_bytes())))
}

/// Whether a line is one value, and no prompt, heading, tag or rule.
fn is_lone_value(line: &str) -> bool {
    if BRACKETS.iter().any(|(opener, closer)| line.starts_with(opener) && line.ends_with(closer)) {
        let is_tag = line.trim_matches(['<', '/', '>']).chars().all(char::is_alphanumeric) || line.contains("</");
        return !is_tag;
    }
    let is_one_word = !line.contains(' ') || has_drive(line) && !line.contains('>');
    is_one_word && line.ends_with(|last: char| last.is_alphanumeric() || matches!(last, '%' | '_' | '"' | '\''))
}

/// The rest of a text that starts with a label.
fn after_label(text: &str) -> Option<&str> {
    starts_with_label(text).then(|| text.trim_start_matches(|character: char| !character.is_whitespace()).trim_start())
}

fn has_drive(path: &str) -> bool {
    path.get(1..3) == Some(":\\")
}

/// Names a value of one line, in lower case.
fn of_value(value: &str) -> StandIn {
    let starts_with = |starts: &[&str]| starts.iter().any(|start| value.starts_with(start));
    let contains = |parts: &[&str]| parts.iter().any(|part| value.contains(part));
    let is_between = |opener, closer| value.starts_with(opener) && value.ends_with(closer) && value.len() > 4;
    let is_expression = starts_with(EXPRESSION_STARTS);
    let is_path = starts_with(PATH_STARTS)
        || has_drive(value)
        || contains(PATH_PARTS)
        || PATH_ENDS.iter().any(|end| value.ends_with(end));
    let is_placeholder = starts_with(PLACEHOLDER_STARTS) || contains(PLACEHOLDER_WORDS);
    if is_path && !is_expression && !value.starts_with('<') {
        StandIn::Path
    } else if starts_with(VARIABLE_STARTS) || is_expression && value.contains(['(', '{']) || is_between("__", "__") {
        StandIn::Variable
    } else if is_placeholder && value.len() < MAX_PLACEHOLDER || is_between("[", "]") {
        StandIn::Placeholder
    } else {
        StandIn::Other
    }
}

fn is_relative_path(text: &str) -> bool {
    !text.contains(char::is_whitespace) && text.contains(['/', '\\']) && !text.contains("://") && !looks_encoded(text)
}

fn is_fingerprint(text: &str) -> bool {
    let has_sha256 =
        text.split_once("SHA256:").is_some_and(|(_, hash)| run_length(hash.as_bytes()) >= MIN_SHA256_DIGITS);
    let is_md5 = |window: &[u8]| {
        window
            .split(|byte| *byte == b':')
            .all(|pair| matches!(pair, [a, b] if a.is_ascii_hexdigit() && b.is_ascii_hexdigit()))
    };
    let is_bare_sha256 =
        text.len() == SHA256_DIGITS && text.bytes().all(is_digit) && !text.chars().all(is_name_character);
    has_sha256 || is_bare_sha256 || text.as_bytes().windows(MD5_LENGTH).any(is_md5)
}
