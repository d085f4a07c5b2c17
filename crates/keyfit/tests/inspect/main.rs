//! Tests of the whole core, through its public API.
#![cfg(test)]

mod support;

mod any_config;
mod any_input;
mod pastes;
mod samples;
