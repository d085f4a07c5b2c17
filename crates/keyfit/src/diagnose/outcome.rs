//! How verdicts and diagnostics add up to one status.

use super::diagnostic::Diagnostic;
use crate::judge::Judgement;
use crate::read::Contents;
use crate::report::{Outcome, Status};
use crate::rules::errors::Blame;

pub(super) fn of(contents: &Contents, judgement: &Judgement, diagnostics: &[Diagnostic]) -> Outcome {
    let has_error = diagnostics.iter().any(Diagnostic::is_error);
    let Some(worst) = judgement.worst_status() else {
        return match contents.keys.as_slice() {
            _ if contents.has_key_as_password() => Outcome::Judged(Status::Rejected),
            [] => Outcome::NoKey,
            _ => Outcome::Judged(Status::Unknown),
        };
    };
    // What was refused once for a reason other than the key will be refused again.
    let will_recur = contents.errors.iter().any(|error| error.known.is_some_and(|known| known.blame == Blame::Setup));
    let is_partly_read = diagnostics.iter().any(Diagnostic::leaves_config_partly_read);
    Outcome::Judged(match worst {
        Status::Accepted if has_error || will_recur => Status::Rejected,
        Status::Accepted if is_partly_read || !contents.errors.is_empty() => Status::Unknown,
        status => status,
    })
}
