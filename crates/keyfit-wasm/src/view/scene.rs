//! What there is to draw.

use keyfit::{Report, Target};

/// A report, and what the visitor said that decides how it is shown.
pub(crate) struct Scene {
    pub(crate) report: Report,
    /// The report without the provider, where the visitor has not said that they use it and it changes the answer.
    pub(crate) azure_alone: Option<Report>,
    /// Whether the visitor said so, or gave a provider version.
    pub(crate) uses_terraform: bool,
    pub(crate) has_version: bool,
    /// Whether the version field holds something that is no version.
    pub(crate) ignores_version: bool,
    /// Whether another key stands in for the config's own.
    pub(crate) tries_key: bool,
    /// Whether what was given as that key is not one.
    pub(crate) ignores_key: bool,
}

impl Scene {
    /// Which provider release was judged, and why that one.
    pub(super) fn provider_note(&self) -> Option<&str> {
        self.report.azurerm.as_ref().map(|provider| provider.note.as_str())
    }

    /// Whether that holds for every deployment.
    pub(super) fn has_one_release(&self) -> bool {
        let release = self.report.azurerm.as_ref().and_then(|provider| provider.release.as_ref());
        self.report.uses.iter().all(|usage| usage.azurerm.as_ref().is_none_or(|own| Some(own) == release))
    }

    /// Whether that belongs beside the answer, since the version field wins over what a config pins.
    pub(super) fn states_provider_first(&self) -> bool {
        self.has_version && !self.report.uses.is_empty()
    }
}

/// Whether the provider's verdict for a target that counts is worse than Azure's.
pub(crate) fn objects_alone(target: &Target) -> bool {
    target.counts && target.worst().status != target.azure.status
}
