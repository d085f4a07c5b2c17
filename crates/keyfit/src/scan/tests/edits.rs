//! One added, lost or changed character, at every position and wrap width, never gives another key by a repair.

use fastrand::Rng;

use super::keys::{self, Key, wrap};
use super::{assert_none, bare_lines};
use crate::scan;

const ENDINGS: [&str; 5] = ["", " me@example.org", " laptop", " my work key\nThanks", "\nBob"];
const BREAKS: [&str; 5] = ["\n", "\r\n", "\n    ", "\n> ", "\\n"];
const DIGITS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/// The data with each single character added or lost.
fn resized(rng: &mut Rng, data: &str) -> Vec<String> {
    let mut edits = Vec::new();
    for at in 0..data.len() {
        let (front, back) = data.split_at(at);
        let added = if rng.u8(..8) == 0 { rng.choice(b"-_=.") } else { rng.choice(DIGITS) };
        edits.push(format!("{front}{}{back}", char::from(*added.unwrap())));
        edits.push(format!("{front}{}", &back[1..]));
    }
    edits
}

/// The texts that give a key other than `key`. The whole line is wrapped, or else its data alone.
fn misread(rng: &mut Rng, key: &Key, widths: &[usize]) -> Vec<String> {
    let mut failures = Vec::new();
    for data in resized(rng, &key.data) {
        for &width in widths {
            let (ending, line_break) = (rng.choice(ENDINGS).unwrap(), rng.choice(BREAKS).unwrap());
            let whole = wrap(&format!("{} {data}{ending}", key.label), width, line_break);
            for text in [whole, format!("{} {}{ending}", key.label, wrap(&data, width, line_break))] {
                if bare_lines(&text).iter().any(|line| *line != key.bare()) {
                    failures.push(text);
                }
            }
        }
    }
    failures
}

#[test]
fn an_ed25519_key_at_every_width() {
    let widths: Vec<_> = (1..100).collect();
    let rng = &mut Rng::with_seed(1);
    assert_none((0..3).flat_map(|_| misread(&mut rng.fork(), &keys::ed25519(rng), &widths)).collect());
}

#[test]
fn every_type_where_its_end_meets_a_line_end() {
    let rng = &mut Rng::with_seed(2);
    let mut keys = keys::every_type(rng);
    keys.truncate(10);
    keys.extend([keys::rsa(rng, 3072), keys::rsa(rng, 4096), keys::rsa_from(keys::modulus(rng, 2048), &[37])]);
    let mut failures = Vec::new();
    for key in keys {
        let digits = key.data.trim_end_matches('=').len();
        let ends = [digits, digits + key.label.len() + 1].map(|length| [length - 1, length]);
        let meets_end = |width: &usize| ends.as_flattened().iter().any(|end| end % width == 0);
        let widths: Vec<_> = (16..200).filter(meets_end).chain([64, 70]).collect();
        failures.extend(misread(rng, &key, &widths));
    }
    assert_none(failures);
}

#[test]
fn a_soft_line_break_is_not_the_padding_of_a_shorter_key() {
    let rng = &mut Rng::with_seed(7);
    for key in (0..30).map(|_| keys::rsa(rng, 2048)) {
        // These digits hold the modulus's length.
        for at in 24..30 {
            let mut data = key.data.clone();
            data.remove(at);
            let texts = (20..=76).map(|width| wrap(&key.with_data(&data), width, "=\n"));
            assert_none(texts.filter(|text| !bare_lines(text).is_empty()).collect());
        }
    }
}

#[test]
fn a_spilled_digit_is_damage() {
    let rng = &mut Rng::with_seed(3);
    for (key, width) in [(keys::ed25519(rng), 80), (keys::rsa(rng, 2048), 76)] {
        for at in 0..key.data.len() {
            let mut data = key.data.clone();
            data.insert(at, 'x');
            let scan = scan::text(&wrap(&key.with_data(&data), width, "\n"));
            assert!(at == 0 || scan.keys.is_empty() && scan.broken.len() == 1, "{data}");
        }
    }
}

#[test]
fn the_next_line_of_a_list_or_a_mail_is_no_spilled_digit() {
    let rng = &mut Rng::with_seed(6);
    let (short, long) = (keys::ed25519(rng).bare(), keys::rsa(rng, 2048).bare());
    let texts = [
        (format!("+ {short}\n+ # next"), 1),
        (format!("1 {short}\n2 {long}"), 2),
        (format!("{short}\n\nI hope that works"), 1),
        (format!("{long}\nI hope that works"), 1),
        (format!("{short}\nb: 1"), 1),
    ];
    for (text, count) in texts {
        assert_eq!(bare_lines(&text).len(), count, "{text}");
    }
}

/// A changed digit cannot always be seen, but wrapping must hide nothing that the plain line shows.
#[test]
fn a_changed_digit_reads_as_it_does_on_one_line() {
    let rng = &mut Rng::with_seed(4);
    let mut failures = Vec::new();
    for key in [keys::ed25519(rng), keys::rsa(rng, 2048), keys::ecdsa(256)] {
        for at in 0..key.data.len() {
            let mut data = key.data.clone();
            data.replace_range(at..=at, &char::from(*rng.choice(DIGITS).unwrap()).to_string());
            let plain = bare_lines(&key.with_data(&data));
            for width in (8..100).step_by(3) {
                let text = wrap(&key.with_data(&data), width, "\n");
                if bare_lines(&text).iter().any(|line| !plain.contains(line) && *line != key.bare()) {
                    failures.push(text);
                }
            }
        }
    }
    assert_none(failures);
}

#[test]
fn a_sound_key_is_read_at_nearly_every_width() {
    let rng = &mut Rng::with_seed(5);
    let (mut read, mut all) = (0, 0);
    for key in (0..20).flat_map(|_| [keys::ed25519(rng), keys::rsa(rng, 2048), keys::rsa(rng, 3072)]) {
        for width in 20..120 {
            let lines = bare_lines(&wrap(&key.line(), width, "\n"));
            assert!(
                lines.is_empty() && ![64, 70, 72, 76, 80].contains(&width) || lines == [key.bare()],
                "{width} {}",
                key.line()
            );
            (read, all) = (read + lines.len(), all + 1);
        }
    }
    assert!(read * 100 >= all * 99, "{read} of {all}");
}
