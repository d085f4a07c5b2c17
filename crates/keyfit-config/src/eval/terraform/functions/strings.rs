//! Functions of strings.

use super::Takes::{Any, Integer, Text, Texts};
use super::{Arguments, Function, items_of};
use crate::eval::terraform::Outcome;
use crate::eval::text::TextBuilder;
use crate::eval::value::{Kind, Value};

pub(super) const FUNCTIONS: &[Function] = &[
    Function::new("chomp", &[Text], |call| call.derived(call.text(0).trim_end_matches(['\r', '\n']))),
    Function::new("endswith", &[Text, Text], |call| Ok(Value::bool(call.text(0).ends_with(call.text(1))))),
    Function::new("indent", &[Integer, Text], indent),
    Function::new("join", &[Text, Any, Any], join).variadic(),
    Function::new("lower", &[Text], |call| call.derived(ascii(call)?.to_ascii_lowercase())),
    Function::new("split", &[Text, Text], split),
    Function::new("startswith", &[Text, Text], |call| Ok(Value::bool(call.text(0).starts_with(call.text(1))))),
    Function::new("strcontains", &[Text, Text], |call| Ok(Value::bool(call.text(0).contains(call.text(1))))),
    Function::new("strrev", &[Text], |call| call.derived(graphemes(call, call.text(0))?.rev().collect::<String>())),
    Function::new("substr", &[Text, Integer, Integer], substr),
    Function::new("title", &[Text], title),
    Function::new("trim", &[Text, Text], trim),
    Function::new("trimprefix", &[Text, Text], |call| {
        call.derived(call.text(0).strip_prefix(call.text(1)).unwrap_or(call.text(0)))
    }),
    Function::new("trimspace", &[Text], |call| call.derived(call.text(0).trim())),
    Function::new("trimsuffix", &[Text, Text], |call| {
        call.derived(call.text(0).strip_suffix(call.text(1)).unwrap_or(call.text(0)))
    }),
    Function::new("upper", &[Text], |call| call.derived(ascii(call)?.to_ascii_uppercase())),
];

/// The first argument, where its case can be changed without Unicode's tables.
fn ascii<'c>(call: &'c Arguments) -> Outcome<&'c str> {
    Some(call.text(0)).filter(|text| text.is_ascii()).ok_or_else(|| call.unsupported())
}

/// The characters that a reader sees, which is what Terraform counts. Text in which any may combine is not split.
pub(super) fn graphemes<'t>(call: &Arguments, text: &'t str) -> Outcome<impl DoubleEndedIterator<Item = &'t str>> {
    let stands_alone =
        |c: char| matches!(c, ..'\u{300}' | '\u{370}'..'\u{483}' | '\u{2010}'..'\u{20d0}' | '\u{4e00}'..'\u{a000}');
    call.spend(text.len() / 16)?;
    if !text.chars().all(stands_alone) {
        return Err(call.unsupported());
    }
    Ok(text.char_indices().filter_map(|(at, character)| match text.split_at_checked(at)? {
        (before, rest) if before.ends_with('\r') && rest.starts_with('\n') => None,
        (_, rest) if rest.starts_with("\r\n") => rest.get(..2),
        (_, rest) => rest.get(..character.len_utf8()),
    }))
}

fn indent(call: &Arguments) -> Outcome {
    let (spaces, text) = (call.count(0)?, call.text(1));
    call.copy(spaces.saturating_mul(text.matches('\n').count() + 1))?;
    Ok(call.value(1).with_text(text.replace('\n', &format!("\n{}", " ".repeat(spaces)))))
}

fn join(call: &Arguments) -> Outcome {
    // `join("", tls_private_key.a[*].public_key_openssh)` is the old way to say `one`.
    if let ([only @ Value { kind: Kind::Generated(_), .. }], 2) = (call.items(1).as_slice(), call.values.len()) {
        return Ok(only.clone());
    }
    let mut joined = TextBuilder::new(&call.context.budget);
    let mut separator = "";
    for list in call.values.iter().skip(1) {
        for item in items_of(&call.take(list, Texts)?) {
            joined.push_str(separator);
            joined.push(&item);
            separator = call.text(0);
        }
    }
    Ok(joined.finish())
}

fn split(call: &Arguments) -> Outcome {
    let (separator, whole) = (call.text(0), call.value(1));
    let pieces = call.text(1).split(separator).filter(|piece| !separator.is_empty() || !piece.is_empty());
    call.hold(pieces.clone().count().saturating_mul(3))?;
    Ok(Value::uniform_list(pieces.map(|piece| whole.with_text(piece.to_owned())).collect()))
}

fn substr(call: &Arguments) -> Outcome {
    let (offset, length) = (call.number(1), call.number(2));
    let skipped = if offset < 0.0 { graphemes(call, call.text(0))?.count() as f64 + offset } else { offset };
    // Terraform takes a length of 0 for "all the rest" when the offset is negative.
    let is_to_end = length < 0.0 || (length == 0.0 && offset < 0.0);
    let taken = if is_to_end { usize::MAX } else { length as usize };
    call.derived(graphemes(call, call.text(0))?.skip(skipped as usize).take(taken).collect::<String>())
}

fn title(call: &Arguments) -> Outcome {
    let mut starts_word = true;
    let titled = ascii(call)?.chars().map(|character| {
        let titled = if starts_word { character.to_ascii_uppercase() } else { character };
        starts_word = !character.is_ascii_alphanumeric() && character != '_';
        titled
    });
    call.derived(titled.collect::<String>())
}

fn trim(call: &Arguments) -> Outcome {
    let (text, cut) = (call.text(0), call.text(1));
    call.spend(text.len().saturating_mul(cut.len()) / 256)?;
    call.derived(text.trim_matches(|character| cut.contains(character)))
}
