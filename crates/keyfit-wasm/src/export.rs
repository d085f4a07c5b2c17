//! Reports as plain JavaScript objects.

use std::mem;
use std::sync::Arc;

use js_sys::Reflect;
use keyfit::{Report, Target};
use serde::Serialize;
use serde_wasm_bindgen::Serializer;
use wasm_bindgen::prelude::*;

pub(crate) fn to_js(value: &impl Serialize) -> Result<JsValue, JsValue> {
    Ok(value.serialize(&Serializer::json_compatible())?)
}

/// Keys that share a list of verdicts in the report share one array, or 10,000 keys would take over 100 MiB.
///
/// The lists are taken out of the report while the rest is converted, and then put back.
pub(crate) fn report(report: &mut Report) -> Result<JsValue, JsValue> {
    let lists: Vec<Arc<[Target]>> = report.keys.iter_mut().map(|key| mem::take(&mut key.targets)).collect();
    let object = to_js(report)?;
    let (keys, field) = (Reflect::get(&object, &"keys".into())?, "targets".into());
    let arrays = js_sys::Map::new();
    for ((index, key), list) in (0..).zip(&mut report.keys).zip(lists) {
        let identity = JsValue::from(list.as_ptr().addr());
        if !arrays.has(&identity) {
            arrays.set(&identity, &to_js(&list)?);
        }
        Reflect::set(&Reflect::get_u32(&keys, index)?, &field, &arrays.get(&identity))?;
        key.targets = list;
    }
    Ok(object)
}
