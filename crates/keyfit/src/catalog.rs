//! The rule tables, as data.

use serde::Serialize;

use crate::report::{Code, Evidence, Source, Status};
use crate::rules::azure::services::{Rule, SERVICES, Service};
use crate::rules::azure::{PEM_KEYS, SSH2_KEYS};
use crate::rules::azurerm::attributes::{ATTRIBUTES, Attribute};
use crate::rules::class::Class;
use crate::rules::release::{RELEASES, Version, before, between, since};
use crate::rules::sources::{SOURCES, UPDATED};

/// All that keyfit knows.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Catalog {
    /// The day on which the rules were last checked against their sources.
    pub updated: &'static str,
    /// The targets, main ones first.
    pub targets: Vec<CatalogTarget>,
    /// Every known provider release, oldest first.
    pub releases: Vec<String>,
    /// Every source that a verdict can cite.
    pub sources: &'static [&'static Source],
    /// Every provider attribute that takes a key.
    pub attributes: Vec<CatalogAttribute>,
    /// Every finding code.
    pub findings: &'static [&'static str],
}

/// An Azure service that takes public keys.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct CatalogTarget {
    /// The id that the `targets` option takes.
    pub id: &'static str,
    /// Its name in words.
    pub name: &'static str,
    /// Whether it counts towards the outcome by default.
    pub main: bool,
    /// The Terraform resource that gives the provider's verdict.
    pub resource: Option<String>,
    /// What Azure accepts.
    pub rules: Vec<CatalogRule>,
}

/// What Azure does with one kind of key.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct CatalogRule {
    /// The kind of key.
    pub about: &'static str,
    /// What happens to it.
    pub status: Status,
    /// What that rests on.
    pub evidence: Evidence,
}

/// A provider attribute that takes a key, over releases that check it alike.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct CatalogAttribute {
    /// The resource type.
    pub resource: String,
    /// The blocks and the attribute, dotted.
    pub attribute: &'static str,
    /// The target whose rules Azure applies.
    pub target: &'static str,
    /// What these releases check: `strict`, `not-empty` or `none`.
    pub check: &'static str,
    /// The first of the releases.
    pub from: String,
    /// The last of them, unless they go on to the newest.
    pub to: Option<String>,
}

/// Every known provider release, oldest first.
pub fn releases() -> Vec<String> {
    RELEASES.iter().map(Version::to_string).collect()
}

/// The targets, releases and sources that verdicts come from.
pub fn catalog() -> Catalog {
    Catalog {
        updated: UPDATED,
        targets: SERVICES.into_iter().map(target).collect(),
        releases: releases(),
        sources: SOURCES,
        attributes: ATTRIBUTES.iter().flat_map(attributes).collect(),
        findings: Code::NAMES,
    }
}

fn target(service: &Service) -> CatalogTarget {
    let row = |about, rule: Rule| CatalogRule { about, status: rule.status, evidence: rule.source.graded(rule.grade) };
    let classes = [Class::Rsa, Class::ShortRsa, Class::Ed25519, Class::Ecdsa, Class::UnknownAlgorithm];
    let mut rules: Vec<CatalogRule> =
        classes.into_iter().map(|class| row(class.plural(), service.rule(class))).collect();
    rules.extend([row(SSH2_KEYS, service.ssh2), row(PEM_KEYS, service.pem)]);
    CatalogTarget {
        id: service.id,
        name: service.name,
        main: service.is_main,
        resource: service.resource.map(String::from),
        rules,
    }
}

/// One entry for each resource, path and range of releases that check it alike.
fn attributes(row: &Attribute) -> Vec<CatalogAttribute> {
    let checks = [
        ("none", before(row.not_empty_from.min(row.strict_from))),
        ("not-empty", between(row.not_empty_from, row.strict_from)),
        ("strict", since(row.strict_from)),
    ];
    let mut attributes = Vec::new();
    for resource in row.types {
        for attribute in row.paths {
            for (check, range) in checks {
                let range = range.intersection(row.releases);
                let (Some(first), Some(last)) = (range.releases().first(), range.releases().last()) else { continue };
                let to = (range.until != Version::NEVER).then(|| last.to_string());
                attributes.push(CatalogAttribute {
                    resource: (*resource).into(),
                    attribute,
                    target: row.service.id,
                    check,
                    from: first.to_string(),
                    to,
                });
            }
        }
    }
    attributes
}
