//! Identifies a stream of bytes before it is opened.

use crate::io::message::format_path;
use std::fs::Metadata;
#[cfg(unix)]
use std::os::unix::fs::{FileTypeExt, MetadataExt};
use std::path::PathBuf;

#[derive(PartialEq)]
pub enum InputSource {
    Stdin,
    File(PathBuf),
    /// The text of an input that was built from the command-line arguments.
    Arguments(String),
}

impl InputSource {
    /// Returns the name that messages use.
    pub fn format_name(&self) -> String {
        match self {
            Self::Stdin => "stdin".into(),
            Self::File(path) => format_path(path),
            Self::Arguments(_) => "the arguments".into(),
        }
    }

    pub fn is_same_fifo(&self, other: &Self) -> bool {
        self.get_fifo_id().is_some_and(|id| other.get_fifo_id() == Some(id))
    }

    #[cfg(unix)]
    fn get_fifo_id(&self) -> Option<FileId> {
        let metadata = match self {
            Self::Stdin => crate::io::console::duplicate_as_file(std::io::stdin())?.metadata(),
            Self::File(path) => path.metadata(),
            Self::Arguments(_) => return None,
        };
        FileId::from_metadata(&metadata.ok().filter(|metadata| metadata.file_type().is_fifo())?)
    }

    #[cfg(not(unix))]
    fn get_fifo_id(&self) -> Option<FileId> {
        None
    }
}

/// Identifies a file or pipe independently of its path. The standard library provides this on Unix
/// only.
#[derive(PartialEq)]
pub struct FileId {
    device: u64,
    inode: u64,
}

impl FileId {
    #[cfg(unix)]
    pub fn from_metadata(metadata: &Metadata) -> Option<Self> {
        Some(Self { device: metadata.dev(), inode: metadata.ino() })
    }

    #[cfg(not(unix))]
    pub fn from_metadata(_: &Metadata) -> Option<Self> {
        None
    }
}
