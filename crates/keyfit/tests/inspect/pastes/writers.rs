//! The other file formats that a key can be saved in. Private halves are random bytes in the right layout.

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use fastrand::Rng;
use serde_json::{Value, json};

use crate::support::keys::{COMMENT, Key, base64, bytes, number, wire, wrap};

const RSA_ENCRYPTION: &[u8] = &[0x2a, 0x86, 0x48, 0x86, 0xf7, 0x0d, 1, 1, 1];
const PBES2: &[u8] = &[0x2a, 0x86, 0x48, 0x86, 0xf7, 0x0d, 1, 5, 13];
const EC_PUBLIC_KEY: &[u8] = &[0x2a, 0x86, 0x48, 0xce, 0x3d, 2, 1];
const ED25519: &[u8] = &[0x2b, 0x65, 0x70];

pub fn armour(label: &str, der: &[u8]) -> String {
    format!("-----BEGIN {label}-----\n{}\n-----END {label}-----\n", wrap(&base64(der), 64, "\n"))
}

pub fn rfc4716_with(headers: &str, key: &Key) -> String {
    format!("---- BEGIN SSH2 PUBLIC KEY ----\n{headers}{}\n---- END SSH2 PUBLIC KEY ----\n", wrap(&key.data, 64, "\n"))
}

pub fn rfc4716(key: &Key) -> String {
    rfc4716_with(&format!("Comment: \"{COMMENT}\"\n"), key)
}

pub fn utf16(text: &str, unit: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(unit).collect()
}

fn der(tag: u8, content: &[u8]) -> Vec<u8> {
    let [high, low] = u16::try_from(content.len()).unwrap().to_be_bytes();
    let length = match content.len() {
        ..0x80 => vec![low],
        0x80..0x100 => vec![0x81, low],
        _ => vec![0x82, high, low],
    };
    [&[tag], &length[..], content].concat()
}

fn sequence(parts: &[Vec<u8>]) -> Vec<u8> {
    der(0x30, &parts.concat())
}

fn integer(value: &[u8]) -> Vec<u8> {
    der(2, value)
}

fn oid(bytes: &[u8]) -> Vec<u8> {
    der(6, bytes)
}

fn bit_string(bytes: &[u8]) -> Vec<u8> {
    der(3, &[&[0], bytes].concat())
}

pub fn pkcs1(key: &Key) -> Vec<u8> {
    sequence(&[integer(&key.fields[1]), integer(&key.fields[0])])
}

fn algorithm(key: &Key) -> Vec<u8> {
    match key.label.as_str() {
        "ssh-rsa" => sequence(&[oid(RSA_ENCRYPTION), der(5, &[])]),
        "ssh-ed25519" => sequence(&[oid(ED25519)]),
        "ssh-dss" => {
            let group: Vec<_> = key.fields[..3].iter().map(|number| integer(number)).collect();
            sequence(&[oid(&[0x2a, 0x86, 0x48, 0xce, 0x38, 4, 1]), sequence(&group)])
        }
        "ecdsa-sha2-nistp256" => sequence(&[oid(EC_PUBLIC_KEY), oid(&[0x2a, 0x86, 0x48, 0xce, 0x3d, 3, 1, 7])]),
        "ecdsa-sha2-nistp384" => sequence(&[oid(EC_PUBLIC_KEY), oid(&[0x2b, 0x81, 4, 0, 0x22])]),
        _ => sequence(&[oid(EC_PUBLIC_KEY), oid(&[0x2b, 0x81, 4, 0, 0x23])]),
    }
}

pub fn spki(key: &Key) -> Vec<u8> {
    let last = key.fields.last().unwrap();
    let public = match key.label.as_str() {
        "ssh-rsa" => pkcs1(key),
        "ssh-dss" => integer(last),
        _ => last.clone(),
    };
    sequence(&[algorithm(key), bit_string(&public)])
}

pub fn pem(key: &Key) -> String {
    armour("PUBLIC KEY", &spki(key))
}

/// An X.509 certificate. Nothing verifies its signature.
pub fn x509(key: &Key) -> Vec<u8> {
    let signer = sequence(&[oid(ED25519)]);
    let name = sequence(&[der(0x31, &sequence(&[oid(&[85, 4, 3]), der(12, b"example")]))]);
    let validity = sequence(&[der(23, b"300101000000Z"), der(23, b"310101000000Z")]);
    let version = der(0xa0, &integer(&[2]));
    let signed = sequence(&[version, integer(&[1]), signer.clone(), name.clone(), validity, name, spki(key)]);
    sequence(&[signed, signer, bit_string(&[0x5a; 64])])
}

pub fn jwk(key: &Key) -> Value {
    let encode = |bytes: &[u8]| BASE64_URL_SAFE_NO_PAD.encode(bytes);
    let last = key.fields.last().unwrap();
    match key.label.as_str() {
        "ssh-rsa" => json!({ "kty": "RSA", "e": encode(&key.fields[0]), "n": encode(&last[1..]) }),
        "ssh-ed25519" => json!({ "kty": "OKP", "crv": "Ed25519", "x": encode(last) }),
        label => {
            let (x, y) = last[1..].split_at(last.len() / 2);
            json!({ "kty": "EC", "crv": label.replace("ecdsa-sha2-nistp", "P-"), "x": encode(x), "y": encode(y) })
        }
    }
}

pub fn jwk_private(rng: &mut Rng, key: &Key) -> String {
    let mut jwk = jwk(key);
    jwk["d"] = BASE64_URL_SAFE_NO_PAD.encode(bytes(rng, 32)).into();
    serde_json::to_string_pretty(&jwk).unwrap()
}

/// OpenSSH's PROTOCOL.key, unencrypted.
pub fn openssh_private(rng: &mut Rng, key: &Key) -> String {
    let secret = [bytes(rng, 4).repeat(2), key.blob(), wire(&[bytes(rng, 64), COMMENT.into()])].concat();
    let file = [b"openssh-key-v1\0".into(), wire(&["none", "none", ""]), vec![0, 0, 0, 1], wire(&[key.blob(), secret])];
    armour("OPENSSH PRIVATE KEY", &file.concat())
}

pub fn putty_private(rng: &mut Rng, key: &Key) -> String {
    let section =
        |name: &str, data: &str| format!("{name}-Lines: {}\n{}\n", data.len().div_ceil(64), wrap(data, 64, "\n"));
    let head = format!("PuTTY-User-Key-File-3: {}\nEncryption: none\nComment: {COMMENT}\n", key.label);
    let body = section("Public", &key.data) + &section("Private", &base64(wire(&[bytes(rng, 64)])));
    format!("{head}{body}Private-MAC: {:032x}{:032x}\n", rng.u128(..), rng.u128(..))
}

pub fn pkcs1_private(rng: &mut Rng, key: &Key) -> Vec<u8> {
    let secrets = [2047, 1024, 1024, 1023, 1023, 1023].map(|bits| integer(&number(rng, bits))).concat();
    sequence(&[integer(&[0]), integer(&key.fields[1]), integer(&key.fields[0]), secrets])
}

pub fn sec1_private(rng: &mut Rng, key: &Key) -> Vec<u8> {
    sequence(&[integer(&[1]), der(4, &bytes(rng, 32)), der(0xa1, &bit_string(&key.fields[1]))])
}

pub fn pkcs8(key: &Key, secret: &[u8]) -> Vec<u8> {
    sequence(&[integer(&[0]), algorithm(key), der(4, secret)])
}

pub fn encrypted_pkcs8(rng: &mut Rng) -> Vec<u8> {
    sequence(&[sequence(&[oid(PBES2), sequence(&[der(4, &bytes(rng, 60))])]), der(4, &bytes(rng, 1200))])
}
