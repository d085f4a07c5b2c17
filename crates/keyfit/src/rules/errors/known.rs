//! What is known of one error.

use crate::report::{Evidence, Grade, Source};
use crate::rules::azure::services::Service;
use crate::rules::fix::Advice;
use crate::rules::release::ReleaseRange;

pub(crate) struct KnownError {
    /// The telling parts of its wordings, with `*` for a name or a number.
    pub(crate) wordings: &'static [&'static str],
    /// Whether other things than keys draw it too, so that it counts only near a word about keys.
    pub(crate) is_general: bool,
    pub(crate) emitter: &'static str,
    /// The provider releases that give it. `None` for an error that is not the provider's.
    pub(crate) releases: Option<ReleaseRange>,
    /// The targets that it can be about, where it tells.
    pub(crate) targets: &'static [&'static Service],
    pub(crate) blame: Blame,
    /// What happened, as a sentence that stands alone and has no full stop.
    pub(crate) cause: &'static str,
    /// More sentences, or nothing.
    pub(crate) detail: &'static str,
    /// The fix, where the error has one cause.
    pub(crate) fix: Option<&'static Advice>,
    pub(crate) evidence: Evidence,
}

/// What an error is about.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Blame {
    /// The key or its text was refused.
    Key,
    /// Something else was refused, and would be with any key.
    Setup,
    /// A login failed. Nothing was refused.
    Login,
}

/// A refusal of the key with several causes, for a row to say more of.
pub(super) const fn refusal(wordings: &'static [&'static str], grade: Grade, source: &'static Source) -> KnownError {
    KnownError {
        wordings,
        is_general: false,
        emitter: "",
        releases: None,
        targets: &[],
        blame: Blame::Key,
        cause: "",
        detail: "",
        fix: None,
        evidence: source.graded(grade),
    }
}
