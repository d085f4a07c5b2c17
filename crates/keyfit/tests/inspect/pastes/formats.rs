//! A sound key in another format gives the same key.

use fastrand::Rng;
use keyfit::{Code, inspect};
use serde_json::{Value, json};

use super::writers::{armour, jwk, pem, pkcs1, rfc4716, rfc4716_with, spki, utf16, x509};
use super::{assert_reads, codes, words};
use crate::support::keys::{self, Key, base64, wrap};

/// How many of [`keys::every_type`] a format can hold.
const RSA: usize = 1;
const JOSE: usize = 5;
const PKIX: usize = 6;
const ALL: usize = 16;

fn every_type() -> Vec<Key> {
    keys::every_type(&mut Rng::with_seed(1))
}

fn crlf(text: &str) -> String {
    text.replace('\n', "\r\n")
}

fn key_vault(key: &Key) -> Value {
    let mut jwk = jwk(key);
    jwk["kty"] = format!("{}-HSM", jwk["kty"].as_str().unwrap()).into();
    jwk["kid"] = "https://example.invalid/keys/a/1".into();
    jwk["d"] = Value::Null;
    json!({ "attributes": { "enabled": true }, "key": jwk })
}

fn with_member(key: &Key, name: &str, value: Value) -> String {
    let mut jwk = jwk(key);
    jwk[name] = value;
    jwk.to_string()
}

type Writer<T> = fn(&Key) -> T;
/// How many types a format holds, how to write one, and the findings that it gives.
type Format<T> = (usize, Writer<T>, &'static [Code]);

const TEXT_FORMATS: &[Format<String>] = &[
    (ALL, rfc4716, &[Code::Ssh2Format]),
    (ALL, |key| crlf(&rfc4716(key)), &[Code::Ssh2Format]),
    (ALL, |key| rfc4716(key).replace('\n', "\r"), &[Code::Ssh2Format]),
    (ALL, |key| rfc4716(key).replace('\n', " "), &[Code::Ssh2Format]),
    (ALL, |key| rfc4716_with("", key), &[Code::Ssh2Format]),
    (ALL, |key| rfc4716_with("Subject: me\nComment: a\\\nbcde\n", key), &[Code::Ssh2Format]),
    (PKIX, pem, &[Code::PemFormat]),
    (PKIX, |key| base64(spki(key)), &[Code::PemFormat]),
    (PKIX, |key| json!({ "value": pem(key) }).to_string(), &[Code::PemFormat]),
    (PKIX, |key| pem(key).replace('\n', " "), &[Code::PemFormat]),
    (PKIX, |key| pem(key).replace('\n', "\r\n    "), &[Code::PemFormat]),
    (PKIX, |key| armour("CERTIFICATE", &x509(key)), &[Code::PemFormat]),
    (RSA, |key| armour("RSA PUBLIC KEY", &pkcs1(key)), &[Code::PemFormat]),
    (JOSE, |key| jwk(key).to_string(), &[Code::JwkFormat]),
    (JOSE, |key| format!("{:#}", key_vault(key)), &[Code::JwkFormat]),
    (JOSE, |key| format!("got {:?}", jwk(key).to_string()), &[Code::JwkFormat]),
    (JOSE, |key| with_member(key, "certificates", json!([base64(x509(key))])), &[Code::JwkFormat]),
    (RSA, |key| with_member(key, "n", base64(&key.fields[1]).into()), &[Code::JwkFormat]),
    (ALL, |key| base64(key.line() + "\n"), &[Code::Base64Wrapped]),
    (ALL, |key| wrap(&base64(key.line() + "\n"), 76, "\n") + "\n", &[Code::Base64Wrapped]),
    (ALL, |key| base64(base64(rfc4716(key))), &[Code::Base64Wrapped]),
    (PKIX, |key| base64(pem(key)), &[Code::Base64Wrapped, Code::PemFormat]),
    (ALL, |key| format!(r#"no-pty,command="echo \"ssh-rsa a\"" {}"#, key.line()), &[Code::OptionsPrefix]),
    (ALL, |key| format!("host.example,[192.0.2.1]:2222 {}", key.bare()), &[Code::OptionsPrefix]),
    (ALL, |key| format!("|1|{}|{} {}", base64([b's'; 20]), base64([b'h'; 20]), key.bare()), &[Code::OptionsPrefix]),
    (ALL, |key| format!("@cert-authority *.example {}", key.bare()), &[Code::OptionsPrefix]),
];

const BINARY_FORMATS: &[Format<Vec<u8>>] = &[
    (PKIX, spki, &[Code::PemFormat]),
    (PKIX, x509, &[Code::PemFormat]),
    (RSA, pkcs1, &[Code::PemFormat]),
    (ALL, |key| utf16(&format!("\u{feff}{}\r\n", key.line()), u16::to_le_bytes), &[Code::Utf16]),
    (ALL, |key| utf16(&format!("\u{feff}{}", key.line()), u16::to_be_bytes), &[Code::Utf16]),
    (ALL, |key| utf16(&key.line(), u16::to_le_bytes), &[Code::Utf16]),
    (ALL, |key| utf16(&crlf(&rfc4716(key)), u16::to_le_bytes), &[Code::Utf16, Code::Ssh2Format]),
];

fn assert_each_reads<T: AsRef<[u8]>>(formats: &[Format<T>]) {
    let keys = every_type();
    for (types, write, expected) in formats {
        for key in &keys[..*types] {
            assert!(assert_reads(write(key), &[key], expected).keys[0].openssh.starts_with(&key.bare()));
        }
    }
}

#[test]
fn text_formats() {
    assert_each_reads(TEXT_FORMATS);
}

#[test]
fn binary_formats() {
    assert_each_reads(BINARY_FORMATS);
}

#[test]
fn a_json_web_key_has_no_other_fault() {
    assert_eq!(codes(&inspect(format!("{:#}", key_vault(&every_type()[0])))), [Code::JwkFormat]);
}

#[test]
fn a_request_for_a_json_web_key_is_no_damaged_key() {
    assert_eq!(codes(&inspect(r#"{"kty": "RSA", "key_size": 2048}"#)), [Code::NotAKey]);
}

#[test]
fn der_is_not_taken_for_a_config_when_its_bytes_look_like_a_block() {
    let key = Key::new("ssh-ed25519", vec![[&b"\nblock {\n"[..], &[0xff; 23]].concat()]);
    assert_reads(spki(&key), &[&key], &[Code::PemFormat]);
}

#[test]
fn rfc_4716_keeps_its_comment() {
    let key = &every_type()[0];
    assert_eq!(inspect(rfc4716(key)).keys[0].openssh, key.line());
}

#[test]
fn any_number_of_keys_are_read_in_order() {
    let keys = every_type();
    let all: Vec<_> = keys.iter().collect();
    let each = |write: Writer<String>| keys.iter().map(write);
    for separator in ["\n", "\r\n\r\n", " ", "\n# next\n", ", "] {
        assert_reads(each(Key::line).collect::<Vec<_>>().join(separator), &all, &[Code::SeveralKeys]);
    }
    assert_reads(each(Key::bare).collect::<String>(), &all, &[Code::SeveralKeys]);
    let chain: String = each(|key| armour("CERTIFICATE", &x509(key))).take(PKIX).collect();
    assert_reads(chain, &all[..PKIX], &[Code::SeveralKeys]);
    let set = json!({ "keys": keys[..JOSE].iter().map(jwk).collect::<Vec<_>>() });
    assert_reads(set.to_string(), &all[..JOSE], &[Code::SeveralKeys, Code::JwkFormat]);
    let mixed = format!("{}{}\n{}{}", pem(all[2]), all[0].line(), rfc4716(all[1]), all[0].line());
    assert_reads(mixed, &[all[2], all[0], all[1], all[0]], &[Code::SeveralKeys]);
}

#[test]
fn a_second_key_on_the_line_is_not_the_first_ones_comment() {
    let lines: Vec<_> = every_type()[..2].iter().map(Key::line).collect();
    assert_eq!(inspect(lines.join(" ")).keys.iter().map(|key| key.openssh.clone()).collect::<Vec<_>>(), lines);
}

#[test]
fn a_repair_names_the_restrictions_that_it_drops() {
    let told = words(&inspect(format!("from=\"192.0.2.0/24\",no-pty {}", every_type()[0].line())), Code::OptionsPrefix);
    assert!(told.contains("from=") && told.contains("no-pty") && !told.contains("192.0.2"), "{told}");
}

#[test]
fn another_format_that_is_cut_short_is_damaged() {
    let keys = every_type();
    let (rsa, curve) = (&keys[0], &keys[2]);
    for text in [pem(rsa), rfc4716(rsa), armour("CERTIFICATE", &x509(rsa))] {
        let mut lines: Vec<_> = text.lines().collect();
        lines.remove(3);
        assert_reads(lines.join("\n"), &[], &[Code::Damaged]);
    }
    assert_reads(with_member(curve, "y", jwk(curve)["x"].clone()), &[], &[Code::Damaged]);
    let object = jwk(rsa).to_string();
    for length in 40..object.len() - 1 {
        assert_reads(&object[..length], &[], &[Code::Damaged]);
    }
    assert_reads(&spki(rsa)[..200], &[], &[Code::Damaged]);
}
