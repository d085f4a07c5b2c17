//! Status and message equal the real provider's on every recorded row. tests/fixtures/azurerm/README.md has the format.

use std::collections::BTreeMap;

use keyfit::{Inspector, Status};
use serde_json::Value;

use crate::support::configs::{quote, resource_with, vm};
use crate::support::reports::{inspector, run, under};
use crate::support::{json_fixture, keys, rng};

struct Records {
    all: Value,
    /// Each string by its id.
    corpus: BTreeMap<String, String>,
}

fn strings(list: &Value) -> Vec<&str> {
    list.as_array().into_iter().flatten().map(|item| item.as_str().unwrap()).collect()
}

impl Records {
    fn load() -> Self {
        let Value::Object(keys) = json_fixture("azurerm/keys.json") else { panic!("no keys") };
        let corpus = keys.into_iter().map(|(id, key)| (id, key["text"].as_str().unwrap().into())).collect();
        Self { all: json_fixture("azurerm/records.json"), corpus }
    }

    /// Checks every string in a config that `write` makes, and gives the number that were refused.
    fn assert_agrees(&self, release: &str, check: &str, path: &str, write: &dyn Fn(&str) -> String) -> usize {
        let mut inspector: Inspector = inspector(Some(release), Some(&[]));
        let mut refused = 0;
        for (id, text) in &self.corpus {
            let messages = self.all["checks"][check].as_object().unwrap();
            let error = messages
                .iter()
                .find(|(_, ids)| strings(ids).contains(&id.as_str()))
                .map(|(message, _)| message.replace("PATH", path));
            let status = if error.is_some() { Status::Rejected } else { Status::Accepted };
            let report = run(&mut inspector, &write(&quote(text)));
            let verdicts: Vec<_> = report
                .uses
                .iter()
                .flat_map(|usage| &usage.terraform)
                .map(|verdict| (verdict.status, verdict.error.as_deref()))
                .collect();
            assert_eq!(verdicts, [(status, error.as_deref())], "{release} {path} {id}: {}", write("…"));
            refused += usize::from(error.is_some());
        }
        refused
    }
}

#[test]
fn every_attribute_in_every_build_that_was_run() {
    let records = Records::load();
    let (mut rows, mut refused) = (0, 0);
    for record in records.all["attributes"].as_array().unwrap() {
        let [resource, attribute, path] =
            ["resource", "attribute", "path"].map(|name| record[name].as_str().unwrap_or_default());
        for (check, releases) in record["builds"].as_object().unwrap().iter().filter(|(check, _)| *check != "absent") {
            for release in strings(releases) {
                refused +=
                    records.assert_agrees(release, check, path, &|value| resource_with(resource, attribute, &[value]));
                rows += records.corpus.len();
            }
        }
    }
    assert_eq!((rows, refused), (35_061, 2_379));
}

#[test]
fn numbers_of_keys_and_missing_attributes() {
    let records = Records::load();
    let mut rng = rng();
    let sound: Vec<String> = (0..11).map(|_| quote(&keys::rsa(&mut rng, 2048).line())).collect();
    let sound: Vec<&str> = sound.iter().map(String::as_str).collect();
    for record in records.all["attributes"].as_array().unwrap() {
        let [resource, attribute] = ["resource", "attribute"].map(|name| record[name].as_str().unwrap());
        for (check, releases) in record["builds"].as_object().unwrap() {
            // With no key there is no use to judge.
            for (count, error) in record["counts"].as_object().unwrap().iter().filter(|(count, _)| *count != "0") {
                let config = resource_with(resource, attribute, &sound[..count.parse().unwrap()]);
                for release in strings(releases) {
                    let uses = under(release, &config).uses;
                    let refusal = uses
                        .iter()
                        .flat_map(|usage| &usage.terraform)
                        .find(|verdict| verdict.status == Status::Rejected);
                    assert_eq!(&uses.len().to_string(), count, "{release} {resource}");
                    if check == "absent" {
                        assert!(refusal.is_some(), "{release} {resource}");
                    } else {
                        let summary = error.as_str().and_then(|error| error.split(':').next());
                        assert_eq!(
                            refusal.and_then(|verdict| verdict.error.as_deref()),
                            summary,
                            "{release} {resource}"
                        );
                    }
                }
            }
        }
    }
}

#[test]
fn the_strict_validator_of_each_release() {
    let records = Records::load();
    let releases = strings(&records.all["releases"]);
    assert_eq!(releases, keyfit::catalog().releases);
    for era in records.all["eras"].as_array().unwrap() {
        let [from, to] = ["from", "to"].map(|end| releases.iter().position(|release| era[end] == *release).unwrap());
        for release in &releases[from..=to] {
            records.assert_agrees(release, era["check"].as_str().unwrap(), "admin_ssh_key.0.public_key", &|value| {
                vm(&[value])
            });
        }
    }
}
