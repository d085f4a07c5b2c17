//! The manual keeps up with the tables.

use keyfit::Code;

#[test]
fn the_findings_page_explains_every_code_and_no_other() {
    let page = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/findings.md")).unwrap();
    let (_, tables) = page.split_once("\n## ").unwrap();
    let mut explained: Vec<&str> =
        tables.lines().filter_map(|line| line.strip_prefix("| `")?.split('`').next()).collect();
    let mut codes = Code::NAMES.to_vec();
    explained.sort_unstable();
    codes.sort_unstable();
    assert_eq!(explained, codes);
}
