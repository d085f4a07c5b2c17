//! A row for each resource, grouped by deployment, with the problems first.

use keyfit::{Effect, Report, Status, Use};

use super::canvas::Node;
use super::releases::Axis;
use super::rows::{PAGE, Part, Row, WORST_FIRST, draw_more, page};
use super::scene::Scene;
use super::{findings, verdicts};

/// How much of a fingerprint tells keys apart in a list: `SHA256:` and eight digits.
const SHORT_FINGERPRINT: usize = 15;

pub(super) fn draw(root: Node, scene: &Scene) {
    let uses = &scene.report.uses;
    if uses.is_empty() {
        return;
    }
    let card = root.child("section.card");
    if uses.len() > 1 {
        let tally = card.child("p.tally");
        for status in WORST_FIRST {
            let count = uses.iter().filter(|usage| usage.worst().status == status).count();
            if count > 0 {
                tally
                    .child("span.badge")
                    .set("data-status", status.as_str())
                    .number(count)
                    .text(" ")
                    .text(status.as_str());
                tally.text(" ");
            }
        }
    }
    draw_rows(card, scene, 0);
}

fn is_same_deployment(one: &Use, other: &Use) -> bool {
    one.root == other.root && one.values == other.values
}

/// The deployments by their worst resource, and the resources of each, worst first.
fn ordered(uses: &[Use]) -> Vec<usize> {
    let mut ordered = Vec::new();
    for worst in WORST_FIRST {
        let mut first = 0;
        for deployment in uses.chunk_by(is_same_deployment) {
            if deployment.iter().map(|usage| usage.worst().status).min() == Some(worst) {
                for status in WORST_FIRST {
                    let alike = (first..).zip(deployment).filter(|(_, usage)| usage.worst().status == status);
                    ordered.extend(alike.map(|(index, _)| index));
                }
            }
            first += deployment.len();
        }
    }
    ordered
}

pub(super) fn draw_rows(parent: Node, scene: &Scene, start: usize) {
    let report = &scene.report;
    let all = ordered(&report.uses);
    let mut previous = None;
    for index in page(&all, start, PAGE) {
        let Some(usage) = report.uses.get(*index) else { continue };
        if previous.is_none_or(|previous| !is_same_deployment(previous, usage)) {
            draw_deployment(parent, usage);
        }
        previous = Some(usage);

        let row = Row::new(parent, "details.row", &Part::Use.name(*index));
        draw_heading(row.heading, report, usage);
        if all.first() == Some(index) && (all.len() == 1 || usage.worst().status != Status::Accepted) {
            row.open();
            draw_inside(row.inside, scene, *index);
        }
    }
    draw_more(parent, Part::MoreUses, start + PAGE, all.len());
}

fn draw_deployment(parent: Node, usage: &Use) {
    let group = parent.child("p.group");
    if usage.root != "." {
        group.put("b", &usage.root);
    }
    if let Some(values) = &usage.values {
        group.text("with ").put("b", values);
    }
    if let Some(release) = &usage.azurerm {
        group.child("span.release").text("azurerm ").text(release);
    }
}

fn draw_heading(heading: Node, report: &Report, usage: &Use) {
    heading.badge(usage.worst().status.as_str());
    heading.put("b.address", if usage.address.is_empty() { &usage.resource } else { &usage.address });
    let about = heading.child("span.about");
    // A template's or a command's address is only names.
    if !usage.address.is_empty() && !usage.address.contains(&usage.resource) {
        about.put("span", &usage.resource);
    }
    if let Some(key) = usage.key.and_then(|index| report.keys.get(index as usize)) {
        let name = if key.comment.is_empty() { key.sha256.get(..SHORT_FINGERPRINT) } else { Some(&*key.comment) };
        about.child("span").text(&key.title).text(" · ").text(name.unwrap_or_default()).text(" ");
    }
    about.place(usage.file.as_deref(), Some(usage.line), false);
    if let Some(change) = &usage.change {
        let is_harmless = matches!(change.effect, Effect::Unchanged | Effect::Updated);
        about.child(if is_harmless { "span" } else { "span.flag" }).text("if it exists: ").text(change.effect.as_str());
    } else if usage.assumed {
        about.put("span.flag", "assumed key");
    }
    if usage.conditional {
        about.put("span.flag", "conditional");
    }
}

pub(super) fn draw_inside(parent: Node, scene: &Scene, index: usize) {
    let report = &scene.report;
    let Some(usage) = report.uses.get(index) else { return };
    verdicts::draw(parent, &usage.azure, usage.terraform.as_ref());
    if usage.terraform.is_some() {
        verdicts::draw_history(parent, &Axis::new(usage.azurerm.as_deref()), &usage.releases);
    }

    findings::draw_of_use(parent, report, index);

    parent.put("p.tag", "Where the value comes from");
    let trail = parent.child("ol.trail");
    findings::draw_step(trail, "the attribute", usage.file.as_deref(), Some(usage.line), &usage.excerpt);
    findings::draw_trail(trail, &usage.trail);
    if let Some(key) = usage.key {
        Row::new(parent, "details.more", &Part::Facts.name(key as usize))
            .heading
            .text("The key's facts and fingerprints");
    }
}
