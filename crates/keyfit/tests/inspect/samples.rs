//! The sample pastes, configs and bug reports in tests/fixtures, each against its `expected.json` and a snapshot.

use keyfit::Report;
use regex_lite::RegexBuilder;
use serde_json::{Value, json};

use crate::support::reports::errors;
use crate::support::{fixture, json_fixture};

/// Each sample's name, what is expected of it, and its report.
fn samples(folder: &str) -> Vec<(String, Value, Report)> {
    let Value::Object(all) = json_fixture(&format!("{folder}/expected.json")) else { panic!("no samples") };
    let inspect = |name: &str| keyfit::inspect(std::fs::read(fixture(folder).join(name)).unwrap());
    all.into_iter().map(|(name, expected)| (name.clone(), expected, inspect(&name))).collect()
}

fn has_code(report: &Report, code: &Value) -> bool {
    report.findings.iter().any(|finding| code == finding.code.as_str())
}

fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

/// Checks that `actual` has as many items as `expected`, and each of their fields. A verdict stands for its status.
fn assert_items(name: &str, actual: &Value, expected: &Value) {
    let Some(expected) = expected.as_array() else { return };
    assert_eq!(items(actual).len(), expected.len(), "{name}");
    for (actual, expected) in items(actual).iter().zip(expected) {
        for (field, value) in expected.as_object().unwrap().iter().filter(|(field, _)| actual.get(field).is_some()) {
            assert_eq!(actual[field].get("status").unwrap_or(&actual[field]), value, "{name}: {field}");
        }
    }
}

fn assert_shared_expectations(name: &str, expected: &Value, report: &Report) {
    let plain = json!(report);
    assert_items(name, &plain["keys"], &expected["keys"]);
    assert_items(name, &plain["uses"], &expected["uses"]);
    assert_eq!(&plain["outcome"], expected.get("outcome").unwrap_or(&plain["outcome"]), "{name}");
    assert!(expected.get("quiet").is_none() || errors(report).is_empty(), "{name}: {}", report.summary);
    assert!(report.summary.ends_with('.') && !report.summary.contains('\n'), "{name}: {}", report.summary);
}

/// One line for the answer and one for each finding, so that a change of wording shows in review.
fn digest(samples: &[(String, Value, Report)]) -> String {
    let mut text = String::new();
    for (name, _, report) in samples {
        text += &format!("{name}: {}\n  {}\n", report.outcome.as_str(), report.summary);
        for finding in &report.findings {
            let at = finding.span.map(|span| format!(" {}:{}", span.line, span.column)).unwrap_or_default();
            text += &format!("  - {} {}{at}: {}\n", finding.severity.as_str(), finding.code.as_str(), finding.message);
        }
    }
    text
}

#[test]
fn pastes_and_configs() {
    let samples = samples("cases");
    for (name, expected, report) in &samples {
        assert_shared_expectations(name, expected, report);
        assert!(expected.get("finding").is_none_or(|code| has_code(report, code)), "{name}: {}", report.summary);
    }
    insta::assert_snapshot!(digest(&samples));
}

#[test]
fn bug_reports() {
    let samples = samples("reports");
    for (name, expected, report) in &samples {
        assert_shared_expectations(name, expected, report);
        assert!(items(&expected["findings"]).iter().all(|code| has_code(report, code)), "{name} lacks a finding");
        assert!(!items(&expected["without"]).iter().any(|code| has_code(report, code)), "{name} has a false finding");
        assert_ne!(expected["not_outcome"], report.outcome.as_str(), "{name}");
        assert!(expected["keys"].as_u64().is_none_or(|count| count == report.keys.len() as u64), "{name}");
        if let Some(lines) = expected.get("error_lines") {
            assert_eq!(&json!(errors(report).iter().map(|error| error.line).collect::<Vec<_>>()), lines, "{name}");
        }
        let fixes: String = report.findings.iter().filter_map(|finding| finding.fix.as_deref()).collect();
        let messages: String = report.findings.iter().map(|finding| &*finding.message).collect();
        let texts = [
            ("summary", &report.summary, true),
            ("not_summary", &report.summary, false),
            ("explains", &(messages + &fixes), true),
            ("fix", &fixes, true),
        ];
        for (field, text, should_match) in texts {
            let Some(pattern) = expected[field].as_str() else { continue };
            let matches = RegexBuilder::new(pattern).case_insensitive(true).build().unwrap().is_match(text);
            assert_eq!(matches, should_match, "{name}: {field} /{pattern}/ in {text}");
        }
    }
    insta::assert_snapshot!(digest(&samples));
}
