//! Azure's exact words when it refuses a key.

pub(crate) const COMPUTE: &str = "The value of parameter linuxConfiguration.ssh.publicKeys.keyData is invalid.";
pub(crate) const DESTINATION: &str = "Destination path for SSH public keys is currently limited to its default value \
    /home/[username]/.ssh/authorized_keys due to a known issue in Linux provisioning agent.";
pub(crate) const PATH: &str = "The value of parameter linuxConfiguration.ssh.publicKeys.path is invalid";
pub(crate) const AKS: &str = "The value of parameter linuxProfile.ssh.publicKeys.keyData is invalid. \
    Please see https://aka.ms/aks-naming-rules for more details.";
pub(crate) const AKS_AUTOMATIC: &str = "Managed cluster 'Automatic' SKU with managed system node pools enabled should \
    not include SSH key configuration. Remove SSH key configuration and retry the request.";
pub(crate) const DEVOPS: &str = "Invalid key: Valid keys will start with \"ssh-rsa\".";
pub(crate) const VM_ACCESS: &str = "Enable failed: Failed to generate public key file.";
pub(crate) const ML_CLUSTER: &str = "The specified value for property \
    Cluster.Properties.UserAccountSettings.AdminUserSshPublicKey is not a valid SSH Public Key. \
    A valid SSH Public Key must be a base64 encoded valid RSA key or DSA key";
pub(crate) const ENTRA_LOGIN: &str = "Could not parse public key.";
