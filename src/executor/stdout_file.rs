//! A solution's stdout: a temporary file, which is checked after the run.
//!
//! Kattis provides a file too. With a pipe, Node's `process.exit()` would discard the output that
//! does not fit the pipe's buffer.

use super::limits::compute_output_limit;
use crate::checker::CheckResult;
use crate::io::{BlockReader, grammar};
use crate::{problem::Problem, process};
use std::cmp::min_by_key;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};

/// A block of most file systems, so that appending it needs new space.
const PROBE_BYTES: usize = 4096;

pub struct StdoutFile {
    file: File,
    limit_bytes: u64,
}

impl StdoutFile {
    pub fn new(case_count: usize) -> io::Result<Self> {
        let file = process::create_temp_file(&[])?;
        Ok(Self { file, limit_bytes: compute_output_limit(case_count) })
    }

    pub fn duplicate_handle(&self) -> io::Result<File> {
        self.file.try_clone()
    }

    pub fn is_above_limit(&self) -> io::Result<bool> {
        Ok(self.file.metadata()?.len() > self.limit_bytes)
    }

    /// Returns the output up to the limit.
    pub fn read_output(&mut self) -> io::Result<Vec<u8>> {
        let mut output =
            Vec::with_capacity(self.file.metadata()?.len().min(self.limit_bytes) as usize);
        self.file.rewind()?;
        (&self.file).take(self.limit_bytes).read_to_end(&mut output)?;
        Ok(output)
    }

    /// Checks the output up to the limit, as the answers to `input`.
    ///
    /// Unless `is_normal_exit`, missing answers are not an error, and an unterminated last line is
    /// not a wrong answer: it may be a prefix of the correct one.
    pub fn check_answers(
        &mut self,
        problem: &Problem,
        input: &str,
        is_normal_exit: bool,
    ) -> io::Result<CheckResult> {
        let output = self.read_output()?;
        if is_normal_exit {
            return check_bytes(problem, input, output);
        }
        let last_ending = output.iter().rposition(|&byte| grammar::is_line_ending(byte));
        let terminated_length = last_ending.map_or(0, |index| index + 1);
        let mut result = if terminated_length == output.len() {
            check_bytes(problem, input, output)?
        } else {
            let terminated_result =
                check_bytes(problem, input, output[..terminated_length].into())?;
            let full_result = check_bytes(problem, input, output)?;
            min_by_key(full_result, terminated_result, |result| result.wrong_answer_count)
        };
        result.ignore_unexpected_eof();
        Ok(result)
    }

    /// Returns an error if the file cannot grow, because the output may then be truncated.
    pub fn verify_free_space(mut self) -> io::Result<()> {
        self.file.seek(SeekFrom::End(0))?;
        let write_result = self.file.write_all(&[0; PROBE_BYTES]);
        write_result.map_err(|cause| process::wrap_temp_file_error("write the output to", cause))
    }
}

fn check_bytes(problem: &Problem, input: &str, output: Vec<u8>) -> io::Result<CheckResult> {
    let input = BlockReader::from_bytes("input".into(), input.into());
    let mut output = BlockReader::from_bytes("output".into(), output);
    output.is_verbatim = true;
    problem.check_output(input, output).map_err(|error| io::Error::other(error.to_string()))
}

#[cfg(test)]
mod tests {
    use super::{StdoutFile, Write};
    use crate::knight;

    /// Otherwise a solution could make gridwalk allocate any amount of memory.
    #[test]
    fn reads_output_only_up_to_limit() {
        let limit_bytes = (1 << 20) + 64;
        for (extra_answer_offset, is_read) in [(limit_bytes - 1, true), (limit_bytes, false)] {
            let mut stdout = StdoutFile::new(1).unwrap();
            let output = format!("1{}7", "\n".repeat(extra_answer_offset - 1));
            stdout.file.write_all(output.as_bytes()).unwrap();
            let result = stdout.check_answers(&knight::PROBLEM, "1 2", true).unwrap();
            assert_eq!(result.is_accepted(), !is_read);
        }
    }
}
