//! What keeps keyfit from running, or from reading a file.

use std::fmt;
use std::io::{self, Write};
use std::path::PathBuf;

use keyfit::{OptionError, visible};

#[derive(Debug)]
pub(crate) enum Error {
    Option(OptionError),
    NamelessValue,
    Read(PathBuf, io::Error),
    Walk(ignore::Error),
    Write(io::Error),
}

impl Error {
    /// Unlike `eprintln!`, this does not panic if standard error is closed.
    pub fn print(&self, level: &str) {
        let _ = writeln!(io::stderr(), "{level}: {}", visible(&self.to_string()).replace('\n', " "));
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Option(error) => error.fmt(formatter),
            Self::NamelessValue => formatter.write_str("--var takes NAME=VALUE"),
            // What has these in it is a key's text, which may be private, where its path should be.
            Self::Read(path, _) if ["AAAA", "-----"].iter().any(|mark| path.to_string_lossy().contains(mark)) => {
                formatter.write_str("expected the path of a file, and not a key's text; pipe that to `keyfit -`")
            }
            Self::Read(path, error) => write!(formatter, "cannot read {}: {error}", path.display()),
            Self::Walk(error) => error.fmt(formatter),
            Self::Write(error) => write!(formatter, "cannot write the report: {error}"),
        }
    }
}

impl From<OptionError> for Error {
    fn from(error: OptionError) -> Self {
        Self::Option(error)
    }
}
