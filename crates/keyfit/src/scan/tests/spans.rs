//! Whatever the text, each range of a scan lies in it, and the keys come in order.

use fastrand::Rng;

use super::keys;
use crate::scan;

const MARKS: [&str; 36] = [
    "\n",
    "\r\n",
    " ",
    "\t",
    "\"",
    "'",
    "`",
    "\\",
    "\\n",
    "=",
    "=\n",
    "=3D",
    "%2B",
    "&#43;",
    "#",
    "> ",
    "-",
    "é",
    "“",
    "\u{200b}",
    "\x1b[0m",
    "{",
    "}",
    "AAAA",
    "ssh-rsa ",
    "no-pty ",
    "<key here>",
    "\"kty\":\"RSA\"",
    "\"n\":\"",
    "\"d\":\"",
    "Comment: ",
    "---- BEGIN SSH2 PUBLIC KEY ----",
    "-----BEGIN RSA PRIVATE KEY-----",
    "-----END PUBLIC KEY-----",
    "MFkwEwYHKoZIzj0CAQYIKoZIzj0DAQcDQgAE",
    "c3NoLXJzYSBBQUFBQjNOemFDMXlj",
];

#[test]
fn ranges_lie_in_the_text() {
    let key = keys::ed25519(&mut Rng::with_seed(0)).line();
    for mut rng in (0..30_000).map(Rng::with_seed) {
        let mut piece = || match rng.u8(..8) {
            0 => &key[..],
            1 => &key[..rng.usize(..key.len())],
            2 => &key[rng.usize(..key.len())..],
            _ => rng.choice(MARKS).unwrap(),
        };
        let text: String = std::iter::repeat_with(&mut piece).take(12).collect();
        let scan = scan::text(&text);
        let keys = scan.keys.iter().flat_map(|found| [&found.span, &found.own_text]);
        let others = scan.broken.iter().map(|entry| &entry.span).chain(scan.private.iter().map(|key| &key.span));
        for range in keys.chain(others).chain(&scan.other_lines).chain(&scan.comment_line).chain(&scan.commented_out) {
            assert!(text.get(range.clone()).is_some_and(|part| !part.is_empty()), "{range:?} in {text:?}");
        }
        assert!(scan.keys.is_sorted_by(|a, b| a.own_text.end <= b.own_text.start), "{text:?}");
        assert!(scan.keys.iter().all(|found| !found.comment.contains(char::is_control)), "{text:?}");
    }
}
