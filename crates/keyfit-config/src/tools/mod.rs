//! The commands and YAML resources that take a key, and what each of their arguments means.

mod table;

use crate::reading::Tool;
pub(crate) use table::OPERATIONS;

/// A command, an Ansible module or a Cluster API kind.
#[derive(Debug)]
pub(crate) struct Operation {
    pub tool: Tool,
    /// Each way to write it. A command's words are separated by one space.
    pub names: &'static [&'static str],
    /// What it makes; `None` if it deploys a config.
    pub resource: Option<&'static Resource>,
    pub parameters: &'static [Parameter],
}

/// An ARM type, and its paths.
#[derive(Debug)]
pub(crate) struct Resource {
    pub kind: &'static str,
    pub key: &'static str,
    pub user: Option<&'static str>,
    pub password: Option<&'static str>,
    pub destination: Option<&'static str>,
}

/// The spellings of a flag, or the dotted paths of a YAML field, and its meaning. `#1` is the first position.
pub(crate) type Parameter = (&'static [&'static str], Role);

/// What an argument means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// The resource's name.
    Name,
    Key(KeyForm),
    User,
    Password,
    /// The file on the machine that gets the key.
    Destination,
    /// Makes a key pair unless the key's file exists.
    Generate,
    /// The type of that pair.
    KeyType,
    /// Names a key that is stored in Azure.
    StoredKey,
    /// Leaves the key out, whatever else is given.
    NoKey,
    /// A machine's image, or its operating system.
    System,
    /// A cluster's SKU.
    Sku,
    /// `NAME=VALUE` for a config's variable or parameter.
    Value,
    /// A file of such values.
    ValuesFile,
    /// Any number of either, or of JSON objects.
    Values,
    /// A PowerShell table of such values.
    ValuesTable,
    /// A flag that is named after a template's parameter.
    Parameter,
    /// A flag of the command's own that says nothing about keys.
    Other,
    /// The template that is deployed, or Terraform's folder.
    Root,
}

/// How an argument holds its key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum KeyForm {
    Text,
    TextOrPath,
    /// The same, but the tool itself refuses text that does not start with the key's type.
    LineOrPath,
    /// Any number of [`Self::LineOrPath`].
    LinesOrPaths,
    /// `key=TEXT`, among other such pairs.
    Pair,
    Base64,
}

impl Operation {
    /// Whether it is typed into a shell, and is not YAML.
    pub fn is_command(&self) -> bool {
        !matches!(self.tool, Tool::Ansible | Tool::ClusterApi)
    }

    /// The command that starts with these words, and how many of them name it.
    pub fn of_command<'a>(words: &(impl Iterator<Item = &'a str> + Clone)) -> Option<(&'static Self, usize)> {
        let program = program_name(words.clone().next()?);
        let is_spelled = |name: &str| {
            let mut expected = name.split(' ');
            let mut given = words.clone().skip(1).filter(|word| !word.starts_with("-chdir"));
            expected.next().is_some_and(|first| first.eq_ignore_ascii_case(program))
                && expected.all(|word| given.next() == Some(word))
        };
        OPERATIONS.iter().filter(|operation| operation.is_command()).find_map(|operation| {
            let name = operation.names.iter().find(|name| is_spelled(name))?;
            Some((operation, name.split(' ').count()))
        })
    }

    /// The Ansible module or the Cluster API kind of this name.
    pub fn of_yaml(tool: Tool, name: &str) -> Option<&'static Self> {
        let name = name.strip_prefix("azure.azcollection.").unwrap_or(name);
        OPERATIONS.iter().find(|operation| operation.tool == tool && operation.names.contains(&name))
    }

    /// What a YAML field belongs to, if it was pasted by itself and its name or its text gives that away.
    pub fn of_fragment(field: &str, text: &str) -> Option<&'static Self> {
        /// `ssh` and `ecd`, in base64.
        const ENCODED_TYPES: [&str; 2] = ["c3No", "ZWNk"];
        let is_its = |(paths, role): &Parameter| match (role, paths.first().and_then(|path| path.split_once('.'))) {
            (Role::Key(KeyForm::Text), Some((list, _))) => list == field && text.is_empty(),
            (Role::Key(KeyForm::Base64), Some((_, name))) => {
                name == field && ENCODED_TYPES.iter().any(|it| text.starts_with(it))
            }
            _ => false,
        };
        OPERATIONS.iter().find(|operation| operation.parameters.iter().any(is_its))
    }

    /// What a flag means. The Azure CLI and PowerShell both take a flag's beginning, if no other begins so.
    pub fn role_of(&self, flag: &str) -> Option<Role> {
        /// Anything shorter may also begin a flag that the table leaves out.
        const SHORTEST_ABBREVIATION: usize = "--ssh-key".len();
        let having = |is_match: fn(&str, &str) -> bool| {
            self.parameters.iter().filter(move |(names, _)| names.iter().any(|name| is_match(name, flag)))
        };
        if let Some((_, role)) = having(str::eq_ignore_ascii_case).next() {
            return Some(*role);
        }
        if self.tool == Tool::PowerShell && self.resource.is_none() {
            return flag.starts_with('-').then_some(Role::Parameter);
        }
        let mut longer = having(|name, flag| name.get(..flag.len()).is_some_and(|it| it.eq_ignore_ascii_case(flag)));
        let (_, role) = longer.next().filter(|_| flag.len() >= SHORTEST_ABBREVIATION)?;
        longer.next().is_none().then_some(*role)
    }
}

/// A program without its folder and its Windows extension.
fn program_name(word: &str) -> &str {
    let name = word.rsplit(['/', '\\']).next().unwrap_or(word);
    name.strip_suffix(".exe").or(name.strip_suffix(".cmd")).unwrap_or(name)
}
