//! The files that are named, and then those that their deployments turn out to need.

mod disk;
mod walk;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use keyfit::{Entry, EntryContent, Inspector, Report, is_config_name, is_loaded_with_folder};

use crate::error::Error;
pub(crate) use disk::read_argument;
use disk::{STANDARD_INPUT, name_of};

/// Each round follows modules and files one step further. This stops a chain of links that never ends.
const MAX_ROUNDS: usize = 64;

enum Content {
    Bytes(Vec<u8>),
    Unread,
    Absent,
    /// It has been tried, and reported.
    Unreadable,
}

/// The files by their paths, relative to the current folder and with `/`.
type Files = BTreeMap<String, Content>;

pub(crate) struct Input {
    files: Files,
    is_folder: bool,
}

impl Input {
    pub fn load(paths: &[PathBuf]) -> Result<Self, Error> {
        let (folders, named): (Vec<_>, Vec<_>) =
            paths.iter().partition(|path| *path != STANDARD_INPUT && path.is_dir());
        // In a folder only deployments are judged, so a key or a log that is named beside one makes it a set of files.
        let is_folder = !folders.is_empty() && named.iter().all(|path| is_config_name(&path.to_string_lossy()));
        let mut input = Self { files: Files::new(), is_folder };
        for folder in folders {
            input.files.append(&mut walk::tree(folder)?);
        }
        for path in named {
            input.add_file(path)?;
        }
        Ok(input)
    }

    pub fn is_folder(&self) -> bool {
        self.is_folder
    }

    /// Adds a file that the user named, and gives its name in the input.
    pub fn add_file(&mut self, path: &Path) -> Result<String, Error> {
        let name = if path == STANDARD_INPUT { String::new() } else { name_of(path) };
        self.files.insert(name.clone(), Content::Bytes(read_argument(path)?));
        Ok(name)
    }

    pub fn inspect(&mut self, inspector: &mut Inspector) -> Report {
        let mut rounds = 1;
        loop {
            let entries: Vec<Entry> =
                self.files.iter().map(|(name, content)| Entry { name, content: content.borrow() }).collect();
            let inspection =
                if self.is_folder { inspector.inspect_folder(&entries) } else { inspector.inspect_entries(&entries) };
            let supplied = inspection.wanted.iter().filter(|path| self.supply(path)).count();
            if supplied == 0 || rounds == MAX_ROUNDS {
                return inspection.report;
            }
            rounds += 1;
        }
    }

    /// Looks for a path that a deployment wants, and says whether what it found can change the report.
    fn supply(&mut self, name: &str) -> bool {
        if name.ends_with('/') {
            let before = self.files.len();
            for name in walk::listing(name.trim_start_matches("./")) {
                self.files.entry(name).or_insert_with_key(|name| {
                    if is_loaded_with_folder(name) { disk::read(name) } else { Content::Unread }
                });
            }
            return self.files.len() > before;
        }
        if !matches!(self.files.get(name), None | Some(Content::Unread)) {
            return false;
        }
        let content = disk::read(name);
        let matters = match content {
            Content::Bytes(_) => true,
            // Unless it is known to be missing, another file of that name may stand in for it.
            Content::Absent => !self.is_folder || self.has_namesake(name),
            Content::Unread | Content::Unreadable => false,
        };
        self.files.insert(name.to_owned(), content);
        matters
    }

    fn has_namesake(&self, path: &str) -> bool {
        let name = path.rsplit('/').next();
        self.files
            .iter()
            .any(|(other, content)| other.rsplit('/').next() == name && !matches!(content, Content::Absent))
    }
}

impl Content {
    fn borrow(&self) -> EntryContent<'_> {
        match self {
            Self::Bytes(bytes) => EntryContent::Bytes(bytes),
            Self::Unread | Self::Unreadable => EntryContent::Unread,
            Self::Absent => EntryContent::Absent,
        }
    }
}
