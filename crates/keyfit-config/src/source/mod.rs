//! Files, their parts and places in them.

pub(crate) mod files;
pub(crate) mod log;
pub(crate) mod parts;
mod span;

pub use parts::{Language, Part, is_config_name, is_skipped_folder, language_of_name, parts};
pub use span::Span;

/// What a comment says to turn off the findings on a line.
pub(crate) const IGNORE_MARK: &str = "keyfit:ignore";
