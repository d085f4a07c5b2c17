//! The whole projects in tests/fixtures: which key reaches which resource in which deployment, in any order of files.

use std::fs;
use std::path::Path;

use keyfit::{File, Inspector, Report};
use serde_json::{Value, json};

use crate::support::fixture;

/// Each file's path from the top of the project, and its bytes.
fn files_under(folder: &Path, prefix: &str) -> Vec<(String, Vec<u8>)> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let name = format!("{prefix}{}", entry.file_name().to_string_lossy());
        if entry.path().is_dir() {
            files.append(&mut files_under(&entry.path(), &format!("{name}/")));
        } else if name != "expected.json" {
            files.push((name, fs::read(entry.path()).unwrap()));
        }
    }
    files
}

/// Terraform's uses are told apart by their address, and the others by their type.
fn assert_project(name: &str, report: &Report, expected: &Value) {
    let field = if name.starts_with("tf-") { "address" } else { "resource" };
    let row = |deployment: &Value, usage: &Value, sha256: &Value| {
        format!("{} {} {} {sha256}", deployment["root"], deployment["values"], usage[field])
    };
    let mut wanted = Vec::new();
    for deployment in expected["deployments"].as_array().unwrap() {
        wanted.extend(
            deployment["uses"].as_array().unwrap().iter().map(|usage| row(deployment, usage, &usage["sha256"])),
        );
    }
    let mut found = Vec::new();
    for usage in &report.uses {
        let sha256 = usage.key.filter(|_| !usage.assumed).map(|key| &report.keys[key as usize].sha256);
        found.push(row(&json!(usage), &json!(usage), &json!(sha256)));
    }
    wanted.sort();
    found.sort();
    assert_eq!(found, wanted, "{name}");
    assert!(
        expected["outcome"].is_null() || expected["outcome"] == report.outcome.as_str(),
        "{name}: {}",
        report.summary
    );
}

#[test]
fn every_resource_gets_the_key_that_its_tool_gives_it() {
    for project in fs::read_dir(fixture("projects")).unwrap().map(Result::unwrap) {
        let expected = serde_json::from_slice(&fs::read(project.path().join("expected.json")).unwrap()).unwrap();
        let contents = files_under(&project.path(), "");
        let mut files: Vec<File> = contents.iter().map(|(name, content)| File { name, content }).collect();
        for _ in 0..2 {
            assert_project(&project.file_name().to_string_lossy(), &Inspector::default().inspect(&files), &expected);
            files.reverse();
        }
    }
}
