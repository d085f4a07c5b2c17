//! From one type or encoding to another.

use std::fmt::Write;

use base64::Engine;
use base64::alphabet::STANDARD;
use base64::engine::{GeneralPurpose, GeneralPurposeConfig};

use super::{integer, number};
use crate::eval::arm::over_budget;
use crate::eval::budget::Budget;
use crate::eval::json;
use crate::eval::value::{Kind, Member, Value};
use crate::sort::sorted;

/// How many times longer a text can be as JSON.
pub(super) const JSON_GROWTH: usize = 6;
/// .NET does not mind spare bits in the last digit.
const BASE64: GeneralPurpose =
    GeneralPurpose::new(&STANDARD, GeneralPurposeConfig::new().with_decode_allow_trailing_bits(true));

/// A whole number or a bool as a string. Anything else stays as it is.
pub(super) fn scalar_as_text(value: &Value) -> Value {
    match (&value.kind, integer(value)) {
        (Kind::Bool(value), _) => Value::text(if *value { "True" } else { "False" }),
        (_, Some(whole)) => Value::text(whole.to_string()),
        _ => value.clone(),
    }
}

/// A value as `format` and interpolation put it in a string.
pub(in crate::eval::arm) fn formatted(value: &Value, budget: &Budget) -> Value {
    match value.kind {
        Kind::Null(_) => Value::text(""),
        Kind::List(_) | Kind::Object(_) => {
            let json = super::apply("string", vec![value.clone()], budget);
            json.as_str().map_or_else(|| json.clone(), |text| json.with_text(text.replace('"', "'")))
        }
        _ => scalar_as_text(value),
    }
}

pub(super) fn string(value: &Value, budget: &Budget) -> Option<Value> {
    if !matches!(value.kind, Kind::List(_) | Kind::Object(_)) {
        return Some(scalar_as_text(value)).filter(|text| text.as_str().is_some());
    }
    if !budget.copy(value.weight().saturating_mul(JSON_GROWTH)) {
        return Some(over_budget());
    }
    let mut text = String::new();
    write_json(value, false, &mut text);
    Some(Value::text(text).inside(value))
}

/// A text that two known values share just when they are the same.
pub(super) fn identity(value: &Value) -> String {
    let mut text = String::new();
    write_json(value, true, &mut text);
    text
}

fn write_json(value: &Value, is_sorted: bool, out: &mut String) {
    match &value.kind {
        Kind::Bool(value) => out.push_str(if *value { "true" } else { "false" }),
        Kind::Number(number) => out.push_str(&number.to_string()),
        Kind::Text(literal) => write_string(&literal.text, out),
        Kind::List(list) => {
            out.push('[');
            for (index, item) in list.items.iter().enumerate() {
                out.push_str(if index == 0 { "" } else { "," });
                write_json(item, is_sorted, out);
            }
            out.push(']');
        }
        Kind::Object(object) => {
            let members: Vec<Member> = object.members().to_vec();
            let members = if is_sorted { sorted(members, |a, b| a.name.cmp(&b.name)) } else { members };
            out.push('{');
            for (index, member) in members.iter().enumerate() {
                out.push_str(if index == 0 { "" } else { "," });
                write_string(&member.name, out);
                out.push(':');
                write_json(&member.value, is_sorted, out);
            }
            out.push('}');
        }
        _ => out.push_str("null"),
    }
}

fn write_string(text: &str, out: &mut String) {
    out.push('"');
    for character in text.chars() {
        match character {
            '"' | '\\' => out.extend(['\\', character]),
            '\u{8}' => out.push_str("\\b"),
            '\u{c}' => out.push_str("\\f"),
            '\n' => out.push_str("\\n"),
            '\r' => out.push_str("\\r"),
            '\t' => out.push_str("\\t"),
            '\0'..' ' | '\u{85}' | '\u{2028}' | '\u{2029}' => drop(write!(out, "\\u{:04x}", u32::from(character))),
            _ => out.push(character),
        }
    }
    out.push('"');
}

pub(super) fn int(value: &Value) -> Option<Value> {
    let whole = value.as_str().map_or_else(|| integer(value), |text| text.trim_ascii().parse().ok())?;
    Some(number(whole as f64))
}

pub(super) fn bool(value: &Value) -> Option<bool> {
    match &value.kind {
        Kind::Bool(value) => Some(*value),
        Kind::Text(literal) => literal.text.trim().to_ascii_lowercase().parse().ok(),
        _ => Some(integer(value)? != 0),
    }
}

pub(super) fn json(text: &Value, budget: &Budget) -> Option<Value> {
    text.as_str().map(|_| json::decode(text, budget))
}

pub(super) fn to_base64(text: &str) -> String {
    BASE64.encode(text)
}

pub(super) fn from_base64(text: &str) -> Option<String> {
    let digits: Vec<u8> = text.bytes().filter(|byte| !matches!(byte, b' ' | b'\t' | b'\r' | b'\n')).collect();
    Some(String::from_utf8_lossy(&BASE64.decode(digits).ok()?).into_owned())
}

pub(super) fn from_data_uri(uri: &str) -> Option<String> {
    let (kind, data) = uri.strip_prefix("data:")?.split_once(";base64,")?;
    let charset = kind.split_once("charset=").map_or("utf-8", |(_, charset)| charset);
    from_base64(data).filter(|_| ["utf-8", "utf8"].iter().any(|name| name.eq_ignore_ascii_case(charset)))
}

pub(super) fn to_uri_component(text: &str) -> String {
    let mut out = String::new();
    for byte in text.bytes() {
        if byte.is_ascii_alphanumeric() || b"-._~".contains(&byte) {
            out.push(byte.into());
        } else {
            _ = write!(out, "%{byte:02X}");
        }
    }
    out
}

pub(super) fn from_uri_component(text: &str) -> String {
    let digit = |byte: &u8| char::from(*byte).to_digit(16).map(|digit| digit as u8);
    let (mut rest, mut bytes) = (text.as_bytes(), Vec::new());
    while let Some((first, after)) = rest.split_first() {
        let escaped = match rest {
            [b'%', high, low, after @ ..] => digit(high).zip(digit(low)).map(|(high, low)| (high << 4 | low, after)),
            _ => None,
        };
        let (byte, after) = escaped.unwrap_or((if *first == b'+' { b' ' } else { *first }, after));
        bytes.push(byte);
        rest = after;
    }
    String::from_utf8_lossy(&bytes).into_owned()
}
