//! The types of key that Azure's rules tell apart.

use crate::key::kind::{Family, KeyType};
use crate::key::{MIN_RSA_BITS, PublicKey};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Class {
    Rsa,
    ShortRsa,
    Ed25519,
    Ecdsa,
    Dsa,
    SecurityKey,
    Certificate,
    UnknownAlgorithm,
}

impl Class {
    pub(crate) fn of(kind: &KeyType, bits: u32) -> Self {
        match kind.family {
            _ if kind.is_security_key() => Self::SecurityKey,
            Family::Rsa if bits < MIN_RSA_BITS => Self::ShortRsa,
            Family::Rsa => Self::Rsa,
            Family::Dsa => Self::Dsa,
            Family::Ecdsa(_) => Self::Ecdsa,
            Family::Ed25519 => Self::Ed25519,
        }
    }

    pub(crate) fn of_key(key: &PublicKey) -> Self {
        match key.kind() {
            None => Self::UnknownAlgorithm,
            Some(_) if key.is_certificate() => Self::Certificate,
            Some(kind) => Self::of(kind, key.bits().unwrap_or(0)),
        }
    }

    pub(crate) fn plural(self) -> &'static str {
        match self {
            Self::Rsa => "RSA keys of 2048 bits or more",
            Self::ShortRsa => "RSA keys under 2048 bits",
            Self::Ed25519 => "Ed25519 keys",
            Self::Ecdsa => "ECDSA keys",
            Self::Dsa => "DSA keys",
            Self::SecurityKey => "FIDO (sk-) keys",
            Self::Certificate => "OpenSSH certificates",
            Self::UnknownAlgorithm => "other key types",
        }
    }
}
