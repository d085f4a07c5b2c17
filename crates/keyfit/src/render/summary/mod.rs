//! The one sentence that gives the answer and the next step. It leads with the one cause that fits all the parts.

mod facts;
mod keys;
mod uses;

use crate::diagnose::{Cause, Diagnostic};
use crate::read::READS_CONFIGS;
use crate::report::{Code, Key, Lead, Status};
use crate::rules::errors::Blame;
use facts::Sentence;
pub(super) use facts::{Facts, place};

pub(super) fn summarise(facts: &Facts) -> (String, Lead) {
    let sentence = urgent(facts).or_else(|| of_error(facts)).unwrap_or_else(|| match facts.uses {
        [_, ..] if READS_CONFIGS => uses::summarise(facts),
        _ => keys::summarise(facts),
    });
    let lead = sentence.lead;
    (sentence.into_text(), lead)
}

pub(super) fn of_diagnostic(diagnostic: &Diagnostic, keys: &[Key]) -> String {
    Sentence::of_diagnostic(diagnostic, keys, Lead::Whole).into_text()
}

/// What costs more than a failed deployment: a private key that is out, and a machine that is about to be destroyed.
fn urgent(facts: &Facts) -> Option<Sentence> {
    let leading = facts
        .first(&|diagnostic| diagnostic.code() == Code::PrivateKey)
        .or_else(|| facts.first(&|diagnostic| matches!(diagnostic.cause, Cause::PlanReplaces(_))))?;
    Some(uses::with_other_failures(facts, leading))
}

/// An error leads, unless the key or the config beside it shows its cause.
fn of_error(facts: &Facts) -> Option<Sentence> {
    let blame = |diagnostic: &Diagnostic| match diagnostic.cause {
        Cause::QuotedError(error) => Some(error.known.map(|known| known.blame)),
        _ => None,
    };
    let any = facts.first(&|diagnostic| blame(diagnostic).is_some())?;
    if let Some(not_the_key) = facts.first(&|diagnostic| blame(diagnostic) == Some(Some(Blame::Setup))) {
        return Some(uses::with_other_failures(facts, not_the_key));
    }
    let worst = facts.judgement.worst_status();
    let is_refusal = blame(any.diagnostic) == Some(Some(Blame::Key));
    let suspects = |diagnostic: &Diagnostic| matches!(diagnostic.code(), Code::PrivateKeyPath | Code::PemFormat);
    if let Some(suspect) = facts.first(&suspects).filter(|_| is_refusal && worst == Some(Status::Unknown)) {
        return Some(facts.state(suspect));
    }
    let is_doubtful = is_refusal && worst == Some(Status::Varies) && !facts.uses.is_empty();
    if worst.is_some_and(Status::is_failure) || is_doubtful || facts.diagnostics.iter().any(Diagnostic::is_error) {
        return None;
    }
    let mut sentence = facts.state(any);
    let Cause::QuotedError(error) = any.diagnostic.cause else { return None };
    match (error.known, worst) {
        (None, Some(Status::Accepted)) => sentence.answer += ", and it finds nothing wrong with the key",
        (Some(known), Some(Status::Accepted)) if known.blame == Blame::Key && error.releases.is_some() => {
            sentence.answer =
                "The provider's error and the key beside it disagree, as that key passes its check".into();
        }
        (Some(known), Some(Status::Accepted)) if known.blame == Blame::Key && known.fix.is_none() => {
            sentence.answer += ", although this key passes keyfit's rules, so the two disagree";
        }
        _ => {}
    }
    Some(sentence)
}
