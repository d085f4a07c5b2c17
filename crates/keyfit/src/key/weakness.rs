//! Keys that are well-formed but should not be used.

use curve25519_dalek::edwards::CompressedEdwardsY;
use ssh_key::public::{Ed25519PublicKey, KeyData, RsaPublicKey};

use super::number;

/// The smallest RSA modulus that Azure documents.
pub(crate) const MIN_RSA_BITS: u32 = 2048;
/// Odd exponents below this one are risky with careless signature checks.
const MIN_EXPONENT: u8 = 17;

/// The primes below 752: the bound that the CA/Browser Forum's Baseline Requirements (6.1.6) set on small factors.
#[expect(clippy::indexing_slicing, reason = "evaluated at compile time")]
static PRIMES: [u16; 133] = {
    let mut primes = [2; 133];
    let (mut count, mut candidate) = (1, 3);
    while count < primes.len() {
        let mut index = 0;
        while index < count && candidate % primes[index] != 0 {
            index += 1;
        }
        if index == count {
            primes[count] = candidate;
            count += 1;
        }
        candidate += 2;
    }
    primes
};

/// ROCA (CVE-2017-15361) moduli of every size are powers of 65537 modulo each prime up to this one.
const LAST_ROCA_PRIME: u32 = 167;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Weakness {
    /// The RSA modulus has a small factor, as most have once a character is changed.
    SmallFactor,
    /// The Ed25519 point is outside the curve's prime-order group, as 15 in 16 are once a character is changed.
    OffCurve,
    /// The RSA exponent is even or 1.
    BadExponent,
    /// The RSA modulus is larger than OpenSSH reads.
    Oversized,
    Roca,
    Dsa,
    /// The RSA modulus is under [`MIN_RSA_BITS`].
    Short,
    TinyExponent,
}

impl Weakness {
    /// Whether logging in with the key will fail, or very probably will.
    pub(crate) fn breaks_login(self) -> bool {
        matches!(self, Self::SmallFactor | Self::OffCurve | Self::BadExponent | Self::Oversized)
    }
}

/// The key's weaknesses, worst first.
pub(super) fn find(key: &KeyData) -> Vec<Weakness> {
    match key {
        KeyData::Rsa(key) => of_rsa(key),
        KeyData::Dsa(_) => vec![Weakness::Dsa],
        KeyData::Ed25519(point) if !is_in_group(point) => vec![Weakness::OffCurve],
        KeyData::SkEd25519(key) if !is_in_group(key.public_key()) => vec![Weakness::OffCurve],
        _ => Vec::new(),
    }
}

/// Whether key generation can give this point. Neither OpenSSH nor the provider asks.
fn is_in_group(point: &Ed25519PublicKey) -> bool {
    CompressedEdwardsY(point.0).decompress().is_some_and(|point| point.is_torsion_free() && !point.is_small_order())
}

fn of_rsa(key: &RsaPublicKey) -> Vec<Weakness> {
    let (modulus, exponent) = (key.n().as_bytes(), key.e().as_bytes());
    let residues = residues(modulus);
    let by_prime = || residues.iter().zip(&PRIMES).map(|(residue, prime)| (*residue, u32::from(*prime)));
    let has_small_factor = residues.contains(&0);
    let has_roca_pattern = by_prime()
        .take_while(|(_, prime)| *prime <= LAST_ROCA_PRIME)
        .all(|(residue, prime)| is_power_of_65537(residue, prime));
    let is_even = number::is_even(exponent);
    let checks = [
        (Weakness::SmallFactor, has_small_factor),
        (Weakness::BadExponent, is_even || exponent == [1]),
        (Weakness::Roca, has_roca_pattern && !has_small_factor),
        (Weakness::Short, number::bits(modulus) < MIN_RSA_BITS),
        (Weakness::TinyExponent, matches!(exponent, [3..MIN_EXPONENT]) && !is_even),
    ];
    checks.iter().filter(|(_, present)| *present).map(|(weakness, _)| *weakness).collect()
}

/// A number modulo the product of three primes, which has under 30 bits.
///
/// The value is only kept congruent, so each 32-bit limb costs two multiplications and no division.
#[derive(Clone, Copy, Default)]
struct Remainder {
    value: u64,
    /// 2³² modulo the product.
    one_limb: u64,
    /// 2⁶⁴ modulo the product.
    two_limbs: u64,
}

const PRIMES_PER_REMAINDER: usize = 3;

/// The modulus modulo each of [`PRIMES`].
fn residues(modulus: &[u8]) -> [u32; PRIMES.len()] {
    let (first_limb, limbs) = modulus.as_rchunks();
    let value = first_limb.iter().fold(0, |limb, byte| limb << 8 | u64::from(*byte));
    let mut remainders = [Remainder::default(); PRIMES.len().div_ceil(PRIMES_PER_REMAINDER)];
    for (remainder, primes) in remainders.iter_mut().zip(PRIMES.chunks(PRIMES_PER_REMAINDER)) {
        let product = primes.iter().fold(1, |product, prime| product * u64::from(*prime));
        let one_limb = (1 << 32) % product;
        *remainder = Remainder { value, one_limb, two_limbs: one_limb * one_limb % product };
    }
    // The remainders advance together, so that their multiplications overlap.
    for limb in limbs {
        let limb = u64::from(u32::from_be_bytes(*limb));
        for Remainder { value, one_limb, two_limbs } in &mut remainders {
            *value = (*value >> 32) * *two_limbs + (*value & 0xffff_ffff) * *one_limb + limb;
        }
    }
    let mut residues = [0; PRIMES.len()];
    for (index, (residue, prime)) in residues.iter_mut().zip(&PRIMES).enumerate() {
        let value = remainders.get(index / PRIMES_PER_REMAINDER).map_or(0, |remainder| remainder.value);
        *residue = (value % u64::from(*prime)) as u32;
    }
    residues
}

fn is_power_of_65537(residue: u32, prime: u32) -> bool {
    let mut power = 1;
    loop {
        power = power * 65537 % prime;
        if power == residue || power == 1 {
            return power == residue;
        }
    }
}
