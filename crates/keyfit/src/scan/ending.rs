//! Whether key data really ends where its length says.
//!
//! If a key has lost characters, a comment or a line of prose can make up its length. If it has gained some, its true
//! end can lie past a line break, and pass for other text. Either would give another key, so both need evidence.

use super::cursor::Cursor;
use super::fault::{Fault, Faults};
use super::noise::{Gap, is_blank, is_line_end, is_quote, last_line};
use super::shape::{MIN_ENCODED, is_wordlike, looks_encoded, starts_with_key};
use crate::key::Damage;
use crate::key::digits::{from_url_safe, is_digit};

/// Up to this length, any letters and digits could be a name.
const LONGEST_NAME: usize = 11;
/// Up to this length, chance often makes digits read as a word.
const LONGEST_CHANCE_WORD: usize = 4;
/// The widths at which PEM, OpenSSH, mail and terminals wrap.
const USUAL_WIDTHS: [usize; 6] = [64, 70, 72, 76, 78, 80];
/// The widths at which anything wraps.
const WIDTHS: std::ops::Range<usize> = 8..200;
/// The longest line of quoted-printable mail.
const MAX_MAIL_LINE: usize = 76;
/// Words that often follow a key on a line of their own.
const CLOSING_WORDS: [&str; 4] = ["EOT", "EOF", "END", "exit"];
/// How far into a comment its `@` is looked for.
const MAX_USER_NAME: usize = 100;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Ending {
    /// Nothing in the text shows that the key ends here, and not sooner or later.
    Doubtful(Damage),
    /// The last piece reads as a word, but something else supports it.
    Word,
    /// The text leaves a little doubt, which the key's own arithmetic can settle.
    Likely,
    Sure,
}

/// A run of digits, and the gap that led to it.
#[derive(Clone, Copy)]
pub(super) struct Piece<'a> {
    pub(super) digits: &'a str,
    pub(super) before: Gap,
}

/// What the pieces before the last one show about how a key was split.
#[derive(Default)]
pub(super) struct Layout {
    /// Among the pieces that followed a space, the words less the others.
    spaced_words: isize,
    /// The latest piece's length, and the column at which it ended.
    widths: [usize; 2],
    /// Whether that piece was as wide as the one before it.
    repeated: bool,
    /// The gap that led to that piece.
    gap: Gap,
}

impl Layout {
    /// Notes a piece that a gap now ends, at `end`.
    pub(super) fn add(&mut self, piece: Piece, end: Cursor) {
        if piece.before.spaced {
            self.spaced_words += if is_wordlike(piece.digits) { 1 } else { -1 };
        }
        let column = end.since(0).bytes().rev().take(WIDTHS.end).take_while(|byte| !is_line_end(char::from(*byte)));
        let widths = [piece.digits.len(), column.count()];
        self.repeated = widths.iter().any(|width| WIDTHS.contains(width) && self.widths.contains(width));
        self.widths = widths;
        self.gap = piece.before;
    }

    /// Whether the pieces after spaces could all be the words of a comment.
    pub(super) fn could_be_prose(&self) -> bool {
        self.spaced_words >= 0
    }

    /// Judges unpadded data whose `last` piece stops at `end`.
    pub(super) fn ending(&self, last: Piece, end: Cursor, faults: Faults) -> Ending {
        let after = Gap::at(end);
        let next = Cursor::new(end.text, after.end);
        let ending = self.judge_last_piece(last, after, next.rest(), faults);
        match (ending, overflow(last, end, after, faults)) {
            (Ending::Doubtful(_), _) | (_, Ending::Sure) | (Ending::Word, Ending::Likely) => ending,
            (_, overflow) => overflow,
        }
    }

    /// Whether the last piece is data, and not what followed a key that is short of characters.
    fn judge_last_piece(&self, last: Piece, after: Gap, next: &str, faults: Faults) -> Ending {
        let Piece { digits, before } = last;
        if !before.separates() || next.starts_with("---- END") || next.starts_with("-----END") {
            return Ending::Sure;
        }
        let as_plus = faults.has(Fault::PlusSigns);
        let is_word = is_wordlike(digits);
        let is_long = digits.len() > LONGEST_CHANCE_WORD;
        let is_long_word = is_word && is_long && digits.bytes().any(|byte| byte.is_ascii_lowercase());
        let could_be_name = digits.len() <= LONGEST_NAME && digits.bytes().all(|byte| byte.is_ascii_alphanumeric());
        let repeats_width = self.repeated && self.gap.spaced == before.spaced && !as_plus;
        // A key that is cut short at a usual width, and has a comment, looks the same as one that is folded there.
        let has_usual_width = self.widths.iter().any(|width| USUAL_WIDTHS.contains(width));
        let is_regular = repeats_width || has_usual_width && !as_plus && (before.broken || !is_word && is_long);
        let address_follows = after.spaced && starts_with_address(next);

        let is_doubtful = if before.faults.has(Fault::QuotedPrintable) {
            // A soft line break says that the line goes on, if it is not the padding of a key that is cut short.
            is_word && faults.has(Fault::Padding)
        } else if digits.len() == 1 && !as_plus {
            let word_follows = next.starts_with(char::is_alphanumeric) && !starts_with_key(next) && after.lines < 2;
            !self.wraps_like_the_rest(before) || word_follows && !address_follows
        } else if before.broken {
            !address_follows && (is_long_word || CLOSING_WORDS.contains(&digits) || is_word && !is_regular)
        } else {
            let is_suspect = is_word && digits.len() > 1 || could_be_name && !as_plus;
            is_long_word && !repeats_width || self.could_be_prose() && is_suspect && !is_regular && !address_follows
        };
        if is_doubtful {
            Ending::Doubtful(Damage::CutShort)
        } else if is_word {
            Ending::Word
        } else if could_be_name && !is_regular {
            Ending::Likely
        } else {
            Ending::Sure
        }
    }

    /// Whether a gap is a line break like the one before it, with no space that could have led to a comment.
    fn wraps_like_the_rest(&self, gap: Gap) -> bool {
        if self.gap.broken {
            gap.broken && gap.lines == self.gap.lines && gap.blanks == self.gap.blanks
        } else {
            gap.broken && gap.lines <= 1 && gap.blanks != 1
        }
    }
}

/// Judges data whose padding stops at `end`. It is complete, unless that `=` is one of a mail's soft line breaks.
pub(super) fn after_padding(end: Cursor) -> Ending {
    let Some(gap) = Gap::soft_break(Cursor::new(end.text, end.at.saturating_sub(1))) else { return Ending::Sure };
    let next = Cursor::new(end.text, gap.end);
    let next_end = next.skip_digits();
    let line = next_end.since(next.at);
    let goes_on = line.len() <= MAX_MAIL_LINE && looks_encoded(line) && Gap::soft_break(next_end).is_some();
    if goes_on && !starts_with_key(line) { Ending::Doubtful(Damage::Overlong) } else { Ending::Sure }
}

/// Whether the text starts with a word such as `me@host`.
fn starts_with_address(text: &str) -> bool {
    text.bytes().take(MAX_USER_NAME).take_while(|byte| !byte.is_ascii_whitespace()).any(|byte| byte == b'@')
}

/// Whether the one digit that starts the `next` line is plainly its own: a diff's `+`, or the "I" of a sentence.
fn starts_its_own_line(key_line: &str, next: &str) -> bool {
    let is_diff = next.starts_with('+') && key_line.trim_start().starts_with('+');
    let is_too_wide_to_wrap = key_line.len() >= WIDTHS.end;
    is_diff || is_too_wide_to_wrap && next.strip_prefix("I ").is_some_and(|rest| !starts_with_address(rest))
}

/// Whether what comes across the gap `after` the data's `end` could be more of it.
fn overflow(last: Piece, end: Cursor, after: Gap, faults: Faults) -> Ending {
    let next = Cursor::new(end.text, after.end);
    let was_split = last.before.separates();
    let could_continue = if after.broken {
        after.lines <= last.before.lines.max(1)
    } else {
        after.spaced && (faults.has(Fault::Spaces) || faults.has(Fault::PlusSigns))
    };
    if !could_continue || starts_with_key(next.rest()) {
        return Ending::Sure;
    }
    let digits_end = match faults.has(Fault::UrlSafe) {
        true => next.skip_while(|byte| is_digit(from_url_safe(byte))),
        false => next.skip_digits(),
    };
    let digits = digits_end.since(next.at);
    let padding_end = digits_end.skip_while(|byte| byte == b'=');
    let is_padded = padding_end.at > digits_end.at;
    let rest = padding_end.rest();
    let stands_alone = rest.is_empty()
        || rest.starts_with(is_quote)
        || Gap::at(padding_end).end > padding_end.at
        || is_padded && rest.starts_with("3D");
    // A list's bullet or number, or a host's name, belongs to the key after it.
    if digits.is_empty()
        || digits.starts_with("--")
        || !stands_alone
        || starts_with_key(rest.trim_start_matches(is_blank))
    {
        return Ending::Sure;
    }
    let lacks_padding = faults.has(Fault::Padding);
    let is_data = !is_wordlike(digits);
    let is_long = digits.len() >= MIN_ENCODED;
    let is_stray = digits.len() == 1 && (was_split || !starts_its_own_line(last_line(end.since(0)), next.rest()));
    if is_stray || lacks_padding && (is_padded || is_data) || was_split && is_data && (is_long || is_padded) {
        Ending::Doubtful(Damage::Overlong)
    } else if is_data || digits.len() <= LONGEST_CHANCE_WORD && !CLOSING_WORDS.contains(&digits) {
        Ending::Likely
    } else {
        Ending::Sure
    }
}
