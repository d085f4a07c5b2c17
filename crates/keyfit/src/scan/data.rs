//! From base64 in a text to a key, by the reading of it that the evidence supports.

use std::ops::Range;

use super::cursor::Cursor;
use super::ending::Ending;
use super::fault::{Fault, Faults};
use super::join::{Joined, Spaces, join};
use super::noise::Gap;
use crate::key::kind::{self, Family};
use crate::key::wire::{self, Need};
use crate::key::{Damage, PublicKey, Weakness, asn1};

/// A binary form of keys.
struct Format {
    need: fn(&[u8]) -> Need,
    decode: fn(&[u8]) -> Result<PublicKey, Damage>,
    family: fn(&[u8]) -> Option<Family>,
}

static SSH: Format = Format { need: wire::need, decode: PublicKey::from_blob, family: ssh_family };
static DER: Format = Format { need: asn1::need, decode: asn1::read, family: asn1::family };

/// The data of one public key, without the label, comment or markers around it.
pub(super) struct KeyData {
    pub(super) span: Range<usize>,
    pub(super) key: Result<PublicKey, Damage>,
    pub(super) family: Option<Family>,
    pub(super) faults: Faults,
}

impl KeyData {
    pub(super) fn damaged(span: Range<usize>, damage: Damage) -> Self {
        Self { span, key: Err(damage), family: None, faults: Faults::default() }
    }
}

/// Reads SSH key data, if that is what starts here.
pub(super) fn read_ssh(start: Cursor) -> Option<KeyData> {
    if !starts_with_name_length(start) {
        return None;
    }
    let joined = join(start, SSH.need, Spaces::Nothing);
    // A certificate's name alone is 38 digits, so a key that is cut shorter is known by the start of its name.
    let is_begun = matches!(joined.bytes.get(4..7), Some(b"ssh" | b"ecd" | b"sk-"));
    (is_begun || wire::name(&joined.bytes).is_some()).then(|| best_reading(start, joined, &SSH))
}

/// Whether the first five digits could hold the length of an algorithm's name. This spares reading on at every "A".
fn starts_with_name_length(mut cursor: Cursor) -> bool {
    for _ in 0.."AAAA".len() {
        if cursor.peek() != Some(b'A') {
            return false;
        }
        cursor = cursor.advanced(1);
        cursor.at = Gap::soft_break(cursor).unwrap_or_else(|| Gap::at(cursor)).end;
    }
    matches!(cursor.peek(), Some(b'B'..=b'Q'))
}

/// Reads the base64 of a DER value.
pub(super) fn read_der(start: Cursor, content: asn1::Content) -> KeyData {
    let mut data = best_reading(start, join(start, DER.need, Spaces::Nothing), &DER);
    data.faults.add(if content == asn1::Content::Certificate { Fault::X509 } else { Fault::Pem });
    data
}

fn ssh_family(blob: &[u8]) -> Option<Family> {
    kind::family_at_start(blob.get(4..)?)
}

/// Chooses between reading the data's spaces as nothing, which `plain` did, and as plus signs.
fn best_reading(start: Cursor, plain: Joined, format: &Format) -> KeyData {
    let mut best = accept(start, &plain, format);
    let is_settled = best.key.is_ok() && plain.ending == Ok(Ending::Sure);
    if is_settled || !plain.has_spaces || plain.has_plus {
        return best;
    }
    for spaces in [Spaces::Plus, Spaces::PlusAtLineEnds] {
        let joined = join(start, format.need, spaces);
        if joined.faults.has(Fault::PlusSigns) && !joined.has_plus {
            let reading = accept(start, &joined, format);
            if reading.key.is_ok() {
                best = reading;
                break;
            }
        }
    }
    best
}

fn accept(start: Cursor, joined: &Joined, format: &Format) -> KeyData {
    let mut faults = joined.faults;
    let has_guessed_digits = faults.has(Fault::PlusSigns) || faults.has(Fault::UrlSafe);
    let key = joined.ending.and_then(|ending| {
        let key = (format.decode)(&joined.bytes)?;
        match ending {
            Ending::Doubtful(damage) if !proves_itself(&key) => Err(damage),
            Ending::Sure if !has_guessed_digits => Ok(key),
            _ if seems_changed(&key) => Err(if faults.need_repair() { Damage::CutShort } else { Damage::Overlong }),
            _ => Ok(key),
        }
    });
    let has_spaces = faults.has(Fault::Spaces) || faults.has(Fault::PlusSigns);
    faults.add_if(Fault::Guessed, joined.ending == Ok(Ending::Word) && !has_spaces);
    let family = key.as_ref().map_or_else(|_| (format.family)(&joined.bytes), PublicKey::family);
    KeyData { span: start.at..joined.end, key, family, faults }
}

/// Whether the key ends in a point that was found on its curve, which no wrong digit leaves it.
fn proves_itself(key: &PublicKey) -> bool {
    let is_plain = !key.is_certificate() && key.kind().is_some_and(|kind| !kind.is_security_key());
    is_plain && matches!(key.family(), Some(Family::Ecdsa(_)))
}

/// Whether the key has a flaw that wrong digits usually give, and key generation never does.
fn seems_changed(key: &PublicKey) -> bool {
    key.weaknesses().iter().any(|weakness| matches!(weakness, Weakness::SmallFactor | Weakness::OffCurve))
}
