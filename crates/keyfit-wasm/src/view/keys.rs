//! Keys that no resource gets: where each is accepted, and its facts.

use keyfit::{Key, Lead, Status, Target, Verdict};

use super::canvas::Node;
use super::releases::Axis;
use super::rows::{PAGE, Part, Row, WORST_FIRST, draw_more, page};
use super::scene::Scene;
use super::verdicts;

pub(super) fn draw(root: Node, scene: &Scene) {
    match loose(scene).as_slice() {
        [] => {}
        [only] if scene.report.uses.is_empty() => draw_inside(root.child("section.card"), scene, *only),
        _ => {
            let card = root.child("section.card");
            if !scene.report.uses.is_empty() {
                card.child("p.group").put("b", "Keys that no resource gets");
            }
            draw_rows(card, scene, 0);
        }
    }
}

/// The keys that no resource gets, problems first.
fn loose(scene: &Scene) -> Vec<usize> {
    let report = &scene.report;
    let mut is_loose = vec![true; report.keys.len()];
    for usage in &report.uses {
        for index in [usage.key, usage.change.as_ref().and_then(|change| change.current)].into_iter().flatten() {
            if let Some(is_loose) = is_loose.get_mut(index as usize) {
                *is_loose = false;
            }
        }
    }
    let mut loose = Vec::new();
    for status in WORST_FIRST {
        for (index, (key, is_loose)) in report.keys.iter().zip(&is_loose).enumerate() {
            if *is_loose && key.status == status {
                loose.push(index);
            }
        }
    }
    loose
}

pub(super) fn draw_rows(parent: Node, scene: &Scene, start: usize) {
    let all = loose(scene);
    for index in page(&all, start, PAGE) {
        let Some(key) = scene.report.keys.get(*index) else { continue };
        let heading = Row::new(parent, "details.row", &Part::Key.name(*index)).heading.badge(key.status.as_str());
        heading.put("b", &key.title);
        heading.child("span.about").put("span", &key.comment).place(key.file.as_deref(), Some(key.line), false);
    }
    draw_more(parent, Part::MoreKeys, start + PAGE, all.len());
}

pub(super) fn draw_inside(parent: Node, scene: &Scene, index: usize) {
    let Some(key) = scene.report.keys.get(index) else { return };
    draw_targets(parent, scene, key, true);
    let others = key.targets.iter().filter(|target| !target.counts).count();
    if others > 0 {
        Row::new(parent, "details.more", &Part::OtherTargets.name(index))
            .heading
            .number(others)
            .text(" other services");
    }
    draw_facts(parent, scene, index);
}

pub(super) fn draw_other_targets(parent: Node, scene: &Scene, index: usize) {
    if let Some(key) = scene.report.keys.get(index) {
        draw_targets(parent, scene, key, false);
    }
}

/// A row for each target that counts, or for each that does not.
fn draw_targets(parent: Node, scene: &Scene, key: &Key, counting: bool) {
    let targets: Vec<&Target> = key.targets.iter().filter(|target| target.counts == counting).collect();
    let Some(first) = targets.first() else { return };
    let has_terraform = targets.iter().any(|target| target.terraform.is_some() || target.note.is_some());
    let has_axis = has_terraform && scene.uses_terraform;
    let axis = Axis::new(scene.report.azurerm.as_ref().and_then(|provider| provider.release.as_deref()));

    let columns = 2 + usize::from(has_terraform) + usize::from(has_axis);
    let table = parent.child("div.targets").set("data-columns", &columns.to_string());
    if first.repaired.is_some() {
        table.put(
            "p.quiet",
            "A mark before an arrow is for the text as given, and the verdict after it is for the clean line.",
        );
    }
    let head = table.child("div.head").set("aria-hidden", "true").put("span", "Service").put("span", "Azure");
    if has_terraform {
        head.put("span", "Terraform");
    }
    if has_axis {
        axis.draw_scale(head.child("span.history"));
    }

    for target in &targets {
        let row = Row::new(table, "details.target", target.id);
        if targets.len() == 1 && matches!(scene.report.lead, Lead::Key(_)) && key.status != Status::Accepted {
            row.open();
        }
        let (heading, inside) = (row.heading, row.inside);
        let repaired = target.repaired.as_ref();
        heading.put("b", target.name);
        draw_cell(heading, "Azure: ", Some(&target.azure), repaired.map(|repaired| &repaired.azure));
        if has_terraform {
            let repaired = repaired.and_then(|repaired| repaired.terraform.as_ref());
            draw_cell(heading, "Terraform: ", target.terraform.as_ref(), repaired);
        }
        if has_axis && !target.releases.is_empty() {
            axis.draw_bar(heading.child("span.history"), &target.releases);
        }

        verdicts::draw(inside, &target.azure, target.terraform.as_ref());
        if let Some(note) = &target.note {
            inside.child("p.finding").prose(note);
        }
        if let Some(repaired) = repaired {
            inside.put("p.tag", "As the clean line");
            verdicts::draw(inside, &repaired.azure, repaired.terraform.as_ref());
        }
        if has_terraform && !has_axis {
            verdicts::draw_history(inside, &axis, &target.releases);
        }
    }
}

fn draw_cell(heading: Node, judge: &str, given: Option<&Verdict>, repaired: Option<&Verdict>) {
    let repaired = repaired.filter(|repaired| given.is_none_or(|given| given.status != repaired.status));
    let cell = heading.child(if repaired.is_some() { "span.cell repaired" } else { "span.cell" });
    cell.child("span.spoken").text(judge);
    match given {
        Some(given) => cell.badge(given.status.as_str()),
        None => cell.put("span.quiet", "no resource"),
    };
    if let Some(repaired) = repaired {
        cell.text("→ ").badge(repaired.status.as_str());
    }
}

pub(super) fn draw_facts(parent: Node, scene: &Scene, index: usize) {
    let Some(key) = scene.report.keys.get(index) else { return };
    let bits = key.bits.map(|bits| bits.to_string());
    let facts = parent.child("dl.facts");
    for (name, selector, value) in [
        ("Type", "div", &*key.algorithm),
        ("Bits", "div", bits.as_deref().unwrap_or("unknown")),
        ("Exponent", "div", key.exponent.as_deref().unwrap_or_default()),
        ("Comment", "div", &key.comment),
        ("SHA-256", "div.wide", &key.sha256),
        ("MD5", "div.wide", &key.md5),
    ] {
        if !value.is_empty() {
            let fact = facts.child(selector);
            fact.child("dt").text(name);
            fact.child("dd").text(value);
        }
    }
    Row::new(parent, "details.more", &Part::CleanLine.name(index)).heading.text("The key as one clean line");
}

pub(super) fn draw_clean_line(parent: Node, scene: &Scene, index: usize) {
    if let Some(key) = scene.report.keys.get(index) {
        parent.copyable(&key.openssh);
    }
}
