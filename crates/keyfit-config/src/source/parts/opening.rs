//! The lines with which HCL, Bicep and JSON begin, and those that can stand between their statements.

use super::Language::{self, Bicep, Hcl, Json, PowerShell, Shell};
use super::{Part, Statement, block, line_at, split_name, starts_key, starts_with_any};

const HCL_BLOCKS: &[&str] = &["resource", "variable", "provider", "data", "module", "output", "dynamic", "check"];
const BICEP_DECLARATIONS: &[&str] = &["resource", "module", "param", "var", "output", "type", "func", "metadata"];
const BICEP_TYPES: &[&str] = &["string", "array", "object", "int", "bool"];
/// An error, or a line of a JSON log, starts with one of these members.
const ERROR_MEMBERS: &[&str] = &["error", "code", "message", "status", "target", "details", "innererror", "@level"];
/// What can stand before a key in `authorized_keys`, with a value.
const KEY_OPTIONS: &[&str] =
    &["from", "command", "environment", "principals", "expiry-time", "tunnel", "permitopen", "permitlisten"];

/// The HCL, Bicep or JSON statement that starts at a line.
pub(super) fn statement(text: &str, at: usize, whole: &str) -> Option<Statement> {
    let line = whole.trim_start();
    let onward = text.get(at + whole.len() - line.len()..)?;
    let member = first_json_member(onward);
    let language = match member {
        Some(_) => Json,
        // Terraform has `import {` too, with attributes in it.
        None if line.trim_end() == "import {" && !line_at(onward, line.len()).contains('=') => Bicep,
        None if line.starts_with("param ") && line_at(onward, line.len()).trim_start().starts_with('|') => Bicep,
        None => language_of_line(line.trim_start_matches(['{', '[', ' ']))?,
    };
    let end = block::end(text, at, language);
    let is_error = member.is_some_and(is_error_member);
    let is_web_key = member.is_some() && is_web_key(text.get(at..end)?);
    Some(if is_error || is_web_key {
        Statement::Other(end)
    } else {
        Statement::Code(Part { language, range: at..end })
    })
}

/// What a line is that starts no statement.
pub(super) fn filler(text: &str, at: usize, line: &str) -> Statement {
    let end = at + line.len();
    let line = line.trim();
    let (name, after_name) = split_name(line);
    let languages: &[Language] = if starts_with_any(line, &["#disable-", "#restore-", "extension "]) {
        &[Bicep]
    } else if line.starts_with('#') {
        &[Hcl, Shell, PowerShell]
    } else if line.starts_with("/*") {
        return Statement::Filler(&[Hcl, Bicep, Json], block::end(text, at, Hcl));
    } else if line.starts_with("//")
        || line.bytes().all(|byte| matches!(byte, b'{' | b'}' | b'[' | b']' | b'(' | b')' | b',' | b'.' | b' '))
    {
        &[Hcl, Bicep, Json]
    } else if line.starts_with(['?', ':', '@']) || is_bicep_member(name, after_name) {
        &[Bicep]
    } else {
        return Statement::Other(end);
    };
    Statement::Filler(languages, end)
}

/// The language of a line that starts a block, a declaration or an attribute.
pub(super) fn language_of_line(line: &str) -> Option<Language> {
    if let Some(decorator) = line.strip_prefix('@') {
        return split_name(decorator.strip_prefix("sys.").unwrap_or(decorator)).1.starts_with('(').then_some(Bicep);
    }
    let (word, after_word) = split_name(line);
    let rest = after_word.trim();
    let value = rest.get(1..).unwrap_or_default().trim_start();
    let is_spaced = after_word.starts_with([' ', '\t']);
    let is = |language, condition: bool| condition.then_some(language);
    match rest.bytes().next().filter(|_| !word.is_empty())? {
        b'"' => is(Hcl, HCL_BLOCKS.contains(&word)),
        b'\'' => is(Bicep, matches!(word, "using" | "extends")),
        b'{' | b'*' if word == "import" && rest.contains(" from '") => Some(Bicep),
        b'{' => is(Hcl, !value.starts_with(['{', '"'])),
        b'=' if word == "targetScope" => Some(Bicep),
        b'=' if KEY_OPTIONS.contains(&word) => None,
        b'=' if is_spaced => is(Hcl, !value.starts_with('=') && !starts_key(value)),
        b'=' => is(Hcl, rest.starts_with("=\"") && rest.ends_with('"') && rest.matches('"').count() == 2),
        b':' => {
            let holds_keys = word.contains("ssh") || word.ends_with("Keys") || value.contains("keyData");
            let opens = value.starts_with(['{', '[']) && (value.len() == 1 || holds_keys) && !is_error_member(word);
            is(Bicep, opens || word == "keyData" && value.starts_with('\''))
        }
        _ if is_spaced => language_of_declaration(word, rest),
        _ => None,
    }
}

/// For a line that starts with two names.
fn language_of_declaration(keyword: &str, rest: &str) -> Option<Language> {
    let after_name = split_name(rest).1.trim_start();
    let (third, after_third) = split_name(after_name);
    let after_third = after_third.trim_start();
    let is_typed = BICEP_TYPES.contains(&third) || !third.is_empty() && after_third.starts_with('=');
    let has_own_type = keyword == "param" && !third.is_empty() && after_third.trim_matches(['?', '[', ']']).is_empty();
    let has_written_type = matches!(keyword, "param" | "output")
        && (after_name.starts_with('{') && (keyword == "param" || after_name.contains('='))
            || after_third.starts_with(['<', '.', '[', '?']));
    let is_declared = after_name.starts_with(['\'', '=', '(']) || is_typed || has_own_type || has_written_type;
    if BICEP_DECLARATIONS.contains(&keyword) && is_declared {
        Some(Bicep)
    } else {
        (HCL_BLOCKS.contains(&keyword) && after_third.starts_with('{')).then_some(Hcl)
    }
}

/// Whether it is like `name: 'vm'` or `adminUsername: user`.
fn is_bicep_member(name: &str, after_name: &str) -> bool {
    let is_one_value = |value: &str| value.starts_with('\'') || !value.contains(' ') || value.ends_with(')');
    name.starts_with(|first: char| first.is_ascii_lowercase())
        && after_name.strip_prefix(": ").is_some_and(is_one_value)
}

/// The name of the first member, if JSON starts here. It is empty where something else comes first.
fn first_json_member(text: &str) -> Option<&str> {
    const LONGEST_GAP: usize = 200;
    let is_gap = |byte: &u8| byte.is_ascii_whitespace() || matches!(byte, b'{' | b'[');
    let gap = text.bytes().take(LONGEST_GAP).take_while(is_gap).count();
    if !matches!(text.as_bytes().get(gap), Some(b'"' | b'/')) {
        return None;
    }
    let first = line_at(text.get(gap..text.floor_char_boundary(gap + LONGEST_GAP))?, 0);
    if gap > 0 && starts_with_any(first, &["//", "/*"]) {
        return Some("");
    }
    let (name, rest) = first.strip_prefix('"').map(|string| string.split_once('"').unwrap_or_default())?;
    if rest.trim_start().starts_with(':') { Some(name) } else { text.starts_with('[').then_some("") }
}

fn is_error_member(name: &str) -> bool {
    ERROR_MEMBERS.iter().any(|member| member.eq_ignore_ascii_case(name))
}

/// Whether JSON is a key in itself, as Key Vault gives one.
fn is_web_key(json: &str) -> bool {
    json.contains("\"kty\"") && !json.contains("\"resource")
}
