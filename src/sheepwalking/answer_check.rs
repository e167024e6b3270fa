//! Checks one output line against the expected value.

use crate::checker::{THOUSANDS_SEPARATOR_MESSAGE, is_canonical_integer};
use crate::io::is_token_separator;
use std::fmt;

/// The maximum absolute or relative error that the judge accepts.
const MAX_ERROR: f64 = 1e-6;

pub enum AnswerError {
    InvalidLabel { case_number: u64 },
    NotANumber,
    DecimalComma,
    ThousandsSeparator,
    Overflow,
    OutOfTolerance { error: f64, error_kind: &'static str },
}

#[inline(always)]
pub fn check_answer(
    case_number: u64,
    expected: f64,
    expected_line: &[u8],
    line: &str,
) -> Result<(), AnswerError> {
    // Almost every solution prints gridwalk's label, which is faster to compare than to parse.
    let label_length = "Case #: ".len() + case_number.ilog10() as usize + 1;
    let value = match line.split_at_checked(label_length) {
        Some((label, suffix)) if expected_line.starts_with(label.as_bytes()) => {
            suffix.trim_start_matches(is_token_separator)
        }
        _ => strip_label(line, case_number).ok_or(AnswerError::InvalidLabel { case_number })?,
    };
    let (scale, error_kind) =
        if expected < 1.0 { (1.0, "absolute") } else { (expected, "relative") };
    let difference = (parse_finite_number(value)? - expected).abs();
    // A decimal exactly on the boundary may round to just outside it in binary.
    if difference > (MAX_ERROR + 4.0 * f64::EPSILON) * scale {
        return Err(AnswerError::OutOfTolerance { error: difference / scale, error_kind });
    }
    Ok(())
}

/// Returns the rest of `line`, if its first two tokens are `Case #i:` in any letter case.
fn strip_label(line: &str, case_number: u64) -> Option<&str> {
    let (keyword, suffix) = split_token(line);
    let (label, suffix) = split_token(suffix);
    let digits = label.strip_prefix('#')?.strip_suffix(':')?;
    let is_valid =
        keyword.eq_ignore_ascii_case("case") && is_canonical_integer(digits, case_number);
    is_valid.then_some(suffix)
}

/// Returns the first token of `text`, and the text from the second token on.
fn split_token(text: &str) -> (&str, &str) {
    let (token, suffix) = text.split_once(is_token_separator).unwrap_or((text, ""));
    (token, suffix.trim_start_matches(is_token_separator))
}

#[inline(always)]
fn parse_finite_number(token: &str) -> Result<f64, AnswerError> {
    match token.parse::<f64>() {
        Ok(value) if value.is_finite() => Ok(value),
        // Unlike `inf` and `nan`, a token with digits is a number that has overflowed an `f64`.
        Ok(_) if token.bytes().any(|byte| byte.is_ascii_digit()) => Err(AnswerError::Overflow),
        // Depending on its locale, a program may print 1001.5 as `1001,5`, `1.001,5` or `1,001.5`.
        Err(_) if token.contains(',') && token.replace([',', '.'], "").parse::<f64>().is_ok() => {
            if token.rfind(',') > token.rfind('.') {
                Err(AnswerError::DecimalComma)
            } else {
                Err(AnswerError::ThousandsSeparator)
            }
        }
        _ => Err(AnswerError::NotANumber),
    }
}

impl fmt::Display for AnswerError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::InvalidLabel { case_number } => {
                write!(f, "the label must be \"Case #{case_number}:\" and a space")
            }
            Self::NotANumber => write!(f, "the label must be followed by one finite number"),
            Self::DecimalComma => {
                write!(f, "the judge allows no decimal comma; print in a locale that uses a point")
            }
            Self::ThousandsSeparator => f.write_str(THOUSANDS_SEPARATOR_MESSAGE),
            Self::Overflow => write!(f, "the number overflows a 64-bit float"),
            Self::OutOfTolerance { error, error_kind } => {
                // With too few digits, an error just above `MAX_ERROR` would look equal to it.
                let mut texts = (1..).map(|precision| format!("{error:.precision$e}"));
                let error = texts.find(|text| text.parse() != Ok(MAX_ERROR)).unwrap_or_default();
                write!(f, "{error_kind} error {error} exceeds {MAX_ERROR:e}")
            }
        }
    }
}
