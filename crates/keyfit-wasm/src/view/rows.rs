//! Rows that open, and lists that are drawn a page at a time.

use keyfit::Status;

use super::canvas::Node;

/// A long list is drawn this many rows at a time.
pub(super) const PAGE: usize = 50;

pub(super) const WORST_FIRST: [Status; 5] =
    [Status::Rejected, Status::Unusable, Status::Varies, Status::Unknown, Status::Accepted];

/// What a row holds. With an index or a position in a list, it names the inside of one row.
#[derive(Clone, Copy)]
pub(super) enum Part {
    /// Not a row: the answer alone, for an input that is let go of at once.
    Headline,
    Use,
    MoreUses,
    Key,
    MoreKeys,
    OtherTargets,
    Facts,
    CleanLine,
    MoreProblems,
    MoreNotes,
}

impl Part {
    const ALL: [Self; 10] = [
        Self::Headline,
        Self::Use,
        Self::MoreUses,
        Self::Key,
        Self::MoreKeys,
        Self::OtherTargets,
        Self::Facts,
        Self::CleanLine,
        Self::MoreProblems,
        Self::MoreNotes,
    ];

    fn as_str(self) -> &'static str {
        match self {
            Self::Headline => "headline",
            Self::Use => "use",
            Self::MoreUses => "uses",
            Self::Key => "key",
            Self::MoreKeys => "keys",
            Self::OtherTargets => "targets",
            Self::Facts => "facts",
            Self::CleanLine => "line",
            Self::MoreProblems => "problems",
            Self::MoreNotes => "notes",
        }
    }

    pub(super) fn name(self, index: usize) -> String {
        format!("{}-{index}", self.as_str())
    }

    pub(super) fn parse(name: &str) -> Option<(Self, usize)> {
        let (kind, index) = name.split_once('-')?;
        Some((Self::ALL.into_iter().find(|part| part.as_str() == kind)?, index.parse().ok()?))
    }
}

/// A row that opens. The element asks for its inside by name, if that is empty when it is opened.
pub(super) struct Row<'a> {
    whole: Node<'a>,
    pub(super) heading: Node<'a>,
    pub(super) inside: Node<'a>,
}

impl<'a> Row<'a> {
    pub(super) fn new(parent: Node<'a>, selector: &str, name: &str) -> Self {
        let whole = parent.child(selector).set("data-part", name);
        Self { whole, heading: whole.child("summary"), inside: whole.child("div.inside") }
    }

    pub(super) fn open(&self) {
        self.whole.set("open", "");
    }
}

/// The items of a list that are drawn now, from `start`.
pub(super) fn page(all: &[usize], start: usize, length: usize) -> &[usize] {
    let rest = all.get(start..).unwrap_or_default();
    rest.get(..length).unwrap_or(rest)
}

/// A row that holds the items from `start` on, if there are any.
pub(super) fn draw_more(parent: Node, part: Part, start: usize, count: usize) {
    if count > start {
        Row::new(parent, "details.more", &part.name(start)).heading.number(count - start).text(" more");
    }
}
