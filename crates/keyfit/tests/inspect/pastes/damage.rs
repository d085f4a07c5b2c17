//! Text that can be repaired, text that cannot, and text that needs no repair.

use fastrand::Rng;
use keyfit::{Code, Outcome, Status, inspect};

use super::{assert_reads, errors, finding, words};
use crate::support::keys::{self, COMMENT, Key, wrap};

const ACCEPTED: Outcome = Outcome::Judged(Status::Accepted);

/// After a plus sign near the end, the last piece could be a word of the comment.
fn ends_clearly(key: &Key) -> bool {
    !key.data[key.data.len() - 24..].contains('+')
}

fn key_with_pluses(rng: &mut Rng, make: fn(&mut Rng) -> Key) -> Key {
    std::iter::repeat_with(|| make(rng)).find(|key| key.data.contains('+') && ends_clearly(key)).unwrap()
}

fn rsa() -> Key {
    key_with_pluses(&mut Rng::with_seed(1), |rng| keys::rsa(rng, 3072))
}

fn all_keys() -> Vec<Key> {
    let rng = &mut Rng::with_seed(2);
    [vec![rsa(), key_with_pluses(rng, keys::ed25519)], keys::every_type(rng)].concat()
}

fn insert(key: &Key, text: &str) -> String {
    key.with_data(&format!("{}{text}{}", &key.data[..40], &key.data[40..]))
}

fn wrapped(key: &Key, separator: &str) -> String {
    key.with_data(&wrap(&key.data, 50, separator))
}

fn other_label(key: &Key) -> &'static str {
    if key.label == "ssh-rsa" { "ssh-ed25519" } else { "ssh-rsa" }
}

/// Asserts that the damage gives each key's clean line back, comment and all.
#[track_caller]
fn assert_repaired(keys: &[Key], damage: &dyn Fn(&Key) -> String, expected: &[Code]) {
    let changed: Vec<_> = keys.iter().filter(|key| damage(key) != key.line()).collect();
    assert!(!changed.is_empty());
    for key in changed {
        let report = assert_reads(damage(key), &[key], expected);
        assert_eq!(report.keys[0].openssh, key.line(), "{:?}", damage(key));
        assert_ne!(report.outcome, ACCEPTED, "{:?}", damage(key));
    }
}

type Damage = fn(&Key) -> String;

const REPAIRABLE: &[(Damage, &[Code])] = &[
    (|key| wrapped(key, "\n"), &[Code::LineBreaks]),
    (|key| wrapped(key, "\r\n\t  "), &[Code::LineBreaks]),
    (|key| wrapped(key, "\\\n"), &[Code::LineBreaks]),
    (|key| format!("> {}", wrapped(key, "\n> ")), &[Code::LineBreaks]),
    (|key| key.line().replacen("AAAA", "AAAA\n", 1), &[Code::LineBreaks]),
    (|key| key.line().replacen(' ', "\n", 1), &[Code::LineBreaks]),
    (|key| wrap(&key.line().replace('=', "\0"), 75, "=\r\n").replace('\0', "=3D"), &[]),
    (|key| insert(key, "\\n"), &[Code::LiteralEscapes]),
    (|key| insert(key, "\\\\n"), &[Code::LiteralEscapes]),
    (|key| wrapped(key, "\\r\\n"), &[Code::LiteralEscapes]),
    (|key| key.line().replace('/', "\\/"), &[Code::LiteralEscapes]),
    (|key| key.line().replace('+', "\\u002B"), &[Code::LiteralEscapes]),
    (|key| key.line().replace('+', "%2B").replace(' ', "%20"), &[Code::LiteralEscapes]),
    (|key| wrapped(key, " "), &[Code::SpacesInKey]),
    (|key| if ends_clearly(key) { key.line().replace('+', " ") } else { key.line() }, &[Code::SpacesInKey]),
    (|key| key.line().replacen('-', "\u{200b}-", 1), &[Code::InvisibleCharacter]),
    (|key| key.line().replace(' ', "\u{202f}"), &[Code::InvisibleCharacter]),
    (|key| format!("\x1b[1;32m{}\x1b[0m", insert(key, "\x1b[K")), &[Code::InvisibleCharacter]),
    (|key| key.with_data(key.data.trim_end_matches('=')), &[Code::Padding]),
    (|key| key.with_data(&format!("{}=", key.data)), &[Code::Padding]),
    (|key| key.line().replace('+', "-").replace('/', "_"), &[Code::UrlSafeBase64]),
    (|key| format!("{} {COMMENT}", key.data), &[Code::LabelMissing]),
    (|key| key.line().replacen(' ', "", 1), &[Code::LabelMissing]),
    (|key| format!("{} {}", key.label, key.line()), &[Code::LabelDoubled]),
    (|key| format!("{} {} {COMMENT}", other_label(key), key.data), &[Code::LabelMismatch]),
    (|key| key.line()[..1].to_uppercase() + &key.line()[1..], &[Code::LabelMismatch]),
    (|key| format!("PS C:\\Users\\me> type key.pub\r\n{}\r\nPS C:\\Users\\me>", key.line()), &[Code::SurroundingText]),
    (|key| format!("Hi Sam,\n\nhere's my key:\n{}\n\nThanks\nAlex", key.line()), &[Code::SurroundingText]),
    (|key| format!("```text\n{}\n```", key.line()), &[Code::SurroundingText]),
    (|key| format!("my keys\n  - {}\n", key.line()), &[Code::SurroundingText]),
    (|key| format!("export KEY='{}'", key.line()), &[Code::SurroundingText]),
    (
        |key| format!("“{}\u{a0}{} {COMMENT}”", other_label(key), wrap(key.data.trim_end_matches('='), 50, "\\n\n  ")),
        &[Code::Quotes, Code::LabelMismatch, Code::InvisibleCharacter, Code::LiteralEscapes, Code::LineBreaks],
    ),
];

#[test]
fn damage_is_repaired() {
    let keys = all_keys();
    for (damage, expected) in REPAIRABLE {
        assert_repaired(&keys, damage, expected);
    }
    for around in ["\"_\"", "'_'", "`_`", "```_```", "“_”", "‘_’", "«_»", "„_“"] {
        assert_repaired(&keys, &|key| around.replace('_', &key.line()), &[Code::Quotes]);
    }
    for invisible in ["\u{200b}", "\u{200e}", "\u{ad}", "\u{2060}", "\u{feff}", "\u{202e}", "\u{a0}"] {
        assert_repaired(&keys, &|key| insert(key, invisible), &[Code::InvisibleCharacter]);
    }
}

#[test]
fn a_label_that_lost_its_first_letter_still_gives_the_key() {
    for key in all_keys() {
        assert_ne!(assert_reads(&key.line()[1..], &[&key], &[]).outcome, ACCEPTED);
    }
}

#[test]
fn a_written_line_end_after_the_data_is_dropped() {
    let key = rsa();
    assert_eq!(assert_reads(key.bare() + "\\n", &[&key], &[Code::LiteralEscapes]).keys[0].openssh, key.bare());
}

#[test]
fn an_invisible_character_is_named_with_its_place() {
    let report = inspect(format!("# mine\n\n{}", insert(&rsa(), "\u{200b}")));
    let finding = finding(&report, Code::InvisibleCharacter);
    assert!(finding.message.contains("U+200B") && finding.message.contains(" 49"), "{}", finding.message);
    assert_eq!(finding.line, Some(3));
}

#[test]
fn a_guess_says_so_and_gives_the_command_that_confirms_it() {
    let told = words(&inspect(rsa().line().replace('+', " ")), Code::SpacesInKey);
    assert!(told.contains("guess") && told.contains("ssh-keygen -l"), "{told}");
}

#[test]
fn lost_characters_are_damage() {
    // What follows is often just as long as what was lost.
    let ends =
        [(8, ""), (6, " laptop"), (4, " root@host"), (7, " laptop"), (7, " MacBook"), (3, "\nBob"), (6, "\nThanks")];
    for key in all_keys() {
        let digits = key.data.trim_end_matches('=');
        for (lost, after) in ends {
            assert_reads(format!("{} {}{after}", key.label, &digits[..digits.len() - lost]), &[], &[Code::Damaged]);
        }
        for (lost, left) in [(60..61, ""), (60..64, ""), (50..key.data.len() - 8, "...")] {
            let mut data = key.data.clone();
            data.replace_range(lost, left);
            assert_reads(key.with_data(&data), &[], &[Code::Damaged]);
        }
    }
}

#[test]
fn plus_signs_are_preferred_to_a_comment_that_would_make_up_the_length() {
    let keys = (0..).map(|seed| keys::ed25519(&mut Rng::with_seed(seed)));
    for key in keys.filter(|key| key.data.matches('+').count() == 2 && ends_clearly(key)).take(20) {
        let report = assert_reads(key.bare().replace('+', " ") + " a1", &[&key], &[Code::SpacesInKey]);
        assert_eq!(report.keys[0].comment, "a1");
    }
}

#[test]
fn a_damaged_key_neither_borrows_from_the_next_nor_hides_it() {
    let (bare, next) = (rsa().bare(), keys::ed25519(&mut Rng::with_seed(3)));
    for lost in 4..100 {
        assert_reads(format!("{}\n{}", &bare[..bare.len() - lost], next.line()), &[&next], &[Code::Damaged]);
    }
}

#[test]
fn an_odd_comment_is_no_fault() {
    let bare = rsa().bare();
    let comments =
        ["", "two words", "say \"hi\"", "ssh-rsa", "<me@a.b>", "AAAA", "~/.ssh/id_rsa", "not my private key"];
    for comment in comments.into_iter().chain(["Zoë's “laptop”", "CORP\\nancy@PC", "# {a} = $HOME"]) {
        let report = inspect(format!("{bare} {comment}\n"));
        assert_eq!((report.outcome, errors(&report).len(), &*report.keys[0].comment), (ACCEPTED, 0, comment));
    }
}

#[test]
fn white_space_and_comment_lines_are_no_fault() {
    let line = rsa().line();
    let spaced = ["\t", "   "].map(|space| line.replace(' ', space));
    for text in
        ["_\r\n", "\n\n_\n\n", "  _  ", "# mine\n_"].map(|around| around.replace('_', &line)).iter().chain(&spaced)
    {
        let report = inspect(text);
        assert_eq!((report.outcome, errors(&report).len(), &report.keys[0].openssh), (ACCEPTED, 0, &line), "{text:?}");
    }
    assert_eq!(inspect(line + "\n").findings, []);
}
