//! Keys in DER: SubjectPublicKeyInfo and certificates (RFC 5280), and PKCS#1 (RFC 8017).
//!
//! Whole values are read by `der`, `spki` and `pkcs1`. Only the first bytes are read here, to tell what data is and
//! how long, while the rest may still be missing.

use der::asn1::{AnyRef, ObjectIdentifier, UintRef};
use der::{Decode, Reader, SliceReader};
use pkcs1::RsaPublicKeyRef;
use spki::SubjectPublicKeyInfoRef;

use super::curve::Curve;
use super::damage::Damage;
use super::kind::{DSA, ED25519, Family, KeyType, RSA};
use super::public_key::PublicKey;
use super::wire::{MAX_BLOB, Need};

const INTEGER: u8 = 0x02;
const OCTET_STRING: u8 = 0x04;
const OID: u8 = 0x06;
const SEQUENCE: u8 = 0x30;
const VERSION: u8 = 0xa0;
/// A tag and a length of up to 65,535.
const MAX_HEADER: usize = 4;
/// How many bytes [`content`] needs.
pub(crate) const HEAD: usize = 18;

const RSA_ENCRYPTION: ObjectIdentifier = ObjectIdentifier::new_unwrap("1.2.840.113549.1.1.1");
const ID_DSA: ObjectIdentifier = ObjectIdentifier::new_unwrap("1.2.840.10040.4.1");
const EC_PUBLIC_KEY: ObjectIdentifier = ObjectIdentifier::new_unwrap("1.2.840.10045.2.1");

/// The identifier of each algorithm or, for ECDSA, of its curve.
static FAMILIES: [(ObjectIdentifier, Family); 6] = [
    (RSA_ENCRYPTION, Family::Rsa),
    (ID_DSA, Family::Dsa),
    (ObjectIdentifier::new_unwrap("1.3.101.112"), Family::Ed25519),
    (ObjectIdentifier::new_unwrap("1.2.840.10045.3.1.7"), Family::Ecdsa(Curve::P256)),
    (ObjectIdentifier::new_unwrap("1.3.132.0.34"), Family::Ecdsa(Curve::P384)),
    (ObjectIdentifier::new_unwrap("1.3.132.0.35"), Family::Ecdsa(Curve::P521)),
];

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Content {
    /// SubjectPublicKeyInfo.
    KeyInfo,
    /// PKCS#1.
    RsaKey,
    Certificate,
    PrivateKey,
}

impl From<der::Error> for Damage {
    fn from(_: der::Error) -> Self {
        Self::Malformed
    }
}

/// A value's tag, the length that it states, and the bytes after that.
fn header(bytes: &[u8]) -> Option<(u8, usize, &[u8])> {
    match *bytes {
        [tag, length @ ..=0x7f, ref rest @ ..] | [tag, 0x81, length, ref rest @ ..] => Some((tag, length.into(), rest)),
        [tag, 0x82, high, low, ref rest @ ..] => Some((tag, u16::from_be_bytes([high, low]).into(), rest)),
        _ => None,
    }
}

/// The length of the value that starts with these bytes.
pub(crate) fn length(prefix: &[u8]) -> Option<usize> {
    header(prefix).map(|(_, length, rest)| prefix.len() - rest.len() + length)
}

/// How many bytes the value that starts with these still needs.
pub(crate) fn need(prefix: &[u8]) -> Need {
    match length(prefix) {
        None if prefix.len() < MAX_HEADER => Need::Total(MAX_HEADER),
        Some(total) if total <= prefix.len() => Need::Nothing,
        Some(total) if total <= MAX_BLOB => Need::Total(total),
        _ => Need::Invalid,
    }
}

/// What DER that starts with these bytes holds.
pub(crate) fn content(prefix: &[u8]) -> Option<Content> {
    let (SEQUENCE, total @ 32.., fields) = header(prefix)? else { return None };
    match header(fields)? {
        // Every private form opens with a version number or, if it is encrypted, with a PKCS#5 or PKCS#12 scheme.
        (INTEGER, 1, [0 | 1 | 3, INTEGER | SEQUENCE | OCTET_STRING, ..])
        | (SEQUENCE, _, [OID, _, 0x2a, 0x86, 0x48, 0x86, 0xf7, 0x0d, 0x01, 0x05 | 0x0c, ..]) => {
            Some(Content::PrivateKey)
        }
        // A modulus leaves room only for an exponent.
        (INTEGER, modulus @ 32.., _) if total.wrapping_sub(modulus) < 48 => Some(Content::RsaKey),
        (SEQUENCE, _, [OID, 3..=9, 0x2a | 0x2b, ..]) => Some(Content::KeyInfo),
        (SEQUENCE, _, [VERSION, 3, INTEGER, 1, ..] | [INTEGER, 1..=21, ..]) => Some(Content::Certificate),
        _ => None,
    }
}

/// The family that the first bytes of a key, public or private, give away.
pub(crate) fn family(prefix: &[u8]) -> Option<Family> {
    // SEC 1 names its curve last, but the secret's length comes first.
    if let (SEQUENCE, _, [INTEGER, 1, 1, OCTET_STRING, size, ..]) = header(prefix)? {
        return Curve::ALL.into_iter().find(|curve| curve.coordinate_size() == usize::from(*size)).map(Family::Ecdsa);
    }
    let is_named = |oid: &[u8]| prefix.windows(oid.len()).any(|window| window == oid);
    FAMILIES.iter().find(|(oid, _)| is_named(oid.as_bytes())).map(|(_, family)| *family)
}

/// Reads the public key in one whole value.
pub(crate) fn read(der: &[u8]) -> Result<PublicKey, Damage> {
    match content(der) {
        Some(Content::KeyInfo) => key_info(der),
        Some(Content::RsaKey) => rsa(der),
        Some(Content::Certificate) => key_info(certified_key(der)?),
        Some(Content::PrivateKey) | None => Err(Damage::Malformed),
    }
}

/// Only the way to the key is read, so a certificate with odd extensions still gives its key.
fn certified_key(certificate: &[u8]) -> der::Result<&[u8]> {
    let signed: AnyRef = SliceReader::new(AnyRef::from_der(certificate)?.value())?.decode()?;
    let mut fields = SliceReader::new(signed.value())?;
    // The serial number, signature algorithm, issuer, validity and subject come first, after any version.
    for _ in 0..5 + usize::from(signed.value().starts_with(&[VERSION])) {
        fields.tlv_bytes()?;
    }
    fields.tlv_bytes()
}

fn key_info(der: &[u8]) -> Result<PublicKey, Damage> {
    let info = SubjectPublicKeyInfoRef::from_der(der)?;
    let key = info.subject_public_key.as_bytes().ok_or(Damage::Malformed)?;
    let parameters = info.algorithm.parameters.map(AnyRef::value).unwrap_or_default();
    let identifier = if info.algorithm.oid == EC_PUBLIC_KEY { parameters } else { info.algorithm.oid.as_bytes() };
    let (_, family) = FAMILIES.iter().find(|(oid, _)| oid.as_bytes() == identifier).ok_or(Damage::Unsupported)?;
    match *family {
        Family::Rsa => rsa(key),
        Family::Ed25519 => PublicKey::from_fields(&ED25519, &[key]),
        Family::Dsa => {
            let mut group = SliceReader::new(parameters)?;
            let mut next = || group.decode().map(|number: UintRef| number.as_bytes());
            PublicKey::from_fields(&DSA, &[next()?, next()?, next()?, UintRef::from_der(key)?.as_bytes()])
        }
        // A compressed point is sound, but SSH has no form for it.
        Family::Ecdsa(_) if matches!(key, [2 | 3, ..]) => Err(Damage::Unsupported),
        Family::Ecdsa(curve) => PublicKey::from_fields(KeyType::ecdsa(curve), &[curve.name().as_bytes(), key]),
    }
}

fn rsa(der: &[u8]) -> Result<PublicKey, Damage> {
    let key = RsaPublicKeyRef::from_der(der)?;
    PublicKey::from_fields(&RSA, &[key.public_exponent.as_bytes(), key.modulus.as_bytes()])
}
