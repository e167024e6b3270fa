//! Parses the values of options. An error names the option, the value and what is expected.

use super::{
    MEMORY_LIMIT_OPTION, SEEDS_OPTION, TIME_LIMIT_OPTION, UsageError, operands, quote_argument,
};
use crate::executor::Megabytes;
use crate::io::InputSource;
use crate::map::MAX_RADIUS;
use std::ffi::{OsStr, OsString};
use std::{num::NonZeroU64, str::FromStr, time::Duration};

pub fn parse_time_limit(value: Option<OsString>) -> Result<Duration, UsageError> {
    parse_number(TIME_LIMIT_OPTION, value, "a positive number of seconds", |seconds| {
        Duration::try_from_secs_f64(seconds).ok().filter(|time_limit| !time_limit.is_zero())
    })
}

pub fn parse_memory_limit(value: Option<OsString>) -> Result<Megabytes, UsageError> {
    parse_number(MEMORY_LIMIT_OPTION, value, "a positive integer number of megabytes", |count| {
        (count > 0).then_some(Megabytes(count))
    })
}

pub fn parse_seed(value: OsString) -> Result<u64, UsageError> {
    parse_number("--generate", Some(value), &format!("a seed from 0 to {}", u64::MAX), Some)
}

pub fn parse_seed_count(value: Option<OsString>) -> Result<NonZeroU64, UsageError> {
    parse_number(SEEDS_OPTION, value, &format!("a count from 1 to {}", u64::MAX), Some)
}

pub fn parse_radius(value: Option<OsString>) -> Result<i32, UsageError> {
    parse_number("--map", value, &format!("a radius from 0 to {MAX_RADIUS}"), |radius| {
        (0..=MAX_RADIUS).contains(&radius).then_some(radius)
    })
}

pub fn parse_output(value: Option<OsString>) -> Result<InputSource, UsageError> {
    let output = value.as_deref().map(operands::parse_source);
    let expected = "an output file, - for stdin, or a directory";
    output.ok_or_else(|| build_value_error("--check", None, expected))
}

pub fn parse_program(value: Option<OsString>) -> Result<OsString, UsageError> {
    value.ok_or_else(|| build_value_error("--test", None, "the command that runs your solution"))
}

/// Parses `value` as a `Number`, which `validate_number` then converts or rejects.
fn parse_number<Number: FromStr, T>(
    option: &str,
    value: Option<OsString>,
    expected: &str,
    validate_number: impl FnOnce(Number) -> Option<T>,
) -> Result<T, UsageError> {
    let number = value.as_deref().and_then(|value| value.to_str()?.parse().ok());
    let validated = number.and_then(validate_number);
    validated.ok_or_else(|| build_value_error(option, value.as_deref(), expected))
}

pub fn build_value_error(option: &str, value: Option<&OsStr>, expected: &str) -> UsageError {
    UsageError(match value.map(quote_argument) {
        Some(value) => format!("invalid value {value} for {option}: expected {expected}"),
        None => format!("missing value for {option}: expected {expected}"),
    })
}
