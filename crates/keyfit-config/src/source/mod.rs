//! Files, their parts and places in them.

pub(crate) mod files;
mod parts;
mod span;

pub use parts::{Language, Part, is_config_name, is_skipped_folder, parts};
pub use span::Span;
