//! `--check DIRECTORY`: checks every `X.out` and `X.ans` against its `X.in`.

use super::CheckResult;
use crate::io::directory::{DirectoryListing, report_ignored_files};
use crate::io::{BlockReader, IoError, format_count, format_path, print_diagnostic, print_verdict};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

#[derive(Default)]
pub struct DirectorySummary {
    pub accepted_count: u64,
    pub wrong_count: u64,
    /// Files that are invalid or unreadable, or that lack their counterpart.
    pub error_count: u64,
}

/// The files whose paths differ only in the extension.
#[derive(Default)]
struct Sample {
    input_files: Vec<PathBuf>,
    answer_files: Vec<PathBuf>,
    read_errors: Vec<IoError>,
}

/// Calls `check_output` on each input and answer file in the tree at `root`. Prints the result for
/// each pair, and then the totals. No single file stops the check.
pub fn check_directory(
    root: &Path,
    check_output: impl Fn(BlockReader, BlockReader) -> Result<CheckResult, IoError>,
) -> Result<DirectorySummary, IoError> {
    let listing = DirectoryListing::from_tree(root)?;
    report_ignored_files(&listing.other_files);
    let check_pair = |input: &Path, answer: &Path| {
        check_output(
            BlockReader::open_regular_file(input)?,
            BlockReader::open_regular_file(answer)?,
        )
    };

    let mut summary = DirectorySummary::default();
    for Sample { input_files, answer_files, read_errors } in group_samples(listing) {
        match (&input_files[..], &answer_files[..]) {
            // An unreadable entry may be the missing counterpart.
            _ if !read_errors.is_empty() => {
                read_errors.iter().for_each(|error| summary.add_error(error.to_string()));
            }
            ([input, ..], []) => {
                summary.add_error(format!("{} has no .out or .ans file", format_path(input)));
            }
            ([], [answer, ..]) => {
                summary.add_error(format!("{} has no .in file", format_path(answer)))
            }
            _ => {}
        }
        for input in &input_files {
            for answer in &answer_files {
                match check_pair(input, answer) {
                    Ok(result) => summary.add_result(answer, &result)?,
                    Err(error) => summary.add_error(error.to_string()),
                }
            }
        }
    }
    summary.print_totals()?;
    Ok(summary)
}

fn group_samples(listing: DirectoryListing) -> impl Iterator<Item = Sample> {
    let mut samples = BTreeMap::<_, Sample>::new();
    for path in listing.input_files {
        samples.entry(path.with_extension("")).or_default().input_files.push(path);
    }
    for path in listing.answer_files {
        samples.entry(path.with_extension("")).or_default().answer_files.push(path);
    }
    for (path, cause) in listing.unreadable_entries {
        let error = IoError::from_path(&path, cause);
        samples.entry(path.with_extension("")).or_default().read_errors.push(error);
    }
    samples.into_values()
}

impl DirectorySummary {
    fn add_result(&mut self, answer_file: &Path, result: &CheckResult) -> Result<(), IoError> {
        if result.is_accepted() {
            self.accepted_count += 1;
        } else {
            self.wrong_count += 1;
        }
        let indented_result = result.to_string().trim_end().replace('\n', "\n  ");
        let text = format!("{}: {indented_result}\n", format_path(answer_file));
        print_verdict(&text, result.is_accepted())
    }

    fn add_error(&mut self, message: String) {
        self.error_count += 1;
        print_diagnostic(message);
    }

    fn print_totals(&self) -> Result<(), IoError> {
        let Self { accepted_count, wrong_count, error_count } = *self;
        let errors = format_count(error_count, "error");
        let text = format!("total: {accepted_count} accepted, {wrong_count} wrong, {errors}\n");
        print_verdict(&text, wrong_count + error_count == 0)
    }
}
