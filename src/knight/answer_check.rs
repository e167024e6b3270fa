//! Checks one output line against the expected number of moves.

use crate::checker::{THOUSANDS_SEPARATOR_MESSAGE, is_canonical_integer};
use std::fmt;

pub enum AnswerError {
    NotAnInteger,
    SignOrLeadingZero,
    ThousandsSeparator,
    /// The difference in moves, or `None` if the answer overflows an `i128`.
    TooLarge(Option<u128>),
    TooSmall(Option<u128>),
}

pub fn check_answer(expected: u32, line: &str) -> Result<(), AnswerError> {
    let digits = line.strip_prefix(['+', '-']).unwrap_or(line);
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(if is_equal_with_separators(line, expected) {
            AnswerError::ThousandsSeparator
        } else {
            AnswerError::NotAnInteger
        });
    }
    let compute_difference = |found: i128| Some(found.abs_diff(expected.into()));
    match line.parse::<i128>() {
        Ok(found) if found > expected.into() => {
            Err(AnswerError::TooLarge(compute_difference(found)))
        }
        Ok(found) if found < expected.into() => {
            Err(AnswerError::TooSmall(compute_difference(found)))
        }
        Ok(_) if is_canonical_integer(line, expected.into()) => Ok(()),
        Ok(_) => Err(AnswerError::SignOrLeadingZero),
        Err(_) if line.starts_with('-') => Err(AnswerError::TooSmall(None)),
        Err(_) => Err(AnswerError::TooLarge(None)),
    }
}

/// Whether `line` is `expected` with a locale's thousands separators, such as `1,000` or `1.000`.
fn is_equal_with_separators(line: &str, expected: u32) -> bool {
    let groups = line.split([',', '.']);
    groups.clone().skip(1).all(|group| group.len() == 3)
        && is_canonical_integer(&groups.collect::<String>(), expected.into())
}

impl fmt::Display for AnswerError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::NotAnInteger => write!(f, "the line must be one integer, the number of moves"),
            Self::SignOrLeadingZero => write!(f, "the judge allows no sign and no leading zero"),
            Self::ThousandsSeparator => f.write_str(THOUSANDS_SEPARATOR_MESSAGE),
            Self::TooLarge(Some(difference)) => write!(f, "{difference} too many"),
            Self::TooSmall(Some(difference)) => write!(f, "{difference} too few"),
            Self::TooLarge(None) => write!(f, "far too many"),
            Self::TooSmall(None) => write!(f, "far too few"),
        }
    }
}
