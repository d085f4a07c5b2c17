//! What was found: plain data, which can cross from one wasm module to another.

use serde::{Deserialize, Serialize};

use crate::source::{Language, Span};

/// All that the files say about the attributes that matter.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Reading {
    /// Every deployment, ordered by root and then by values file.
    pub deployments: Vec<Deployment>,
    /// The string literals that the input's spots lie in, in order, each once. Interpolations are left out.
    pub literals: Vec<Literal>,
    /// The comments that the input's spots lie in.
    pub comments: Vec<Span>,
    /// The files whose content a function or a command loaded.
    pub loaded: Vec<u32>,
    /// The paths that a deployment asked for and that are unread, or not in the input. A folder ends in `/`.
    pub wanted: Vec<String>,
    /// What kept a config from being read or evaluated.
    pub problems: Vec<Problem>,
}

/// A root with one set of values.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Deployment {
    /// A Terraform folder (`.` at the top), or the path of a template, plan, script or YAML file (`.` for a paste).
    pub root: String,
    /// The path of its values file, other than those that load by themselves.
    pub values: Option<String>,
    /// The azurerm constraints of the root and its modules.
    pub constraints: Vec<Pin>,
    /// The azurerm release in the root's lock file.
    pub lock: Option<Pin>,
    /// Whether it declares any resource or module at all, as variables and values alone do not.
    pub has_resources: bool,
    /// The instances that are created, or may be, and that have a field.
    pub instances: Vec<Instance>,
}

/// A release or a constraint, as it is written.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Pin {
    /// Its text.
    pub text: String,
    /// Where it is written.
    pub span: Span,
}

/// One instance of a resource, or a call of a module that is not in the input.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Instance {
    /// Its type, spelled as in the query. One that the query lacks, or a module that cannot be followed, has the type
    /// as written or `module`, and a field for each string in its hinted attributes or its arguments.
    pub kind: String,
    /// Its own name in the config; empty in a fragment.
    pub name: String,
    /// As a plan prints it; in Bicep and ARM, the modules' names and then its own.
    pub address: String,
    /// What deploys it.
    pub tool: Tool,
    /// Whether its type is a guess, from the blocks that a fragment has.
    pub is_guessed: bool,
    /// Whether it, or a module around it, may not exist, by a condition that cannot be seen.
    pub is_conditional: bool,
    /// Whether it stands for a resource inside a published module, of which only the key is known.
    pub is_in_published_module: bool,
    /// Whether a plan replaces it because of an attribute that takes keys.
    pub is_replaced: bool,
    /// Whether `ignore_changes` covers the attributes that take keys.
    pub ignores_changes: bool,
    /// One for each value at one of the query's paths, context included, in the order written. Null gives none.
    pub fields: Vec<Field>,
}

/// What sends a resource to Azure.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Tool {
    /// Terraform or OpenTofu, with any provider.
    #[default]
    Terraform,
    /// Bicep or an ARM template.
    Template,
    /// The Azure CLI.
    AzureCli,
    /// Az PowerShell.
    PowerShell,
    /// Ansible's Azure collection.
    Ansible,
    /// Cluster API's Azure provider.
    ClusterApi,
}

/// A value in an attribute. A list in an attribute gives a field for each item.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Field {
    /// Its path, spelled as in the query, even where the way to it is unknown or a command has a flag for it.
    pub path: String,
    /// Tells the objects of one instance apart: fields that are side by side in one block have the same number.
    pub holder: u32,
    /// The name that it is written under: an attribute, a module's argument or a flag.
    pub name: String,
    /// The expression that gives it, without that name.
    pub span: Span,
    /// The language of that expression.
    pub language: Language,
    /// What it comes to.
    pub value: Value,
    /// The declarations that it came through, nearest first.
    pub trail: Vec<Step>,
    /// Whether it depends on a condition inside its resource that cannot be seen.
    pub is_conditional: bool,
    /// Whether `terraform validate` skips its outermost block, which has a variable or another unknown in it.
    pub escapes_validate: bool,
    /// Whether a block on the way is written as `name = { }`, which only Terraform 0.11 takes.
    pub is_legacy: bool,
    /// Whether a `keyfit:ignore` comment is on it or on its resource.
    pub is_ignored: bool,
}

/// What an attribute comes to.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Value {
    /// A string, or a number as text.
    Text(Literal),
    /// `true` or `false`.
    Bool(bool),
    /// A key that the deployment will make.
    Generated(GeneratedKey),
    /// It cannot be seen.
    Unknown(Unknown),
}

impl Default for Value {
    fn default() -> Self {
        Self::Unknown(Unknown::Computed)
    }
}

/// A string, after its language's unescaping.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Literal {
    /// The exact text.
    pub text: String,
    /// The string literal, or the whole loaded file, that its longest part comes from.
    pub origin: Option<Span>,
    /// Why its tool refuses it as it is written.
    pub flaw: Option<Flaw>,
    /// Whether it was read back through the `azurerm_ssh_public_key` data source.
    pub via_data_source: bool,
}

/// A reason for a tool to refuse or mangle a string, whatever it holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Flaw {
    /// A backslash starts no valid escape.
    BadEscape,
    /// A quoted string runs over several lines.
    MultiLine,
    /// It is in quotes that the language does not have.
    ForeignQuotes,
    /// The tool reads only UTF-8, and the file is not.
    NotUtf8,
    /// It is not in quotes, so the shell splits it. The text is its type and data, joined again.
    Unquoted,
    /// The field must be base64, and is not. The text is as written.
    NotBase64,
    /// The Azure CLI takes a key here only if its type comes first, and this one's does not.
    NotOpenSsh,
    /// The Azure CLI takes no key for a Windows machine.
    ForWindows,
    /// The Azure CLI takes no key for a cluster of the Automatic SKU.
    ForAutomatic,
}

/// A key that does not exist yet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct GeneratedKey {
    /// Its type and size.
    pub algorithm: Algorithm,
    /// Which of its outputs is used.
    pub part: KeyPart,
}

/// What a key generator is asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Algorithm {
    /// RSA of so many bits.
    Rsa(u32),
    /// ECDSA on the NIST curve of so many bits.
    Ecdsa(u32),
    /// Ed25519.
    Ed25519,
}

/// An output of a key generator.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum KeyPart {
    /// The public key as an OpenSSH line.
    OpenSsh,
    /// The public key as PEM.
    Pem,
    /// The private key, in any form.
    Private,
}

/// Why a value cannot be seen.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Unknown {
    /// It is the content of the file at this path, as written, which is not in the input.
    File(String),
    /// This variable or parameter has no value.
    Variable(String),
    /// It is a key that is stored in Azure, and read by the `azurerm_ssh_public_key` data source.
    StoredKey,
    /// It is an output of a module that is not in the input.
    Module,
    /// It has no value before the deployment: a data source, a vault, or an attribute that Azure sets.
    Computed,
    /// It needs this function, which is not implemented.
    Function(String),
    /// The expression is damaged, or its tool would refuse it.
    Invalid,
    /// It has a function call or a reference where Terraform takes neither: in a default or a values file.
    NotConstant,
    /// It is a list where the attribute takes a string, or a string where it takes a list or an object.
    WrongType,
    /// It depends on itself.
    Cycle,
    /// It takes too much work or memory.
    OverBudget,
}

/// A declaration that a value came through.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Step {
    /// What declares it.
    pub kind: StepKind,
    /// The name of the variable, local, parameter or output, or the path of the file.
    pub name: String,
    /// The expression that gives it its value; `None` for a value from outside the files.
    pub span: Option<Span>,
}

/// What gives a name its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum StepKind {
    /// The default of a root's variable or parameter, which a deployment may override.
    Default,
    /// A tfvars or parameter file, or terragrunt's `inputs`.
    ValuesFile,
    /// An option, a command's argument or the environment.
    Given,
    /// An argument of a module call, or the default that stands in for one.
    Argument,
    /// A Terraform local, a template's or a shell's variable, or another resource's argument.
    Local,
    /// A module's output.
    Output,
    /// A file that is loaded.
    File,
}

/// Something that kept a config from being read or evaluated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Problem {
    /// What it is.
    pub kind: ProblemKind,
    /// Where it is.
    pub span: Span,
}

/// The kinds of [`Problem`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ProblemKind {
    /// The first place in a file at which its syntax is broken. The rest is still read.
    Syntax,
    /// Terraform refuses this config file, which is not UTF-8.
    NotUtf8,
    /// The plan failed, so it lacks the resource that made it fail.
    FailedPlan,
    /// Nesting is past [`MAX_DEPTH`](crate::limits::MAX_DEPTH).
    TooDeep,
    /// A deployment has more values in key attributes than [`MAX_KEYS`](crate::limits::MAX_KEYS).
    TooManyUses,
    /// A deployment of a folder reads more than [`MAX_BYTES`](crate::limits::MAX_BYTES).
    TooManyBytes,
    /// Evaluation took too much work or memory, and some resources may be missing.
    OverBudget,
    /// Modules call each other in a circle.
    ModuleCycle,
    /// Broken syntax has swallowed something that matters, such as a key or the end of a plan.
    LostToSyntax,
    /// A value that looks like a key is set here, and no deployment takes it: its file belongs to no root, or nothing
    /// declares its name.
    UnclaimedValue,
    /// A key was given as an option and reaches no resource, while the key attribute here is left to its default.
    UnclaimedOption,
}

impl ProblemKind {
    /// Whether a resource may have gone unseen. Reading goes on past broken syntax.
    pub fn hides_resources(self) -> bool {
        self != Self::Syntax
    }
}
