//! Lists keep their broken entries, and text that only speaks of keys holds none.

use fastrand::Rng;

use super::keys;
use crate::key::Damage;
use crate::key::kind::Family;
use crate::scan::{self, Broken, StandIn};

#[test]
fn every_broken_entry_is_kept_in_order() {
    let rng = &mut Rng::with_seed(1);
    let (sound, rsa) = (keys::ed25519(rng), keys::rsa(rng, 2048));
    let cut = &rsa.bare()[..200];
    let with_options = format!("no-pty {}", sound.line());
    let lines =
        [cut, &with_options, "ssh-rsa <paste key here>", cut, "/home/me/id.pub", "# old", "$KEY", &sound.line()];
    let text = lines.join("\n");
    let scan = scan::text(&text);
    let broken: Vec<_> =
        scan.broken.iter().map(|entry| (&text[entry.span.clone()], entry.cause, entry.family)).collect();
    let cut_short = (cut, Broken::Damaged(Damage::CutShort), Some(Family::Rsa));
    let expected = [
        cut_short,
        (lines[2], Broken::StandIn(StandIn::Placeholder), Some(Family::Rsa)),
        cut_short,
        (lines[4], Broken::StandIn(StandIn::Path), None),
        (lines[6], Broken::StandIn(StandIn::Variable), None),
    ];
    assert_eq!(broken, expected);
    assert_eq!(scan.keys.iter().map(|found| found.options.len()).collect::<Vec<_>>(), [1, 0]);
    assert_eq!(scan.other_lines, []);
    assert_eq!(scan.comment_line.map(|line| &text[line]), Some("# old"));
}

#[test]
fn prompts_and_markup_are_no_entries() {
    let line = keys::ed25519(&mut Rng::with_seed(2)).line();
    for around in
        ["$ cat ~/.ssh/id.pub\n_", "me@host:~/.ssh$\n_", "<key>\n_\n</key>", "ssh-rsa is too old, so\n_", "[keys]\n_"]
    {
        let scan = scan::text(&around.replace('_', &line));
        assert_eq!((scan.keys.len(), scan.broken), (1, vec![]), "{around}");
        assert!(!scan.other_lines.is_empty(), "{around}");
    }
}

#[test]
fn a_commented_out_key_is_not_read() {
    let rng = &mut Rng::with_seed(3);
    let (old, live) = (keys::rsa(rng, 1024), keys::ed25519(rng));
    let text = format!("#{}\n  # left: {}\n{}\n# {}", old.line(), old.line(), live.line(), &old.line()[..60]);
    let scan = scan::text(&text);
    assert_eq!(super::bare_lines(&text), [live.bare()]);
    assert_eq!((scan.commented_out.len(), scan.broken.len(), scan.other_lines.len()), (3, 0, 0));
    assert_eq!(&text[scan.commented_out[0].clone()], old.data);
}

#[test]
fn a_marker_needs_data_to_be_a_private_key() {
    let (begin, end) = ("-----BEGIN RSA PRIVATE KEY-----", "-----END RSA PRIVATE KEY-----");
    let rng = &mut Rng::with_seed(4);
    let (key, body) = (keys::ed25519(rng).line(), keys::base64(keys::bytes(rng, 48)));
    let texts = [
        (format!("Your private key must start with {begin} and end with {end}"), 0),
        (format!("It must start with \"{begin}\" and end with \"{end}\".\n{key}"), 0),
        (format!("{key}\nwas refused: use {begin} ... {end}"), 0),
        ("Save it as a PuTTY-User-Key-File-3 file.".into(), 0),
        (format!("{begin}\n"), 1),
        (format!("# {begin}\n# {body}\n# {body}\n# {end}\n{key}"), 1),
        (format!("key = \"{begin}\\n\" +\n  \"{body}\\n\" +\n  \"{end}\""), 1),
        (format!("{body}\nQQ==\n{end}"), 1),
    ];
    for (text, count) in texts {
        assert_eq!(scan::text(&text).private.len(), count, "{text}");
    }
}

#[test]
fn scanning_stops_past_the_limit() {
    let line = keys::ed25519(&mut Rng::with_seed(5)).line() + "\n";
    let limit = keyfit_config::limits::MAX_KEYS;
    for entry in [line.as_str(), "ssh-rsa AAAAB3NzaC1yc2EAAAAD\n", "ssh-rsa <key>\n"] {
        assert_eq!(scan::text(&entry.repeat(2 * limit)).entries(), limit + 1, "{entry}");
    }
}
