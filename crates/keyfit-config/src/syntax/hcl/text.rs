//! The literal text of a template: escapes, strip markers and indentation.

/// The character that the escape at the start of `text` stands for, and the escape's length.
pub(super) fn unescape(text: &str) -> Option<(char, usize)> {
    let length = match text.as_bytes().get(1)? {
        b'n' => return Some(('\n', 2)),
        b'r' => return Some(('\r', 2)),
        b't' => return Some(('\t', 2)),
        b'"' => return Some(('"', 2)),
        b'\\' => return Some(('\\', 2)),
        b'u' => 6,
        b'U' => 10,
        _ => return None,
    };
    let digits = text.get(2..length).filter(|digits| !digits.starts_with('+'))?;
    Some((char::from_u32(u32::from_str_radix(digits, 16).ok()?)?, length))
}

/// Whether a quoted string that has come to the end of its line goes on, as a wrapped key does, or has lost its quote.
pub(super) fn ends_string_later(rest: &str) -> bool {
    let Some((between, after)) = rest.split_once('"') else { return false };
    let after = after.trim_start_matches([' ', '\t']);
    let is_code = between.contains(" = ") || between.contains(['{', '}']);
    !is_code && (after.is_empty() || after.starts_with(['\r', '\n', ',', ')', ']', '}', '#']))
}

pub(super) fn strip_start(text: &mut String, is_by_line: bool) {
    let line = text.split_inclusive('\n').next().filter(|_| is_by_line).unwrap_or(text);
    text.drain(..line.len() - line.trim_start().len());
}

pub(super) fn strip_end(text: &mut String, is_by_line: bool) {
    let line = text.split_inclusive('\n').next_back().filter(|_| is_by_line).unwrap_or(text);
    text.truncate(text.len() - (line.len() - line.trim_end().len()));
}

/// Removes the indentation that the lines of a `<<-` heredoc share. There is a tag between each two texts.
pub(super) fn dedent(texts: &mut [String]) {
    let is_blank = |line: &str| line.ends_with('\n') && line.trim().is_empty();
    let mut shared = usize::MAX;
    for (index, text) in texts.iter().enumerate() {
        let lines = text.split_inclusive('\n').skip(usize::from(index > 0)).filter(|line| !is_blank(line));
        shared = lines.map(|line| line.chars().take_while(|c| c.is_whitespace()).count()).fold(shared, usize::min);
        let tag_starts_line = text.ends_with('\n') || (index == 0 && text.is_empty());
        if tag_starts_line && index + 1 < texts.len() {
            return;
        }
    }
    for (index, text) in texts.iter_mut().enumerate() {
        let mut flush = String::with_capacity(text.len());
        for (number, line) in text.split_inclusive('\n').enumerate() {
            let is_kept = is_blank(line) || (index > 0 && number == 0);
            flush.extend(line.chars().skip(if is_kept { 0 } else { shared }));
        }
        *text = flush;
    }
}
