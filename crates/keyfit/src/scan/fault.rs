//! The ways in which a readable key can be badly written.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fault {
    Utf16,
    /// The whole file was base64-encoded again.
    Base64,
    Jwk,
    Der,
    Pem,
    X509,
    /// RFC 4716's markers are around an OpenSSH line.
    Ssh2AroundLine,
    Ssh2,
    /// Other text is on the key's line.
    SameLine,
    /// Another key comes before it on its line. Its own text may still be clean.
    SharesLine,
    /// A config's value has lines that are not the key's.
    OtherLines,
    /// authorized_keys options come first.
    Options,
    /// known_hosts names come first.
    Hosts,
    Quotes,
    /// The string that holds it in a config is not valid there.
    BadLiteral,
    /// It has an invisible character or a terminal's colour code.
    Invisible,
    Escapes,
    /// It is still in a mail's transfer encoding, with `=` at the line ends or `=3D` as padding.
    QuotedPrintable,
    /// Its plus signs became spaces.
    PlusSigns,
    Spaces,
    LineBreaks,
    LabelMismatch,
    LabelDoubled,
    LabelMissing,
    LabelGlued,
    UrlSafe,
    Padding,
    EscapeInComment,
    InvisibleInComment,
    /// The comment was withheld, as it could be a piece of a private key.
    DataInComment,
    /// Tabs or extra spaces stand between the fields.
    Whitespace,
    /// The line breaks are CRLF.
    CrLf,
    /// The last piece of the data could also be a word.
    Guessed,
}

/// Those that leave a line which every reader takes.
const HARMLESS: &[Fault] = &[
    Fault::SharesLine,
    Fault::EscapeInComment,
    Fault::InvisibleInComment,
    Fault::DataInComment,
    Fault::Whitespace,
    Fault::Guessed,
];

/// A set of faults.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Faults(u64);

impl Faults {
    pub(crate) fn of(faults: &[Fault]) -> Self {
        Self(faults.iter().fold(0, |set, fault| set | bit(*fault)))
    }

    pub(crate) fn has(self, fault: Fault) -> bool {
        self.0 & bit(fault) != 0
    }

    pub(crate) fn add(&mut self, fault: Fault) {
        self.0 |= bit(fault);
    }

    pub(crate) fn add_if(&mut self, fault: Fault, present: bool) {
        if present {
            self.add(fault);
        }
    }

    pub(crate) fn remove(&mut self, fault: Fault) {
        self.0 &= !bit(fault);
    }

    pub(crate) fn merge(&mut self, other: Self) {
        self.0 |= other.0;
    }

    /// Those of the set that are among `faults`.
    pub(crate) fn among(self, faults: &[Fault]) -> Self {
        Self(self.0 & Self::of(faults).0)
    }

    pub(crate) fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether there is no fault but `allowed` and the harmless ones.
    pub(crate) fn at_most(self, allowed: &[Fault]) -> bool {
        self.is_empty() || self.0 & !Self::of(allowed).0 & !Self::of(HARMLESS).0 == 0
    }

    pub(crate) fn need_repair(self) -> bool {
        !self.at_most(&[])
    }
}

fn bit(fault: Fault) -> u64 {
    1 << fault as u32
}
