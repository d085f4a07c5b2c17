//! JSON Web Keys (RFC 7517, 7518 and 8037): alone, in a set, or as Key Vault and the Azure CLI print them.
//!
//! A key is the object around a `kty` member. Its members are flat strings, so it is read without parsing the JSON
//! around it, which may be cut short, or itself inside a string.

use std::ops::Range;

use super::cursor::Cursor;
use super::data::KeyData;
use super::fault::{Fault, Faults};
use super::found::{PrivateFormat, PrivateKey};
use super::noise::Gap;
use crate::key::curve::Curve;
use crate::key::digits::{self, from_url_safe, is_digit};
use crate::key::kind::{ED25519, Family, KeyType, RSA};
use crate::key::{Damage, PublicKey};

/// How far from `kty` the object's braces are looked for. A chain of certificates fits.
const MAX_REACH: usize = 16 << 10;
const PRIVATE_MEMBERS: [&str; 7] = ["d", "p", "q", "dp", "dq", "qi", "k"];
/// The digits of the shortest private exponent or scalar.
const MIN_SECRET_DIGITS: usize = 43;
const QUOTES: [char; 2] = ['"', '\''];
const UNCOMPRESSED_POINT: u8 = 4;

pub(super) enum Jwk {
    Public(KeyData),
    Private(PrivateKey),
    /// An object that names a key type and holds no key, such as a request to make one.
    Keyless(Range<usize>),
}

/// Reads the object around the `kty` at `name`, which starts no sooner than `floor`.
pub(super) fn read(name: Cursor, floor: usize) -> Jwk {
    let before = name.since(floor).as_bytes();
    let start = name.at - distance_to_brace(&mut before.iter().rev(), b'{', b'}');
    let end = name.at + distance_to_brace(&mut name.bytes().iter(), b'}', b'{');
    let span = name.text.ceil_char_boundary(start)..name.text.floor_char_boundary(end);
    let members = Members::of(name.text.get(span.clone()).unwrap_or_default());
    let family = members.family();
    if PRIVATE_MEMBERS.iter().any(|name| members.get(name).is_some_and(|value| !value.is_empty())) {
        return Jwk::Private(PrivateKey { span, format: PrivateFormat::Jwk, family });
    }
    if members.get("kty").is_none() || members.get("n").or(members.get("x")).is_none() {
        return Jwk::Keyless(span);
    }
    let key = family.ok_or(Damage::Unsupported).and_then(|family| members.key(family));
    Jwk::Public(KeyData { span, key, family, faults: Faults::of(&[Fault::Jwk]) })
}

/// A private key, if the `d` at `name` has a secret's length. That gives away a key whose `kty` was cut off.
pub(super) fn lone_secret(name: Cursor) -> Option<PrivateKey> {
    let value = name.advanced(1).skip_while(|byte| byte.is_ascii_whitespace() || b"\\\"':".contains(&byte));
    let end = value.skip_while(|byte| is_digit(from_url_safe(byte)));
    let is_secret = value.since(name.at).contains(':') && end.at - value.at >= MIN_SECRET_DIGITS;
    is_secret.then_some(PrivateKey { span: name.at..end.at, format: PrivateFormat::Jwk, family: None })
}

/// How many bytes it takes to pass the first `wanted` brace that no `opposite` one pairs with.
fn distance_to_brace(bytes: &mut dyn Iterator<Item = &u8>, wanted: u8, opposite: u8) -> usize {
    let (mut distance, mut depth) = (0, 1);
    while depth > 0
        && distance < MAX_REACH
        && let Some(&byte) = bytes.next()
    {
        distance += 1;
        depth += i32::from(byte == opposite) - i32::from(byte == wanted);
    }
    distance
}

/// An object's text, split at its quotes.
struct Members<'a>(Vec<&'a str>);

impl<'a> Members<'a> {
    fn of(object: &'a str) -> Self {
        Self(object.split(QUOTES).map(|piece| piece.trim_end_matches('\\')).collect())
    }

    /// The member with this name, if its value is a string.
    fn get(&self, name: &str) -> Option<&'a str> {
        self.0.windows(3).find_map(|window| match *window {
            [key, separator, value] if key == name && separator.trim_ascii() == ":" => Some(value),
            _ => None,
        })
    }

    fn family(&self) -> Option<Family> {
        // The members tell the type more surely than `kty`, which Key Vault spells in its own ways.
        match self.get("crv") {
            _ if self.get("n").is_some() => Some(Family::Rsa),
            Some("Ed25519") => Some(Family::Ed25519),
            curve => Curve::named(curve?.as_bytes()).map(Family::Ecdsa),
        }
    }

    /// A member's bytes. The Azure CLI prints the standard alphabet, with padding, where the RFC has the URL's.
    fn bytes(&self, name: &str) -> Result<Vec<u8>, Damage> {
        let value = self.get(name).ok_or(Damage::CutShort)?;
        if self.0.last().is_some_and(|unclosed| std::ptr::eq(*unclosed, value)) {
            return Err(Damage::CutShort);
        }
        let (mut cursor, mut digits) = (Cursor::new(value, 0), Vec::new());
        while let Some(byte) = cursor.peek() {
            let gap = Gap::at(cursor);
            let byte = if gap.end == cursor.at { Some(from_url_safe(byte)) } else { gap.encoded };
            digits.extend(byte.filter(|byte| *byte != b'='));
            cursor.at = gap.end.max(cursor.at + 1);
        }
        if digits::run_length(&digits) < digits.len() {
            return Err(Damage::StrayCharacter);
        }
        if digits::has_spare_bits(&digits) { Err(Damage::CutShort) } else { Ok(digits::decode(&digits)) }
    }

    fn key(&self, family: Family) -> Result<PublicKey, Damage> {
        match family {
            Family::Rsa => PublicKey::from_fields(&RSA, &[&self.bytes("e")?, &self.bytes("n")?]),
            Family::Ed25519 => PublicKey::from_fields(&ED25519, &[&self.bytes("x")?]),
            Family::Ecdsa(curve) => {
                let mut point = vec![UNCOMPRESSED_POINT];
                for coordinate in [self.bytes("x")?, self.bytes("y")?] {
                    // Some writers drop a coordinate's leading zeros.
                    point.resize(point.len() + curve.coordinate_size().saturating_sub(coordinate.len()), 0);
                    point.extend_from_slice(&coordinate);
                }
                PublicKey::from_fields(KeyType::ecdsa(curve), &[curve.name().as_bytes(), &point])
            }
            Family::Dsa => Err(Damage::Unsupported),
        }
    }
}
