//! The key types that OpenSSH writes.

use super::curve::Curve;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Family {
    Rsa,
    Dsa,
    Ecdsa(Curve),
    Ed25519,
}

pub(crate) struct KeyType {
    pub(crate) name: &'static str,
    pub(crate) certificate_name: &'static str,
    pub(crate) title: &'static str,
    pub(crate) family: Family,
    /// How many length-prefixed fields follow the name.
    pub(crate) fields: usize,
}

macro_rules! key_type {
    ($name:literal $domain:literal, $title:literal, $family:expr, $fields:literal) => {
        KeyType {
            name: concat!($name, $domain),
            certificate_name: concat!($name, "-cert-v01@openssh.com"),
            title: $title,
            family: $family,
            fields: $fields,
        }
    };
}

pub(crate) static RSA: KeyType = key_type!("ssh-rsa" "", "RSA", Family::Rsa, 2);
pub(crate) static DSA: KeyType = key_type!("ssh-dss" "", "DSA", Family::Dsa, 4);
pub(crate) static ED25519: KeyType = key_type!("ssh-ed25519" "", "Ed25519", Family::Ed25519, 1);
static P256: KeyType = key_type!("ecdsa-sha2-nistp256" "", "ECDSA P-256", Family::Ecdsa(Curve::P256), 2);
static P384: KeyType = key_type!("ecdsa-sha2-nistp384" "", "ECDSA P-384", Family::Ecdsa(Curve::P384), 2);
static P521: KeyType = key_type!("ecdsa-sha2-nistp521" "", "ECDSA P-521", Family::Ecdsa(Curve::P521), 2);
static SK_ED25519: KeyType = key_type!("sk-ssh-ed25519" "@openssh.com", "FIDO Ed25519", Family::Ed25519, 2);
static SK_P256: KeyType =
    key_type!("sk-ecdsa-sha2-nistp256" "@openssh.com", "FIDO ECDSA P-256", Family::Ecdsa(Curve::P256), 3);

static TYPES: [&KeyType; 8] = [&RSA, &ED25519, &P256, &P384, &P521, &DSA, &SK_ED25519, &SK_P256];

impl KeyType {
    /// The type with this name, and whether the name is that of its certificate.
    pub(crate) fn named(name: &str) -> Option<(&'static Self, bool)> {
        let kind = TYPES.iter().find(|kind| kind.name == name || kind.certificate_name == name)?;
        Some((kind, kind.name.len() != name.len()))
    }

    pub(crate) fn ecdsa(curve: Curve) -> &'static Self {
        match curve {
            Curve::P256 => &P256,
            Curve::P384 => &P384,
            Curve::P521 => &P521,
        }
    }

    pub(crate) fn is_security_key(&self) -> bool {
        self.name.starts_with("sk-")
    }
}

/// Every label that people put before key data, including RSA's signature names.
pub(crate) fn labels() -> impl Iterator<Item = &'static str> {
    TYPES.iter().flat_map(|kind| [kind.name, kind.certificate_name]).chain(["rsa-sha2-256", "rsa-sha2-512"])
}

/// The family of the type whose name `text` starts with.
pub(crate) fn family_at_start(text: &[u8]) -> Option<Family> {
    let is_named = |name: &str| text.starts_with(name.as_bytes());
    TYPES.iter().find(|kind| is_named(kind.name) || is_named(kind.certificate_name)).map(|kind| kind.family)
}
