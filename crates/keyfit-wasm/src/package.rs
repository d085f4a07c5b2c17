//! The exports of the package and of the worker.

use keyfit::{Allowance, Code, Report};
use wasm_bindgen::prelude::*;

use crate::arguments::{self, type_error};
use crate::export;
use crate::session::{self, Settings};

/// The report for an input.
///
/// # Errors
///
/// A `TypeError` for a bad option.
#[wasm_bindgen]
pub fn inspect(input: &JsValue, options: &JsValue) -> Result<JsValue, JsValue> {
    export::report(&mut report_for(input, arguments::settings(options)?)?)
}

/// The worker's reply: the report as text or as objects, under the small allowance. Where the input is past a limit,
/// `limit` is the sentence that names it.
///
/// # Errors
///
/// A `TypeError` for a bad option.
#[wasm_bindgen]
pub fn reply(input: &JsValue, options: &JsValue, as_text: bool) -> Result<JsValue, JsValue> {
    let mut report = report_for(input, Settings { allowance: Allowance::Small, ..arguments::settings(options)? })?;
    let (name, value) = match report.findings.iter().find(|finding| finding.code == Code::TooLarge) {
        Some(finding) => ("limit", finding.headline().into()),
        None if as_text => ("text", report.to_text(true).into()),
        None => ("report", export::report(&mut report)?),
    };
    let reply = js_sys::Object::new();
    js_sys::Reflect::set(&reply, &name.into(), &value)?;
    Ok(reply.into())
}

fn report_for(input: &JsValue, settings: Settings) -> Result<Report, JsValue> {
    let files = arguments::files(input, false);
    let entries = files.as_deref().map(arguments::entries);
    let inspection = session::inspect(&settings, entries.as_deref(), false);
    Ok(inspection.map_err(|error| type_error(&error.0))?.report)
}

/// The targets, releases and sources that verdicts come from.
///
/// # Errors
///
/// Only if JavaScript cannot make the objects.
#[wasm_bindgen]
pub fn catalog() -> Result<JsValue, JsValue> {
    export::to_js(&keyfit::catalog())
}
