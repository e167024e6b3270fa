//! Lists the input files and answer files in a directory tree.
//!
//! A CI run must not pass while an input is overlooked, so the walk follows symlinks, ignores the
//! letter case of extensions, and lists every unreadable entry, whatever its name.

use crate::io::console::print_diagnostic;
use crate::io::error::IoError;
use crate::io::message::{format_count, format_path};
use std::collections::HashSet;
use std::io;
use std::path::{Path, PathBuf};

/// In a Kattis problem package, these directories and their plurals hold tests of the validators.
const EXCLUDED_DIRECTORIES: [&str; 4] =
    ["invalid_input", "invalid_answer", "invalid_output", "valid_output"];
/// The default output of C and C++ compilers. It is an answer file only beside an `a.in`.
const COMPILER_OUTPUT: &str = "a.out";

/// Each list is sorted by path.
#[derive(Default)]
pub struct DirectoryListing {
    /// The `.in` files.
    pub input_files: Vec<PathBuf>,
    /// The `.out` and `.ans` files.
    pub answer_files: Vec<PathBuf>,
    pub other_files: Vec<PathBuf>,
    /// Any of these may be an input, or a directory of inputs.
    pub unreadable_entries: Vec<(PathBuf, io::Error)>,
    /// The paths of `input_files` without their extension.
    input_stems: HashSet<PathBuf>,
    /// Canonical paths, so that a cycle of symlinks terminates.
    visited_directories: HashSet<PathBuf>,
}

impl DirectoryListing {
    /// Fails if `root` is unreadable, or if its tree is known to contain no input file.
    pub fn from_tree(root: &Path) -> Result<Self, IoError> {
        let mut listing = Self::default();
        listing.add_directory(root).map_err(|cause| IoError::from_path(root, cause))?;
        if listing.input_files.is_empty() && listing.unreadable_entries.is_empty() {
            return Err(IoError::NoInputFiles { directory_name: format_path(root) });
        }
        Ok(listing)
    }

    fn add_directory(&mut self, directory: &Path) -> io::Result<()> {
        if self.visited_directories.insert(directory.canonicalize()?) {
            for path in list_visible_entries(directory)? {
                if let Err(cause) = self.add_entry(&path) {
                    self.unreadable_entries.push((path, cause));
                }
            }
        }
        Ok(())
    }

    fn add_entry(&mut self, path: &Path) -> io::Result<()> {
        if path.metadata()?.is_dir() {
            return if is_excluded_directory(path) { Ok(()) } else { self.add_directory(path) };
        }
        let is_answer_file = has_extension(path, "out") || has_extension(path, "ans");
        let files = if has_input_extension(path) {
            self.input_stems.insert(path.with_extension(""));
            &mut self.input_files
        } else if is_answer_file && !self.is_compiler_output(path) {
            &mut self.answer_files
        } else {
            &mut self.other_files
        };
        files.push(path.into());
        Ok(())
    }

    /// An `a.in` in any letter case sorts before `a.out`, so it is already listed.
    fn is_compiler_output(&self, path: &Path) -> bool {
        path.ends_with(COMPILER_OUTPUT) && !self.input_stems.contains(&path.with_extension(""))
    }
}

pub fn has_input_extension(path: &Path) -> bool {
    has_extension(path, "in")
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|actual| actual.eq_ignore_ascii_case(extension))
}

fn is_excluded_directory(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    EXCLUDED_DIRECTORIES.contains(&name.strip_suffix('s').unwrap_or(&name))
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
            "ignored {} other than samples (X.in with X.out or X.ans); the first is {}",
            format_count(other_files.len() as u64, "file"),
            format_path(first_file)
        ));
    }
}

#[cfg(test)]
mod tests {
    use super::DirectoryListing;
    use std::env;

    /// Root ignores permissions, so a regular file replaces a directory without read permission.
    /// Both have a canonical path, and fail only in `read_dir`.
    #[test]
    fn propagates_error_of_listing_entries() {
        let regular_file = env::current_exe().unwrap().canonicalize().unwrap();
        let expected = regular_file.read_dir().unwrap_err();
        let error = DirectoryListing::default().add_directory(&regular_file).unwrap_err();
        assert_eq!(error.kind(), expected.kind());
    }
}
