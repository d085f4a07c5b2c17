//! Which releases are judged, and why those.

use super::constraint::Constraint;
use crate::rules::release::{NEWEST, ReleaseRange, Version, since};

/// What an input says about its provider release.
#[derive(Clone, Copy, Default)]
pub(crate) struct Stated<'a> {
    pub(crate) option: Option<&'a str>,
    pub(crate) locked: Option<&'a str>,
    /// The release that a log says was in use.
    pub(crate) printed: Option<&'a str>,
    /// The constraints of a root and its modules.
    pub(crate) required: &'a [&'a str],
    /// The releases that word an error as the input quotes it.
    pub(crate) worded: Option<ReleaseRange>,
}

/// What decided the releases.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Basis {
    Default,
    Option,
    Lock,
    Log,
    Constraint,
    Error,
}

/// Why the known releases cannot answer for the one that was asked about.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Doubt {
    Unreadable,
    NoMatch,
    PastNewest,
}

#[derive(Clone, PartialEq)]
pub(crate) struct Selection {
    allowed: Constraint,
    /// The newest known release that is allowed.
    pub(crate) chosen: Option<Version>,
    /// The newest known release that the constraints allow, where a lock file decides.
    pub(crate) unlocked: Option<Version>,
    pub(crate) basis: Basis,
    /// The release or the constraint that decided, where it is valid.
    pub(crate) text: String,
    pub(crate) doubt: Option<Doubt>,
    /// What the `azurerm` option overrides: the lock file's release, or else the config's constraint.
    pub(crate) overridden: Option<(Basis, String)>,
    /// Whether the lock file holds a release that the constraints do not allow.
    pub(crate) is_lock_stale: bool,
    /// Whether more than one block states a constraint.
    pub(crate) has_several_pins: bool,
}

/// Parses the `azurerm` option, which may also be a release as `terraform version` prints it.
pub(crate) fn parse_option(text: &str) -> Option<Constraint> {
    let text = text.trim();
    let is_release = |rest: &&str| rest.starts_with(|first: char| first.is_ascii_digit()) && !rest.contains(',');
    Constraint::parse(text.strip_prefix('v').filter(is_release).unwrap_or(text))
}

impl Default for Selection {
    fn default() -> Self {
        Self::new(Stated::default())
    }
}

impl Selection {
    pub(crate) fn new(stated: Stated) -> Self {
        let only_newest = || Constraint::within(since(NEWEST));
        let required = Constraint::parse_all(stated.required.iter().copied());
        let (basis, text, parsed) = match stated {
            Stated { option: Some(option), .. } => (Basis::Option, option.trim().into(), parse_option(option)),
            Stated { locked: Some(locked), .. } => (Basis::Lock, locked.trim().into(), Constraint::parse(locked)),
            Stated { printed: Some(printed), .. } => (Basis::Log, printed.into(), Constraint::parse(printed)),
            Stated { required: [], .. } => (Basis::Default, String::new(), Some(only_newest())),
            Stated { required: texts, .. } => (Basis::Constraint, joined(texts), required.clone()),
        };
        let is_lock_stale = match (basis, &parsed, &required) {
            (Basis::Lock, Some(locked), Some(required)) => !required.allows(locked.lowest()),
            _ => false,
        };
        let (allowed, text, doubt) = match parsed {
            None => (only_newest(), String::new(), Some(Doubt::Unreadable)),
            Some(allowed) if allowed.releases().next().is_some() => (allowed, text, None),
            Some(allowed) if allowed.reaches_past_newest() => (only_newest(), text, Some(Doubt::PastNewest)),
            Some(allowed) => (allowed, text, Some(Doubt::NoMatch)),
        };
        let chosen = allowed.releases().next_back().filter(|_| doubt != Some(Doubt::Unreadable));
        let overridden = match stated {
            Stated { option: None, .. } | Stated { locked: None, required: [], .. } => None,
            Stated { locked: Some(locked), .. } => Constraint::parse(locked).map(|_| (Basis::Lock, locked.into())),
            Stated { required: texts, .. } => required.as_ref().map(|_| (Basis::Constraint, joined(texts))),
        };
        let unlocked = required.filter(|_| basis == Basis::Lock).and_then(|required| required.releases().next_back());
        let selection = Self {
            allowed,
            chosen,
            unlocked,
            basis,
            text,
            doubt,
            overridden,
            is_lock_stale,
            has_several_pins: stated.required.len() > 1,
        };
        match stated.worded {
            Some(worded) => selection.dated(worded),
            None => selection,
        }
    }

    /// Narrows a guess to the releases that word an error so. A release that the user states is no guess.
    fn dated(self, worded: ReleaseRange) -> Self {
        let allowed = match self.basis {
            _ if self.chosen.is_some_and(|chosen| worded.contains(chosen)) => return self,
            Basis::Default => Constraint::within(worded),
            Basis::Constraint => self.allowed.narrowed_to(worded),
            Basis::Option | Basis::Lock | Basis::Log | Basis::Error => return self,
        };
        let (Some(oldest), Some(newest)) = (allowed.releases().next(), allowed.releases().next_back()) else {
            return self;
        };
        let text = ReleaseRange { from: oldest, until: newest.next_patch() }.to_string();
        Self { allowed, chosen: Some(newest), basis: Basis::Error, text, doubt: None, ..self }
    }

    pub(crate) fn allows(&self, release: Version) -> bool {
        self.chosen.is_some() && self.allowed.allows(release)
    }

    /// The known releases that are allowed, oldest first.
    pub(crate) fn releases(&self) -> impl DoubleEndedIterator<Item = Version> {
        self.allowed.releases().filter(|_| self.chosen.is_some())
    }

    pub(crate) fn newest_in(&self, range: ReleaseRange) -> Option<Version> {
        self.chosen.and_then(|_| self.allowed.narrowed_to(range).releases().next_back())
    }

    pub(crate) fn overlaps(&self, range: ReleaseRange) -> bool {
        self.newest_in(range).is_some()
    }
}

/// Constraints as one. Modules often repeat their root's.
fn joined(texts: &[&str]) -> String {
    const MOST_SHOWN: usize = 8;
    let mut distinct: Vec<&str> = Vec::new();
    for text in texts.iter().map(|text| text.trim()) {
        if distinct.len() == MOST_SHOWN {
            distinct.push("…");
            break;
        }
        if !distinct.contains(&text) {
            distinct.push(text);
        }
    }
    distinct.join(", ")
}
