//! Recognises private keys, and how far they reach. Only the first bytes, which name the type, are decoded.

use super::cursor::Cursor;
use super::found::{PrivateFormat, PrivateKey};
use super::noise::{self, Gap, is_dash, is_line_end};
use super::shape::{MIN_ENCODED, is_wordlike, looks_encoded, starts_with_header, starts_with_key, starts_with_label};
use crate::key::asn1::{self, Content};
use crate::key::digits::{self, is_digit};
use crate::key::kind::{self, Family};

const OPENSSH_MAGIC: &[u8] = b"openssh-key-v1";
/// An OpenSSH file names its key's type within so many bytes, after its cipher's options.
const OPENSSH_HEAD: usize = 160;
/// PKCS#8 names its algorithm and curve within so many.
const PKCS8_HEAD: usize = 32;
/// How the base64 of an OpenSSH file and of each size of DER starts.
const BODY_STARTS: [&str; 5] = ["b3Bl", "MII", "MIG", "MHc", "MC4"];
/// A PuTTY file's first line, split where a word starts even if the file was appended to another.
const PUTTY_START: (&str, &str) = ("PuTTY-", "User-Key-File-");
/// The header lines of encrypted PEM, of ssh.com's and PGP's armour, and of PuTTY's files.
const HEADERS: [&str; 10] = [
    "Proc-Type:",
    "DEK-Info:",
    "Subject:",
    "Version:",
    "Comment:",
    "Encryption:",
    "Public-Lines:",
    "Private-",
    "Key-Derivation:",
    "Argon2-",
];
/// The most text in a marker on either side of `PRIVATE KEY`.
const MAX_MARKER_WORDS: usize = 40;
/// The most text between a closing marker and the last whole line of data.
const MAX_LAST_LINES: usize = 120;

/// The format and family of the private key that starts with these bytes.
pub(super) fn identify(bytes: &[u8]) -> Option<(PrivateFormat, Option<Family>)> {
    if bytes.starts_with(OPENSSH_MAGIC) {
        let family = (0..OPENSSH_HEAD).find_map(|at| kind::family_at_start(bytes.get(at..)?));
        return Some((PrivateFormat::OpenSsh, family));
    }
    let head = bytes.get(..PKCS8_HEAD).unwrap_or(bytes);
    (asn1::content(head) == Some(Content::PrivateKey)).then(|| (PrivateFormat::Pem, asn1::family(head)))
}

/// Whether the text starts with the base64 of a private key.
pub(super) fn starts_data(text: &str) -> bool {
    text.starts_with(['M', 'b']) && identify(&digits::decode_head(text, PKCS8_HEAD)).is_some()
}

/// A private key, if its base64 starts here.
pub(super) fn unmarked(start: Cursor) -> Option<PrivateKey> {
    let (mut cursor, mut head) = (start, Vec::new());
    while head.len() < digits::count_for(OPENSSH_HEAD) && cursor.is_at_digit() {
        let end = cursor.skip_digits();
        head.extend(end.since(cursor.at).bytes().take(digits::count_for(OPENSSH_HEAD)));
        let gap = Gap::at(end);
        head.extend(gap.encoded.filter(|byte| is_digit(*byte)));
        cursor.at = gap.end;
    }
    let (format, family) = identify(&digits::decode(&head))?;
    Some(PrivateKey { span: start.at..body_end(start).max(start.skip_digits().at), format, family })
}

/// A private key, if the word here is one of the markers that its formats have. Looks back as far as `floor`.
pub(super) fn marked(word: Cursor, floor: usize) -> Option<PrivateKey> {
    let rest = word.rest();
    let starts_with_any = |markers: &[&str]| markers.iter().any(|marker| rest.starts_with(marker));
    let mut start = word.at;
    let (format, family) = if starts_with_any(&["PRIVATE KEY", "PRIVATE+KEY", "PRIVATE%20KEY"]) {
        return armoured(word, floor);
    } else if let Some(version) = rest.strip_prefix(PUTTY_START.1) {
        start = floor + word.since(floor).strip_suffix(PUTTY_START.0)?.len();
        let algorithm = version.trim_start_matches(|digit: char| digit.is_ascii_digit()).strip_prefix(": ")?;
        (PrivateFormat::Putty, kind::family_at_start(algorithm.as_bytes()))
    } else if starts_with_any(&["Private-Lines:", "Private-MAC:"]) {
        (PrivateFormat::Putty, None)
    } else if rest.starts_with("Proc-Type: 4,ENCRYPTED") {
        (PrivateFormat::Pem, None)
    } else {
        return None;
    };
    Some(PrivateKey { span: start..body_end(header_end(word)), format, family })
}

/// The key that a `BEGIN` or `END` marker belongs to. Prose and error messages quote markers too, but have no data.
fn armoured(word: Cursor, floor: usize) -> Option<PrivateKey> {
    let is_in_marker = |byte: &u8| byte.is_ascii_alphanumeric() || b" +%".contains(byte);
    let length = word.since(floor).bytes().rev().take(MAX_MARKER_WORDS).take_while(is_in_marker).count();
    let words = word.since(word.at - length);
    let before = Cursor::new(word.text, word.at - length).since(floor).trim_end_matches(is_dash);
    let start = floor + before.len();
    let marker_end = marker_end(word);
    let mut key = PrivateKey { span: start..marker_end.at, format: PrivateFormat::Pem, family: None };
    if words.contains("OPENSSH") {
        key.format = PrivateFormat::OpenSsh;
    } else if words.contains("RSA") {
        key.family = Some(Family::Rsa);
    } else if words.contains("DSA") {
        key.family = Some(Family::Dsa);
    }
    if !words.contains("BEGIN") {
        return (words.contains("END") && ends_in_data(before)).then_some(key);
    }
    let body = skip_punctuation(marker_end);
    if starts_body(body) {
        key.family = key.family.or_else(|| unmarked(body)?.family);
        key.span.end = closing_marker_end(Cursor::new(word.text, body_end(body)));
        return Some(key);
    }
    // A text that opens with the marker's line is a key's file, even if the data was left out.
    let is_first_line = floor == 0 && before.trim_start().is_empty() && marker_end.line_end().at == marker_end.at;
    is_first_line.then_some(key)
}

/// The end of the marker whose last words start here.
fn marker_end(words: Cursor) -> Cursor {
    let is_in_marker = |byte: &&u8| byte.is_ascii_uppercase() || b" +%20".contains(byte);
    let end = words.advanced(words.bytes().iter().take(MAX_MARKER_WORDS).take_while(is_in_marker).count());
    end.with_rest(end.rest().trim_start_matches(is_dash))
}

/// The end of the closing marker, if one follows the body that ends here.
fn closing_marker_end(body_end: Cursor) -> usize {
    let next = skip_punctuation(body_end);
    if next.rest().starts_with("END") { marker_end(next).at } else { body_end.at }
}

/// Skips noise, and the quotes and comment signs that source code puts between a key's lines.
fn skip_punctuation(mut cursor: Cursor) -> Cursor {
    loop {
        cursor = match (noise::at(cursor), cursor.bytes()) {
            (Some((_, after)), _) => after,
            (_, [b'/', b'/', ..]) => cursor.advanced(2),
            (_, [byte, ..]) if byte.is_ascii_punctuation() && *byte != b'/' => cursor.advanced(1),
            _ => return cursor,
        };
    }
}

fn starts_with_header_line(text: &str) -> bool {
    HEADERS.iter().any(|header| text.starts_with(header))
}

fn starts_body(body: Cursor) -> bool {
    let run = body.skip_digits().since(body.at);
    let is_data =
        run.len() >= MIN_ENCODED && looks_encoded(run) || BODY_STARTS.iter().any(|start| run.starts_with(start));
    is_data && !starts_with_key(body.rest()) || starts_with_header_line(body.rest())
}

/// Whether the text ends in base64, of which the last line may be short.
fn ends_in_data(text: &str) -> bool {
    let tail = text.get(text.floor_char_boundary(text.len().saturating_sub(MAX_LAST_LINES))..).unwrap_or_default();
    let pieces = tail.rsplit(|character| !u8::try_from(character).is_ok_and(is_digit));
    // The letter of an escaped line end is no piece.
    let mut last_pieces = pieces.filter(|piece| piece.len() > 1).take(2);
    last_pieces.any(|piece| piece.len() >= MIN_ENCODED && !is_wordlike(piece))
}

/// The end of a header's line, which may be written as an escape or end a string.
fn header_end(header: Cursor) -> Cursor {
    let rest = header.rest();
    let is_end = |(at, character): &(usize, char)| match character {
        '\\' => noise::at(header.advanced(*at)).is_some(),
        '"' => !rest.starts_with("Comment: \""),
        _ => is_line_end(*character),
    };
    header.advanced(rest.char_indices().find(is_end).map_or(rest.len(), |(at, _)| at))
}

/// The end of the base64 and the header lines that start here. A public key with a label ends them.
fn body_end(mut cursor: Cursor) -> usize {
    let mut end = cursor.at;
    loop {
        while let Some((_, after)) = noise::at(cursor) {
            cursor = after;
        }
        let rest = cursor.rest();
        let run_end = cursor.skip_while(|byte| is_digit(byte) || byte == b'=');
        let length = run_end.at - cursor.at;
        if starts_with_header_line(rest) {
            cursor = header_end(cursor);
        } else if length == 0 || starts_with_label(rest) {
            return end;
        } else if length >= MIN_ENCODED || starts_with_header_line(run_end.rest().trim_ascii_start()) {
            cursor = run_end;
        } else if starts_with_header(rest) {
            return end;
        } else {
            // A short piece is the last line of the data, or the first word of something else.
            return run_end.at;
        }
        end = cursor.at;
    }
}
