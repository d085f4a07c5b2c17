//! How the values of one attribute stand to each other.

use keyfit_config::Value;

use crate::read::KeyValue;
use crate::rules::azure;
use crate::rules::azurerm::attributes::Many;
use crate::rules::fix::Fix;

/// A value's standing among the values of one attribute.
#[derive(Clone)]
pub(super) struct Standing {
    /// Its index in the provider's errors.
    pub(super) index: usize,
    /// How many values that are certainly there come before it.
    pub(super) position: usize,
    /// What to do if there are too many.
    pub(super) surplus: Fix,
    /// Whether it is refused while the attribute has all the sound keys that it takes.
    pub(super) is_redundant: bool,
}

/// The texts in order, each once.
fn distinct(texts: Vec<&str>) -> Vec<&str> {
    let mut texts = keyfit_config::sorted(texts, |a, b| a.cmp(b));
    texts.dedup();
    texts
}

pub(super) fn standings(values: &[KeyValue]) -> Vec<Standing> {
    let mut standings =
        vec![Standing { index: 0, position: 0, surplus: Fix::RemoveKey, is_redundant: false }; values.len()];
    let paths = values.iter().filter(|value| value.place.is_some()).map(|value| value.field.path.as_str()).collect();
    for path in distinct(paths) {
        let mut alike: Vec<(&KeyValue, &mut Standing)> =
            values.iter().zip(&mut standings).filter(|(value, _)| value.field.path == path).collect();
        if alike.len() > 1 {
            rank(&mut alike);
        }
    }
    standings
}

/// Places the values of one attribute among each other.
fn rank(alike: &mut [(&KeyValue, &mut Standing)]) {
    let Some(place) = alike.first().and_then(|(value, _)| value.place) else { return };
    fn text(value: &KeyValue) -> &str {
        if let Value::Text(literal) = &value.field.value { &literal.text } else { "" }
    }
    // Terraform sorts a set, and keeps no two alike.
    let is_set = place.attribute.is_some_and(|attribute| matches!(attribute.many, Many::BlockSet | Many::StringSet));
    let distinct = distinct(alike.iter().map(|(value, _)| text(value)).collect());

    let is_refused = |value: &KeyValue| {
        value
            .content
            .profiles()
            .is_some_and(|profiles| azure::rule_on(place.service, profiles.at_best().azure).status.is_failure())
    };
    let sound = alike.iter().filter(|(value, _)| !value.field.is_conditional && !is_refused(value)).count();
    let (mut certain, mut refused) = (0, 0);
    for (order, (value, standing)) in alike.iter_mut().enumerate() {
        standing.index = if is_set { distinct.partition_point(|other| *other < text(value)) } else { order };
        standing.position = certain;
        standing.is_redundant = is_refused(value) && place.most_keys().is_some_and(|most| sound >= most);
        // Removing a key that is refused anyway may leave room for this one.
        if !is_refused(value) && place.most_keys().is_some_and(|most| certain - refused < most) {
            standing.surplus = Fix::RemoveRefusedKey;
        }
        if !value.field.is_conditional {
            certain += 1;
            refused += usize::from(is_refused(value));
        }
    }
}
