//! A key's comment, which is the only free text that reaches a report.
//!
//! Text after a key is its comment only where the key is alone in its line or its string. So the comment stops where
//! that line or string does, or sooner at any sign that the line has other fields. A comment that is cut too soon does
//! no harm; one that runs on can give away a password.

use super::fault::{Fault, Faults};
use super::noise::{ESCAPE, is_blank, is_filler, is_invisible, is_quote, without_colour};
use super::prefix::Setting;
use super::shape::has_encoded_run;
use crate::key::digits::is_digit;

/// As much base64 as the shortest private key, an Ed25519 seed, takes.
const SECRET_DIGITS: usize = 40;
/// Beside a private key, even so few digits in a row could be a piece of it.
const FRAGMENT_DIGITS: usize = 12;
/// What starts a redirection, another command or an option, after a space.
const SHELL_OPERATORS: [&str; 6] = [">", "|", "&&", "--", "2>", "<<"];
const WRITTEN_LINE_ENDS: [&str; 6] = ["\\n", "\\r", "`n", "`r", "%0A", "%0D"];
const PAIRS: [(char, char); 7] = [('"', '"'), ('`', '`'), ('“', '”'), ('(', ')'), ('[', ']'), ('{', '}'), ('<', '>')];

/// What else the key's line may be a part of.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Company {
    /// Only keys, so punctuation is most likely the comment's own.
    Keys,
    /// Other text, whose syntax is not known.
    Text,
}

/// Reads the comment in the rest of a key's line, and adds what is wrong there to `faults`.
pub(super) fn read(line: &str, setting: Setting, faults: &mut Faults) -> String {
    if line.is_empty() {
        return String::new();
    }
    let plain = line.contains(ESCAPE).then(|| without_colour(line));
    let (field, company) = field(plain.as_deref().unwrap_or(line), setting);
    let unescaped = strip_written_line_ends(&field);
    let text = unescaped.trim_start_matches(is_filler);
    let separator = unescaped.strip_suffix(text).unwrap_or_default();

    let has_wide_separator = faults.has(Fault::Whitespace);
    // Only what touches the data harms the key.
    let is_apart = line.starts_with(is_blank);
    faults.add_if(if is_apart { Fault::EscapeInComment } else { Fault::Escapes }, unescaped.len() < field.len());
    faults.add_if(Fault::Invisible, line.starts_with(is_invisible));
    faults.add_if(Fault::InvisibleInComment, is_apart && !faults.has(Fault::Invisible) && line.contains(is_invisible));
    faults
        .add_if(Fault::Whitespace, is_apart && separator != " " && separator.chars().all(is_blank) && !text.is_empty());
    if separator.is_empty() && !text.is_empty() {
        faults.add(touching_fault(text));
        // In a URL, the space before the comment is written out too, and `&` ends the value.
        let encoded = text.strip_prefix("%20").filter(|_| setting == Setting::Line);
        return encoded.map_or_else(String::new, |text| clean(text, Company::Text, faults));
    }
    // A tab after a line that has none between its own fields starts a table's next column.
    let is_column = separator.contains('\t') && !has_wide_separator;
    if setting == Setting::Embedded || is_column { String::new() } else { clean(text, company, faults) }
}

/// The fault in a text that touches the key's data.
fn touching_fault(text: &str) -> Fault {
    if WRITTEN_LINE_ENDS.iter().chain(&["\\t", "\\\\n", "%20"]).any(|escape| text.starts_with(escape)) {
        Fault::Escapes
    } else if text.starts_with(is_quote) {
        Fault::Quotes
    } else {
        Fault::SameLine
    }
}

/// The part of the line that is in the key's own string or element.
fn field(line: &str, setting: Setting) -> (String, Company) {
    let closed = match setting {
        Setting::Line => return (line.into(), Company::Keys),
        Setting::Field | Setting::Embedded => None,
        Setting::Element => match line.split_once('<') {
            Some((text, tag)) if tag.starts_with('/') => Some(text.into()),
            _ => Some(String::new()),
        },
        Setting::String { quote: '"', escaped: false } => unescape_to_quote(line),
        Setting::String { quote, .. } => {
            let is_closer = |character: char| character == quote || !quote.is_ascii() && is_quote(character);
            line.split_once(is_closer).map(|(text, _)| text.split('\\').next().unwrap_or_default().into())
        }
    };
    closed.map_or_else(|| (line.into(), Company::Text), |text| (text, Company::Keys))
}

/// The rest of a double-quoted string, up to any escape that is not a quote or a backslash.
fn unescape_to_quote(line: &str) -> Option<String> {
    let mut text = String::new();
    let mut characters = line.chars();
    loop {
        match characters.next()? {
            '"' => return Some(text),
            '\\' => match characters.next()? {
                // A second backslash before `n` is a line end that was quoted twice.
                '\\' if characters.as_str().starts_with(['n', 'r']) && text.contains('@') => return Some(text),
                escaped @ ('"' | '\\' | '/') => text.push(escaped),
                'n' | 'r' if text.is_empty() => return Some("\\n".into()),
                _ => return Some(text),
            },
            character => text.push(character),
        }
    }
}

fn strip_written_line_ends(mut text: &str) -> &str {
    while let Some(rest) = WRITTEN_LINE_ENDS.iter().find_map(|end| text.trim_ascii_end().strip_suffix(end)) {
        text = rest.trim_end_matches('\\');
    }
    text
}

/// The part of `text` that is safe to show as a comment.
pub(super) fn clean(text: &str, company: Company, faults: &mut Faults) -> String {
    let comment = text.get(..length(text, company)).unwrap_or_default().trim_matches(is_filler);
    // A piece of a private key that has lost its markers cannot be told from any other base64.
    let is_data = comment.len() >= SECRET_DIGITS && has_secret_run(comment);
    faults.add_if(Fault::DataInComment, is_data);
    if is_data { String::new() } else { comment.into() }
}

fn has_secret_run(comment: &str) -> bool {
    comment.split(' ').any(|word| !word.starts_with("SHA256:") && has_encoded_run(word, SECRET_DIGITS))
}

/// Whether a comment, in a text that has a private key, could be a part of that key.
pub(super) fn may_be_private(comment: &str) -> bool {
    comment.as_bytes().split(|byte| !is_digit(*byte)).any(|run| run.len() >= FRAGMENT_DIGITS)
        || ["---", "PRIVATE", "PuTTY", "=", "{"].iter().any(|sign| comment.contains(sign))
}

/// Whether a character could move a terminal's cursor, end a record or reorder the text around it.
fn is_control(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// How much of `text` comes before the first sign of another field.
fn length(text: &str, company: Company) -> usize {
    if starts_another_field(' ', text, company, false) {
        return 0;
    }
    // The bracket or quote that is open, where it starts, and whether the word so far is an address.
    let mut open: Option<(char, usize)> = None;
    let mut is_address = false;
    for (at, character) in text.char_indices() {
        is_address = character == '@' || is_address && character != ' ';
        if character.is_alphanumeric() {
            continue;
        }
        let rest = text.get(at + character.len_utf8()..).unwrap_or_default();
        if is_control(character) || character == '`' && rest.starts_with('`') {
            return open.map_or(at, |(_, start)| start);
        }
        let touches_word = text.get(..at).is_some_and(|front| !front.is_empty() && !front.ends_with([' ', '(', '=']));
        match (open, PAIRS.iter().find(|(opener, _)| *opener == character)) {
            (Some((closer, _)), _) if closer == character => open = None,
            (Some(_), _) => {}
            (None, _) if starts_another_field(character, rest, company, is_address) => return at,
            // A quote that touches a word closes a string that an earlier line opened.
            (None, Some((opener, closer))) if opener == closer && (touches_word || rest.starts_with([' ', ','])) => {
                return at;
            }
            (None, Some((_, closer))) => open = Some((*closer, at)),
            (None, None) => {}
        }
    }
    open.map_or(text.len(), |(_, start)| start)
}

/// Whether `character`, with `rest` after it, ends a field in a shell, a table, markup or a string.
fn starts_another_field(character: char, rest: &str, company: Company, follows_address: bool) -> bool {
    // Nothing more belongs to `me@host`, so punctuation that touches it is not the comment's.
    let is_wary = company == Company::Text || follows_address;
    match character {
        ' ' => {
            SHELL_OPERATORS.iter().any(|operator| rest.starts_with(operator))
                || company == Company::Text && starts_entry(rest)
        }
        '>' | '|' if rest.starts_with(character) => true,
        '”' => true,
        '<' => company == Company::Text && !starts_bracketed_address(rest) || follows_address,
        '\\' => is_wary && (follows_address || !rest.contains('@') || rest.contains([' ', '=', '\\'])),
        '\'' | '’' => is_wary && (follows_address || !rest.starts_with(char::is_alphanumeric)),
        '%' => is_wary && rest.starts_with(['0', '2']),
        ',' | ';' | '|' | '&' | '>' | ')' | ']' | '}' => is_wary,
        ':' | '=' | '#' => company == Company::Text && !follows_address,
        _ => false,
    }
}

/// Whether the text starts with `name=`, `name:` or a short option.
fn starts_entry(text: &str) -> bool {
    let after_name =
        text.trim_start_matches(|character: char| character.is_alphanumeric() || "_-.".contains(character));
    after_name.starts_with(['=', ':'])
        || text.strip_prefix('-').is_some_and(|name| name.starts_with(char::is_alphabetic))
}

fn starts_bracketed_address(text: &str) -> bool {
    text.split(['>', ' ', '<']).next().is_some_and(|word| word.contains('@'))
}
