//! The summary of an input in which resources get keys. It names the address, the place and the number of failures.

use super::facts::{Facts, Leading, Sentence, place, step};
use crate::diagnose::{Cause, Diagnostic};
use crate::judge::JudgedUse;
use crate::prose::count;
use crate::render::messages::{refusal_verb, value_noun};
use crate::render::provider;
use crate::render::quoting::code;
use crate::report::{Code, Effect, Lead, Status, Use};
use crate::rules::azure::known_to_take;
use crate::rules::fix::Fix;
use crate::rules::ruling::Judge;

/// The most steps that one sentence gives.
const MOST_STEPS: usize = 3;

pub(super) fn summarise(facts: &Facts) -> Sentence {
    let all = facts.judgement.uses.iter().zip(facts.uses).enumerate();
    let Some((index, (judged, usage))) = all.min_by_key(|(_, (judged, _))| judged.rulings.status()) else {
        return Sentence::new(String::new(), None, Lead::Whole);
    };
    let status = judged.rulings.status();
    let is_blocking = |diagnostic: &Diagnostic| {
        diagnostic.is_error() || status == Status::Accepted && diagnostic.leaves_config_partly_read()
    };
    match (status, facts.first(&is_blocking)) {
        (Status::Accepted | Status::Unknown, Some(leading)) => with_other_failures(facts, leading),
        (Status::Accepted, None) => accepted(facts, index, judged, usage),
        (Status::Unknown, None) => unknown(facts, index, judged, usage),
        _ => failed(facts, index, judged, usage),
    }
}

/// "`module.vm.azurerm_linux_virtual_machine.app` (main.tf:12, with prod.tfvars)".
fn subject(usage: &Use) -> String {
    format!("{} ({})", name(usage), deployed_at(usage))
}

fn name(usage: &Use) -> String {
    code(if usage.address.is_empty() { &usage.resource } else { &usage.address })
}

fn deployed_at(usage: &Use) -> String {
    let values = usage.values.as_ref().map(|values| format!(", with {}", values.replace(['\n', '\r'], " ")));
    place(usage.file.as_deref(), usage.line) + &values.unwrap_or_default()
}

fn failures(facts: &Facts) -> usize {
    facts.judgement.uses.iter().filter(|judged| judged.rulings.status() < Status::Unknown).count()
}

/// A diagnostic's sentence, with its file, and with the failures that its fix would leave.
pub(super) fn with_other_failures(facts: &Facts, leading: Leading) -> Sentence {
    let mut sentence = facts.state(leading);
    let finding = facts.findings.get(leading.finding);
    if let Some((file, line)) = finding.and_then(|finding| finding.file.as_deref().zip(finding.line)) {
        sentence.answer += &format!(" ({})", place(Some(file), line));
    }
    let cured = finding.filter(|_| leading.diagnostic.is_error()).map_or(0, |finding| finding.uses.len());
    let left = failures(facts).saturating_sub(cured);
    if left > 0 {
        sentence.answer += &format!(", and {} {} too", count(left, "key"), if left == 1 { "fails" } else { "fail" });
    }
    sentence
}

fn failed(facts: &Facts, index: usize, judged: &JudgedUse, usage: &Use) -> Sentence {
    let (judge, ruling) = judged.rulings.worst();
    let (what, at) = (value_noun(judged, facts.keys), subject(usage));
    let is_own_cause =
        |diagnostic: &Diagnostic| diagnostic.is_error() || matches!(diagnostic.cause, Cause::Objection(_));
    let own: Vec<&Diagnostic> = facts.diagnostics.iter().filter(|diagnostic| diagnostic.usage == Some(index)).collect();
    let cause = facts.first(&|diagnostic| {
        diagnostic.usage == Some(index) && is_own_cause(diagnostic) && diagnostic.fix == ruling.fix
    });
    let mut answer = match (cause, ruling.status, judge) {
        (Some(cause), ..) => format!("{} ({}, {})", facts.state(cause).answer, name(usage), deployed_at(usage)),
        (_, Status::Varies, _) => format!("Only some of the allowed provider releases accept {what} in {at}"),
        (_, Status::Unusable, _) => format!("The deployment will pass, but {what} in {at} is not expected to work"),
        (_, _, Judge::Provider) => {
            format!("{} {} {what} in {at}", provider::named(&judged.selection), refusal_verb(ruling))
        }
        (_, _, Judge::Azure) => {
            let service = judged
                .value
                .place
                .filter(|place| place.service.is_target())
                .map(|place| format!(" for {}", place.service.name));
            format!("Azure {} {what}{} in {at}", refusal_verb(ruling), service.unwrap_or_default())
        }
    };
    let (failures, all) = (failures(facts), facts.uses.len());
    if all > 1 {
        answer += &match failures {
            1 => format!(", the one failure among {}", count(all, "key")),
            _ => format!(", the first of {} among {}", count(failures, "failure"), count(all, "key")),
        };
    }

    // One use can fail in two ways, and errors elsewhere fail the deployment too.
    let mut fixes: Vec<&Fix> = ruling.fix.iter().collect();
    let blocks = |diagnostic: &&Diagnostic| diagnostic.is_error() || diagnostic.code() == Code::Refused;
    let elsewhere = facts.diagnostics.iter().filter(|diagnostic| diagnostic.usage.is_none());
    for fix in own.into_iter().chain(elsewhere).filter(blocks).filter_map(|diagnostic| diagnostic.fix.as_ref()) {
        if fixes.len() < MOST_STEPS && !fixes.iter().any(|listed| listed.covers(fix)) {
            fixes.push(fix);
        }
    }
    let steps: Vec<String> = fixes.into_iter().map(step).collect();
    Sentence { answer, step: (!steps.is_empty()).then(|| steps.join(", and ")), lead: Lead::Use(index) }
}

fn unknown(facts: &Facts, index: usize, judged: &JudgedUse, usage: &Use) -> Sentence {
    let mut answer = format!("The answer is unknown for {} in {}", value_noun(judged, facts.keys), subject(usage));
    let others = facts.judgement.uses.iter().filter(|other| other.rulings.status() == Status::Unknown).count() - 1;
    if others > 0 {
        answer += &format!(" and {}", count(others, "other"));
    }
    let service = judged.value.place.map(|place| place.service).filter(|_| judged.value.content.profiles().is_none());
    if judged.would_refuse_ed25519 {
        answer += &format!(", but {} refuses Ed25519 there", provider::named(&judged.selection));
    } else if let Some((service, types)) = service.and_then(|service| Some(service).zip(known_to_take(service))) {
        answer += &format!(", but {} is known to take {types}", service.name);
    }
    Sentence::new(answer, judged.rulings.worst().1.fix.as_ref(), Lead::Use(index))
}

fn accepted(facts: &Facts, index: usize, judged: &JudgedUse, usage: &Use) -> Sentence {
    let what = value_noun(judged, facts.keys);
    let mut answer = match facts.uses {
        [_] if usage.terraform.is_some() => {
            format!("Azure and {} both accept {what} in {}", provider::named(&judged.selection), subject(usage))
        }
        [_] => format!("Azure accepts {what} in {}", subject(usage)),
        uses if usage.change.is_some() => {
            format!("{} is accepted in all {}", what.replacen("the", "The", 1), count(uses.len(), "place"))
        }
        [_, _] => "Both keys that resources get are accepted".into(),
        uses => format!("All {} that resources get are accepted", count(uses.len(), "key")),
    };
    if facts.uses.iter().any(|usage| usage.assumed && usage.change.is_none()) {
        answer += ", if the key beside the config is the one that is deployed";
    }
    let with_effect = |effect| {
        facts.uses.iter().filter(|usage| usage.change.as_ref().is_some_and(|change| change.effect == effect)).count()
    };
    let warning = match (with_effect(Effect::Replaced), with_effect(Effect::NotAllowed)) {
        (0, 0) => return Sentence::new(answer, None, Lead::Use(index)),
        (0, refused) => format!(
            ", but Azure refuses the change with `PropertyChangeNotAllowed` in {}",
            count(refused, "existing resource")
        ),
        (replaced, _) => format!(", but the change destroys and replaces {}", count(replaced, "existing resource")),
    };
    let replacement = facts.first(&|diagnostic| diagnostic.code() == Code::ReplacesResource);
    Sentence::new(answer + &warning, replacement.and_then(|leading| leading.diagnostic.fix.as_ref()), Lead::Use(index))
}
