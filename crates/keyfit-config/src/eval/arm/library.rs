//! The templates of the input, and the paths that lead from one to another.

use crate::source::files::{Files, Lookup, folder_of, join};
use crate::syntax::template::{Template, is_in_registry};

pub(crate) struct Library {
    /// In the order of their paths.
    pub templates: Vec<Template>,
    /// The index of each file's first template.
    by_file: Vec<Option<usize>>,
}

impl Library {
    pub fn new(templates: Vec<Template>, files: &Files) -> Self {
        let mut by_file = vec![None; files.in_order().len()];
        for (index, template) in templates.iter().enumerate() {
            if let Some(first) = by_file.get_mut(template.file as usize) {
                first.get_or_insert(index);
            }
        }
        Self { templates, by_file }
    }

    pub fn of_file(&self, file: u32) -> Option<usize> {
        *self.by_file.get(file as usize)?
    }

    /// The template that a path in the file `from` leads to. A registry's reference leads to none.
    pub fn follow(&self, files: &Files, from: u32, path: &str) -> Option<usize> {
        if is_in_registry(path) || path.is_empty() {
            return None;
        }
        let folder = folder_of(files.path(from));
        match files.resolve(folder, path) {
            // A file that is found by its name alone is not the one that asks for it.
            Lookup::Found(file) if file != from || join(folder, path) == files.path(from) => self.of_file(file),
            _ => None,
        }
    }
}
