//! `--check` and `--judge`: checks a solution's output against gridwalk's answers.
//!
//! Lines that equal the expected lines byte for byte are skipped in bulk, and with CRLF one at a
//! time. Any other line may still be correct, so the problem's `check_answer` function decides.
//! [`check_result`] collects the errors, and [`directory`] checks a tree of sample files.
//!
//! An output is accepted only if both Code Jam and Kattis would accept it. A form feed or a
//! vertical tab is therefore wrong, although Kattis allows it. Both judges reject a leading BOM. In
//! a saved file it is ignored, because an editor adds it and a paste drops it.
//!
//! Checking stops at a line that exceeds 4,096 bytes or is not UTF-8.

mod check_result;
mod directory;

pub use check_result::{Case, CheckResult};
pub use directory::check_directory;

use crate::io::{BlockReader, IoError, OutputReader, grammar::find_line_ending};
use crate::point::Point;
use check_result::{ExpectedAnswer, OutputError};
use std::fmt::Display;

/// The error message for a number such as `1,000`, in either problem.
pub const THOUSANDS_SEPARATOR_MESSAGE: &str = "the judge allows no thousands separator";

/// The keys that end the input at a terminal.
const EOF_KEYS: &str = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };

/// Whether `text` is `number` without a sign or a leading zero. Kattis compares integers as text.
pub fn is_canonical_integer(text: &str, number: u64) -> bool {
    text.parse() == Ok(number) && (text == "0" || !text.starts_with(['+', '0']))
}

pub struct Checker {
    output: OutputReader,
    result: CheckResult,
}

impl Checker {
    pub fn new(output: BlockReader) -> Self {
        output.print_prompt(&format!(
            "type the answers to check, one per line, then press {EOF_KEYS}"
        ));
        Self { output: OutputReader::new(output), result: CheckResult::default() }
    }

    /// Checks the output for the next `cells`. `expected_lines` has gridwalk's line for each cell.
    /// If the output differs, `check_answer` receives the case, the expected line and the actual
    /// line.
    pub fn check_batch<AnswerError: Display + Send + 'static>(
        &mut self,
        mut cells: &[Point],
        mut expected_lines: &[u8],
        check_answer: impl Fn(Case, &[u8], &str) -> Result<(), AnswerError>,
    ) -> Result<(), IoError> {
        self.result.case_count += cells.len() as u64;
        // After a line that differs, the next probably differs too, so the bulk comparison is
        // skipped.
        let mut was_equal = true;
        while self.result.output_error.is_none() {
            if was_equal {
                let (equal_count, length) = self.output.skip_equal_lines(expected_lines);
                self.result.answer_count += equal_count as u64;
                (cells, expected_lines) = (&cells[equal_count..], &expected_lines[length..]);
            }
            let Some(&cell) = cells.split_off_first() else { break };
            let expected_line = &expected_lines[..find_line_ending(expected_lines)];
            expected_lines = &expected_lines[expected_line.len() + 1..];
            if self.output.skip_crlf_line(expected_line) {
                self.result.answer_count += 1;
                was_equal = false;
            } else {
                let case = Case { number: self.result.answer_count + 1, cell };
                was_equal = self.check_line(case, expected_line, &check_answer)?;
            }
        }
        Ok(())
    }

    /// Returns whether the trimmed line equals `expected_line`.
    #[inline(always)]
    fn check_line<AnswerError: Display + Send + 'static>(
        &mut self,
        case: Case,
        expected_line: &[u8],
        check_answer: impl Fn(Case, &[u8], &str) -> Result<(), AnswerError>,
    ) -> Result<bool, IoError> {
        let result = &mut self.result;
        let build_expected = || ExpectedAnswer::new(case, expected_line);
        self.output.visit_next_line(|line| {
            let is_equal = matches!(line, Some(Ok(text)) if text.as_bytes() == expected_line);
            match line {
                Some(Ok(text)) => {
                    if !is_equal && let Err(error) = check_answer(case, expected_line, text) {
                        result.add_wrong_answer(case, expected_line, text, error);
                    }
                    result.answer_count += 1;
                }
                Some(Err(mismatch)) => {
                    result.output_error =
                        Some(OutputError::InvalidLine(build_expected(), mismatch));
                }
                None => result.output_error = Some(OutputError::UnexpectedEof(build_expected())),
            }
            is_equal
        })
    }

    /// Checks for output after the last answer, and returns the result.
    pub fn finish_check(mut self) -> Result<CheckResult, IoError> {
        if self.result.output_error.is_none() {
            let line = self.output.visit_next_line(|line| Some(line?.map(String::from)))?;
            self.result.output_error = line.map(OutputError::TrailingOutput);
        }
        Ok(self.result)
    }
}

#[cfg(test)]
mod tests {
    use super::{BlockReader, Checker, Point};
    use std::cell::Cell;

    /// Returns the number of calls to `check_answer` for 1,000 lines. Each line after the first
    /// starts with a space. The general path trims it from the output, and so calls `check_answer`.
    fn count_answer_checks(line_ending: &str) -> u32 {
        let expected_lines = format!("1\n{}", " 1\n".repeat(999));
        let output = expected_lines.replace('\n', line_ending);
        let mut checker = Checker::new(BlockReader::from_bytes("output".into(), output.into()));
        let call_count = Cell::new(0);
        let check_answer = |_, _: &[u8], _: &str| {
            call_count.set(call_count.get() + 1);
            Ok::<_, String>(())
        };
        checker
            .check_batch(&[Point::ORIGIN; 1000], expected_lines.as_bytes(), check_answer)
            .unwrap();
        assert!(checker.finish_check().unwrap().is_accepted());
        call_count.get()
    }

    #[test]
    fn compares_equal_lines_in_bulk() {
        assert!((1..30).contains(&count_answer_checks("\n")));
    }

    #[test]
    fn compares_crlf_lines_without_decoding() {
        assert_eq!(count_answer_checks("\r\n"), 0);
    }
}
