//! Tests of the whole core, through its public API.
#![cfg(test)]

mod support;

mod samples;
