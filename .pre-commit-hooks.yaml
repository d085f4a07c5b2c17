- id: keyfit
  name: keyfit
  description: Checks that Azure accepts the SSH public keys in every deployment.
  # pre-commit's own Rust support cannot install from a workspace.
  language: script
  entry: scripts/pre-commit-hook.sh
  # A change to one file can change the key of a deployment anywhere else.
  pass_filenames: false
  files: (?i)\.(tf|tofu|tfvars|hcl|bicep|bicepparam|jsonc?|tfstate|ya?ml|sh|bash|zsh|azcli|cmd|bat|psm?1|pub)$
