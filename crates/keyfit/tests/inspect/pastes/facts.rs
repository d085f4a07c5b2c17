//! What a key is: its type, size, fingerprints and weaknesses.

use crypto_bigint::{NonZero, U4096};
use fastrand::Rng;
use keyfit::{Code, Outcome, Status, inspect};
use md5::{Digest, Md5};

use super::{assert_reads, codes, inspector, run, words};
use crate::support::keys::{self, COMMENT, Key};

/// A random odd number of 2048 bits that `is_wanted`.
fn modulus_where(rng: &mut Rng, is_wanted: fn(&[u8]) -> bool) -> Vec<u8> {
    std::iter::repeat_with(|| keys::number(rng, 2048)).find(|number| is_wanted(number)).unwrap()
}

/// A number that is a power of 65537 modulo each prime up to 751, as the moduli of CVE-2017-15361 are.
fn roca_modulus() -> Vec<u8> {
    let primes = (2..752u32).filter(|number| (2..*number).all(|divisor| number % divisor != 0));
    let primorial = primes.fold(U4096::ONE, |product, prime| product.wrapping_mul(&U4096::from_u32(prime)));
    let power = (0..200).fold(U4096::ONE, |power, _| power.wrapping_mul(&U4096::from_u32(65537)));
    let residue = power.rem_vartime(&NonZero::new(primorial).unwrap());
    let modulus = primorial.shl_vartime(2048 - primorial.bit_width()).wrapping_add(&residue);
    modulus.to_be_bytes()[U4096::BYTES - 257..].into()
}

#[test]
fn each_type_is_described() {
    let bits = [2048, 256, 256, 384, 521, 1024, 256, 256];
    for (key, bits) in keys::every_type(&mut Rng::with_seed(1)).iter().zip(bits.repeat(2)) {
        let report = assert_reads(key.line(), &[key], &[]);
        let found = &report.keys[0];
        let exponent = key.label.contains("rsa").then(|| "65537".into());
        assert_eq!((&*found.algorithm, found.bits, &found.exponent), (&*key.label, Some(bits), &exponent));
        assert_eq!((&*found.comment, &found.openssh), (COMMENT, &key.line()));
        assert!(report.uses.is_empty() && found.targets.iter().all(|target| target.repaired.is_none()));
    }
}

#[test]
fn sizes_and_exponents_are_exact() {
    let rng = &mut Rng::with_seed(2);
    let long = [1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1];
    let cases: [(u32, &[u8], &str); 5] = [
        (2041, &[1, 0, 1], "65537"),
        (2047, &[37], "37"),
        (2049, &[3], "3"),
        (2048, &long, "1208925819614629174706177"),
        (16392, &[1, 0, 1], "65537"),
    ];
    for (bits, exponent, decimal) in cases {
        let key = keys::rsa_from(keys::number(rng, bits as usize), exponent);
        let found = &assert_reads(key.line(), &[&key], &[]).keys[0];
        assert_eq!((found.bits, found.exponent.as_deref()), (Some(bits), Some(decimal)));
        let pairs: Vec<_> = Md5::digest(key.blob()).iter().map(|byte| format!("{byte:02x}")).collect();
        assert_eq!(found.md5, format!("MD5:{}", pairs.join(":")));
    }
}

#[test]
fn fingerprints_are_written_as_ssh_keygen_writes_them() {
    let key = &inspect(super::samples::read("clean-ed25519-certificate.pub")).keys[0];
    assert_eq!(key.sha256, "SHA256:yX9sgpZTFR4wFQuhftXbmNfgdtIaKBTqHiBBoKMlwRM");
    assert_eq!(key.md5, "MD5:23:38:d2:85:91:e7:90:64:39:78:69:ce:fb:62:83:b8");
}

#[test]
fn an_unknown_algorithm_is_named_and_never_accepted() {
    for name in ["ssh-ed448", "ssh-mldsa65@example.org"] {
        let key = Key::new(name, vec![keys::bytes(&mut Rng::with_seed(3), 57)]);
        let report = assert_reads(key.line(), &[&key], &[]);
        assert_eq!((&*report.keys[0].algorithm, report.keys[0].bits), (name, None));
        assert_ne!(report.outcome, Outcome::Judged(Status::Accepted));
    }
}

#[test]
fn an_ecdsa_point_off_its_curve_is_damaged() {
    for bits in [256, 384, 521] {
        let Key { label, mut fields, .. } = keys::ecdsa(bits);
        fields[1][20] ^= 1;
        let bent = Key::new(&label, fields);
        let security_key = (bits == 256).then(|| keys::security_key(&bent));
        for key in [keys::certificate(&mut Rng::with_seed(4), &bent), bent].iter().chain(&security_key) {
            assert_reads(key.line(), &[], &[Code::Damaged]);
        }
    }
}

#[test]
fn weak_keys_are_named_and_some_are_unusable() {
    let rng = &mut Rng::with_seed(5);
    let with_modulus = |modulus| keys::rsa_from(modulus, &[1, 0, 1]);
    let short = keys::rsa(rng, 1024);
    let mut even = keys::modulus(rng, 2048);
    even[256] ^= 1;
    let identity = Key::new("ssh-ed25519", vec![[&[1][..], &[0; 31]].concat()]);
    let cases = [
        (keys::dsa(rng), "DSA", false),
        (keys::certificate(rng, &short), "under 2048", false),
        (short, "under 2048", false),
        (keys::rsa(rng, 2047), "under 2048", false),
        (keys::rsa_from(keys::modulus(rng, 2048), &[3]), "exponent", false),
        (keys::rsa_from(keys::modulus(rng, 2048), &[1]), "exponent", true),
        (keys::rsa_from(keys::modulus(rng, 2048), &[1, 0, 0]), "exponent", true),
        (with_modulus(even), "small factor", true),
        (with_modulus(modulus_where(rng, |number| keys::residue(number, 751) == 0)), "small factor", true),
        (with_modulus(roca_modulus()), "ROCA", false),
        (keys::security_key(&identity), "Ed25519", false),
        (identity, "Ed25519", true),
    ];
    for (key, reason, is_unusable) in cases {
        let report = run(&mut inspector(None, Some(&["vm"])), &key.line());
        assert!(words(&report, Code::WeakKey).contains(reason), "{reason}: {}", key.line());
        assert_eq!(report.keys[0].targets[0].azure.status == Status::Unusable, is_unusable, "{}", key.line());
        assert_eq!(codes(&run(&mut inspector(None, Some(&[])), &key.line())), []);
    }
}

#[test]
fn fifteen_in_sixteen_changed_ed25519_keys_are_caught() {
    let rng = &mut Rng::with_seed(6);
    let is_caught = |_: &usize| {
        let Key { label, mut fields, .. } = keys::ed25519(rng);
        fields[0][rng.usize(..31)] ^= rng.u8(1..);
        let key = Key::new(&label, fields);
        codes(&assert_reads(key.line(), &[&key], &[])).contains(&Code::WeakKey)
    };
    let caught = (0..800).filter(is_caught).count();
    assert!((725..=775).contains(&caught), "{caught}");
}

#[test]
fn sound_keys_are_not_weak() {
    let rng = &mut Rng::with_seed(7);
    for _ in 0..50 {
        for key in [keys::rsa(rng, 2048), keys::rsa_from(keys::modulus(rng, 3072), &[37]), keys::ed25519(rng)] {
            assert!(!codes(&inspect(key.line())).contains(&Code::WeakKey), "{}", key.line());
        }
    }
}
