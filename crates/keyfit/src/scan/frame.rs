//! What stands around key data: a label and a comment, or another format's markers.
//!
//! ```text
//! line  = [prefix] label data [comment] [other text]
//! block = opening-marker [headers] data closing-marker
//! ```

use std::ops::Range;

use super::armour::{self, Armour};
use super::comment::{self, Company};
use super::cursor::Cursor;
use super::fault::{Fault, Faults};
use super::found::FoundKey;
use super::label;
use super::noise::{is_line_end, last_line};
use super::prefix::{Prefix, Setting};
use crate::key::PublicKey;
use crate::key::kind::{self, Family};

/// The key material before this, if there is any.
#[derive(Clone, Copy, Default)]
pub(super) struct Previous {
    /// The end of its data.
    pub(super) data_end: usize,
    /// The end of its own text.
    pub(super) end: usize,
    /// Its setting, if it is a key.
    pub(super) setting: Option<Setting>,
}

/// The text around some data, as far as the key material on either side.
pub(super) struct Frame<'a> {
    /// The text, up to where the next key starts.
    pub(super) text: &'a str,
    pub(super) data: Range<usize>,
    pub(super) previous: Previous,
    /// Whether more key material follows where the text stops.
    pub(super) is_followed: bool,
}

impl<'a> Frame<'a> {
    fn floor(&self) -> usize {
        self.previous.end.min(self.data.start)
    }

    fn before(&self) -> &'a str {
        Cursor::new(self.text, self.data.start).since(self.floor())
    }

    fn after(&self) -> Cursor<'a> {
        Cursor::new(self.text, self.data.end)
    }

    /// Describes the key whose data this is.
    pub(super) fn describe(&self, key: PublicKey, faults: Faults) -> (FoundKey, Setting) {
        let mut found = FoundKey::bare(key, self.data.clone(), faults);
        let is_pem = faults.has(Fault::Pem) || faults.has(Fault::X509);
        let wanted = if is_pem { Armour::Pem } else { Armour::Ssh2 };
        let marker = armour::opening_marker(self.before()).filter(|(_, armour)| *armour == wanted);
        let marker = marker.map(|(start, _)| self.floor() + start);
        let label = if is_pem { None } else { label::read(self.before(), found.key.algorithm()) };
        let mut setting = Setting::Embedded;
        if is_pem || marker.is_some() && label.is_none() {
            self.read_block(&mut found, marker.filter(|_| !is_pem));
        } else {
            found.faults.merge(label.as_ref().map_or(Faults::of(&[Fault::LabelMissing]), |label| label.faults));
            found.faults.add_if(Fault::Ssh2AroundLine, marker.is_some());
            found.span.start = label.map_or(self.data.start, |label| self.floor() + label.front.len());
            setting = self.read_line(&mut found);
        }
        if let Some(marker) = marker {
            let end = armour::closing_marker_end(Cursor::new(self.text, found.own_text.end));
            found.own_text = marker..end.unwrap_or(found.own_text.end);
            if !found.faults.has(Fault::Ssh2AroundLine) {
                found.span = found.own_text.clone();
            }
        }
        if found.faults.need_repair() {
            found.faults.remove(Fault::Whitespace);
            found.faults.remove(Fault::EscapeInComment);
        }
        (found, setting)
    }

    fn read_block(&self, found: &mut FoundKey, ssh2_marker: Option<usize>) {
        // These formats are wrapped by design.
        found.faults.remove(Fault::LineBreaks);
        found.faults.remove(Fault::CrLf);
        let Some(marker) = ssh2_marker else { return };
        found.faults.add(Fault::Ssh2);
        if let Some(header) = armour::comment_header(Cursor::new(self.text, self.data.start).since(marker)) {
            found.comment = comment::clean(&header, Company::Keys, &mut found.faults);
        }
    }

    fn read_line(&self, found: &mut FoundKey) -> Setting {
        let start = Cursor::new(self.text, found.span.start);
        let since_previous = start.since(self.previous.data_end);
        let written = last_line(since_previous);
        let shares_line = self.previous.data_end > 0 && written.len() == since_previous.len();
        let mut prefix = if shares_line { self.prefix_after_previous(written) } else { Prefix::read(written) };
        let mut line_end = self.after().line_end();
        let mut line = line_end.since(self.data.end);
        if prefix.setting == Setting::Line && self.is_followed && line_end.rest().is_empty() {
            prefix.setting = Setting::Field;
        }
        let joined;
        if found.faults.has(Fault::QuotedPrintable) {
            (joined, line_end) = join_soft_breaks(self.after());
            line = &joined;
        }
        found.faults.merge(prefix.faults);
        found.options = prefix.options;
        found.comment = comment::read(line, prefix.setting, &mut found.faults);
        found.own_text = (start.at - written.len()).max(self.floor())..line_end.at;
        prefix.setting
    }

    /// The prefix of a key that follows other key material on its line, with `between` between them.
    fn prefix_after_previous(&self, between: &str) -> Prefix {
        let mut prefix = Prefix::after_text(between);
        match self.previous.setting {
            // A `.pub` file with no final line end, and another appended to it.
            Some(Setting::Line | Setting::Field) if prefix.setting == Setting::Embedded => {
                Prefix::new(Setting::Field, &[Fault::SharesLine])
            }
            Some(_) => {
                prefix.faults = Faults::of(&[Fault::SharesLine]);
                prefix
            }
            None => prefix,
        }
    }

    /// For data that gives no key: its span with its label or markers, its own lines, and the family of its label.
    pub(super) fn outline(&self) -> (Range<usize>, Range<usize>, Option<Family>) {
        if let Some(label) = label::read_known(self.before(), "") {
            let span = self.floor() + label.front.len()..self.data.end;
            let lines = span.start - last_line(label.front).len()..self.after().line_end().at;
            return (span, lines, label.name.and_then(|name| kind::family_at_start(name.as_bytes())));
        }
        if let Some((marker, _)) = armour::opening_marker(self.before()) {
            let closing = self.after().rest().find("END ").map(|at| self.after().advanced(at));
            let block = self.floor() + marker..closing.and_then(armour::closing_marker_end).unwrap_or(self.data.end);
            return (block.clone(), block, None);
        }
        (self.data.clone(), self.data.start - last_line(self.before()).len()..self.after().line_end().at, None)
    }
}

/// Decodes the rest of a line of quoted-printable mail (RFC 2045, 6.7), and says where it ends.
fn join_soft_breaks(mut cursor: Cursor) -> (String, Cursor) {
    let mut bytes = Vec::new();
    loop {
        let escaped = cursor.rest().strip_prefix('=').and_then(|code| u8::from_str_radix(code.get(..2)?, 16).ok());
        let (byte, length) = match cursor.bytes() {
            [b'=', b'\r', b'\n', ..] => (None, 3),
            [b'=', b'\n', ..] => (None, 2),
            [b'=', ..] if escaped.is_some() => (escaped, 3),
            [byte, ..] if !is_line_end(char::from(*byte)) => (Some(*byte), 1),
            _ => return (String::from_utf8_lossy(&bytes).into_owned(), cursor),
        };
        bytes.extend(byte);
        cursor = cursor.advanced(length);
    }
}
