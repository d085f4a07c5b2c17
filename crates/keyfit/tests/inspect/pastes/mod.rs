//! Keys, and what people paste in their place, outside any config.
#![expect(clippy::string_slice, reason = "a test may panic")]

mod damage;
mod facts;
mod formats;
mod lists;
mod no_key;
mod private_keys;
mod recovery;
mod repair;
mod samples;
mod secrets;
mod writers;

use base64::Engine;
use base64::prelude::BASE64_STANDARD_NO_PAD;
use keyfit::{Code, File, Inspector, Report};
use ssh_key::sha2::{Digest, Sha256};

use crate::support::configs::quote;
use crate::support::keys::{self, Key};
use crate::support::reports::{codes, errors, finding, inspector, run};

/// The fingerprint of a plain key, or of the key in a certificate.
fn sha256(key: &Key) -> String {
    let plain = match key.label.strip_suffix("-cert-v01@openssh.com") {
        Some(name) if name.starts_with("sk-") => Key::new(&format!("{name}@openssh.com"), key.fields.clone()),
        Some(name) => Key::new(name, key.fields.clone()),
        None => key.clone(),
    };
    format!("SHA256:{}", BASE64_STANDARD_NO_PAD.encode(Sha256::digest(plain.blob())))
}

fn fingerprints(report: &Report) -> Vec<&str> {
    report.keys.iter().map(|key| key.sha256.as_str()).collect()
}

/// Everything that a finding tells the user.
#[track_caller]
fn words(report: &Report, code: Code) -> String {
    let finding = finding(report, code);
    format!("{}\n{}", finding.message, finding.fix.as_deref().unwrap_or_default())
}

/// Everything that a report shows, in any format.
fn shown(report: &Report) -> String {
    serde_json::to_string(report).unwrap() + &report.to_text(true)
}

fn inspect_file(name: &str, content: impl AsRef<[u8]>) -> Report {
    Inspector::default().inspect(&[File { name, content: content.as_ref() }])
}

/// Asserts that `input` gives exactly `keys`, and has each of the `expected` findings, with a fix.
#[track_caller]
fn assert_reads(input: impl AsRef<[u8]>, keys: &[&Key], expected: &[Code]) -> Report {
    let report = keyfit::inspect(&input);
    let input = String::from_utf8_lossy(input.as_ref());
    assert_eq!(fingerprints(&report), keys.iter().map(|key| sha256(key)).collect::<Vec<_>>(), "{input:?}");
    for code in expected {
        assert!(codes(&report).contains(code), "no {code:?} in {:?}: {input:?}", codes(&report));
        assert!(finding(&report, *code).fix.is_some(), "{code:?} has no fix: {input:?}");
    }
    report
}

/// Shows the shortest few, which are the easiest to read.
#[track_caller]
fn assert_none(failures: impl IntoIterator<Item = String>) {
    let mut failures: Vec<_> = failures.into_iter().collect();
    failures.sort_by_key(String::len);
    assert!(failures.is_empty(), "{} failures: {:#?}", failures.len(), &failures[..failures.len().min(20)]);
}

/// A Linux VM whose key attribute is `expression`, with `more` beside it.
fn vm(expression: &str, more: &str) -> String {
    format!(
        "resource \"azurerm_linux_virtual_machine\" \"a\" {{\n  admin_username = \"ops\"\n  {more}\n  \
         admin_ssh_key {{\n    username = \"ops\"\n    public_key = {expression}\n  }}\n}}\n"
    )
}
