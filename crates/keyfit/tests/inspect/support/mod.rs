//! What many tests share.

pub mod configs;
#[path = "../../../src/scan/tests/keys.rs"]
#[allow(dead_code, reason = "the scanner's own tests use the rest")]
pub mod keys;
pub mod reports;

use std::path::PathBuf;

use fastrand::Rng;

/// A generator that gives the same keys on every run.
pub fn rng() -> Rng {
    Rng::with_seed(7)
}

/// One generator for each of `count` cases, so that a failure repeats.
pub fn seeds(count: u64) -> impl Iterator<Item = Rng> {
    (0..count).map(Rng::with_seed)
}

pub fn pick<T: Copy>(rng: &mut Rng, items: &[T]) -> T {
    items[rng.usize(..items.len())]
}

pub fn fixture(path: &str) -> PathBuf {
    PathBuf::from(concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/fixtures")).join(path)
}

pub fn json_fixture(path: &str) -> serde_json::Value {
    serde_json::from_slice(&std::fs::read(fixture(path)).unwrap()).unwrap()
}

/// One of the strings that real provider builds were run on.
pub fn recorded(id: &str) -> String {
    json_fixture("azurerm/keys.json")[id]["text"].as_str().unwrap().into()
}
