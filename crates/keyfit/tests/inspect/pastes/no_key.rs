//! Text with no key in it is named for what it is.

use keyfit::{Code, Outcome, inspect};

use super::{assert_reads, codes};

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

#[test]
fn a_stand_in_is_named() {
    for (code, texts) in KINDS {
        for text in *texts {
            assert_eq!(assert_reads(text, &[], &[*code]).outcome, Outcome::NoKey, "{text}");
        }
    }
    assert_reads([0x89, 0x50, 0x4e, 0x47, 0, 0xff], &[], &[Code::NotAKey]);
}

#[test]
fn a_sentence_about_a_private_key_is_none() {
    let sentence =
        "Your private key must start with -----BEGIN RSA PRIVATE KEY----- and end with -----END RSA PRIVATE KEY-----.";
    assert!(!codes(&inspect(sentence)).contains(&Code::PrivateKey));
}
