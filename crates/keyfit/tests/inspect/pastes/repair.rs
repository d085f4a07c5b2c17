//! Repairable damage keeps the fingerprint, and lost characters never give one.

use std::sync::LazyLock;

use fastrand::Rng;
use keyfit::Code;

use super::assert_none;
use crate::support::keys::{self, Key};
use crate::support::{pick, seeds};

/// A piece of a split key that is shorter than this could be a word of the comment.
const LAST_PIECE: usize = 24;

fn insert_in_data(rng: &mut Rng, key: &mut Key, fillers: &[&str]) {
    let filler = pick(rng, fillers);
    let chars: Vec<char> = key.data.chars().collect();
    // Only between two digits of the key, and so never inside an earlier filler such as `\n`.
    let is_digit = |at: usize| chars[at].is_ascii_alphanumeric() && chars[at - 1] != '\\';
    let places = (2..chars.len() - LAST_PIECE).filter(|&at| is_digit(at - 1) && is_digit(at));
    let at = pick(rng, &places.collect::<Vec<_>>());
    key.data = chars[..at].iter().copied().chain(filler.chars()).chain(chars[at..].iter().copied()).collect();
}

fn wrap(rng: &mut Rng, key: &mut Key) {
    let separator = pick(rng, &["\n", "\r\n", "\n    ", "\n> ", "\\n"]);
    let width = rng.usize(LAST_PIECE..80);
    let mut at = width;
    while at + LAST_PIECE < key.data.len() {
        key.data.insert_str(at, separator);
        at += width + separator.len();
    }
}

/// In the order in which they combine: `wrap` needs data that is still plain ASCII.
const IN_THE_KEY: [fn(&mut Rng, &mut Key); 7] = [
    |_, key| key.data = key.data.trim_end_matches('=').into(),
    |_, key| key.data = key.data.replace('+', "-").replace('/', "_"),
    wrap,
    |rng, key| insert_in_data(rng, key, &["\n", "\r\n", "\\n", "\\r\\n"]),
    |rng, key| insert_in_data(rng, key, &[" ", "\t", "  "]),
    |rng, key| insert_in_data(rng, key, &["\u{200b}", "\u{ad}", "\u{feff}", "\u{2060}", "\u{200f}"]),
    |rng, key| key.label = pick(rng, &["", "ssh-rsa", "ssh-dss", "SSH-RSA", "ssh-rsa ssh-rsa"]).into(),
];

const AROUND_THE_KEY: [fn(&mut Rng, String) -> String; 5] = [
    |rng, text| text + pick(rng, &[" me@example.org", " laptop", " two words", " 2024", " Zoë"]),
    |rng, text| format!("{} {text}", pick(rng, &["no-pty", "from=\"192.0.2.1\"", "host.example"])),
    |rng, text| pick(rng, &["\"_\"", "'_'", "“_”", "`_`"]).replace('_', &text),
    |rng, text| pick(rng, &["$ cat id.pub\n_\n$ ", "```\n_\n```", "key: _\nnext: 1", "\u{feff}_"]).replace('_', &text),
    |_, text| keys::base64(text),
];

fn any_key(rng: &mut Rng) -> Key {
    static KEYS: LazyLock<Vec<Key>> = LazyLock::new(|| {
        let rng = &mut Rng::with_seed(0);
        let more = |bits| [keys::rsa(rng, bits), keys::ed25519(rng)];
        let common: Vec<_> = [1024, 2048, 2056, 3072, 4096].repeat(20).into_iter().flat_map(more).collect();
        (0..8).flat_map(|_| keys::every_type(rng)).chain(common).collect()
    });
    KEYS[rng.usize(..KEYS.len())].clone()
}

fn fingerprints(text: &str) -> Vec<String> {
    keyfit::inspect(text).keys.into_iter().map(|key| key.sha256).collect()
}

/// Damages a key, and gives the text if it no longer reads as that key.
fn misread(rng: &mut Rng, mut applies: impl FnMut(usize) -> bool) -> Option<String> {
    let mut key = any_key(rng);
    let expected = fingerprints(&key.bare());
    assert_eq!(expected.len(), 1, "{}", key.bare());
    for (_, damage) in IN_THE_KEY.iter().enumerate().filter(|(i, _)| applies(*i)) {
        damage(rng, &mut key);
    }
    let around = AROUND_THE_KEY.iter().enumerate().filter(|(i, _)| applies(IN_THE_KEY.len() + i));
    let text = around.fold(key.bare(), |text, (_, damage)| damage(rng, text));
    (fingerprints(&text) != expected).then_some(text)
}

#[test]
fn each_damage_alone_keeps_the_fingerprint() {
    for only in 0..IN_THE_KEY.len() + AROUND_THE_KEY.len() {
        assert_none(seeds(200).filter_map(|mut rng| misread(&mut rng, |i| i == only)));
    }
}

#[test]
fn combined_damage_keeps_the_fingerprint() {
    assert_none(seeds(3000).filter_map(|mut rng| misread(&mut rng.fork(), |_| rng.u8(..3) == 0)));
}

#[test]
fn plus_signs_turned_to_spaces_never_give_another_key() {
    let mut repaired = 0;
    for mut rng in seeds(1000) {
        let line = any_key(&mut rng).bare();
        let text = line.replace('+', " ") + pick(&mut rng, &["", " me@example.org", " laptop"]);
        let found = fingerprints(&text);
        assert!(found.is_empty() || found == fingerprints(&line), "{text:?}");
        repaired += found.len();
    }
    // The rest end in a piece so short that it could be a comment.
    assert!(repaired > 800, "{repaired}");
}

#[test]
fn lost_characters_never_give_a_key() {
    assert_none(seeds(5000).filter_map(|mut rng| {
        let mut key = any_key(&mut rng);
        let digits = key.data.trim_end_matches('=').len();
        let count = rng.usize(1..12);
        let start = if rng.bool() { digits - count } else { rng.usize(..digits - count) };
        key.data.replace_range(start..start + count, "");
        if rng.bool() {
            IN_THE_KEY[0](&mut rng, &mut key);
        }
        if rng.bool() {
            wrap(&mut rng, &mut key);
        }
        let text =
            key.bare() + pick(&mut rng, &["", " me@example.org", " laptop", " my work key", "\nThanks", " 2024"]);
        (!fingerprints(&text).is_empty()).then_some(text)
    }));
}

/// The scanner's own tests try every width. This shows that the report then says `damaged`.
#[test]
fn one_added_or_lost_character_in_a_wrapped_line_is_damage() {
    let rng = &mut Rng::with_seed(1);
    for (key, width) in [(keys::ed25519(rng), 80), (keys::rsa(rng, 2048), 76), (keys::rsa(rng, 3072), 70)] {
        // One more `A` at the very start reads as other text before the right key.
        for at in 5..key.data.trim_end_matches('=').len() {
            let (front, back) = key.data.split_at(at);
            for data in [format!("{front}{}{back}", rng.alphanumeric()), format!("{front}{}", &back[1..])] {
                super::assert_reads(keys::wrap(&key.with_data(&data), width, "\n"), &[], &[Code::Damaged]);
            }
        }
    }
}
