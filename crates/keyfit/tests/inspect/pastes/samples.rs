//! The sample pastes in tests/fixtures/cases. The configs there are tested with the config reader.

use std::fs;

use crate::support::fixture;

pub fn read(name: &str) -> Vec<u8> {
    fs::read(fixture("cases").join(name)).unwrap()
}

/// What each sample is told, without the verdicts, which the tests of the rules cover.
#[test]
fn each_sample_is_answered() {
    let expected: serde_json::Value = serde_json::from_slice(&read("expected.json")).unwrap();
    for group in ["clean", "format", "mangled", "nokey"] {
        let mut answers = String::new();
        for (name, expected) in expected.as_object().unwrap().iter().filter(|(name, _)| name.starts_with(group)) {
            let report = keyfit::inspect(read(name));
            let wanted: Vec<_> = expected["keys"].as_array().unwrap().iter().map(|key| &key["sha256"]).collect();
            assert_eq!(wanted, super::fingerprints(&report), "{name}");
            answers += &format!("{name}\n");
            for key in &report.keys {
                answers += &format!("  line {}: {} {} {:?}\n", key.line, key.title, key.sha256, key.comment);
            }
            for finding in &report.findings {
                answers += &format!("  {} {}: {}\n", finding.severity.as_str(), finding.code.as_str(), finding.message);
            }
        }
        insta::assert_snapshot!(group, answers);
    }
}
