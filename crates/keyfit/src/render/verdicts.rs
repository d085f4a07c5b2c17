//! Rulings as the report's verdicts.

use std::sync::Arc;

use super::fixes;
use crate::judge::{KeyRulings, TargetRulings};
use crate::report::{Releases, Target, Verdict, Verdicts};
use crate::rules::azurerm::timeline::Run;
use crate::rules::fix::Fix;
use crate::rules::release::Version;
use crate::rules::ruling::{Ruling, Rulings};

fn verdict(ruling: &Ruling) -> Verdict {
    Verdict {
        status: ruling.status,
        reason: ruling.reason.clone(),
        error: ruling.error.clone(),
        fix: ruling.fix.as_ref().map(|fix| fixes::words(fix).into_text()),
        evidence: ruling.evidence,
        fix_holds_key: ruling.fix.as_ref().is_some_and(Fix::holds_key),
    }
}

pub(super) fn pair(rulings: &Rulings) -> Verdicts {
    Verdicts { azure: verdict(&rulings.azure), terraform: rulings.terraform.as_ref().map(verdict) }
}

pub(super) fn releases(runs: &[Run], chosen: Option<Version>) -> Vec<Releases> {
    let range = |run: &Run| Releases {
        from: run.first.to_string(),
        to: run.last.to_string(),
        status: run.status,
        chosen: chosen.is_some_and(|chosen| run.contains(chosen)),
    };
    runs.iter().map(range).collect()
}

pub(super) fn targets(rulings: &KeyRulings) -> Arc<[Target]> {
    rulings.worded.get_or_init(|| rulings.targets.iter().map(target).collect()).clone()
}

fn target(target: &TargetRulings) -> Target {
    let Verdicts { azure, terraform } = pair(&target.given);
    Target {
        id: target.service.id,
        azure,
        terraform,
        repaired: target.repaired.as_ref().map(pair),
        releases: releases(&target.runs, target.chosen),
        note: target.absence.clone(),
        name: target.service.name,
        counts: target.counts,
    }
}
