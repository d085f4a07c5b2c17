//! A verdict whose fix is not yet in words.

use super::fix::Fix;
use crate::report::{Evidence, Status, Text};

/// What Azure, or the provider, does with a value.
#[derive(Clone)]
pub(crate) struct Ruling {
    pub(crate) status: Status,
    pub(crate) reason: Text,
    pub(crate) error: Option<Text>,
    pub(crate) evidence: Evidence,
    pub(crate) fix: Option<Fix>,
}

impl Ruling {
    pub(crate) fn new(status: Status, reason: Text, evidence: Evidence) -> Self {
        Self { status, reason, error: None, evidence, fix: None }
    }

    pub(crate) fn with_error(self, error: Option<&'static str>) -> Self {
        Self { error: error.map(Text::from), ..self }
    }

    pub(crate) fn with_fix(self, fix: Option<Fix>) -> Self {
        Self { fix, ..self }
    }
}

/// Azure's ruling and the provider's, kept apart because they disagree in both directions.
#[derive(Clone)]
pub(crate) struct Rulings {
    pub(crate) azure: Ruling,
    pub(crate) terraform: Option<Ruling>,
}

/// Who gives a ruling.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Judge {
    Azure,
    Provider,
}

impl Rulings {
    /// The worse of the two. On a tie Azure's, which no upgrade changes.
    pub(crate) fn worst(&self) -> (Judge, &Ruling) {
        match &self.terraform {
            Some(terraform) if terraform.status < self.azure.status => (Judge::Provider, terraform),
            _ => (Judge::Azure, &self.azure),
        }
    }

    pub(crate) fn status(&self) -> Status {
        self.worst().1.status
    }

    pub(crate) fn both(&self) -> impl Iterator<Item = (Judge, &Ruling)> {
        let provider = self.terraform.iter().map(|ruling| (Judge::Provider, ruling));
        std::iter::once((Judge::Azure, &self.azure)).chain(provider)
    }
}
