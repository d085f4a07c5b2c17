//! The little that keyfit needs to know about big-endian numbers of any size.

use crypto_bigint::{BoxedUint, Limb, NonZero};

const BILLION: NonZero<Limb> = NonZero::<Limb>::new_unwrap(Limb::from_u32(1_000_000_000));

/// The number without its leading zeros.
pub(crate) fn trimmed(mut number: &[u8]) -> &[u8] {
    while let [0, rest @ ..] = number {
        number = rest;
    }
    number
}

/// Whether SSH's signed encoding reads the bytes as below zero.
pub(crate) fn is_negative(number: &[u8]) -> bool {
    matches!(number, [0x80..=0xff, ..])
}

pub(crate) fn is_even(number: &[u8]) -> bool {
    number.last().is_none_or(|last| last & 1 == 0)
}

/// The exact size of an unsigned number.
pub(crate) fn bits(number: &[u8]) -> u32 {
    let number = trimmed(number);
    number.first().map_or(0, |first| number.len() as u32 * 8 - first.leading_zeros())
}

/// The exact size of a signed number's magnitude.
pub(crate) fn magnitude_bits(number: &[u8]) -> u32 {
    let mut magnitude = number.to_vec();
    if is_negative(number) {
        let mut carry = true;
        for byte in magnitude.iter_mut().rev() {
            (*byte, carry) = (!*byte).overflowing_add(carry.into());
        }
    }
    bits(&magnitude)
}

/// An unsigned number in decimal.
pub(crate) fn decimal(number: &[u8]) -> String {
    // Nine digits at a time, as `to_string_radix_vartime` would bring six kilobytes of tables to the wasm.
    let mut rest = BoxedUint::from_be_slice_vartime(trimmed(number));
    let mut text = String::new();
    loop {
        let (quotient, Limb(digits)) = rest.div_rem_limb(BILLION);
        if quotient.bit_width_vartime() == 0 {
            return format!("{digits}{text}");
        }
        (rest, text) = (quotient, format!("{digits:09}{text}"));
    }
}
