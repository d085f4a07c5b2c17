//! Files of DER values, and private keys that were decoded from their base64.

use keyfit_config::limits::MAX_KEYS;

use super::fault::{Fault, Faults};
use super::found::{Broken, BrokenEntry, FoundKey, PrivateFormat, PrivateKey, Scan};
use super::private;
use crate::key::{Damage, asn1};

/// Reads a binary key file, if that is what the bytes are. They have no text, so every range is empty.
pub(crate) fn binary(mut bytes: &[u8]) -> Option<Scan> {
    let mut scan = Scan::default();
    while scan.entries() <= MAX_KEYS {
        if let Some((format, family)) = private::identify(bytes) {
            let format = if format == PrivateFormat::Pem { PrivateFormat::Der } else { format };
            scan.private.push(PrivateKey { span: 0..0, format, family });
            break;
        }
        let Some(length) = asn1::content(bytes).and_then(|_| asn1::length(bytes)) else { break };
        let (value, rest) = bytes.split_at_checked(length).unzip();
        match value.ok_or(Damage::CutShort).and_then(asn1::read) {
            Ok(key) => scan.keys.push(FoundKey::bare(key, 0..0, Faults::of(&[Fault::Der]))),
            Err(damage) => scan.broken.push(BrokenEntry { span: 0..0, cause: Broken::Damaged(damage), family: None }),
        }
        bytes = rest.unwrap_or_default();
    }
    scan.has_key_material().then_some(scan)
}
