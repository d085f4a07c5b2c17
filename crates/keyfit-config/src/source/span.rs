//! Places in the input.

use std::ops::Range;

use serde::{Deserialize, Serialize};

/// A range of bytes in the text of a file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Span {
    /// The file's index in the input.
    pub file: u32,
    /// The first byte.
    pub start: u32,
    /// The byte after the last.
    pub end: u32,
}

impl Span {
    /// A range of a file. The limit on input keeps every offset within 32 bits.
    pub fn new(file: u32, range: Range<usize>) -> Self {
        Self { file, start: range.start as u32, end: range.end as u32 }
    }

    /// The range, for slicing the file's text.
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// Whether the two have a byte in common.
    pub fn overlaps(self, other: Self) -> bool {
        self.file == other.file && self.start < other.end && other.start < self.end
    }

    /// Whether it overlaps any of `spans`, which are in order and apart.
    pub fn overlaps_any(self, spans: &[Self]) -> bool {
        let before = spans.partition_point(|span| (span.file, span.end) <= (self.file, self.start));
        spans.get(before).is_some_and(|span| self.overlaps(*span))
    }
}
