//! Errors from Azure's services and its portal.

use super::known::{Blame, KnownError, refusal};
use crate::report::Grade::{Documented, Reported};
use crate::rules::azure::services::{AKS, AKS_LOCAL, DEVOPS, ML_CLUSTER, SFTP, VM, VM_ACCESS, VMSS};
use crate::rules::fix::Advice;
use crate::rules::sources as source;

const COMPUTE_API: &str = "Azure's Compute API";
const AKS_API: &str = "the AKS API";
const EXTENSION: &str = "the VMAccess extension, inside the VM";

pub(crate) static FIX_WINDOWS: Advice =
    Advice::new("Use a password, then add the key with the OpenSSH extension and Run Command");
pub(crate) static FIX_AUTOMATIC: Advice = Advice::new("Remove the SSH key from the cluster");

#[rustfmt::skip]
pub(super) static ERRORS: &[KnownError] = &[
    KnownError {
        emitter: COMPUTE_API, targets: &[&VM, &VMSS],
        cause: "Azure refused the key of a VM or scale set, without saying why",
        detail: "Its causes: an empty value, as when a script reads a missing file; a missing label; a private key; ECDSA or another unsupported type; RSA under 2048 bits; and Ed25519 before 2024.",
        ..refusal(&["linuxConfiguration.ssh.publicKeys.keyData is invalid"], Reported, &source::VM_NO_LABEL)
    },
    KnownError {
        emitter: COMPUTE_API, targets: &[&VM, &VMSS], blame: Blame::Setup,
        cause: "Azure refused the key's path, which is malformed or not the admin user's",
        detail: "The key is not at fault.",
        fix: Some(&Advice { detail: "In Terraform's `admin_ssh_key`, `username` must equal `admin_username`.", ..Advice::new("Set the path to `/home/<admin user>/.ssh/authorized_keys`") }),
        ..refusal(&["Destination path for SSH public keys", "linuxConfiguration.ssh.publicKeys.path is invalid"], Reported, &source::VM_DESTINATION)
    },
    KnownError {
        emitter: COMPUTE_API, targets: &[&VM], blame: Blame::Setup,
        cause: "A VM of that name already exists with other keys, and Azure does not let them change",
        detail: "The key is not at fault.",
        fix: Some(&Advice::new("Add the key to the existing VM with `az vm user update`, or create a VM with another name")),
        ..refusal(&["linuxConfiguration.ssh.publicKeys is not allowed"], Reported, &source::VM_KEYS_FIXED)
    },
    KnownError {
        emitter: COMPUTE_API, targets: &[&VM, &VMSS], blame: Blame::Setup,
        cause: "The VM has password login turned off, and was given no key",
        fix: Some(&Advice::new("Give it an SSH key, or allow a password")),
        ..refusal(&["Authentication using either SSH or by user name"], Reported, &source::VM_NO_LOGIN)
    },
    KnownError {
        emitter: "the Azure portal, PowerShell or a template", targets: &[&VM],
        cause: "Azure did not recognise the start of the key's data",
        detail: "Its causes: Ed25519 before 2024, and a one-line key inside SSH2 markers.",
        ..refusal(&["data section of the SSH key starts with"], Documented, &source::VM_INVALID_PATTERN)
    },
    KnownError {
        emitter: "the Azure portal's VM form", targets: &[&VM],
        cause: "The portal did not recognise the text as a key",
        detail: "It was shown for Ed25519 before that was supported, and probably is for any text that the form does not know.",
        ..refusal(&["Multiline SSH key must begin with"], Reported, &source::VM_PORTAL_FORM)
    },
    KnownError {
        emitter: AKS_API, targets: &[&AKS],
        cause: "AKS refused the key, without saying why",
        detail: "Its usual cause is an Ed25519 key, where AKS is reported to need RSA. SSH2 format is also reported.",
        ..refusal(&["linuxProfile.ssh.publicKeys.keyData is invalid"], Reported, &source::AKS_ED25519)
    },
    KnownError {
        emitter: AKS_API, targets: &[&AKS], blame: Blame::Setup,
        cause: "The AKS cluster already exists with another key, and this request cannot change it",
        detail: "The new key is not at fault. API versions before 2022-09-02-preview cannot change a cluster's key, and later ones do it as a preview feature.",
        fix: Some(&Advice::new("Deploy with the key that the cluster has, or change it first with `az aks update --ssh-key-value`")),
        ..refusal(&["linuxProfile.ssh.publicKeys.keyData is not allowed"], Reported, &source::AKS_KEYS_FIXED)
    },
    KnownError {
        emitter: AKS_API, targets: &[&AKS], blame: Blame::Setup,
        cause: "AKS Automatic with managed system node pools takes no key at all",
        fix: Some(&FIX_AUTOMATIC),
        ..refusal(&["should not include SSH key configuration"], Reported, &source::AKS_AUTOMATIC)
    },
    KnownError {
        emitter: "AKS on Azure Local", targets: &[&AKS_LOCAL],
        cause: "The cluster's key is missing or is not valid",
        ..refusal(&["SSH public keys should be valid and non-empty", "Missing Security Keys in Cluster"], Documented, &source::AKS_LOCAL_ERRORS)
    },
    KnownError {
        emitter: EXTENSION, targets: &[&VM_ACCESS],
        cause: "The VMAccess extension could not read the text as a key",
        detail: "Its causes: ECDSA or FIDO keys, options before the key, a mistyped path, and Ed25519 before mid-2023.",
        ..refusal(&["Failed to generate public key file"], Documented, &source::VM_ACCESS)
    },
    KnownError {
        emitter: EXTENSION, targets: &[&VM_ACCESS],
        cause: "The key is in SSH2 format and is damaged",
        fix: Some(&Advice::new("Copy the key again, as one OpenSSH line")),
        ..refusal(&["Failed to convert SSH2 key to OpenSSH key"], Documented, &source::VM_ACCESS)
    },
    KnownError {
        emitter: "the Azure portal, for Blob SFTP", targets: &[&SFTP],
        cause: "The key is in SSH2 format (RFC 4716), and Blob SFTP takes one line only",
        fix: Some(&Advice::new("Paste the key here to get its one-line form, and use that")),
        ..refusal(&["BEGIN is not base64"], Reported, &source::SFTP_SSH2)
    },
    KnownError {
        emitter: "Azure's Storage API", targets: &[&SFTP],
        cause: "The key's data reached Blob SFTP without the `=` padding at its end",
        detail: "Some releases of the Azure CLI drop it from `key=value` arguments.",
        fix: Some(&Advice::new("Upgrade the Azure CLI and its storage extension, or add the key in the portal or a template")),
        ..refusal(&["String AAAA* is not base64 encoded"], Reported, &source::SFTP_PADDING)
    },
    KnownError {
        emitter: "Azure DevOps", targets: &[&DEVOPS],
        cause: "Azure DevOps takes only an RSA key, as one OpenSSH line",
        ..refusal(&["Valid keys will start with ssh-rsa"], Reported, &source::DEVOPS_INVALID)
    },
    KnownError {
        emitter: "Azure DevOps", targets: &[&DEVOPS], blame: Blame::Login,
        cause: "The login failed because the client signs with SHA-1, which Azure DevOps is retiring",
        detail: "The key is sound, and need not change.",
        fix: Some(&Advice::new("Update or configure the client to sign with `rsa-sha2-256` or `rsa-sha2-512`")),
        ..refusal(&["ssh-rsa that is about to be deprecated"], Reported, &source::DEVOPS_SHA1)
    },
    KnownError {
        emitter: "Azure DevOps", targets: &[&DEVOPS], blame: Blame::Login,
        cause: "The login to Azure DevOps failed because the key is not registered there, or the client offered another first",
        detail: "Azure DevOps tries only the first key that it is offered.",
        fix: Some(&Advice::new("Check that the key is registered, and set `IdentityFile` and `IdentitiesOnly yes` for the host in `~/.ssh/config`")),
        ..refusal(&["remote: Public key authentication failed", "ssh.dev.azure.com: Permission denied", "vs-ssh.visualstudio.com: Permission denied"], Reported, &source::DEVOPS_DENIED)
    },
    KnownError {
        emitter: "Azure Machine Learning", targets: &[&ML_CLUSTER],
        cause: "The compute cluster refused the key",
        detail: "Its causes: a path in place of the file's contents, and any type but RSA or DSA.",
        ..refusal(&["AdminUserSshPublicKey is not a valid"], Reported, &source::ML_CLUSTER)
    },
    KnownError {
        emitter: "the Azure portal's Bastion form", blame: Blame::Login,
        cause: "Bastion wants the private key, in RSA, DSA or OpenSSH PEM form",
        fix: Some(&Advice { detail: "Export a `.ppk` from PuTTYgen in OpenSSH format first. Do not paste it here.", ..Advice::new("Give Bastion the private key file") }),
        ..refusal(&["SSH Private Key must start with"], Reported, &source::BASTION_FORM)
    },
];
