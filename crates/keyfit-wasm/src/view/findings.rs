//! Findings: errors and warnings beside the answer, and notes after the rows. The report has them all; a few are shown.

use keyfit::{Code, Finding, Lead, Related, Severity};

use super::canvas::Node;
use super::rows::{PAGE, Part, draw_more, page};
use super::scene::Scene;

/// How many findings are shown before the visitor asks for more.
const AT_FIRST: usize = 4;

/// Whether a finding only restates a verdict, which the row of each resource shows.
pub(super) fn restates_verdict(finding: &Finding) -> bool {
    !finding.uses.is_empty() && matches!(finding.code, Code::Refused | Code::Unresolved)
}

/// The findings of these severities, in that order, but for those that are shown elsewhere.
fn chosen(scene: &Scene, severities: &[Severity]) -> Vec<usize> {
    let mut chosen = Vec::new();
    for severity in severities {
        for (index, finding) in scene.report.findings.iter().enumerate() {
            let is_elsewhere = scene.report.lead == Lead::Finding(index)
                || restates_verdict(finding)
                || (scene.states_provider_first() && scene.provider_note() == Some(&finding.message));
            if finding.severity == *severity && !is_elsewhere {
                chosen.push(index);
            }
        }
    }
    chosen
}

pub(super) fn draw_problems(parent: Node, scene: &Scene, start: usize) {
    draw_list(parent, scene, &chosen(scene, &[Severity::Error, Severity::Warning]), Part::MoreProblems, start);
}

pub(super) fn draw_notes(root: Node, scene: &Scene) {
    let notes = root.child("section.card notes");
    draw_more_notes(notes, scene, 0);
    let is_said = |note: &str| scene.report.findings.iter().any(|finding| finding.message == note);
    if let Some(note) = scene.provider_note().filter(|note| !scene.states_provider_first() && !is_said(note)) {
        notes.child("p.finding").prose(note);
    }
}

pub(super) fn draw_more_notes(parent: Node, scene: &Scene, start: usize) {
    draw_list(parent, scene, &chosen(scene, &[Severity::Note]), Part::MoreNotes, start);
}

fn draw_list(parent: Node, scene: &Scene, all: &[usize], more: Part, start: usize) {
    let findings = &scene.report.findings;
    let length = if start == 0 { AT_FIRST } else { PAGE };
    let leading_fix = match scene.report.lead {
        Lead::Finding(index) if start == 0 => findings.get(index).and_then(|finding| finding.fix.as_deref()),
        _ => None,
    };
    let mut shown = page(all, start, length).iter().filter_map(|index| findings.get(*index)).peekable();
    while let Some(finding) = shown.next() {
        let line = parent.child("p.finding").set("data-code", finding.code.as_str());
        line.child("b.tag").set("data-severity", finding.severity.as_str()).text(finding.severity.as_str());
        draw_body(parent, line.text(" ").prose(&finding.message), finding);
        // Findings in a row that share a fix get it once, after the last.
        let fix = finding.fix.as_deref();
        if fix != leading_fix && shown.peek().is_none_or(|next| next.fix.as_deref() != fix) {
            parent.fix(fix);
        }
    }
    draw_more(parent, more, start + length, all.len());
}

/// Where a finding is, at the end of its line, and any other places that have a part in it.
pub(super) fn draw_body(parent: Node, line: Node, finding: &Finding) {
    // The first line of a paste is no news.
    let number = finding.line.filter(|number| *number > 1 || finding.file.is_some());
    if number.is_some() || finding.file.is_some() {
        line.text(" ").place(finding.file.as_deref(), number, true);
    }
    // A resource's row has the way that its value came.
    if finding.uses.is_empty() && !finding.related.is_empty() {
        draw_trail(parent.child("ol.trail"), &finding.related);
    }
}

pub(super) fn draw_trail(list: Node, trail: &[Related]) {
    for step in trail {
        let line = step.span.map(|span| span.line);
        draw_step(list, &step.message, step.file.as_deref(), line, step.excerpt.as_deref().unwrap_or_default());
    }
}

/// One place that a value came through.
pub(super) fn draw_step(list: Node, phrase: &str, file: Option<&str>, line: Option<u32>, excerpt: &str) {
    let step = list.child("li");
    step.child("p").prose(phrase).text(" ").place(file, line, true);
    if !excerpt.is_empty() {
        step.child("pre").text(excerpt);
    }
}
