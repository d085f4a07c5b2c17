//! The releases at which the provider's handling of keys changed.

use crate::report::Source;
use crate::rules::release::{ReleaseRange, Version, between, v};
use crate::rules::sources;

/// Releases that share one strict key check.
pub(crate) struct Era {
    pub(crate) from: Version,
    pub(crate) source: &'static Source,
}

pub(crate) const FIRST_CHECK: Version = v(1, 44, 0);
pub(crate) const SIZE_FIXED: Version = v(2, 12, 0);
pub(crate) const POINT_CHECKED: Version = v(2, 31, 0);
pub(crate) const REWORDED: Version = v(2, 72, 0);
pub(crate) const ED25519_TAKEN: Version = v(4, 1, 0);
pub(crate) const CEILING: Version = v(4, 75, 0);
pub(crate) const HIGHER_CEILING: Version = v(5, 2, 0);

// These only turn a type error into a parse error.
pub(crate) const NESTED_CERTIFICATE_REFUSED: Version = v(4, 38, 0);
pub(crate) const CURVE_NAME_CHECKED: Version = v(4, 81, 0);

pub(crate) static ERAS: [Era; 7] = [
    Era { from: FIRST_CHECK, source: &sources::PROVIDER_VALIDATOR },
    Era { from: SIZE_FIXED, source: &sources::PROVIDER_SIZE_FIX },
    Era { from: POINT_CHECKED, source: &sources::PROVIDER_POINT_CHECK },
    Era { from: REWORDED, source: &sources::PROVIDER_REWORDING },
    Era { from: ED25519_TAKEN, source: &sources::PROVIDER_ED25519 },
    Era { from: CEILING, source: &sources::PROVIDER_CEILING },
    Era { from: HIGHER_CEILING, source: &sources::PROVIDER_HIGHER_CEILING },
];

/// From this release the not-empty check lets white space through, and has other words.
pub(crate) const BLANKS_PASS: Version = v(1, 43, 0);

/// Before this release the Linux VM and scale set are hidden behind a flag.
pub(crate) const END_OF_BETA: Version = v(2, 0, 0);
/// From this release, line breaks in `admin_ssh_key` do not count as a change.
pub(crate) const BREAKS_IGNORED: Version = v(2, 41, 0);
/// The releases whose `azurerm_ssh_public_key` data source deletes `EOT` from a key.
pub(crate) const DELETES_EOT: ReleaseRange = between(v(2, 71, 0), v(4, 55, 0));
