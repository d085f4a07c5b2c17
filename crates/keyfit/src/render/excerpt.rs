//! What may be shown of a value as it is written. Any string can be a secret, so one is shown only if it is known not to be.

use keyfit_config::Language;

use super::quoting::{HIDDEN, quotable};
use crate::key::kind::KeyType;
use crate::scan::looks_encoded;

/// The most that is looked at.
const LONGEST: usize = 200;
/// The first digits of a key's data spell its type, and no more.
const DIGITS_SHOWN: usize = 16;
/// A string that follows one of these is a name.
const BEFORE_NAMES: [&str; 5] = ["parameters(", "variables(", "[", "reference(", "readEnvironmentVariable("];

pub(super) fn excerpt(text: &str, language: Option<Language>) -> Option<String> {
    let line = text.get(..text.floor_char_boundary(LONGEST))?.lines().next()?.trim_end();
    let is_whole = line.len() == text.trim_end().len();
    let shown = match language {
        _ if let Some(key) = abbreviated_key(line) => return Some(key),
        // In a values file, a bare word is a string that has lost its quotes.
        Some(Language::Hcl) if !line.contains(['.', '(', '[', '{', '"', '\'', '<']) => return None,
        Some(Language::Hcl | Language::Bicep) => code(line),
        Some(Language::Json) if let Some(expression) = line.strip_prefix("\"[") => {
            format!("\"[{}", code(expression.trim_end_matches('"'))) + "\""
        }
        Some(Language::Json | Language::PlanText) => code(line.starts_with('"').then_some(line)?),
        Some(Language::Shell | Language::PowerShell | Language::Yaml) => match line.trim_matches('"') {
            variable if is_variable(variable) => variable.into(),
            text => string(text.trim_matches('\''))?,
        },
        None => return None,
    };
    Some(if is_whole || shown.contains(HIDDEN) { shown } else { shown + " " + HIDDEN })
}

fn abbreviated_key(text: &str) -> Option<String> {
    let (label, data) = text.split_once(' ')?;
    KeyType::named(label)?;
    let start = data
        .get(..DIGITS_SHOWN)
        .filter(|start| start.starts_with("AAAA") && start.bytes().all(|byte| byte.is_ascii_alphanumeric()));
    Some(format!("{label} {}{HIDDEN}", start.unwrap_or_default()))
}

fn is_variable(text: &str) -> bool {
    let name = text.strip_prefix('$').map(|name| name.trim_matches(['{', '}', '(', ')']));
    name.is_some_and(|name| {
        name.chars().all(|character| character.is_ascii_alphanumeric() || "_.:".contains(character))
    })
}

/// What may be shown of a string: a key's start, the path of a public key, or one interpolation.
fn string(text: &str) -> Option<String> {
    let path = text.trim_start_matches("${path.module}").trim_start_matches("${path.root}");
    let is_public_path = text.ends_with(".pub") && quotable(path) == path && !path.contains(' ');
    let is_shown = is_public_path || text.starts_with("${") && is_variable(text);
    abbreviated_key(text).or_else(|| is_shown.then(|| text.into()))
}

/// An expression up to its first comment, or its first string that may not be shown.
fn code(mut rest: &str) -> String {
    let mut shown = String::new();
    loop {
        let is_plain =
            |character: char| character.is_ascii_alphanumeric() || " _-.,:?()[]{}=!<>&|*+".contains(character);
        let after = rest.trim_start_matches(is_plain);
        let plain = rest.strip_suffix(after).unwrap_or_default();
        if looks_encoded(plain) {
            return shown + HIDDEN;
        }
        shown += plain;
        let Some(quote) = after.chars().next().filter(|quote| matches!(quote, '"' | '\'')) else {
            return if after.is_empty() { shown } else { shown + HIDDEN };
        };
        let mut pieces = after.splitn(3, quote).skip(1);
        let (inside, more) = (pieces.next().unwrap_or_default(), pieces.next());
        let is_name = BEFORE_NAMES.iter().any(|opener| {
            plain.ends_with(opener) && plain.len() > 1 && !plain.ends_with(" [") && !plain.ends_with("([")
        });
        let text = if is_name && quotable(inside) == inside { Some(inside.into()) } else { string(inside) };
        shown += &format!("{quote}{}{quote}", text.as_deref().unwrap_or(HIDDEN));
        match more {
            Some(more) if text.as_deref() == Some(inside) => rest = more,
            _ => return shown,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_code_keys_and_public_paths_are_shown() {
        for (text, language, expected) in [
            ("var.key", Language::Hcl, Some("var.key")),
            (r#"file("${path.module}/id.pub")"#, Language::Hcl, Some(r#"file("${path.module}/id.pub")"#)),
            (r#"var.keys["ops"]"#, Language::Hcl, Some(r#"var.keys["ops"]"#)),
            (r#""ssh-rsa AAAAB3NzaC1yc2EAAAADAQAB hunter2""#, Language::Hcl, Some(r#""ssh-rsa AAAAB3NzaC1yc2EA…""#)),
            (r#"coalesce(var.key, "hunter2")"#, Language::Hcl, Some(r#"coalesce(var.key, "…""#)),
            (r#"["hunter2"]"#, Language::Hcl, Some(r#"["…""#)),
            ("[ # hunter2\n]", Language::Hcl, Some("[ …")),
            ("<<-EOT\nhunter2\nEOT", Language::Hcl, Some("<<-EOT …")),
            (r#""[parameters('key')]""#, Language::Json, Some(r#""[parameters('key')]""#)),
            (r#""[concat('hunter2')]""#, Language::Json, Some(r#""[concat('…'""#)),
            (r#"{"password":"hunter2"}"#, Language::Json, None),
            ("~/.ssh/id.pub", Language::Shell, Some("~/.ssh/id.pub")),
            ("\"$KEY\"", Language::Shell, Some("$KEY")),
            ("hunter2", Language::Yaml, None),
            ("hunter2", Language::Hcl, None),
            ("'$hunter2'", Language::Shell, None),
            (r#""$hunter2""#, Language::Hcl, Some(r#""…""#)),
            (r#""https://me:hunter2@host/id.pub""#, Language::Hcl, Some(r#""…""#)),
        ] {
            assert_eq!(excerpt(text, Some(language)).as_deref(), expected, "{text}");
        }
    }
}
