//! What of the user's own text may be quoted back, and how.

use keyfit_config::Value;

use crate::read::{Resource, ValueContent};
use crate::scan::{is_invisible, looks_encoded};

/// Stands for text that is not shown.
pub(super) const HIDDEN: &str = "…";

const LONGEST_PATH: usize = 200;
const LONGEST_NAME: usize = 1000;

/// A name or a path from the input, if it is plain and short enough to be sure that it is no secret or markup.
pub(crate) fn quotable(name: &str) -> &str {
    let is_plain = |character: char| character.is_alphanumeric() || "_-./~ \\:@+()".contains(character);
    let is_data = name.split(['/', '\\']).any(looks_encoded) || name.contains("://");
    if name.len() <= LONGEST_PATH && name.chars().all(is_plain) && !is_data { name } else { HIDDEN }
}

/// A resource's type or name, cut to a length that any real one has.
pub(super) fn name(name: &str) -> String {
    let kept = name.get(..name.floor_char_boundary(LONGEST_NAME)).unwrap_or_default();
    if kept.len() == name.len() { name.into() } else { format!("{kept}{HIDDEN}") }
}

/// A resource's address. Repeating it over the lines of a file makes each line an instance's key, so a key is hidden if
/// it is also a value that turned out to be no public key.
pub(super) fn address(resource: &Resource) -> String {
    let is_secret = |key: &str| {
        let start = key.split('\\').next().unwrap_or_default().trim();
        key.contains("PRIVATE KEY")
            || resource.values.iter().any(|value| match (&value.content, &value.field.value) {
                (ValueContent::NonKey(..), Value::Text(literal)) => {
                    !start.is_empty() && literal.text.trim().starts_with(start)
                }
                _ => false,
            })
    };
    let mut pieces = resource.instance.address.split("[\"");
    let mut address = String::from(pieces.next().unwrap_or_default());
    for piece in pieces {
        let (key, rest) = piece.rsplit_once("\"]").unwrap_or((piece, ""));
        address += &format!("[\"{}\"]{rest}", if is_secret(key) { HIDDEN } else { key });
    }
    name(&address)
}

/// The text with each invisible or control character spelled out, so that it can neither hide nor steer a terminal.
pub fn visible(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        if is_invisible(character) || character == '\r' {
            shown += &format!("<U+{:04X}>", u32::from(character));
        } else {
            shown.push(character);
        }
    }
    shown
}

/// A name as code in a sentence, which stays on one line and cannot close the backticks.
pub(super) fn code(name: &str) -> String {
    format!("`{}`", name.replace(['`', '\n', '\r'], " "))
}
