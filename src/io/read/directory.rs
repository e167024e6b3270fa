//! Lists the input files and answer files in a directory tree.
//!
//! A CI run must not pass while an input is overlooked, so the walk follows symlinks, ignores the
//! letter case of extensions, and fails on anything unreadable that could be a directory.

use crate::io::console::print_diagnostic;
use crate::io::error::IoError;
use crate::io::message::{format_count, format_path};
use std::collections::HashSet;
use std::io;
use std::path::{Path, PathBuf};

/// In a Kattis problem package, this directory contains deliberately invalid inputs.
const EXCLUDED_DIRECTORY: &str = "invalid_input";

/// Each list is sorted by path.
#[derive(Default)]
pub struct DirectoryListing {
    /// The `.in` files.
    pub input_files: Vec<PathBuf>,
    /// The `.out` and `.ans` files.
    pub answer_files: Vec<PathBuf>,
    pub other_files: Vec<PathBuf>,
    /// Canonical paths, so that a cycle of symlinks terminates.
    visited_directories: HashSet<PathBuf>,
}

impl DirectoryListing {
    /// Fails if the tree at `root` contains no input file.
    pub fn from_tree(root: &Path) -> Result<Self, IoError> {
        let mut listing = Self::default();
        listing.add_directory(root)?;
        if listing.input_files.is_empty() {
            return Err(IoError::NoInputFiles { directory_name: format_path(root) });
        }
        Ok(listing)
    }

    fn add_directory(&mut self, directory: &Path) -> Result<(), IoError> {
        let wrap_error = |cause| IoError::from_path(directory, cause);
        if !self.visited_directories.insert(directory.canonicalize().map_err(wrap_error)?) {
            return Ok(());
        }
        for path in list_visible_entries(directory).map_err(wrap_error)? {
            match path.metadata() {
                Ok(metadata) if metadata.is_dir() => {
                    if !path.ends_with(EXCLUDED_DIRECTORY) {
                        self.add_directory(&path)?;
                    }
                }
                // Without an extension, a dangling symlink may represent a directory of inputs.
                Err(cause) if path.extension().is_none() => {
                    return Err(IoError::from_path(&path, cause));
                }
                _ => self.add_file(path),
            }
        }
        Ok(())
    }

    fn add_file(&mut self, path: PathBuf) {
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("in") => self.input_files.push(path),
            Some("out" | "ans") => self.answer_files.push(path),
            _ => self.other_files.push(path),
        }
    }
}

/// Excludes hidden names, as a shell glob does. macOS creates `._a.in` beside `a.in`.
fn list_visible_entries(directory: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in directory.read_dir()? {
        let entry = entry?;
        if !entry.file_name().as_encoded_bytes().starts_with(b".") {
            paths.push(entry.path());
        }
    }
    paths.sort();
    Ok(paths)
}

/// Prints one line about `other_files`, if there are any, because they may be misnamed inputs.
pub fn report_ignored_files(other_files: &[PathBuf]) {
    if let Some(first_file) = other_files.first() {
        print_diagnostic(format!(
            "ignored {} without the extension .in, .out or .ans; the first is {}",
            format_count(other_files.len() as u64, "file"),
            format_path(first_file)
        ));
    }
}
