//! The result of a check, stored in constant memory, and its text.

use crate::io::{Mismatch, find_special_char, format_count, quote_text};
use crate::point::Point;
use std::fmt::{self, Display};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Case {
    /// The 1-based position in the input.
    pub number: u64,
    pub cell: Point,
}

/// A case, and the line that gridwalk prints for it.
pub struct ExpectedAnswer {
    pub case: Case,
    pub line: String,
}

/// `error` is formatted lazily, because a million later wrong answers may replace this one.
struct WrongAnswer {
    expected: ExpectedAnswer,
    found: String,
    error: Box<dyn Display + Send>,
}

/// An error that ends the check. It counts once, however many cases it affects.
pub enum OutputError {
    /// The output ends before this answer.
    UnexpectedEof(ExpectedAnswer),
    /// The line for this answer is overlong or not UTF-8. It may never end, so reading stops.
    InvalidLine(ExpectedAnswer, Mismatch),
    /// This line follows the last answer.
    TrailingOutput(Result<String, Mismatch>),
}

#[derive(Default)]
pub struct CheckResult {
    /// The number of cases in the input.
    pub case_count: u64,
    /// The number of output lines that were checked as answers.
    pub answer_count: u64,
    pub wrong_answer_count: u64,
    first_wrong_answer: Option<WrongAnswer>,
    /// The wrong answer nearest to the origin, unless that is the first.
    nearest_wrong_answer: Option<WrongAnswer>,
    pub output_error: Option<OutputError>,
}

impl ExpectedAnswer {
    pub fn new(case: Case, line: &[u8]) -> Self {
        Self { case, line: String::from_utf8_lossy(line).into() }
    }
}

impl CheckResult {
    pub fn is_accepted(&self) -> bool {
        self.first_wrong_answer.is_none() && self.output_error.is_none()
    }

    /// Returns the case nearest to the origin among those with a wrong answer.
    pub fn get_nearest_wrong_case(&self) -> Option<Case> {
        let nearest = self.nearest_wrong_answer.as_ref().or(self.first_wrong_answer.as_ref());
        nearest.map(|wrong_answer| wrong_answer.expected.case)
    }

    /// Removes the error for missing answers, for a caller that reports their cause itself.
    pub fn ignore_unexpected_eof(&mut self) {
        self.output_error.take_if(|error| matches!(error, OutputError::UnexpectedEof(_)));
    }

    /// Counts a wrong answer, and stores it if it is the first or the nearest to the origin.
    pub fn add_wrong_answer(
        &mut self,
        case: Case,
        expected_line: &[u8],
        found: &str,
        error: impl Display + Send + 'static,
    ) {
        self.wrong_answer_count += 1;
        let squared_norm = case.cell.compute_squared_norm();
        let slot = match self.get_nearest_wrong_case() {
            None => &mut self.first_wrong_answer,
            Some(nearest) if squared_norm < nearest.cell.compute_squared_norm() => {
                &mut self.nearest_wrong_answer
            }
            Some(_) => return,
        };
        let expected = ExpectedAnswer::new(case, expected_line);
        *slot = Some(WrongAnswer { expected, found: found.into(), error: Box::new(error) });
    }

    /// Returns the lines that describe `error`.
    fn format_output_error(&self, error: &OutputError) -> String {
        let Self { case_count, answer_count, .. } = *self;
        match error {
            OutputError::UnexpectedEof(expected) => format!(
                "{expected}, found the end of the output\n\
                unexpected end of output after {answer_count} of {}\n",
                format_count(case_count, "answer")
            ),
            OutputError::InvalidLine(expected, Mismatch { found, expected: requirement }) => {
                format!(
                    "{expected}, found {found}; a line must be one answer, in {requirement}\n\
                    checking stopped at case {} of {case_count}\n",
                    expected.case.number
                )
            }
            OutputError::TrailingOutput(line) => {
                let found = match line {
                    Ok(text) => &quote_text(text),
                    Err(mismatch) => &mismatch.found,
                };
                match case_count {
                    0 => format!("trailing output for an input with no cases: found {found}\n"),
                    _ => format!("trailing output after case {case_count}: found {found}\n"),
                }
            }
        }
    }
}

impl Display for CheckResult {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { case_count, answer_count, wrong_answer_count, .. } = *self;
        match (&self.first_wrong_answer, &self.output_error) {
            (None, None) => writeln!(f, "accepted: {}", format_count(case_count, "case")),
            (None, Some(error)) => write!(f, "wrong answer: {}", self.format_output_error(error)),
            // Missing line endings cause both a wrong line and an early EOF, which are one error.
            (Some(WrongAnswer { expected, found, .. }), Some(OutputError::UnexpectedEof(_)))
                if answer_count == 1 =>
            {
                write!(f, "wrong answer: {expected}, found {}; ", quote_text(found))?;
                writeln!(f, "the output has 1 line, expected {case_count} lines")
            }
            (Some(first), output_error) => {
                writeln!(f, "wrong answer: {first}")?;
                if let Some(nearest) = &self.nearest_wrong_answer {
                    writeln!(f, "nearest to the origin: {nearest}")?;
                }
                if answer_count == case_count {
                    writeln!(f, "answers wrong: {wrong_answer_count} of {case_count}")?;
                } else {
                    let next_number = answer_count + 1;
                    writeln!(f, "answers wrong before case {next_number}: {wrong_answer_count}")?;
                }
                match output_error {
                    Some(error) => write!(f, "also wrong: {}", self.format_output_error(error)),
                    None => Ok(()),
                }
            }
        }
    }
}

impl Display for ExpectedAnswer {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { case: Case { number, cell: Point { x, y } }, line } = self;
        let line = if line.contains(' ') { &quote_text(line) } else { line };
        write!(f, "case {number}, ({x}, {y}): expected {line}")
    }
}

impl Display for WrongAnswer {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}, found {}; ", self.expected, quote_text(&self.found))?;
        // An invisible character is a better explanation than the error that it causes.
        match find_special_char(&self.found) {
            Some(space @ ('\u{b}' | '\u{c}')) => {
                write!(f, "Code Jam rejects {}, though Kattis allows it", space.escape_default())
            }
            Some(character) => write!(f, "judges reject {}", character.escape_default()),
            None => write!(f, "{}", self.error),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Case, CheckResult, Point};
    use std::fmt;
    use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

    static FORMAT_COUNT: AtomicUsize = AtomicUsize::new(0);

    struct CountingError;

    impl fmt::Display for CountingError {
        fn fmt(&self, _: &mut fmt::Formatter) -> fmt::Result {
            FORMAT_COUNT.fetch_add(1, Relaxed);
            Ok(())
        }
    }

    #[test]
    fn formats_only_reported_errors() {
        let mut result = CheckResult::default();
        for (number, x) in (1..).zip((0..100).rev()) {
            let case = Case { number, cell: Point::new(x, 0) };
            result.add_wrong_answer(case, b"1", "2", CountingError);
        }
        assert!(result.to_string().contains("nearest to the origin: case 100, (0, 0)"));
        assert_eq!(FORMAT_COUNT.load(Relaxed), 2);
    }
}
