//! From a file's bytes to text.

use std::borrow::Cow;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Encoding {
    Utf8,
    Utf16,
    /// A legacy code page, or no text at all. What is not UTF-8 was replaced.
    Other,
}

/// The text of some bytes. UTF-16 is known by its byte order mark, or by starting with two ASCII characters.
pub(crate) fn decode(bytes: &[u8]) -> (Cow<'_, str>, Encoding) {
    let (units, read_unit): (_, fn([u8; 2]) -> u16) = match bytes {
        [0xff, 0xfe, units @ ..] => (units, u16::from_le_bytes),
        [0xfe, 0xff, units @ ..] => (units, u16::from_be_bytes),
        [1..=0x7f, 0, 1..=0x7f, 0, ..] => (bytes, u16::from_le_bytes),
        [0, 1..=0x7f, 0, 1..=0x7f, ..] => (bytes, u16::from_be_bytes),
        _ => {
            return match str::from_utf8(bytes) {
                Ok(text) => (Cow::Borrowed(text), Encoding::Utf8),
                Err(_) => (String::from_utf8_lossy(bytes), Encoding::Other),
            };
        }
    };
    let units: Vec<u16> = units.as_chunks().0.iter().map(|pair| read_unit(*pair)).collect();
    (String::from_utf16_lossy(&units).into(), Encoding::Utf16)
}
