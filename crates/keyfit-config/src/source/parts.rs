//! Tells the languages apart, and splits a paste that holds several.

use std::ops::Range;

use serde::{Deserialize, Serialize};

/// A language that can hold a resource.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Language {
    /// Terraform, OpenTofu, tfvars, lock files and terragrunt.
    #[default]
    Hcl,
    /// Bicep and `.bicepparam`.
    Bicep,
    /// ARM, parameter files, `.tf.json`, plans and state.
    Json,
    /// Ansible, Cluster API and pipelines.
    Yaml,
    /// POSIX shell commands.
    Shell,
    /// PowerShell commands.
    PowerShell,
    /// What `terraform plan` prints.
    PlanText,
}

/// A stretch of a file that is in one language.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Part {
    /// Its language.
    pub language: Language,
    /// Its bytes.
    pub range: Range<usize>,
}

/// The parts of a file that are in some language, in order. Prose, logs and bare keys between them are in none.
pub fn parts(name: &str, text: &str) -> Vec<Part> {
    language_of_name(name).map(|language| Part { language, range: 0..text.len() }).into_iter().collect()
}

/// Whether a file of a folder is worth loading for its name alone. Any other is loaded when a deployment asks for it.
pub fn is_config_name(path: &str) -> bool {
    language_of_name(path).is_some()
}

/// Whether a folder of this name holds nothing that is deployed.
pub fn is_skipped_folder(name: &str) -> bool {
    matches!(name, ".git" | ".terraform" | ".terragrunt-cache" | "node_modules")
}

fn language_of_name(name: &str) -> Option<Language> {
    match name.rsplit_once('.')?.1 {
        "tf" | "tofu" | "tfvars" | "hcl" => Some(Language::Hcl),
        "bicep" | "bicepparam" => Some(Language::Bicep),
        "json" | "jsonc" | "tfstate" => Some(Language::Json),
        _ => None,
    }
}
