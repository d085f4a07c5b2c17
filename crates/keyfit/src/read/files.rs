//! The files that a caller gives.

/// A file to inspect.
#[derive(Clone, Copy)]
pub struct File<'a> {
    /// The file's path, with `/` or `\`; empty for pasted text.
    pub name: &'a str,
    /// The file's bytes.
    pub content: &'a [u8],
}

/// A file that may not be loaded yet.
#[derive(Clone, Copy)]
pub struct Entry<'a> {
    /// The file's path, with `/` or `\`.
    pub name: &'a str,
    /// What is known of it.
    pub content: EntryContent<'a>,
}

/// What is known of an [`Entry`].
#[derive(Clone, Copy)]
pub enum EntryContent<'a> {
    /// It is loaded.
    Bytes(&'a [u8]),
    /// It exists, and is loaded if a deployment wants it.
    Unread,
    /// A deployment wanted it, and it does not exist.
    Absent,
}
