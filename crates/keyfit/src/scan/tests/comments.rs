//! Text after a key is its comment only where the key is alone in its line or its string.

use fastrand::Rng;

use super::assert_none;
use super::keys::{self, wrap};
use crate::scan::{self, Fault};

/// Each text, with `KEY` for a key and `DATA` for its data, and the comment that it gives.
const COMMENTS: &[(&str, &str)] = &[
    ("KEY two words", "two words"),
    ("KEY Smith, John", "Smith, John"),
    ("KEY James' key; old", "James' key; old"),
    ("KEY Zoë's “laptop”", "Zoë's “laptop”"),
    (r#"KEY EXAMPLE\ops team "clé" <ops@example.com> & co"#, r#"EXAMPLE\ops team "clé" <ops@example.com> & co"#),
    (r#"KEY google-ssh {"userName":"a@b","on":"x"}"#, r#"google-ssh {"userName":"a@b","on":"x"}"#),
    ("KEY <script>alert(1)</script>", "<script>alert(1)</script>"),
    ("KEY a@b (work laptop)", "a@b (work laptop)"),
    ("KEY a@b-2024-01-01T10:00:00+01:00", "a@b-2024-01-01T10:00:00+01:00"),
    ("KEY # {a} = $HOME", "# {a} = $HOME"),
    ("KEY CORP\\nancy@PC", "CORP\\nancy@PC"),
    ("C:\\> type id.pub\nKEY CORP\\nancy@PC\nC:\\>", "CORP\\nancy@PC"),
    ("Hi\n\nKEY Jo Bloggs <jo@example.org>\nBye", "Jo Bloggs <jo@example.org>"),
    ("no-pty,command=\"echo \\\"a b\\\"\" KEY a@b", "a@b"),
    ("> > KEY a@b", "a@b"),
    ("\u{feff}KEY a@b", "a@b"),
    ("\x1b[32mKEY a@b\x1b[0m", "a@b"),
    ("\x1b[01;31m\x1b[Kssh-ed25519\x1b[m\x1b[K \x1b[1mDATA\x1b[0m a@b", "a@b"),
    ("keys:\n  - KEY a@b # SECRET", "a@b"),
    ("  - key_data: KEY a@b\n", "a@b"),
    ("```KEY a@b```", "a@b"),
    ("```\nKEY laptop```", "laptop"),
    ("KEY a@b\x1b]0;SECRET\x07", "a@b"),
    ("KEY a@b\0SECRET", "a@b"),
    ("KEY a\u{202e}SECRET", "a"),
    // Alone in a string.
    (r#"x = "KEY a \"b\" C\\d" # SECRET"#, r#"a "b" C\d"#),
    (r#"{"key":"KEY a@b","password":"SECRET"}"#, "a@b"),
    (r#"{"key":"KEY a@b\nSECRET"}"#, "a@b"),
    (r#"log "{\"key\":\"KEY laptop\",\"password\":\"SECRET\"}""#, "laptop"),
    (r#""KEY a@b","SECRET""#, "a@b"),
    (r#"1,"{""key"":""KEY laptop"",""password"":""SECRET""}""#, "laptop"),
    ("echo 'KEY a@b' >> f && echo ops:SECRET | chpasswd", "a@b"),
    ("<key>KEY a@b</key><password>SECRET</password>", "a@b"),
    (r#"x = "keys:\n  - KEY laptop\npassword: SECRET""#, "laptop"),
    // First in a line that has other fields.
    ("KEY a@b,SECRET", "a@b"),
    ("KEY a@b;SECRET", "a@b"),
    ("KEY laptop\tSECRET", "laptop"),
    ("KEY\tSECRET", ""),
    ("KEY,SECRET", ""),
    ("KEY a@b\\nPASSWORD=SECRET", "a@b"),
    ("key,password\nKEY laptop,SECRET", "laptop"),
    ("echo \"\nKEY laptop\" SECRET \"x\"", "laptop"),
    ("echo '\nKEY laptop' SECRET", "laptop"),
    ("KEY laptop >> f && echo ops:SECRET | chpasswd", "laptop"),
    ("az vm create --ssh-key-values \\\n  KEY a@b --admin-password SECRET", "a@b"),
    ("tool \\\n  KEY a@b -p SECRET", "a@b"),
    ("tool \\\n  KEY a@b password=SECRET", "a@b"),
    ("<key>\nKEY laptop</key><password>SECRET</password>", "laptop"),
    ("{\n  key: KEY laptop, password: SECRET }", "laptop"),
    ("KEY a@b -----BEGIN RSA PRIVATE KEY----- MIIEowSECRET", "a@b"),
    // In the middle of something else.
    (r#"terraform apply -var="key=KEY a@b" -var="admin_password=SECRET""#, ""),
    ("echo KEY a@b >> f && echo ops:SECRET | chpasswd", ""),
    ("{key: KEY a@b, password: SECRET}", ""),
    ("ops,KEY a@b,SECRET", ""),
    ("here is my key: KEY and my password is SECRET", ""),
    (r#"command="echo KEY SECRET" x"#, ""),
    (r#"a="b"KEY SECRET "c""#, ""),
    ("host.example KEY SECRET", ""),
    // RFC 4716.
    (
        "---- BEGIN SSH2 PUBLIC KEY ----\nComment: \"a \\\nb\"\nx-password: SECRET\nDATA\n---- END SSH2 PUBLIC KEY ----",
        "a b",
    ),
    ("---- BEGIN SSH2 PUBLIC KEY ----\nComment:\nx-password: SECRET\nDATA\n---- END SSH2 PUBLIC KEY ----", ""),
    ("---- BEGIN SSH2 PUBLIC KEY ---- Comment: \"a\" x-password: SECRET DATA ---- END SSH2 PUBLIC KEY ----", "a"),
    ("---- BEGIN SSH2 PUBLIC KEY ---- Comment: a x-password: SECRET DATA ---- END SSH2 PUBLIC KEY ----", ""),
];

#[test]
fn a_comment_stops_where_its_field_does() {
    let key = keys::ed25519(&mut Rng::with_seed(1));
    let wrong = COMMENTS.iter().filter_map(|(text, expected)| {
        let filled = text.replace(" KEY-", "\r").replace(" KEY -", "\x01").replace("KEY", &key.bare());
        let filled = filled.replace('\r', " KEY-").replace('\x01', " KEY -").replace("DATA", &key.data);
        let comments: Vec<_> = scan::text(&filled).keys.into_iter().map(|found| found.comment).collect();
        (comments != [*expected]).then(|| format!("{text} gives {comments:?}"))
    });
    assert_none(wrong.collect());
}

#[test]
fn a_piece_of_a_private_key_is_withheld() {
    let rng = &mut Rng::with_seed(2);
    let key = keys::ed25519(rng);
    for _ in 0..200 {
        let secret = keys::base64(keys::bytes(rng, 32));
        let block = format!("---- BEGIN SSH2 PUBLIC KEY ----\nComment: \"{secret}\"\n{}\n", key.data);
        for text in [format!("{} {secret}", key.line()), block] {
            let found = &scan::text(&text).keys[0];
            assert!(found.comment.is_empty() && found.faults.has(Fault::DataInComment), "{text}");
        }
    }
}

#[test]
fn quoted_printable_gives_the_key_and_its_comment() {
    let rng = &mut Rng::with_seed(3);
    for key in
        (0..10).flat_map(|_| [keys::ed25519(rng), keys::rsa(rng, 2048), keys::rsa(rng, 3072), keys::rsa(rng, 4096)])
    {
        for width in 60..=75 {
            let line = format!("{} Zo\x01\x02@example.org", key.bare());
            let lines = wrap(&line, width, "\n").replace('=', "=3D").replace('\x01', "=C3").replace('\x02', "=AB");
            let text = lines.replace('\n', "=\r\n");
            let keys = scan::text(&text).keys;
            let read: Vec<_> = keys.iter().map(|found| found.key.line(&found.comment)).collect();
            assert_eq!(read, [format!("{} Zoë@example.org", key.bare())], "{text}");
            assert!(keys[0].faults.has(Fault::QuotedPrintable), "{text}");
        }
    }
}
