//! The summary of an input in which no resource gets a key.

use super::facts::{Facts, Leading, Sentence, place};
use crate::diagnose::{Cause, Diagnostic};
use crate::judge::{KeyRulings, TargetRulings};
use crate::prose::{count, list};
use crate::render::messages::key_noun;
use crate::render::provider;
use crate::report::{Code, Grade, Key, Lead, Status};
use crate::rules::fix::Fix;
use crate::rules::ruling::Judge;

pub(super) fn summarise(facts: &Facts) -> Sentence {
    let error = facts.first(&|diagnostic| diagnostic.is_error());
    let judged: Vec<(usize, &Key, &KeyRulings)> = (0..)
        .zip(facts.keys)
        .zip(&facts.judgement.keys)
        .filter_map(|((index, key), rulings)| Some((index, key, rulings.as_deref()?)))
        .collect();
    if let Some(sentence) = of_broken_list(facts) {
        return sentence;
    }
    match judged.as_slice() {
        [] => of_unjudged(facts, error),
        [(index, key, rulings)] => match error.or_else(|| root_cause(facts, rulings)) {
            Some(leading) => of_faulty_key(facts, leading, rulings),
            None => of_key(facts, *index, key, rulings),
        },
        several => of_keys(facts, several, error),
    }
}

fn of_unjudged(facts: &Facts, error: Option<Leading>) -> Sentence {
    let unused = facts.first(&|diagnostic| matches!(diagnostic.cause, Cause::UnusedKey));
    let unread = facts.first(&|diagnostic| diagnostic.leaves_config_partly_read());
    match (error.or(unread).or(unused), facts.keys) {
        (Some(leading), _) => facts.state(leading),
        (None, []) => facts.first(&|_| true).map_or_else(
            || Sentence::new("There is no key here".into(), None, Lead::Whole),
            |first| facts.state(first),
        ),
        (None, [key]) => {
            Sentence::new(format!("This {} was read, and no target was judged", key_noun(key)), None, Lead::Key(0))
        }
        (None, keys) => Sentence::new(
            format!("{} were read, and no target was judged", count(keys.len(), "key")),
            None,
            Lead::Whole,
        ),
    }
}

/// In a list, the entries that are no keys come first.
fn of_broken_list(facts: &Facts) -> Option<Sentence> {
    let is_broken = |diagnostic: &Diagnostic| matches!(diagnostic.cause, Cause::NonKey(_));
    let first = facts.first(&is_broken)?;
    let broken = facts.contents.non_keys.len();
    let entries = Some(broken + facts.keys.len()).filter(|entries| *entries > 1)?;
    let finding = facts.findings.get(first.finding)?;
    let at = match (finding.file.as_deref(), finding.line) {
        (Some(file), None) => file.into(),
        (file, line) => place(file, line.unwrap_or(1)),
    };
    let answer = format!("{broken} of the {} {} broken", count(entries, "key"), if broken == 1 { "is" } else { "are" });
    Some(Sentence { answer, step: Some(format!("look first at {at}")), lead: Lead::Whole })
}

/// The warning that explains why a key does not work, where one does.
fn root_cause<'f>(facts: &Facts<'f>, rulings: &KeyRulings) -> Option<Leading<'f>> {
    let needs_repair = rulings.status != Status::Accepted && rulings.counted().any(|target| target.repaired.is_some());
    facts.first(&|diagnostic| match diagnostic.cause {
        Cause::Written(..) => needs_repair && matches!(diagnostic.code(), Code::Ssh2Format | Code::PemFormat),
        Cause::Weak(weakness) => weakness.breaks_login() || rulings.status == Status::Unusable,
        _ => false,
    })
}

fn of_faulty_key(facts: &Facts, leading: Leading, rulings: &KeyRulings) -> Sentence {
    let mut sentence = facts.state(leading);
    if let (Some(Fix::CleanLine(_)), Some(step)) = (&leading.diagnostic.fix, &mut sentence.step) {
        *step += match rulings.clean_status {
            Status::Accepted => ", which is accepted",
            Status::Varies => ", which only some targets accept",
            Status::Unknown => ", for which the answer is unknown",
            Status::Rejected | Status::Unusable => ", although its key will not work either",
        };
    }
    sentence
}

/// What happens to a key at a target, in the order in which a sentence says it. The next step is about the last.
#[derive(Clone, Copy, PartialEq)]
enum Fate {
    Accepted,
    Unknown,
    Fails,
    ReportedToFail,
    ExpectedToFail,
    DependsOnRelease,
    RefusedByProvider,
}

const FATES: [Fate; 7] = [
    Fate::Accepted,
    Fate::Unknown,
    Fate::Fails,
    Fate::ReportedToFail,
    Fate::ExpectedToFail,
    Fate::DependsOnRelease,
    Fate::RefusedByProvider,
];

impl Fate {
    fn of(target: &TargetRulings) -> Self {
        let azure = &target.given.azure;
        match (target.given.worst().0, target.given.status()) {
            (_, Status::Accepted) => Self::Accepted,
            (_, Status::Unknown) => Self::Unknown,
            (_, Status::Varies) => Self::DependsOnRelease,
            (Judge::Provider, _) if !azure.status.is_failure() => Self::RefusedByProvider,
            _ => match azure.evidence.grade {
                Grade::Tested | Grade::Documented => Self::Fails,
                Grade::Reported => Self::ReportedToFail,
                Grade::Inferred => Self::ExpectedToFail,
            },
        }
    }
}

fn of_key(facts: &Facts, index: usize, key: &Key, rulings: &KeyRulings) -> Sentence {
    let leading = rulings.leading.and_then(|leading| rulings.targets.get(leading));
    let fix = leading.and_then(|target| target.given.worst().1.fix.as_ref());
    let mut fates: Vec<(Fate, &str)> =
        rulings.counted().map(|target| (Fate::of(target), target.service.name)).collect();
    // Where the key fails on several targets, one verb for them all says no more than the weakest evidence does.
    let failures = [Fate::Fails, Fate::ReportedToFail, Fate::ExpectedToFail];
    let is_mixed = failures.iter().filter(|failure| fates.iter().any(|(fate, _)| fate == *failure)).count() > 1;
    fates
        .iter_mut()
        .filter(|(fate, _)| is_mixed && failures.contains(fate))
        .for_each(|(fate, _)| *fate = Fate::ExpectedToFail);

    let mut answer = format!("This {}", key_noun(key));
    let mut joint = " ";
    for fate in FATES {
        let names: Vec<&str> = fates.iter().filter(|(own, _)| *own == fate).map(|(_, name)| *name).collect();
        if !names.is_empty() {
            answer += &format!("{joint}{} {}", verb(fate, facts, rulings), list(&names));
            joint = if fate == Fate::Accepted { ", but " } else { ", and " };
        }
    }
    let mut sentence = Sentence::new(answer, fix, Lead::Key(index));
    if fix == Some(&Fix::NewKey) && fates.iter().any(|(fate, _)| *fate == Fate::Accepted) {
        sentence.step = Some("keep it where it is accepted, and use an RSA key only for the others".into());
    }
    sentence
}

fn verb(fate: Fate, facts: &Facts, rulings: &KeyRulings) -> String {
    match fate {
        Fate::Accepted => "is accepted by".into(),
        Fate::Unknown => "has no known answer for".into(),
        Fate::Fails => "will not work on".into(),
        Fate::ReportedToFail => "is reported to be refused by".into(),
        Fate::ExpectedToFail => "is not expected to work on".into(),
        Fate::DependsOnRelease => "depends on the provider release for".into(),
        Fate::RefusedByProvider => {
            let mut refused = rulings.counted().filter(|target| Fate::of(target) == fate);
            let but = if refused.all(|target| target.given.azure.status == Status::Accepted) {
                ", not by Azure,"
            } else {
                ""
            };
            format!("is refused by {}{but} for", provider::named(&facts.judgement.selection))
        }
    }
}

fn of_keys(facts: &Facts, judged: &[(usize, &Key, &KeyRulings)], error: Option<Leading>) -> Sentence {
    let all = count(judged.len(), "key");
    let doubtful = judged.iter().filter(|(.., rulings)| rulings.status != Status::Accepted).count();
    match (judged.iter().min_by_key(|(.., rulings)| rulings.status), error) {
        (Some((index, worst, _)), _) if doubtful > 0 => {
            let step = format!("look first at the {} at {}", key_noun(worst), place(worst.file.as_deref(), worst.line));
            Sentence {
                answer: format!("{doubtful} of the {all} may not work"),
                step: Some(step),
                lead: Lead::Key(*index),
            }
        }
        (_, Some(error)) => facts.state(error),
        _ => Sentence::new(format!("All {all} are accepted"), None, Lead::Whole),
    }
}
