//! Finds what `terraform plan` and ARM's what-if print, under colour codes and timestamps.

use super::{Language, Part, Statement, is_break, line_at, opening, split_name, starts_with_any};
use crate::source::log::{after_padding, after_stamp, lines, without_colours};

/// What a plan puts before a line to say what happens to it, and the text after that.
pub(crate) fn after_marker(line: &str) -> (String, &str) {
    let mut marker = String::new();
    let mut rest = after_padding(after_stamp(line));
    while let Some(sign) = rest.chars().next().filter(|sign| "+-~/<=".contains(*sign) && marker.len() < 3) {
        marker.push(sign);
        rest = after_padding(rest.get(1..).unwrap_or_default());
    }
    (marker, rest)
}

/// For the comment above a resource, its address and what is said of it: `must be replaced`.
pub(crate) fn heading(line: &str) -> Option<(&str, &str)> {
    let comment = after_padding(after_stamp(line)).strip_prefix("# ")?;
    let end = [" will be ", " must be ", " is tainted", " has ", " will no longer "]
        .iter()
        .find_map(|it| comment.find(it))?;
    let (address, verb) = comment.split_at_checked(end)?;
    let is_address = address.contains('.') && (!address.contains(' ') || address.contains(['[', '(']));
    is_address.then_some((address, verb))
}

/// For the line above a resource in ARM's what-if, its marker and its id: `Microsoft.Compute/virtualMachines/vm`.
pub(crate) fn what_if_heading(line: &str) -> Option<(String, &str)> {
    let (marker, rest) = after_marker(line);
    let (id, version) = rest.split_at_checked(rest.find([' ', '\r', '\n', '\u{1b}']).unwrap_or(rest.len()))?;
    let is_id = id.starts_with("Microsoft.") && id.matches('/').count() >= 2 && !id.contains(['@', ':']);
    let has_version = version.starts_with(" [20") || marker == "-" && version.trim().is_empty();
    (marker.len() == 1 && is_id && has_version).then_some((marker, id))
}

/// The end of the lines that are indented under that one.
fn what_if_end(text: &str, start: usize) -> usize {
    let is_inside = |line: &str| after_stamp(line).starts_with("    ") || after_stamp(line).trim().is_empty();
    lines(text, start).skip(1).find(|(_, line)| !is_inside(line)).map_or(text.len(), |(at, _)| at)
}

/// The resource, or the piece of one, that starts at a line.
pub(super) fn statement(text: &str, at: usize, line: &str) -> Option<Statement> {
    if !matches!(after_padding(after_stamp(line)).as_bytes(), [b'#' | b'+' | b'-' | b'~' | b'<', ..]) {
        return None;
    }
    if what_if_heading(line).is_some() {
        return Some(Statement::Code(Part { language: Language::PlanText, range: at..what_if_end(text, at) }));
    }
    let is_heading = heading(line).is_some();
    let first = if is_heading { lines(text, at).take(4).find(|(_, line)| starts_change(line))?.0 } else { at };
    starts_change(line_at(text, first))
        .then(|| Statement::Code(Part { language: Language::PlanText, range: at..end(text, first) }))
}

fn starts_change(line: &str) -> bool {
    let (marker, rest) = after_marker(line);
    let is_marked = matches!(marker.as_str(), "+" | "~" | "-/+" | "+/-" | "<=" | "-");
    let is_attribute = || !split_name(rest).0.is_empty() && after_padding(split_name(rest).1).starts_with("= ");
    // A dash also starts an item of a list in prose.
    is_marked && (opening::language_of_line(rest) == Some(Language::Hcl) && !rest.contains("=\"") || is_attribute())
}

fn end(text: &str, start: usize) -> usize {
    let mut depth = 0_usize;
    let mut in_heredoc = false;
    for (at, line) in lines(text, start) {
        if is_break(line) || at > start && heading(line).is_some() {
            return at;
        }
        let (_, code) = after_marker(line);
        if in_heredoc {
            in_heredoc = !code.starts_with("EOT");
        } else {
            in_heredoc = code.contains("<<-EOT") || code.contains("<<EOT");
            depth = depth.saturating_sub(usize::from(starts_with_any(code, &["}", "]", ")"])));
            let plain = without_colours(code);
            let before_remark = plain.split(" # forces").next().unwrap_or_default();
            depth += usize::from(before_remark.trim_end().ends_with(['{', '[', '(']));
        }
        if depth == 0 && !in_heredoc {
            return at + line.len();
        }
    }
    text.len()
}
