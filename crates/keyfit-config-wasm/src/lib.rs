//! The config reader as a WebAssembly module of its own, so that an answer for a key never waits for it.
//!
//! `keyfit-wasm` is its only caller. The two share no memory, so bytes go in and bytes come out.

use keyfit_config::{Input, Query};
use wasm_bindgen::prelude::*;

/// Smaller and quicker than the default allocator.
#[cfg(target_family = "wasm")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

/// [`keyfit_config::read`], with its arguments and its result in postcard's format.
#[wasm_bindgen]
pub fn read(request: &[u8]) -> Option<Vec<u8>> {
    let (query, input): (Query, Input) = postcard::from_bytes(request).ok()?;
    postcard::to_allocvec(&keyfit_config::read(&query, &input)).ok()
}
