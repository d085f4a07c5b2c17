//! SARIF 2.1.0, for code scanning.

use std::collections::BTreeSet;

use keyfit::Severity;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Map, Value, json};

use super::problem::{Place, Problem};

const SCHEMA: &str = "https://json.schemastore.org/sarif-2.1.0.json";
const ENCODED_IN_PATH: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'-').remove(b'_').remove(b'.').remove(b'~');

pub(super) fn log(problems: &[Problem]) -> Value {
    let codes: BTreeSet<&str> = problems.iter().map(|problem| problem.code.as_str()).collect();
    let rules: Vec<Value> = codes.iter().map(|code| json!({ "id": code })).collect();
    json!({
        "$schema": SCHEMA,
        "version": "2.1.0",
        "runs": [{
            "tool": { "driver": { "name": "keyfit", "version": env!("CARGO_PKG_VERSION"), "rules": rules } },
            "columnKind": "unicodeCodePoints",
            "results": problems.iter().map(result).collect::<Vec<_>>(),
        }],
    })
}

fn result(problem: &Problem) -> Value {
    let related = problem.related.iter().enumerate().filter_map(|(id, related)| {
        Some(json!({ "id": id, "message": message(&related.message), "physicalLocation": location(related.into())? }))
    });
    let locations = location(problem.place).map(|location| json!({ "physicalLocation": location }));
    json!({
        "ruleId": problem.code.as_str(),
        "level": match problem.level {
            Severity::Error => "error",
            Severity::Warning => "warning",
            Severity::Note => "note",
        },
        "message": message(&problem.message()),
        "locations": locations.as_slice(),
        "relatedLocations": related.collect::<Vec<_>>(),
    })
}

/// In SARIF's plain text, `{0}` is a placeholder and `[text](target)` a link.
fn message(text: &str) -> Value {
    json!({ "text": text.replace('{', "{{").replace('}', "}}").replace("](", "] (") })
}

fn location(place: Place) -> Option<Map<String, Value>> {
    let uri = utf8_percent_encode(place.file?, ENCODED_IN_PATH).to_string();
    let mut location = Map::from_iter([("artifactLocation".into(), json!({ "uri": uri }))]);
    if let Some(at) = place.region {
        let region = json!({ "startLine": at.line, "startColumn": at.column, "endLine": at.end_line, "endColumn": at.end_column });
        location.insert("region".into(), region);
    }
    Some(location)
}
