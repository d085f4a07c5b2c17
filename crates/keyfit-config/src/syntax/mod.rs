//! Text to spanned trees, past damage.

pub(crate) mod hcl;
pub(crate) mod json;
pub(crate) mod shell;
pub(crate) mod yaml;
