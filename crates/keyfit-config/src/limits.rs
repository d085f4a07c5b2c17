//! How much is read. For a folder, each limit holds for each deployment.

/// The most input, in bytes.
pub const MAX_BYTES: usize = 16 << 20;
/// The most keys, and the most values in key attributes.
pub const MAX_KEYS: usize = 10_000;
/// The deepest nesting in a config.
pub const MAX_DEPTH: usize = 256;
