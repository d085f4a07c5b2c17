//! Roots and modules to resource instances.

use crate::reading::Reading;
use crate::request::{Input, Query};

pub(crate) fn read(_: &Query, _: &Input) -> Reading {
    Reading::default()
}
