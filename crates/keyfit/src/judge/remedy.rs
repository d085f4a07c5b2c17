//! The fix for a value that is badly written, is no key, or cannot be seen.

use keyfit_config::{Flaw, KeyPart, Language, Tool, Unknown};

use crate::read::{KeyText, KeyValue, NonKey, NonKeyKind, ValueContent, is_private_key_name};
use crate::rules::fix::{Advice, Assignment, Fix, Slot};
use crate::scan::StandIn;

static QUOTE: Advice = Advice::new("Put the value in double quotes");

pub(super) fn for_value(value: &KeyValue, tool: Tool) -> Fix {
    match &value.content {
        ValueContent::Key { text, .. } => clean_line(text, value.slot.clone()),
        _ if value.flaw == Some(Flaw::Unquoted) => Fix::Stated(&QUOTE),
        ValueContent::NonKey(NonKey { kind: NonKeyKind::StandIn(StandIn::Path, path), .. }, _) => {
            // The attribute is where the file can be loaded, as a values file can call no function.
            let slot =
                Slot { language: Some(value.field.language), name: Some(value.field.name.clone()), ..value.slot };
            match value.field.language {
                Language::Hcl | Language::Bicep => Fix::LoadFile(path.clone(), slot),
                _ => Fix::GivePublicKey(path.clone()),
            }
        }
        ValueContent::NonKey(non_key, _) => for_non_key(non_key),
        ValueContent::Unset => Fix::GivePublicKey(None),
        ValueContent::Generated(key) if key.part == KeyPart::OpenSsh => Fix::NewKey,
        ValueContent::Generated(_) => Fix::UseOpenSshOutput,
        // The usual advice, to add the file, would ask for the private key.
        ValueContent::Unseen(Unknown::File(path)) if is_private_key_name(path) => Fix::LoadPublicFile(path.clone()),
        ValueContent::Unseen(Unknown::File(path)) => Fix::AddFile(path.clone()),
        ValueContent::Unseen(Unknown::Variable(name)) => Fix::AddValue(name.clone()),
        ValueContent::Unseen(_) => Fix::SupplyKey { has_plan: tool == Tool::Terraform },
    }
}

pub(crate) fn clean_line(key: &KeyText, slot: Slot) -> Fix {
    Fix::CleanLine(Some(Assignment { text: key.line(), slot }))
}

pub(crate) fn for_non_key(non_key: &NonKey) -> Fix {
    match &non_key.kind {
        NonKeyKind::Private(format) => Fix::DerivePublicKey(non_key.file.clone(), *format),
        NonKeyKind::Damaged(_) => Fix::CopyAgain(non_key.file.clone()),
        NonKeyKind::StandIn(StandIn::Fingerprint, _) => Fix::FindByFingerprint,
        NonKeyKind::StandIn(StandIn::Variable, _) => Fix::ExpandVariable,
        NonKeyKind::StandIn(_, path) => Fix::GivePublicKey(path.clone()),
    }
}
