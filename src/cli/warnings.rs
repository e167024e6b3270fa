//! Detects an argument that follows `--test`, but was probably meant for gridwalk.
//!
//! It is only a warning, because the solution may need the argument, as `go run ./mine` does.

use super::TEST_OPTIONS;
use crate::io::{InputSource, directory::has_input_extension, format_path};
use std::{ffi::OsString, path::Path};

pub fn list_warnings(inputs: &[InputSource], solution_args: &[OsString]) -> Vec<String> {
    let mut warnings = Vec::new();
    if let Some(option) = find_misplaced_option(solution_args) {
        warnings.push(format_warning(option, "apply it"));
    }
    if inputs.is_empty()
        && let Some(path) = find_misplaced_input(solution_args)
    {
        warnings.push(format_warning(&format_path(path), "use it as an input"));
    }
    warnings
}

fn find_misplaced_option(solution_args: &[OsString]) -> Option<&str> {
    let mut names = solution_args.iter().filter_map(|arg| arg.to_str()?.split('=').next());
    names.find(|name| TEST_OPTIONS.contains(name))
}

fn find_misplaced_input(solution_args: &[OsString]) -> Option<&Path> {
    let path = Path::new(solution_args.last()?);
    let is_input_file = has_input_extension(path) && path.is_file();
    // In `node .` and `go run .`, the directory is the solution.
    let is_input_directory = path.is_dir() && path != Path::new(".");
    (is_input_file || is_input_directory).then_some(path)
}

fn format_warning(argument: &str, purpose: &str) -> String {
    format!("{argument} is passed to your solution; to {purpose}, put it before --test")
}
