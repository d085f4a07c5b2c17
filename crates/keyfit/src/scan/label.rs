//! The label before key data, read backwards from the data.

use super::fault::{Fault, Faults};
use super::noise::{is_dash, is_invisible, is_line_end, is_name_character, last_line, strip_colour_code};
use crate::key::kind;

const ESCAPED_SEPARATORS: [&str; 5] = ["\\n", "\\r", "\\t", "%20", "=20"];

/// A label, as it was written.
pub(super) struct Label<'a> {
    /// The text in front of it.
    pub(super) front: &'a str,
    /// The name that it spells, if that is a known one.
    pub(super) name: Option<&'static str>,
    pub(super) faults: Faults,
}

/// Reads the label or labels at the end of `before`, for data whose own name is `algorithm`.
pub(super) fn read<'a>(before: &'a str, algorithm: &str) -> Option<Label<'a>> {
    let Some(mut label) = read_known(before, algorithm) else { return read_unknown(before) };
    while !label.front.ends_with(is_line_end)
        && let Some(earlier) = read_known(label.front, algorithm)
        && !earlier.front.ends_with('-')
    {
        label.front = earlier.front;
        label.faults.add(Fault::LabelDoubled);
    }
    Some(label)
}

/// Reads one label that is `algorithm` or the name of a known type. The longest match is the right one.
pub(super) fn read_known<'a>(before: &'a str, algorithm: &str) -> Option<Label<'a>> {
    let (text, separator_faults) = strip_separator(before);
    let own = strip_name(text, algorithm);
    let mut best = own.map(|(front, faults)| Label { front, name: None, faults });
    // Only `sk-` makes one name the end of another.
    if !text.is_empty() && own.is_none_or(|(front, _)| front.ends_with('-')) {
        for name in kind::labels() {
            if let Some((front, mut faults)) = strip_name(text, name)
                && best.as_ref().is_none_or(|best| front.len() < best.front.len())
            {
                faults.add(Fault::LabelMismatch);
                best = Some(Label { front, name: Some(name), faults });
            }
        }
    }
    let mut label = best?;
    label.faults.merge(separator_faults);
    Some(label)
}

/// One plain word before the data is a wrong label. Anything more is a host name or other text.
fn read_unknown(before: &str) -> Option<Label<'_>> {
    let line = last_line(before);
    let word = line.strip_suffix(' ')?.trim_ascii();
    let is_label = word.len() > 1 && word.chars().all(is_name_character);
    let front = before.strip_suffix(line).filter(|_| is_label)?;
    Some(Label { front, name: None, faults: Faults::of(&[Fault::LabelMismatch]) })
}

/// Takes off the end of `field` whatever stands between two fields, and names all that is not one space.
fn strip_separator(field: &str) -> (&str, Faults) {
    let mut faults = Faults::default();
    let mut text = field;
    while let Some((rest, fault)) = strip_noise(text, text.len() < field.len()) {
        faults.add(fault);
        text = rest;
    }
    if field.strip_suffix(' ').is_some_and(|rest| rest.len() == text.len()) {
        faults.remove(Fault::Whitespace);
    }
    faults.add_if(Fault::LabelGlued, text.len() == field.len());
    if faults.has(Fault::QuotedPrintable) {
        faults.remove(Fault::LineBreaks);
    }
    (text, faults)
}

/// Takes one piece of noise off the end of `text`. `follows_noise` says whether one was taken already.
fn strip_noise(text: &str, follows_noise: bool) -> Option<(&str, Fault)> {
    let mut characters = text.chars();
    let fault = match characters.next_back()? {
        ' ' | '\t' => Fault::Whitespace,
        '\n' | '\r' => Fault::LineBreaks,
        '\\' | '>' | '│' if follows_noise => Fault::LineBreaks,
        '=' if follows_noise => Fault::QuotedPrintable,
        '+' if !follows_noise => Fault::LabelGlued,
        character if is_invisible(character) => Fault::Invisible,
        _ => {
            let escaped = ESCAPED_SEPARATORS.iter().find_map(|escape| text.strip_suffix(escape));
            let coloured = || strip_colour_code(text).map(|rest| (rest, Fault::Invisible));
            return escaped.map(|rest| (rest, Fault::Escapes)).or_else(coloured);
        }
    };
    Some((characters.as_str(), fault))
}

/// Takes `name` off the end of `text`, through wrapping, invisible characters, capitals and typographic dashes.
fn strip_name<'a>(text: &'a str, name: &str) -> Option<(&'a str, Faults)> {
    let mut faults = Faults::default();
    if let Some(front) = text.strip_suffix(name) {
        return (!name.is_empty()).then_some((front, faults));
    }
    let mut rest = text;
    for wanted in name.chars().rev() {
        if rest.len() < text.len() && (!rest.ends_with(wanted) || strip_colour_code(rest).is_some()) {
            let (front, skipped) = strip_separator(rest);
            let damage = skipped.among(&[Fault::LineBreaks, Fault::Invisible, Fault::Escapes, Fault::QuotedPrintable]);
            faults.merge(damage);
            faults.add_if(Fault::LabelMismatch, damage.is_empty());
            rest = front;
        }
        let mut characters = rest.chars();
        let written = characters.next_back()?;
        if !(written.eq_ignore_ascii_case(&wanted) || wanted == '-' && is_dash(written)) {
            return None;
        }
        faults.add_if(Fault::LabelMismatch, written != wanted);
        rest = characters.as_str();
    }
    Some((rest, faults))
}
