//! What every format lists: the report's findings, each at the level that it has in this run.

use keyfit::{Code, Finding, Outcome, Region, Related, Report, Severity, Use};

use super::{counted, one_line};
use crate::arguments::FailOn;

/// The instances of one fault that are named. The rest are counted.
const NAMED_INSTANCES: usize = 3;

pub(super) struct Problem<'r> {
    pub level: Severity,
    pub code: Code,
    pub headline: &'r str,
    pub detail: &'r str,
    pub fix: Option<&'r str>,
    pub place: Place<'r>,
    pub related: &'r [Related],
    pub uses: Vec<&'r Use>,
    /// The finding that it is, unless it stands for a key's verdict.
    pub finding: Option<&'r Finding>,
}

#[derive(Clone, Copy)]
pub(super) struct Place<'r> {
    pub file: Option<&'r str>,
    pub region: Option<Region>,
    pub excerpt: Option<&'r str>,
}

/// The problems, worst first. Whatever fails the run is an error.
pub(super) fn all(report: &Report, fail_on: FailOn) -> Vec<Problem<'_>> {
    let mut problems: Vec<Problem> =
        report.findings.iter().map(|finding| of_finding(report, finding, fail_on)).collect();
    let fails = matches!(report.outcome, Outcome::Judged(status) if fail_on.includes(status));
    if fails && !problems.iter().any(|problem| problem.level == Severity::Error) {
        problems.push(of_outcome(report, fail_on));
    }
    problems.sort_by_key(|problem| problem.level);
    problems
}

fn of_finding<'r>(report: &'r Report, finding: &'r Finding, fail_on: FailOn) -> Problem<'r> {
    let uses: Vec<&Use> = finding.uses.iter().filter_map(|index| report.uses.get(*index as usize)).collect();
    let fails = uses.iter().any(|usage| fail_on.includes(usage.worst().status));
    let level = match finding.code {
        Code::Refused | Code::Unresolved if fails => Severity::Error,
        // A key that comes from a secret or another machine is normal in a repository.
        Code::Unresolved => Severity::Note,
        _ => finding.severity,
    };
    Problem {
        level,
        code: finding.code,
        headline: finding.headline(),
        detail: finding.detail(),
        fix: finding.fix.as_deref(),
        place: Place { file: finding.file.as_deref(), region: finding.span, excerpt: finding.excerpt.as_deref() },
        related: &finding.related,
        uses,
        finding: Some(finding),
    }
}

/// For a failure that has a verdict and no finding, as a bare key's does.
fn of_outcome(report: &Report, fail_on: FailOn) -> Problem<'_> {
    let usage = report.uses.iter().find(|usage| fail_on.includes(usage.worst().status));
    let key = report.keys.iter().find(|key| fail_on.includes(key.status));
    let (file, region) = match (usage, key) {
        (Some(usage), _) => (usage.file.as_deref(), Some(usage.span)),
        (_, Some(key)) => {
            (key.file.as_deref(), Some(Region { line: key.line, column: 1, end_line: key.line, end_column: 1 }))
        }
        _ => (None, None),
    };
    Problem {
        level: Severity::Error,
        code: Code::Refused,
        headline: &report.summary,
        detail: "",
        fix: None,
        place: Place { file, region, excerpt: None },
        related: &[],
        uses: usage.into_iter().collect(),
        finding: None,
    }
}

impl Problem<'_> {
    /// The instances that have it, as a phrase.
    pub fn instances(&self) -> Option<String> {
        let named: Vec<String> = self.uses.iter().take(NAMED_INSTANCES).map(|usage| instance_name(usage)).collect();
        match self.uses.len() {
            0 => None,
            count if count <= NAMED_INSTANCES => Some(format!("in {}", named.join(", "))),
            count => Some(format!(
                "in {}: {} and {} more",
                counted(count, "instance"),
                named.join(", "),
                count - named.len()
            )),
        }
    }

    /// All its words, for a format that has one field for them.
    pub fn message(&self) -> String {
        let cause = format!("{} {}", self.headline, self.detail).trim_end().to_owned();
        let instances = self.instances().map(|instances| format!("It is {instances}."));
        let fix = self.fix.map(|fix| format!("Fix: {fix}"));
        keyfit::visible(&[Some(cause), instances, fix].into_iter().flatten().collect::<Vec<_>>().join("\n"))
    }
}

impl<'r> From<&'r Related> for Place<'r> {
    fn from(related: &'r Related) -> Self {
        Self { file: related.file.as_deref(), region: related.span, excerpt: related.excerpt.as_deref() }
    }
}

pub(super) fn instance_name(usage: &Use) -> String {
    let address = if usage.address.is_empty() { &usage.resource } else { &usage.address };
    one_line(&usage.values.as_ref().map_or_else(|| address.clone(), |values| format!("{address} with {values}")))
}
