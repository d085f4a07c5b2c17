//! Terraform's version constraints, which differ from Cargo's and npm's:
//!
//! ```text
//! constraint = bound ("," bound)*
//! bound      = ["=" | "!=" | ">" | ">=" | "<" | "<=" | "~>"] number ["." number ["." number]] ["-" prerelease]
//! ```

use crate::rules::release::{NEWEST, ReleaseRange, Version, before, between, since, v};

/// No constraint that a person wrote is longer.
const MAX_LENGTH: usize = 1000;

/// A range of versions, less some.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Constraint {
    range: ReleaseRange,
    /// In order, each once.
    excluded: Vec<Version>,
}

impl Constraint {
    pub(crate) fn within(range: ReleaseRange) -> Self {
        Self { range, excluded: Vec::new() }
    }

    pub(crate) fn parse(text: &str) -> Option<Self> {
        Self::parse_all([text].into_iter())
    }

    /// The versions that all of these constraints allow.
    pub(crate) fn parse_all<'a>(texts: impl Iterator<Item = &'a str>) -> Option<Self> {
        let mut constraint = Self::within(ReleaseRange::ALL);
        for text in texts {
            if text.len() > MAX_LENGTH {
                return None;
            }
            text.split(',').try_for_each(|bound| constraint.apply(bound.trim()))?;
        }
        Some(constraint)
    }

    fn apply(&mut self, bound: &str) -> Option<()> {
        let operand = bound.trim_start_matches(['=', '!', '<', '>', '~']);
        let operator = bound.strip_suffix(operand)?;
        let (version, precision, is_prerelease) = parse_version(operand.trim_start())?;
        // A prerelease comes just before its release, and is none of the releases that keyfit knows.
        let after = if is_prerelease { version } else { version.next_patch() };
        let range = match operator {
            "" | "=" => between(version, after),
            ">" => since(after),
            ">=" => since(version),
            "<" => before(version),
            "<=" => before(after),
            "~>" if precision == 3 => between(version, v(version.major, version.minor.saturating_add(1), 0)),
            "~>" => between(version, v(version.major.saturating_add(1), 0, 0)),
            "!=" => {
                if let (Err(at), false) = (self.excluded.binary_search(&version), is_prerelease) {
                    self.excluded.insert(at, version);
                }
                ReleaseRange::ALL
            }
            _ => return None,
        };
        self.range = self.range.intersection(range);
        Some(())
    }

    pub(crate) fn narrowed_to(&self, range: ReleaseRange) -> Self {
        Self { range: self.range.intersection(range), excluded: self.excluded.clone() }
    }

    /// The version that it starts at, which for a lock file is its one release.
    pub(crate) fn lowest(&self) -> Version {
        self.range.from
    }

    pub(crate) fn allows(&self, version: Version) -> bool {
        self.range.contains(version) && self.excluded.binary_search(&version).is_err()
    }

    /// The known releases that it allows, oldest first.
    pub(crate) fn releases(&self) -> impl DoubleEndedIterator<Item = Version> {
        self.range.releases().iter().copied().filter(|release| self.allows(*release))
    }

    /// Whether it allows a version that is newer than every known release.
    pub(crate) fn reaches_past_newest(&self) -> bool {
        let mut next = self.range.from.max(NEWEST.next_patch());
        for excluded in &self.excluded {
            if *excluded == next {
                next = next.next_patch();
            }
        }
        next < self.range.until
    }
}

/// A version, how many of its numbers are written, and whether it has a prerelease tag.
fn parse_version(text: &str) -> Option<(Version, usize, bool)> {
    let (numbers, tag) = text.split_once('-').map_or((text, None), |(numbers, tag)| (numbers, Some(tag)));
    let is_in_tag = |byte: u8| byte.is_ascii_alphanumeric() || b"_-.".contains(&byte);
    if numbers.contains('+') || tag.is_some_and(|tag| tag.is_empty() || !tag.bytes().all(is_in_tag)) {
        return None;
    }
    let mut parts = [0; 3];
    let mut precision = 0;
    for number in numbers.split('.') {
        *parts.get_mut(precision)? = number.parse().ok()?;
        precision += 1;
    }
    let [major, minor, patch] = parts;
    Some((v(major, minor, patch), precision, tag.is_some()))
}
