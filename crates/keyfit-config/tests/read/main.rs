//! Tests of `keyfit_config::read` as a whole.

mod support;
mod terraform;
