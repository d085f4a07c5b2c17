//! How much is read. For a folder, each limit holds for each deployment.

use serde::{Deserialize, Serialize};

/// The most input, in bytes.
pub const MAX_BYTES: usize = 16 << 20;
/// The most keys, and the most values in key attributes.
pub const MAX_KEYS: usize = 10_000;
/// The deepest nesting in a config.
pub const MAX_DEPTH: usize = 256;

/// How much one input may take.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Allowance {
    /// The limits above.
    #[default]
    Full,
    /// A tenth of the keys and of the work of evaluation, for a host in which many inputs share little memory.
    Small,
}

impl Allowance {
    /// Its share of a full limit.
    pub fn of(self, full: usize) -> usize {
        match self {
            Self::Full => full,
            Self::Small => full / 10,
        }
    }
}
