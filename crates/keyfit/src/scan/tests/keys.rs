//! Seeded keys of every type, encoded without keyfit, so that tests have their own idea of the right answer.
//!
//! An Ed25519 key is a real point, and a modulus has no small factor. ECDSA keys come from the fixtures.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use curve25519_dalek::EdwardsPoint;
use fastrand::Rng;

const RECORDED: &str = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/fixtures/azurerm/keys.json"));
pub const COMMENT: &str = "me@example.org";

#[derive(Clone)]
pub struct Key {
    pub label: String,
    pub fields: Vec<Vec<u8>>,
    pub data: String,
}

impl Key {
    pub fn new(label: &str, fields: Vec<Vec<u8>>) -> Self {
        let data = base64([wire(&[label]), wire(&fields)].concat());
        Self { label: label.into(), fields, data }
    }

    pub fn blob(&self) -> Vec<u8> {
        BASE64_STANDARD.decode(&self.data).unwrap()
    }

    /// The key's line without a comment.
    pub fn bare(&self) -> String {
        format!("{} {}", self.label, self.data)
    }

    pub fn line(&self) -> String {
        self.with_data(&self.data)
    }

    /// The key's line, with other data in it.
    pub fn with_data(&self, data: &str) -> String {
        format!("{} {data} {COMMENT}", self.label)
    }
}

pub fn base64(bytes: impl AsRef<[u8]>) -> String {
    BASE64_STANDARD.encode(bytes)
}

pub fn wrap(text: &str, width: usize, separator: &str) -> String {
    let lines: Vec<_> = text.as_bytes().chunks(width).map(|line| str::from_utf8(line).unwrap()).collect();
    lines.join(separator)
}

/// Length-prefixed fields, as in RFC 4251 section 5.
pub fn wire(fields: &[impl AsRef<[u8]>]) -> Vec<u8> {
    let prefixed = |field: &[u8]| [&u32::try_from(field.len()).unwrap().to_be_bytes(), field].concat();
    fields.iter().flat_map(|field| prefixed(field.as_ref())).collect()
}

pub fn bytes(rng: &mut Rng, count: usize) -> Vec<u8> {
    (0..count).map(|_| rng.u8(..)).collect()
}

/// An odd number of exactly so many bits, with a sign byte where it needs one.
pub fn number(rng: &mut Rng, bits: usize) -> Vec<u8> {
    let mut number = bytes(rng, bits / 8 + 1);
    number[0] &= (1 << (bits % 8)) - 1;
    let last = number.len() - 1;
    number[last - (bits - 1) / 8] |= 1 << ((bits - 1) % 8);
    number[last] |= 1;
    number
}

pub fn residue(number: &[u8], divisor: u32) -> u32 {
    number.iter().fold(0, |rest, byte| (rest * 256 + u32::from(*byte)) % divisor)
}

pub fn modulus(rng: &mut Rng, bits: usize) -> Vec<u8> {
    let mut candidates = std::iter::repeat_with(|| number(rng, bits));
    candidates.find(|number| (3..752).step_by(2).all(|divisor| residue(number, divisor) != 0)).unwrap()
}

pub fn rsa_from(modulus: Vec<u8>, exponent: &[u8]) -> Key {
    Key::new("ssh-rsa", vec![exponent.into(), modulus])
}

pub fn rsa(rng: &mut Rng, bits: usize) -> Key {
    rsa_from(modulus(rng, bits), &[1, 0, 1])
}

pub fn ed25519(rng: &mut Rng) -> Key {
    let point = EdwardsPoint::mul_base_clamped(bytes(rng, 32).try_into().unwrap());
    Key::new("ssh-ed25519", vec![point.compress().to_bytes().into()])
}

pub fn dsa(rng: &mut Rng) -> Key {
    Key::new("ssh-dss", [1024, 160, 1023, 1023].map(|bits| number(rng, bits)).into())
}

pub fn ecdsa(bits: usize) -> Key {
    let recorded: serde_json::Value = serde_json::from_str(RECORDED).unwrap();
    let data = recorded[format!("ecdsa_{bits}")]["text"].as_str().unwrap().split(' ').nth(1).unwrap();
    let blob = BASE64_STANDARD.decode(data).unwrap();
    let point = blob[blob.len() - 1 - 2 * bits.div_ceil(8)..].into();
    Key::new(&format!("ecdsa-sha2-nistp{bits}"), vec![format!("nistp{bits}").into(), point])
}

/// The FIDO form of an Ed25519 or P-256 key.
pub fn security_key(key: &Key) -> Key {
    Key::new(&format!("sk-{}@openssh.com", key.label), [key.fields.clone(), vec![b"ssh:".into()]].concat())
}

/// A user certificate, as in OpenSSH's PROTOCOL.certkeys. Its signature is random, since nothing verifies one.
pub fn certificate(rng: &mut Rng, key: &Key) -> Key {
    let label = format!("{}-cert-v01@openssh.com", key.label.trim_end_matches("@openssh.com"));
    let signature = wire(&[b"ssh-ed25519".into(), bytes(rng, 64)]);
    let parts = [
        wire(&[label.as_bytes(), &bytes(rng, 32)]),
        wire(&key.fields),
        [&[0; 11][..], &[1]].concat(),
        wire(&[b"test".into(), wire(&["azureuser"])]),
        [[0; 8], [0xff; 8]].concat(),
        wire(&[vec![], wire(&["permit-pty", ""]), vec![], ed25519(rng).blob(), signature]),
    ];
    Key { label, fields: key.fields.clone(), data: base64(parts.concat()) }
}

/// One key of each of the 16 types that OpenSSH writes.
pub fn every_type(rng: &mut Rng) -> Vec<Key> {
    let mut keys = vec![rsa(rng, 2048), ed25519(rng), ecdsa(256), ecdsa(384), ecdsa(521), dsa(rng)];
    keys.extend([security_key(&ed25519(rng)), security_key(&ecdsa(256))]);
    let certificates: Vec<_> = keys.iter().map(|key| certificate(rng, key)).collect();
    [keys, certificates].concat()
}
