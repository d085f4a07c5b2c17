//! The report for a person: problems, then any table, then the answer.

use std::collections::BTreeSet;
use std::io::{self, Write};

use keyfit::{Code, Key, Outcome, Report, Severity, Status, Target, Use, visible};

use super::problem::{Problem, instance_name};
use super::table::{self, BOLD, Cell, style_of};
use super::{counted, one_line, snippet};

/// Past this many keys, each gets a row and not a table.
const KEYS_IN_FULL: usize = 3;
const STATUSES: [Status; 5] = [Status::Rejected, Status::Unusable, Status::Varies, Status::Unknown, Status::Accepted];

pub(super) fn write(out: &mut dyn Write, report: &Report, problems: &[Problem], shows_notes: bool) -> io::Result<()> {
    let has_moves = report.uses.iter().any(|usage| usage.change.is_some());
    let mut fixes = BTreeSet::new();
    // The summary says all that a problem without a finding does.
    for problem in problems.iter().filter(|it| it.finding.is_some() && (shows_notes || it.level != Severity::Note)) {
        // The table of moves has every resource, so one example of each fix is enough.
        let is_in_table = has_moves && matches!(problem.code, Code::Refused | Code::ReplacesResource);
        if !is_in_table || fixes.insert(problem.fix) {
            writeln!(out, "{}\n", snippet::render(problem))?;
        }
    }
    if has_moves {
        moves(out, report)?;
    } else if report.uses.is_empty() && report.keys.len() > KEYS_IN_FULL {
        key_list(out, &report.keys)?;
    } else if report.uses.is_empty() {
        report.keys.iter().try_for_each(|key| key_facts(out, key))?;
    }
    closing(out, report, problems, shows_notes)
}

/// The summary, and a line that counts the uses and what was not shown.
pub(super) fn closing(out: &mut dyn Write, report: &Report, problems: &[Problem], shows_notes: bool) -> io::Result<()> {
    let style = match report.outcome {
        Outcome::Judged(status) => style_of(status).bold(),
        Outcome::NoKey => BOLD,
    };
    writeln!(out, "{style}{}{style:#}: {}", report.outcome.as_str(), one_line(&report.summary))?;
    let notes = problems.iter().filter(|problem| !shows_notes && problem.level == Severity::Note).count();
    let notes = (notes > 0).then(|| format!("{} not shown (--verbose).", counted(notes, "note")));
    let counts: Vec<String> = tally(&report.uses).into_iter().chain(notes).collect();
    if counts.is_empty() { Ok(()) } else { writeln!(out, "{}", counts.join(" ")) }
}

fn tally(uses: &[Use]) -> Option<String> {
    let deployments: BTreeSet<_> = uses.iter().map(|usage| (&usage.root, &usage.values)).collect();
    let counts = STATUSES.iter().filter_map(|status| {
        let count = uses.iter().filter(|usage| usage.worst().status == *status).count();
        (count > 0).then(|| format!("{count} {}", status.as_str()))
    });
    let counts = counts.collect::<Vec<_>>().join(", ");
    (!uses.is_empty()).then(|| {
        format!("{} in {}: {counts}.", counted(uses.len(), "key use"), counted(deployments.len(), "deployment"))
    })
}

fn key_facts(out: &mut dyn Write, key: &Key) -> io::Result<()> {
    let exponent = key.exponent.as_ref().map(|exponent| format!(", exponent {exponent}")).unwrap_or_default();
    let comment = if key.comment.is_empty() { String::new() } else { format!(" ({})", one_line(&key.comment)) };
    writeln!(out, "{BOLD}{}{BOLD:#}{exponent}{comment}\n{}\n{}\n", one_line(&key.title), key.sha256, key.md5)?;
    if key.targets.is_empty() {
        return Ok(());
    }
    let row = |target: &Target| {
        let provider = target.terraform.as_ref().map(|verdict| verdict.status);
        vec![
            Cell::plain(target.id),
            Cell::plain(target.name),
            Cell::status(Some(target.azure.status)),
            Cell::status(provider),
        ]
    };
    table::write(out, &["Target", "Service", "Azure", "Terraform"], key.targets.iter().map(row).collect())?;

    // Targets that refuse a key for one reason share a paragraph, and paragraphs share the fix that follows them.
    let refusing: Vec<&Target> =
        key.targets.iter().filter(|it| it.counts && it.worst().status != Status::Accepted).collect();
    let mut groups = refusing.chunk_by(|a, b| a.worst().reason == b.worst().reason).peekable();
    while let Some(targets) = groups.next() {
        let Some(verdict) = targets.first().map(|target| target.worst()) else { continue };
        let ids: Vec<&str> = targets.iter().map(|target| target.id).collect();
        writeln!(out, "{BOLD}{}{BOLD:#}: {}", ids.join(", "), one_line(&verdict.reason))?;
        let next_fix = groups.peek().and_then(|next| next.first()?.worst().fix.as_ref());
        if let Some(fix) = verdict.fix.as_ref().filter(|fix| Some(*fix) != next_fix) {
            writeln!(out, "  fix: {}", visible(fix).replace('\n', "\n       "))?;
        }
    }
    if refusing.is_empty() { Ok(()) } else { writeln!(out) }
}

fn key_list(out: &mut dyn Write, keys: &[Key]) -> io::Result<()> {
    let row = |key: &Key| {
        let place = place(key.file.as_deref(), key.line);
        vec![Cell::status(Some(key.status)), Cell::plain(&key.title), Cell::plain(&key.sha256), Cell::plain(&place)]
    };
    table::write(out, &["Verdict", "Key", "Fingerprint", "Place"], keys.iter().map(row).collect())
}

/// For `--key`: what moving to it means for each resource.
fn moves(out: &mut dyn Write, report: &Report) -> io::Result<()> {
    /// Enough of `SHA256:...` to tell a team's keys apart.
    const FINGERPRINT_SHOWN: usize = 15;
    const EXCERPT_SHOWN: usize = 60;
    let row = |usage: &Use| {
        let change = usage.change.as_ref()?;
        let today = match change.current.and_then(|index| report.keys.get(index as usize)) {
            Some(key) => format!("{} {}", key.title, key.sha256.get(..FINGERPRINT_SHOWN).unwrap_or_default()),
            None if (1..=EXCERPT_SHOWN).contains(&usage.excerpt.len()) => usage.excerpt.clone(),
            None => "not seen".to_owned(),
        };
        Some(vec![
            Cell::status(Some(usage.worst().status)),
            Cell::plain(&instance_name(usage)),
            Cell::plain(&today),
            Cell::plain(change.needs.as_deref().unwrap_or("-")),
            Cell::plain(change.effect.as_str()),
            Cell::plain(&usage.root),
        ])
    };
    let headings = ["New key", "Resource", "Key today", "Needs azurerm", "Effect", "Deployment"];
    table::write(out, &headings, report.uses.iter().filter_map(row).collect())
}

fn place(file: Option<&str>, line: u32) -> String {
    file.map_or_else(|| format!("line {line}"), |file| format!("{file}:{line}"))
}
