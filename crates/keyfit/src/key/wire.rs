//! The SSH encoding of a key (RFC 4253 section 6.6, and OpenSSH's PROTOCOL.certkeys):
//!
//! ```text
//! key         = string(name) string(field)...
//! certificate = string(name) string(nonce) string(field)... u64 u32 string string u64 u64 string*5
//! ```
//!
//! Each string states its length, so a prefix of the bytes tells how many more must come. ssh-key reads only
//! whole, valid keys; this reads the parts of keys, and the keys that only the provider takes.

use super::kind::{Family, KeyType};
use super::number;

/// No real key or certificate comes near this size.
pub(crate) const MAX_BLOB: usize = 1 << 16;
const MAX_UNKNOWN_FIELDS: usize = 16;
/// The size of each field after a certificate's key; 0 is a string.
const CERTIFICATE_TAIL: [u8; 11] = [8, 4, 0, 0, 8, 8, 0, 0, 0, 0, 0];

/// What a prefix of some self-describing bytes says about the rest.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Need {
    /// At least this many bytes in all.
    Total(usize),
    Nothing,
    /// It could end here, or go on to this many bytes.
    Optional(usize),
    /// It is not of this format.
    Invalid,
}

struct Reader<'a> {
    bytes: &'a [u8],
    at: usize,
}

impl<'a> Reader<'a> {
    fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, at: 0 }
    }

    fn take(&mut self, length: usize) -> Result<&'a [u8], Need> {
        let end = self.at.saturating_add(length);
        let taken =
            self.bytes.get(self.at..end).ok_or(if end > MAX_BLOB { Need::Invalid } else { Need::Total(end) })?;
        self.at = end;
        Ok(taken)
    }

    fn string(&mut self) -> Result<&'a [u8], Need> {
        let length = self.take(4)?.first_chunk().map_or(0, |length| u32::from_be_bytes(*length));
        self.take(length as usize)
    }

    fn is_done(&self) -> bool {
        self.at == self.bytes.len()
    }

    fn name(&mut self) -> Result<&'a str, Need> {
        if !matches!(self.bytes, [] | [0] | [0, 0] | [0, 0, 0] | [0, 0, 0, 3..=64, ..]) {
            return Err(Need::Invalid);
        }
        let name = self.string()?;
        let is_plain = name.iter().all(|byte| byte.is_ascii_alphanumeric() || b"-@._".contains(byte));
        // Every algorithm's name has a hyphen inside it, which chance seldom gives.
        let is_hyphenated = name.contains(&b'-') && !name.starts_with(b"-");
        str::from_utf8(name).ok().filter(|_| is_plain && is_hyphenated).ok_or(Need::Invalid)
    }
}

/// A key's fields, split but not yet checked.
pub(crate) struct Parsed<'a> {
    pub(crate) name: &'a str,
    pub(crate) kind: Option<&'static KeyType>,
    pub(crate) certificate: bool,
    pub(crate) fields: [&'a [u8]; 4],
    /// A certificate's fields after its key.
    pub(crate) tail: [&'a [u8]; CERTIFICATE_TAIL.len()],
}

impl<'a> Parsed<'a> {
    /// Splits a whole key, with no bytes missing or left over.
    pub(crate) fn new(blob: &'a [u8]) -> Option<Self> {
        let mut reader = Reader::new(blob);
        Self::read(&mut reader).ok().filter(|_| reader.is_done())
    }

    fn read(reader: &mut Reader<'a>) -> Result<Self, Need> {
        let name = reader.name()?;
        let mut parsed = Self { name, kind: None, certificate: false, fields: [&[]; 4], tail: [&[]; _] };
        let Some((kind, certificate)) = KeyType::named(name) else {
            for _ in 0..MAX_UNKNOWN_FIELDS {
                reader.string()?;
                if reader.is_done() {
                    return Ok(parsed);
                }
            }
            return Err(Need::Invalid);
        };
        (parsed.kind, parsed.certificate) = (Some(kind), certificate);
        if certificate {
            reader.string()?;
        }
        for field in parsed.fields.iter_mut().take(kind.fields) {
            *field = reader.string()?;
        }
        if certificate {
            for (field, size) in parsed.tail.iter_mut().zip(&CERTIFICATE_TAIL) {
                *field = if *size == 0 { reader.string()? } else { reader.take(usize::from(*size))? };
            }
        }
        Ok(parsed)
    }

    pub(crate) fn key_fields(&self) -> &[&'a [u8]] {
        self.fields.get(..self.kind.map_or(0, |kind| kind.fields)).unwrap_or_default()
    }
}

/// The strings that `bytes` is made of, if it is made of whole ones.
pub(crate) fn strings(bytes: &[u8]) -> Option<Vec<&[u8]>> {
    let (mut reader, mut strings) = (Reader::new(bytes), Vec::new());
    while !reader.is_done() {
        strings.push(reader.string().ok()?);
    }
    Some(strings)
}

/// How long the key is that starts with these bytes.
pub(crate) fn need(prefix: &[u8]) -> Need {
    match Parsed::read(&mut Reader::new(prefix)) {
        Ok(Parsed { kind: None, .. }) => Need::Optional(prefix.len() + 4),
        Ok(_) => Need::Nothing,
        Err(need) => need,
    }
}

/// The algorithm that a prefix names, once it holds all of the name.
pub(crate) fn name(prefix: &[u8]) -> Option<&str> {
    Reader::new(prefix).name().ok()
}

/// Encodes a plain key. Numbers are taken as unsigned and written in their shortest form, as OpenSSH does.
pub(crate) fn encode(kind: &KeyType, fields: &[&[u8]]) -> Vec<u8> {
    let mut blob = Vec::with_capacity(fields.iter().map(|field| field.len() + 5).sum::<usize>() + 40);
    let mut write = |field: &[u8], sign: &[u8]| {
        blob.extend_from_slice(&((sign.len() + field.len()) as u32).to_be_bytes());
        blob.extend_from_slice(sign);
        blob.extend_from_slice(field);
    };
    write(kind.name.as_bytes(), &[]);
    for field in fields {
        if matches!(kind.family, Family::Rsa | Family::Dsa) {
            let magnitude = number::trimmed(field);
            write(magnitude, if number::is_negative(magnitude) { &[0] } else { &[] });
        } else {
            write(field, &[]);
        }
    }
    blob
}
