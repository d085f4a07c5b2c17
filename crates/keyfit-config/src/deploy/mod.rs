//! Roots and modules to resource instances.

mod collect;
mod registry;

use crate::context::Context;
use crate::reading::Reading;
use crate::request::{Input, Query};

pub(crate) fn read(query: &Query, input: &Input) -> Reading {
    let context = Context::new(query, input);
    context.finish()
}
