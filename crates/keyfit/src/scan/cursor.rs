//! A place in a text, from which to look both ways.

use crate::key::digits;

#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    pub(super) text: &'a str,
    pub(super) at: usize,
}

impl<'a> Cursor<'a> {
    pub(super) fn new(text: &'a str, at: usize) -> Self {
        Self { text, at }
    }

    /// The text from here on.
    pub(super) fn rest(self) -> &'a str {
        self.text.get(self.at..).unwrap_or_default()
    }

    /// The text from `start` to here, or nothing if `start` is further on.
    pub(super) fn since(self, start: usize) -> &'a str {
        self.text.get(start..self.at).unwrap_or_default()
    }

    #[inline(always)]
    pub(super) fn bytes(self) -> &'a [u8] {
        self.text.as_bytes().get(self.at..).unwrap_or_default()
    }

    #[inline(always)]
    pub(super) fn peek(self) -> Option<u8> {
        self.text.as_bytes().get(self.at).copied()
    }

    #[inline(always)]
    pub(super) fn advanced(self, bytes: usize) -> Self {
        Self { at: self.at + bytes, ..self }
    }

    /// The place where `rest`, which is an end of the text, starts.
    pub(super) fn with_rest(self, rest: &str) -> Self {
        Self { at: self.text.len() - rest.len(), ..self }
    }

    pub(super) fn skip_while(self, wanted: fn(u8) -> bool) -> Self {
        self.advanced(self.bytes().iter().take_while(|byte| wanted(**byte)).count())
    }

    /// The end of the base64 digits that start here.
    #[inline]
    pub(super) fn skip_digits(self) -> Self {
        self.advanced(digits::run_length(self.bytes()))
    }

    pub(super) fn line_end(self) -> Self {
        self.skip_while(|byte| !matches!(byte, b'\n' | b'\r'))
    }

    pub(super) fn is_at_digit(self) -> bool {
        self.peek().is_some_and(digits::is_digit)
    }
}
