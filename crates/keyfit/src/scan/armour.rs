//! The markers and headers around a key in PEM (RFC 7468) or SSH2 format (RFC 4716).

use super::cursor::Cursor;
use super::noise::{Gap, is_blank, is_dash, is_line_end};

/// How far before the data an opening marker, with its headers, is looked for.
const MAX_HEAD: usize = 2048;
const SHORTEST_MARKER: &str = "BEGIN PUBLIC KEY";

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Armour {
    Pem,
    Ssh2,
}

/// Where the marker starts that opens a block which is still open at the end of `before`.
pub(super) fn opening_marker(before: &str) -> Option<(usize, Armour)> {
    if before.len() < SHORTEST_MARKER.len() {
        return None;
    }
    let window = before.ceil_char_boundary(before.len().saturating_sub(MAX_HEAD));
    let (front, block) = before.split_at_checked(window + before.get(window..)?.rfind("BEGIN ")?)?;
    if block.contains("END SSH2") || block.contains("-END ") {
        return None;
    }
    let armour = if block.starts_with("BEGIN SSH2 PUBLIC") { Armour::Ssh2 } else { Armour::Pem };
    Some((front.trim_end_matches(' ').trim_end_matches(is_dash).len(), armour))
}

/// The end of the closing marker, if that is what comes next.
pub(super) fn closing_marker_end(cursor: Cursor) -> Option<usize> {
    let next = Cursor::new(cursor.text, Gap::at(cursor).end).rest();
    let name = next.trim_start_matches(is_dash).trim_start_matches(is_blank).strip_prefix("END ")?;
    let rest = name.trim_start_matches(|character| matches!(character, 'A'..='Z' | ' ' | '2'));
    Some(cursor.with_rest(rest.trim_start_matches(is_dash)).at)
}

/// The value of the `Comment:` header (RFC 4716, 3.3) in the text from a block's marker to its data.
///
/// Once the block has lost its line ends, nothing but quotes tells where the value stops.
pub(super) fn comment_header(head: &str) -> Option<String> {
    let (front, value) = head.split_once("Comment:").or_else(|| head.split_once("comment:"))?;
    let mut comment = String::new();
    for line in value.trim_start_matches(is_blank).split(is_line_end).filter(|line| !line.is_empty()) {
        comment.push_str(line.strip_suffix('\\').unwrap_or(line));
        if !line.ends_with('\\') {
            break;
        }
    }
    let comment = comment.trim_ascii_end();
    if front.trim_end_matches(is_blank).ends_with(is_line_end) {
        let has_value = !value.trim_start_matches(is_blank).starts_with(is_line_end);
        let unquoted = comment.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
        return has_value.then(|| unquoted.unwrap_or(comment).into());
    }
    let quoted = comment.trim_start_matches('\\').strip_prefix('"').filter(|_| !front.ends_with('-'))?;
    quoted.split(['"', '\\']).next().map(String::from)
}
