//! Reads base64 through whatever has got into it, until the data itself says that it is complete.

mod finish;

use super::cursor::Cursor;
use super::ending::{Ending, Layout, Piece};
use super::fault::{Fault, Faults};
use super::noise::Gap;
use super::private;
use super::shape::{MIN_ENCODED, looks_encoded, starts_with_header, starts_with_key, starts_with_label};
use crate::key::Damage;
use crate::key::digits;
use crate::key::wire::{self, Need};

/// A certificate holds its signer's key and a signature, and each of those starts as a key does.
const KEYS_IN_CERTIFICATE: usize = 2;
/// How much of the text that damaged data ran into is given back. More would be read again and again.
const MAX_GIVEN_BACK: usize = 256;

/// What the spaces inside the data stand for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Spaces {
    Nothing,
    /// Plus signs, as in a URL's query, except next to a line break.
    Plus,
    /// Plus signs, wherever they are.
    PlusAtLineEnds,
}

/// One reading of some data.
pub(super) struct Joined {
    pub(super) bytes: Vec<u8>,
    /// The offset after the last digit or padding that belongs to it.
    pub(super) end: usize,
    pub(super) faults: Faults,
    pub(super) ending: Result<Ending, Damage>,
    /// Whether a space was met.
    pub(super) has_spaces: bool,
    /// Whether a plus sign is written in it, so that its spaces are none.
    pub(super) has_plus: bool,
}

struct Joiner<'a> {
    start: usize,
    cursor: Cursor<'a>,
    spaces: Spaces,
    digits: Vec<u8>,
    bytes: Vec<u8>,
    faults: Faults,
    /// Plus signs that a gap stood for and that are not yet among the digits.
    owed_pluses: usize,
    /// The gap before the piece that is being read.
    gap: Gap,
    layout: Layout,
    /// The end of the last piece that is surely data.
    sure_end: usize,
    has_spaces: bool,
    /// Whether a gap shows that the spaces beside line breaks are not simply a margin.
    has_uneven_margin: bool,
    inner_keys_left: usize,
}

/// Reads the data that starts at `start`. `need` says how long the data is, given a prefix of it.
pub(super) fn join(start: Cursor, need: fn(&[u8]) -> Need, spaces: Spaces) -> Joined {
    let mut joiner = Joiner {
        start: start.at,
        cursor: start,
        spaces,
        digits: Vec::new(),
        bytes: Vec::new(),
        faults: Faults::default(),
        owed_pluses: 0,
        gap: Gap { end: start.at, ..Gap::default() },
        layout: Layout::default(),
        sure_end: start.at,
        has_spaces: false,
        has_uneven_margin: false,
        inner_keys_left: KEYS_IN_CERTIFICATE,
    };
    let ending = joiner.read(need).and_then(|()| joiner.finish());
    let has_plus = joiner.has_spaces && joiner.cursor.since(start.at).contains('+');
    if ending.is_err() {
        joiner.give_back();
        joiner.take_remaining_lines();
    }
    let Joiner { bytes, cursor, faults, has_spaces, .. } = joiner;
    Joined { bytes, end: cursor.at, faults, ending, has_spaces, has_plus }
}

impl<'a> Joiner<'a> {
    fn read(&mut self, need: fn(&[u8]) -> Need) -> Result<(), Damage> {
        if self.read_in_one_run(need) {
            return Ok(());
        }
        loop {
            let wanted = match need(&self.bytes) {
                Need::Nothing => return Ok(()),
                Need::Invalid => return Err(Damage::Malformed),
                Need::Optional(_) if !self.has_another_field() => return Ok(()),
                Need::Total(wanted) | Need::Optional(wanted) => wanted,
            };
            let filled = self.fill(digits::count_for(wanted));
            self.bytes = digits::decode(&self.digits);
            filled?;
        }
    }

    /// Most keys are one whole run of digits, which saves asking what is needed after each field.
    fn read_in_one_run(&mut self, need: fn(&[u8]) -> Need) -> bool {
        let end = self.cursor.skip_digits();
        let run = end.since(self.start).as_bytes();
        if run.len() % 4 == 1 || run.len() > digits::count_for(wire::MAX_BLOB) {
            return false;
        }
        let bytes = digits::decode(run);
        let is_whole = bytes.split_last().is_some_and(|(_, rest)| need(rest) == Need::Total(bytes.len()))
            && need(&bytes) == Need::Nothing;
        if is_whole {
            (self.digits, self.bytes, self.cursor) = (run.into(), bytes, end);
        }
        is_whole
    }

    /// Gathers digits until there are `count` of them.
    fn fill(&mut self, count: usize) -> Result<(), Damage> {
        while self.digits.len() < count {
            if self.owed_pluses > 0 {
                self.owed_pluses -= 1;
                self.digits.push(b'+');
                continue;
            }
            let rest = self.cursor.bytes();
            let wanted = rest.get(..count - self.digits.len()).unwrap_or(rest);
            match wanted.get(..digits::run_length(wanted)) {
                None | Some([]) => self.cross()?,
                Some(run) => {
                    self.digits.extend_from_slice(run);
                    self.cursor = self.cursor.advanced(run.len());
                }
            }
        }
        Ok(())
    }

    fn piece(&self) -> Piece<'a> {
        Piece { digits: self.cursor.since(self.gap.end), before: self.gap }
    }

    fn after(&self, gap: Gap) -> Cursor<'a> {
        Cursor::new(self.cursor.text, gap.end)
    }

    /// Whether another field of an unknown algorithm follows. Its length starts with zero bits, which are `A`.
    fn has_another_field(&self) -> bool {
        let next = self.after(Gap::at(self.cursor)).rest();
        self.cursor.is_at_digit() || next.starts_with("AA") && !starts_with_key(next)
    }

    /// Steps over whatever stopped the digits.
    fn cross(&mut self) -> Result<(), Damage> {
        if let Some(digit) = self.url_safe_digit(self.cursor) {
            self.faults.add(Fault::UrlSafe);
            self.digits.push(digit);
            self.cursor = self.cursor.advanced(1);
            return Ok(());
        }
        let gap = Gap::soft_break(self.cursor).unwrap_or_else(|| Gap::at(self.cursor));
        if gap.end == self.cursor.at {
            return Err(self.damage_at_stop());
        }
        self.has_spaces |= gap.blanks > 0;
        self.has_uneven_margin |= gap.broken == (gap.blanks == 0);
        let is_pluses =
            gap.blanks > 0 && (self.spaces == Spaces::PlusAtLineEnds || self.spaces == Spaces::Plus && !gap.broken);
        let next = self.after(gap);
        let goes_on = is_pluses || gap.encoded.is_some() || next.is_at_digit() || self.url_safe_digit(next).is_some();
        if !goes_on || gap.encoded == Some(b'=') || self.is_another_key(next) {
            return Err(Damage::CutShort);
        }
        self.end_piece();
        self.faults.merge(gap.faults);
        if is_pluses {
            self.faults.add(Fault::PlusSigns);
            self.owed_pluses = gap.blanks;
        } else {
            self.faults.add_if(Fault::Spaces, gap.blanks > 0 && !gap.broken);
        }
        self.digits.extend(gap.encoded);
        (self.cursor, self.gap) = (next, gap);
        Ok(())
    }

    fn end_piece(&mut self) {
        let piece = self.piece();
        self.layout.add(piece, self.cursor);
        if self.gap.end == self.start || looks_encoded(piece.digits) {
            self.sure_end = self.cursor.at;
        }
    }

    /// Leaves to the entries after damaged data the words that it took for its own.
    fn give_back(&mut self) {
        self.cursor = self.cursor.skip_digits();
        self.end_piece();
        if self.cursor.at - self.sure_end <= MAX_GIVEN_BACK {
            self.cursor.at = self.sure_end;
        }
    }

    /// Takes the further lines of damaged data, in which a certificate's signer would pass for another key.
    fn take_remaining_lines(&mut self) {
        loop {
            let gap = Gap::at(self.cursor);
            let line = self.after(gap);
            let end = line.skip_digits();
            let digits = end.since(line.at);
            let is_data = digits.len() >= MIN_ENCODED && (looks_encoded(digits) || digits.contains("AAAA"));
            if !gap.broken || gap.lines > 1 || !is_data || self.is_another_key(line) {
                return;
            }
            self.cursor = end;
        }
    }

    /// What it means that the digits stop at something which is no noise.
    fn damage_at_stop(&self) -> Damage {
        let is_first_piece = self.gap.end == self.start;
        match self.cursor.bytes() {
            [stop, next, _, _, _, ..] if is_first_piece && *stop != b'=' && !next.is_ascii_whitespace() => {
                Damage::StrayCharacter
            }
            _ => Damage::CutShort,
        }
    }

    /// Whether a key starts at `next` that is no part of this one, as a certificate.
    fn is_another_key(&mut self, next: Cursor) -> bool {
        if !starts_with_header(next.rest()) {
            return starts_with_label(next.rest()) || private::starts_data(next.rest());
        }
        let is_certificate = wire::name(&self.bytes).is_some_and(|name| name.contains("-cert-"));
        let is_inner = is_certificate && self.inner_keys_left > 0;
        self.inner_keys_left -= usize::from(is_inner);
        !is_inner
    }

    /// The digit that a `-` or `_` at `cursor` stands for, in data that has shown nothing of the standard alphabet.
    fn url_safe_digit(&self, cursor: Cursor) -> Option<u8> {
        let byte = cursor.peek().filter(|byte| matches!(byte, b'-' | b'_'))?;
        let is_url_safe = self.faults.has(Fault::UrlSafe) || !self.has_standard_digit();
        (is_url_safe && !cursor.rest().starts_with("----")).then(|| digits::from_url_safe(byte))
    }

    fn has_standard_digit(&self) -> bool {
        self.cursor.since(self.start).contains(['+', '/'])
    }
}
