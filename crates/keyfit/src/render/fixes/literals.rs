//! Writes a text as a value in each language, so that it can be pasted back and stays text.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use keyfit_config::Language;

use super::commands::public_path;
use super::words::FixWords;
use crate::render::quoting::{HIDDEN, quotable};
use crate::rules::fix::{Assignment, Slot};

pub(super) fn assignment(Assignment { text, slot }: &Assignment) -> String {
    let text = if slot.takes_base64 { &STANDARD.encode(text) } else { text };
    match slot.language {
        Some(language) => named(slot, language, &literal(language, text)),
        None => text.clone(),
    }
}

pub(super) fn load_file(path: Option<&str>, slot: &Slot) -> FixWords {
    let language = slot.language.unwrap_or_default();
    let path = path.map(quotable).filter(|path| *path != HIDDEN);
    let path = path.map_or_else(|| "PATH/TO/KEY.pub".into(), |path| public_path(path).replace('\\', "/"));
    let written = literal(language, &path);
    let (step, call) = match language {
        Language::Bicep => ("Load the file, by its path from this template", format!("loadTextContent({written})")),
        _ if path.starts_with('~') => ("Wrap the path in `file()`", format!("file(pathexpand({written}))")),
        _ => ("Wrap the path in `file()`", format!("file({written})")),
    };
    FixWords::step(step).snippet(named(slot, language, &call))
}

fn named(slot: &Slot, language: Language, value: &str) -> String {
    let Some(name) = slot.name.as_deref().filter(|name| !name.is_empty() && quotable(name) == *name) else {
        return value.into();
    };
    match language {
        Language::Hcl | Language::PlanText => format!("{name} = {value}"),
        Language::Bicep | Language::Yaml => format!("{name}: {value}"),
        Language::Json => format!("\"{name}\": {value}"),
        Language::Shell | Language::PowerShell if name.starts_with('-') => format!("{name} {value}"),
        Language::Shell | Language::PowerShell => format!("{name}={value}"),
    }
}

fn literal(language: Language, text: &str) -> String {
    // Control characters have no place in a key's line, a user's name or a path.
    let text = text.replace(char::is_control, " ");
    let escaped = |quote: &str| text.replace('\\', r"\\").replace(quote, &format!("\\{quote}"));
    match language {
        Language::Hcl | Language::PlanText => {
            format!("\"{}\"", escaped("\"").replace("${", "$${").replace("%{", "%%{"))
        }
        Language::Json | Language::Yaml => format!("\"{}\"", escaped("\"")),
        Language::Bicep => format!("'{}'", escaped("'").replace("${", r"\${")),
        Language::Shell => shlex::try_quote(&text).unwrap_or_default().into_owned(),
        // PowerShell takes typographic quotes for plain ones.
        Language::PowerShell => format!("'{}'", text.replace(['\'', '‘', '’', '‚', '‛'], "''")),
    }
}
