//! Errors from the Azure CLI, Terraform itself and SSH clients.

use super::azure::{FIX_AUTOMATIC, FIX_WINDOWS};
use super::known::{Blame, KnownError, refusal};
use crate::report::Grade::{Documented, Inferred, Reported, Tested};
use crate::rules::azure::services::{AKS, ENTRA_LOGIN};
use crate::rules::fix::{Advice, MAKE_RSA_KEY};
use crate::rules::sources as source;

const CLI: &str = "the Azure CLI";
const SSH_EXTENSION: &str = "the Azure CLI's ssh extension, for Entra ID login";

static CHECK_LOGIN: Advice = Advice {
    detail: "`ssh -v` shows which keys the client offers.",
    ..Advice::new("Check the user name, and that the private key is the other half of the key that was deployed")
};

#[rustfmt::skip]
pub(super) static ERRORS: &[KnownError] = &[
    KnownError {
        emitter: CLI,
        cause: "The Azure CLI found no key that it could read",
        detail: "It does not mean that RSA is required. Its causes: a file that is not found (only id_rsa.pub is looked for by default), a missing or wrong label, a byte order mark, and quotes.",
        fix: Some(&Advice::new("Pass the path of your `.pub` file with `--ssh-key-values` (`--ssh-key-value` for AKS), or add `--generate-ssh-keys`")),
        ..refusal(&["An RSA key file or key value must be supplied", "provided is not a valid RSA public key"], Tested, &source::CLI_CODE)
    },
    KnownError {
        emitter: CLI, targets: &[&AKS],
        cause: "The file given to `az aks create` is not one OpenSSH line",
        detail: "It is in SSH2 or PEM format, or was not found.",
        ..refusal(&["Provided ssh key (*is invalid or non-existent"], Tested, &source::CLI_CODE)
    },
    KnownError {
        emitter: CLI,
        cause: "The Azure CLI could not decode the key's second word",
        detail: "Its causes: a key in SSH2 format, a key cut short, and a missing file whose path has a space.",
        ..refusal(&["cannot be 1 more than a multiple of 4"], Tested, &source::CLI_CODE)
    },
    KnownError {
        emitter: CLI,
        cause: "The Azure CLI could not decode the key's second word",
        detail: "Its causes: PEM, a private key, options before the key, a wrapped line, and a missing label.",
        ..refusal(&["Incorrect padding"], Tested, &source::CLI_CODE)
    },
    KnownError {
        emitter: CLI,
        cause: "The key's second word is too short to be key data, as in a placeholder",
        ..refusal(&["unpack requires a buffer of 4 bytes"], Tested, &source::CLI_CODE)
    },
    KnownError {
        emitter: CLI, is_general: true,
        cause: "The key was not in quotes, so the shell split it at its spaces",
        fix: Some(&Advice::new("Put the whole `name=value` argument in quotes")),
        ..refusal(&["Unable to parse parameter:"], Reported, &source::CLI_UNQUOTED)
    },
    KnownError {
        emitter: CLI, targets: &[&AKS], blame: Blame::Setup,
        cause: "From Azure CLI 2.90.0, `az aks create --sku automatic` takes no key option",
        fix: Some(&FIX_AUTOMATIC),
        ..refusal(&["SSH key configuration is not supported for the Automatic"], Documented, &source::CLI_CODE)
    },
    KnownError {
        emitter: CLI, blame: Blame::Setup,
        cause: "Azure does not provision keys on Windows VMs",
        fix: Some(&FIX_WINDOWS),
        ..refusal(&["SSH not supported for Windows VMs", "SSH key is not appliable on a Windows VM"], Documented, &source::CLI_CODE)
    },
    KnownError {
        emitter: SSH_EXTENSION, targets: &[&ENTRA_LOGIN],
        cause: "Entra ID login takes RSA keys only",
        fix: Some(&Advice { snippet: MAKE_RSA_KEY, ..Advice::new("Use an RSA key for it") }),
        ..refusal(&["Public key is not ssh-rsa algorithm"], Reported, &source::ENTRA_ED25519)
    },
    KnownError {
        emitter: SSH_EXTENSION, targets: &[&ENTRA_LOGIN],
        cause: "The public key file is empty, or has no space in it",
        fix: Some(&Advice::new("Give it the `.pub` file of an RSA key")),
        ..refusal(&["Incorrectly formatted public key"], Documented, &source::ENTRA_PARSER)
    },
    KnownError {
        emitter: "Terraform's `file()`", is_general: true, blame: Blame::Setup,
        cause: "Terraform cannot find the key's file",
        detail: "A relative path starts at the folder that Terraform runs in, and a CI machine does not have your `~/.ssh`.",
        fix: Some(&Advice::new("Correct the path, or put the `.pub` file there")),
        ..refusal(&["no file exists at"], Reported, &source::TERRAFORM_NO_FILE)
    },
    KnownError {
        emitter: "the OpenSSH client", blame: Blame::Login,
        cause: "The login failed because the client and the server share no signature algorithm for this key",
        detail: "Blob SFTP did this for RSA in 2022, while ECDSA worked.",
        fix: Some(&Advice::new("Update the client, or use an ECDSA key for Blob SFTP")),
        ..refusal(&["no mutual signature algorithm"], Reported, &source::SFTP_SIGNATURE)
    },
    KnownError {
        emitter: "Go's SSH client, as in Packer and Terraform's provisioners", blame: Blame::Login,
        cause: "This is a failed login, not a refusal by Azure",
        detail: "Its causes: a wrong user or key, and an old client that signs with SHA-1.",
        fix: Some(&CHECK_LOGIN),
        ..refusal(&["unable to authenticate, attempted methods"], Reported, &source::GO_LOGIN)
    },
    KnownError {
        emitter: "the OpenSSH client", blame: Blame::Login,
        cause: "This is a failed login, not a refusal by Azure",
        detail: "The server took none of the keys that the client offered for that user.",
        fix: Some(&CHECK_LOGIN),
        ..refusal(&["Permission denied (*publickey"], Inferred, &source::DEVOPS_DENIED)
    },
];
