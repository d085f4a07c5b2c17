//! What another key would do to a resource that exists.

use keyfit_config::Tool;

use crate::read::{KeyValue, Resource, ValueContent};
use crate::report::{Effect, Status};
use crate::rules::azurerm::attributes::Many;
use crate::rules::azurerm::eras::BREAKS_IGNORED;
use crate::rules::azurerm::selection::Selection;
use crate::rules::azurerm::timeline::Run;
use crate::rules::fix::Fix;
use crate::rules::profile::is_only_wrapped;
use crate::rules::release::Version;
use crate::rules::ruling::Rulings;

/// What happens to the resource when this attribute's key changes.
pub(super) fn effect(resource: &Resource, value: &KeyValue, release: Option<Version>) -> Effect {
    if value.displaced.is_some_and(|displaced| displaced.is_same) {
        return Effect::Unchanged;
    }
    let Some(place) = value.place else { return Effect::Unknown };
    match (place.attribute, release) {
        _ if resource.instance.ignores_changes => Effect::Ignored,
        (Some(attribute), Some(release)) if attribute.is_replaced_in(release) => Effect::Replaced,
        (Some(attribute), Some(_)) if attribute.is_tested => Effect::Updated,
        (None, _) if place.service.fixed_keys.is_some() && resource.instance.tool != Tool::ClusterApi => {
            Effect::NotAllowed
        }
        _ => Effect::Unknown,
    }
}

/// Whether the fix for a refusal changes the value in a way that the provider notices.
pub(super) fn fix_changes_value(value: &KeyValue, rulings: &Rulings, selection: &Selection) -> bool {
    let (_, worst) = rulings.worst();
    let only_unwraps = matches!(&value.content, ValueContent::Key { text, .. } if is_only_wrapped(text.found.faults));
    let ignores_breaks =
        value.place.and_then(|place| place.attribute).is_some_and(|attribute| attribute.many == Many::BlockSet)
            && selection.chosen >= Some(BREAKS_IGNORED);
    match worst.fix {
        _ if worst.status >= Status::Unknown => false,
        Some(Fix::ChangeProvider(_) | Fix::Stated(_)) | None => false,
        Some(Fix::CleanLine(_)) => !(only_unwraps && ignores_breaks),
        Some(_) => true,
    }
}

/// The release from which the provider takes a value, where an earlier release refuses it.
pub(super) fn release_needed(rulings: &Rulings, runs: &[Run], selection: &Selection) -> Option<Version> {
    if let Some(Fix::ChangeProvider(change)) = rulings.terraform.as_ref()?.fix {
        return Some(change.to);
    }
    runs.windows(2).find_map(|pair| match pair {
        [before, run] if run.contains(selection.chosen?) && run.status == Some(Status::Accepted) => {
            before.status.map(|_| run.first)
        }
        _ => None,
    })
}
