//! The NIST curves y² = x³ − 3x + b (FIPS 186-4, appendix D). ssh-key does not check that a point is on one.

use crypto_bigint::{NonZero, U576};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Curve {
    P256,
    P384,
    P521,
}

/// Reads hexadecimal digits of any length at compile time.
#[expect(clippy::indexing_slicing, reason = "evaluated at compile time")]
const fn number(hex: &str) -> U576 {
    let mut number = U576::ZERO;
    let mut at = 0;
    while at < hex.len() {
        let digit = hex.as_bytes()[at];
        number =
            number.shl_vartime(4).bitor(&U576::from_u8(if digit < b'a' { digit - b'0' } else { digit - b'a' + 10 }));
        at += 1;
    }
    number
}

/// Each curve's prime and its b.
static P256: (NonZero<U576>, U576) = (
    NonZero::<U576>::new_unwrap(number("ffffffff00000001000000000000000000000000ffffffffffffffffffffffff")),
    number("5ac635d8aa3a93e7b3ebbd55769886bc651d06b0cc53b0f63bce3c3e27d2604b"),
);
static P384: (NonZero<U576>, U576) = (
    NonZero::<U576>::new_unwrap(number(
        "fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffeffffffff0000000000000000ffffffff",
    )),
    number("b3312fa7e23ee7e4988e056be3f82d19181d9c6efe8141120314088f5013875ac656398d8a2ed19d2a85c8edd3ec2aef"),
);
static P521: (NonZero<U576>, U576) = (
    NonZero::<U576>::new_unwrap(U576::MAX.shr_vartime(576 - 521)),
    number(
        "51953eb9618e1c9a1f929a21a0b68540eea2da725b99b315f3b8b489918ef109e1\
         56193951ec7e937b1652c0bd3bb1bf073573df883d2c34f1ef451fd46b503f00",
    ),
);

impl Curve {
    pub(crate) const ALL: [Self; 3] = [Self::P256, Self::P384, Self::P521];

    /// The curve whose name ends as `name` does: "nistp256", "P-256" and "P256" are the same.
    pub(crate) fn named(name: &[u8]) -> Option<Self> {
        Self::ALL.into_iter().find(|curve| name.last_chunk::<3>() == curve.name().as_bytes().last_chunk())
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::P256 => "nistp256",
            Self::P384 => "nistp384",
            Self::P521 => "nistp521",
        }
    }

    pub(crate) fn bits(self) -> u32 {
        match self {
            Self::P256 => 256,
            Self::P384 => 384,
            Self::P521 => 521,
        }
    }

    pub(crate) fn coordinate_size(self) -> usize {
        self.bits().div_ceil(8) as usize
    }

    /// Whether `point` is an uncompressed point of the curve, the only form that OpenSSH and the provider read.
    pub(crate) fn contains(self, point: &[u8]) -> bool {
        let (p, b) = match self {
            Self::P256 => &P256,
            Self::P384 => &P384,
            Self::P521 => &P521,
        };
        let [4, coordinates @ ..] = point else { return false };
        let Some((x, y)) = coordinates.split_at_checked(self.coordinate_size()).filter(|(x, y)| x.len() == y.len())
        else {
            return false;
        };
        let [x, y] = [x, y].map(|coordinate| {
            let mut padded = [0; U576::BYTES];
            padded.iter_mut().rev().zip(coordinate.iter().rev()).for_each(|(to, from)| *to = *from);
            U576::from_be_slice(&padded)
        });
        if x.cmp_vartime(p).is_ge() || y.cmp_vartime(p).is_ge() {
            return false;
        }
        let right = x.mul_mod_vartime(&x, p).sub_mod(&U576::from_u8(3), p).mul_mod_vartime(&x, p).add_mod(b, p);
        y.mul_mod_vartime(&y, p).cmp_vartime(&right).is_eq()
    }
}
