//! Text with no key in it is named for what it is.

use std::collections::BTreeSet;

use fastrand::Rng;
use keyfit::{Code, Outcome, inspect};

use super::{assert_reads, codes, quote, vm, words};
use crate::support::keys::{self, wrap};

const AZURE_ERRORS: &str = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/fixtures/azure-errors.txt"));
const RECORDS: &str = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/fixtures/azurerm/records.json"));

const KINDS: &[(Code, &[&str])] = &[
    (Code::Empty, &["", "\r\n\t ", "\u{feff}"]),
    (
        Code::FilePath,
        &[
            "/home/me/.ssh/id_ed25519.pub",
            "C:\\Users\\Jo Bloggs\\.ssh\\id_rsa.pub",
            "./deploy.pub",
            "id_rsa.pub",
            "\"~/.ssh/work.pub\"",
            "~/.ssh/id_rsa\n",
            "ssh-rsa ~/.ssh/id_rsa.pub",
        ],
    ),
    (
        Code::Fingerprint,
        &[
            "SHA256:yX9sgpZTFR4wFQuhftXbmNfgdtIaKBTqHiBBoKMlwRM",
            "MD5:23:38:d2:85:91:e7:90:64:39:78:69:ce:fb:62:83:b8",
            "23:38:d2:85:91:e7:90:64:39:78:69:ce:fb:62:83:b8",
            "256 SHA256:yX9sgpZTFR4wFQuhftXbmNfgdtIaKBTqHiBBoKMlwRM me@host (ED25519)",
            "ssh-ed25519 255 SHA256:yX9sgpZTFR4wFQuhftXbmNfgdtIaKBTqHiBBoKMlwRM",
        ],
    ),
    (
        Code::UnexpandedVariable,
        &[
            "$SSH_KEY",
            "${SSH_KEY}",
            "${{ secrets.SSH_KEY }}",
            "{{ ssh_key }}",
            "%SSH_KEY%",
            "$env:KEY",
            "$(cat ~/.ssh/id_rsa.pub)",
            "var.ssh_key",
            "#{SshKey}#",
            "[parameters('key')]",
        ],
    ),
    (
        Code::Placeholder,
        &[
            "<your-public-key>",
            "ssh-rsa AAAA...",
            "ssh-rsa <key> me@host",
            "REPLACE_ME",
            "GEN-SSH-PUB-KEY",
            "changeme",
            "YOUR_SSH_PUBLIC_KEY",
        ],
    ),
    (
        Code::NotAKey,
        &[
            "hello world",
            "12345",
            r#"{"a": 1}"#,
            r#"{"type":"Microsoft.Compute/disks"}"#,
            "日本語",
            "aGVsbG8gd29ybGQsIHRoaXMgaXMgbm90IGEga2V5",
        ],
    ),
];

/// Some errors, and what the explanation of each must name.
const EXPLANATIONS: &[(&str, &[&str])] = &[
    ("linuxProfile.ssh.publicKeys.keyData is invalid", &["AKS", "Ed25519"]),
    (
        r#"{"error":{"message":"The value of parameter linuxConfiguration.ssh.publicKeys.keyData is invalid."}}"#,
        &["ECDSA"],
    ),
    ("An RSA key file or key value must be supplied to SSH Key Value.", &["CLI", "file"]),
    (r#"Invalid key: Valid keys will start with "ssh-rsa"."#, &["DevOps", "RSA"]),
    ("Error - only ssh-rsa keys with 2048 bits or higher are supported by azure", &["1.44.0", "2.11.0", "exponent"]),
    (
        "Error: - the provided ssh-ed25519 SSH key is not supported. Only RSA SSH keys are supported by Azure",
        &["2.72.0", "4.0.1", "4.1.0"],
    ),
    (
        "Error: Error - the provided ssh-ed25519 SSH key is not supported. Only RSA SSH keys are supported by Azure",
        &["2.12.0", "2.71.0"],
    ),
    (r#"Error: Error decoding "admin_ssh_key.0.public_key" for public key data"#, &["1.44.0", "2.71.0"]),
    (r#"Error: decoding "admin_ssh_key.0.public_key" for public key data"#, &["2.72.0"]),
];

#[test]
fn a_stand_in_is_named() {
    for (code, texts) in KINDS {
        for text in *texts {
            assert_eq!(assert_reads(text, &[], &[*code]).outcome, Outcome::NoKey, "{text}");
        }
    }
    assert_reads([0x89, 0x50, 0x4e, 0x47, 0, 0xff], &[], &[Code::NotAKey]);
}

/// A message as Terraform prints it in a narrow terminal.
fn boxed(message: &str, width: usize) -> String {
    format!("╷\n│ {}\n│\n│   on main.tf line 7\n╵\n", wrap(&format!("Error: {message}"), width, "\n│ "))
}

#[test]
fn every_recorded_error_is_explained_however_it_is_wrapped() {
    let records: serde_json::Value = serde_json::from_str(RECORDS).unwrap();
    let checks = records["checks"].as_object().unwrap().values();
    let provider: BTreeSet<_> =
        checks.flat_map(|check| check.as_object().unwrap().keys()).map(String::as_str).collect();
    for template in AZURE_ERRORS.lines().chain(provider).chain(["Too many ssh_key blocks"]) {
        let message = template.replace("PATH", "admin_ssh_key.1.public_key");
        let explanation = words(&assert_reads(&message, &[], &[Code::ErrorMessage]), Code::ErrorMessage);
        for text in [format!("ERROR: {message}\n"), boxed(&message, 31), boxed(&message, 76)] {
            assert_eq!(
                words(&assert_reads(&text, &[], &[Code::ErrorMessage]), Code::ErrorMessage),
                explanation,
                "{text}"
            );
        }
    }
}

#[test]
fn an_explanation_says_who_emits_the_error_and_why() {
    for (message, parts) in EXPLANATIONS {
        let told = words(&inspect(message), Code::ErrorMessage);
        assert!(parts.iter().all(|part| told.contains(part)), "{parts:?} in {told}");
    }
}

#[test]
fn an_error_is_explained_beside_its_key_or_its_config() {
    let key = keys::ed25519(&mut Rng::with_seed(1));
    for text in [key.line(), vm(&quote(&key.line()), "")] {
        assert_reads(format!("{}\n\n{text}\n", AZURE_ERRORS.lines().next().unwrap()), &[&key], &[Code::ErrorMessage]);
    }
}

#[test]
fn a_sentence_about_a_private_key_is_none() {
    let sentence =
        "Your private key must start with -----BEGIN RSA PRIVATE KEY----- and end with -----END RSA PRIVATE KEY-----.";
    assert!(!codes(&inspect(sentence)).contains(&Code::PrivateKey));
}
