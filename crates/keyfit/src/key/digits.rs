//! Base64, as key files use it.

use base64::Engine;
use base64::alphabet::STANDARD;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};

/// Padding and spare bits are faults that can be repaired, so decoding takes both.
static ENGINE: GeneralPurpose = GeneralPurpose::new(
    &STANDARD,
    GeneralPurposeConfig::new()
        .with_decode_allow_trailing_bits(true)
        .with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

/// Every byte of every input is looked up here.
#[expect(clippy::indexing_slicing, reason = "evaluated at compile time")]
static IS_DIGIT: [bool; 256] = {
    let mut table = [false; 256];
    let mut byte = 0u8;
    while byte.is_ascii() {
        table[byte as usize] = byte.is_ascii_alphanumeric() || byte == b'+' || byte == b'/';
        byte += 1;
    }
    table
};

#[inline(always)]
#[expect(clippy::indexing_slicing, reason = "a byte is below 256")]
pub(crate) fn is_digit(byte: u8) -> bool {
    IS_DIGIT[byte as usize]
}

/// How many digits `text` starts with.
#[inline]
pub(crate) fn run_length(text: &[u8]) -> usize {
    let mut rest = text;
    while let [byte, more @ ..] = rest
        && is_digit(*byte)
    {
        rest = more;
    }
    text.len() - rest.len()
}

/// The standard digit for one of the URL-safe alphabet's two.
pub(crate) fn from_url_safe(byte: u8) -> u8 {
    match byte {
        b'-' => b'+',
        b'_' => b'/',
        other => other,
    }
}

/// How many digits encode so many bytes.
pub(crate) fn count_for(bytes: usize) -> usize {
    (bytes * 4).div_ceil(3)
}

/// How many `=` end the encoding of so many bytes.
pub(crate) fn padding_for(bytes: usize) -> usize {
    (3 - bytes % 3) % 3
}

/// Whether the last digit has bits set that belong to no byte.
pub(crate) fn has_spare_bits(digits: &[u8]) -> bool {
    match digits.as_chunks::<4>().1 {
        [] => false,
        [_, last] => !b"AQgw".contains(last),
        [_, _, last] => !b"AEIMQUYcgkosw048".contains(last),
        _ => true,
    }
}

/// The bytes that some digits hold. A last digit that completes no byte is left out.
pub(crate) fn decode(digits: &[u8]) -> Vec<u8> {
    let usable = digits.len() - usize::from(digits.len() % 4 == 1);
    ENGINE.decode(digits.get(..usable).unwrap_or_default()).unwrap_or_default()
}

/// The first bytes that the digits at the start of `text` hold, up to `most`.
pub(crate) fn decode_head(text: &str, most: usize) -> Vec<u8> {
    let head = text.as_bytes().get(..count_for(most)).unwrap_or(text.as_bytes());
    decode(head.get(..run_length(head)).unwrap_or_default())
}

/// Appends the padded encoding of some bytes.
pub(crate) fn append(bytes: &[u8], text: &mut String) {
    text.push_str(&ENGINE.encode(bytes));
}
