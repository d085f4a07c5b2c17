//! Errors from the azurerm provider.

use super::known::{Blame, KnownError, refusal};
use crate::report::Grade::{Documented, Tested};
use crate::rules::azure::services::{AKS, HDINSIGHT, ML_CLUSTER, ML_INSTANCE, SFTP, VM, VMSS};
use crate::rules::azurerm::eras::{ED25519_TAKEN, SIZE_FIXED};
use crate::rules::azurerm::failure::{Check, Wording};
use crate::rules::fix::{Advice, MAKE_RSA_KEY};
use crate::rules::release::{ReleaseRange, since, v};
use crate::rules::sources as source;

const EMITTER: &str = "Terraform's azurerm provider";

/// An error of the key check. Its wording tells its releases, and the check serves several resources.
const KEY_CHECK: KnownError = KnownError {
    emitter: EMITTER,
    releases: Some(ReleaseRange::ALL),
    targets: &[&VM],
    ..refusal(&[], Tested, &source::PROVIDER_VALIDATOR)
};

const fn setting(wordings: &'static [&'static str], releases: ReleaseRange) -> KnownError {
    let error = refusal(wordings, Documented, &source::PROVIDER_CODE);
    KnownError { emitter: EMITTER, releases: Some(releases), blame: Blame::Setup, ..error }
}

static NEW_KEY: Advice = Advice { snippet: MAKE_RSA_KEY, ..Advice::new("Make a new RSA key") };
static KEEP_ONE: Advice = Advice::new("Keep one key, and remove the other blocks");

#[rustfmt::skip]
static EMPTY: KnownError = KnownError {
    is_general: true, targets: &[],
    cause: "The key's value is empty, as when a variable is not set",
    fix: Some(&Advice::new("Set the variable, or check the file that the key is read from")),
    ..KEY_CHECK
};
static ONE_WORD: KnownError = KnownError {
    cause: "The key's value is one word",
    detail: "It is a path without `file()`, or key data without its label.",
    fix: Some(&Advice::new("Wrap a path in `file()`, or give the whole line of the `.pub` file")),
    ..KEY_CHECK
};
static NOT_BASE64: KnownError = KnownError {
    cause: "The provider reads the value's second word as base64, and it is not",
    detail: "Its causes: SSH2 or PEM format, a private key, options in front, lost padding, and a placeholder.",
    ..KEY_CHECK
};
static UNPARSABLE: KnownError = KnownError {
    cause: "The provider could not parse the key",
    detail: "It is cut short or wrapped, has an unknown type, or is RSA over 8192 bits in 4.75.0 to 5.1.0. \
             A key that Azure generated may be wrapped, and the `azurerm_ssh_public_key` data source unwraps it only from 2.71.0.",
    ..KEY_CHECK
};
static ED25519_TOO_EARLY: KnownError = KnownError {
    cause: "This provider release refuses Ed25519 keys, although Azure takes them for VMs",
    fix: Some(&Advice {
        step: "Upgrade the provider to 4.1.0 or later",
        detail: "From 3.x or older that is a breaking upgrade, so first read \
                 https://registry.terraform.io/providers/hashicorp/azurerm/latest/docs/guides/4.0-upgrade-guide. \
                 To stay on this release, use an RSA key.",
        snippet: "",
    }),
    evidence: source::PROVIDER_ED25519.graded(Tested),
    ..KEY_CHECK
};
static OTHER_TYPE: KnownError = KnownError {
    cause: "No provider release takes this type of key",
    detail: "It takes RSA and, from 4.1.0, Ed25519.",
    fix: Some(&NEW_KEY),
    ..KEY_CHECK
};
static NOT_RSA: KnownError = KnownError {
    cause: "The key is not RSA, which is all that this provider release takes",
    detail: "Azure VMs do take Ed25519, which the provider allows from 4.1.0.",
    ..KEY_CHECK
};
static TOO_SHORT: KnownError = KnownError { cause: "The RSA key is under 2048 bits", fix: Some(&NEW_KEY), ..KEY_CHECK };
static SHORT_OR_MISREAD: KnownError = KnownError {
    cause: "The RSA key is under 2048 bits, or this provider release misreads its size",
    detail: "Up to 2.11.0 it refuses sound PuTTYgen keys with exponent 37, and 2.12.0 takes them.",
    evidence: source::PROVIDER_SIZE_FIX.graded(Tested),
    ..KEY_CHECK
};

/// What a wording of the key check means. `names_ed25519` is whether its `*` stands for that type.
pub(crate) fn of_wording(wording: &Wording, names_ed25519: bool) -> &'static KnownError {
    let is_first_era = wording.releases.from < SIZE_FIXED;
    match wording.check {
        Check::NotEmpty | Check::NotBlank => &EMPTY,
        Check::TwoWords => &ONE_WORD,
        Check::Base64 => &NOT_BASE64,
        Check::Parse => &UNPARSABLE,
        Check::Type if is_first_era => &NOT_RSA,
        Check::Type if names_ed25519 && wording.releases.from < ED25519_TAKEN => &ED25519_TOO_EARLY,
        Check::Type => &OTHER_TYPE,
        Check::Size if is_first_era => &SHORT_OR_MISREAD,
        Check::Size => &TOO_SHORT,
    }
}

#[rustfmt::skip]
pub(super) static ERRORS: &[KnownError] = &[
    KnownError {
        targets: &[&AKS], cause: "AKS takes one key, and the cluster has more",
        detail: "Earlier releases dropped the others silently.", fix: Some(&KEEP_ONE),
        ..setting(&["Too many ssh_key blocks", "linux_profile.0.ssh_key: attribute supports 1 item maximum"], since(v(1, 24, 0)))
    },
    KnownError {
        targets: &[&ML_INSTANCE, &ML_CLUSTER], cause: "Machine Learning computes take one key", fix: Some(&KEEP_ONE),
        ..setting(&["Too many ssh blocks"], since(v(2, 73, 0)))
    },
    KnownError {
        targets: &[&AKS], cause: "The cluster's `linux_profile` has no `ssh_key` block",
        fix: Some(&Advice::new("Add one, or remove `linux_profile`")),
        ..setting(&["Insufficient ssh_key blocks"], ReleaseRange::ALL)
    },
    KnownError {
        targets: &[&VM, &VMSS], cause: "Password login is off, and the VM or scale set has no key",
        fix: Some(&Advice::new("Add an `admin_ssh_key` block, or set `disable_password_authentication` to false")),
        ..setting(&["least one admin_ssh_key must be specified", "least one SSH key must be specified"], since(v(1, 36, 0)))
    },
    KnownError {
        targets: &[&HDINSIGHT], cause: "An HDInsight role has neither a password nor a key",
        fix: Some(&Advice::new("Give each role `ssh_keys` or a `password`")),
        ..setting(&["ither a password or ssh_key must be specified"], since(v(1, 25, 0)))
    },
    KnownError {
        targets: &[&SFTP], cause: "`ssh_key_enabled` must be true exactly when the user has keys",
        fix: Some(&Advice::new("Set `ssh_key_enabled` to match")),
        ..setting(&["ssh_authorized_key should *be specified when", "all of ssh_authorized_key,ssh_key_enabled must be"], since(v(3, 39, 0)))
    },
];
