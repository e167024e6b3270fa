//! Formats the results of passing runs: a line for each input file, and the final verdict.

use super::inputs::TestInput;
use crate::executor::RunResult;
use crate::io::format_count;
use crate::process::PeakMemory;
use std::time::Duration;

#[derive(Default)]
pub struct TestSummary {
    pub passed_count: u64,
    case_count: u64,
    max_elapsed: Duration,
    peak_memory: Option<PeakMemory>,
    /// A sanitizer may report a bug that does not affect the answers.
    first_stderr_note: Option<String>,
}

impl TestSummary {
    pub fn add_run(&mut self, input: &TestInput, result: &RunResult) {
        self.passed_count += 1;
        self.case_count += result.check_result.case_count;
        self.max_elapsed = self.max_elapsed.max(result.elapsed);
        self.peak_memory = self.peak_memory.max(result.peak_memory);
        if let (None, Some(line)) = (&self.first_stderr_note, result.stderr_excerpt.first()) {
            self.first_stderr_note = Some(format!("on {input}, stderr began with:\n  {line}\n"));
        }
    }

    /// `description` identifies the inputs.
    pub fn format_verdict(self, description: &str) -> String {
        let cases = format_count(self.case_count, "case");
        let usage = format_resource_usage(self.max_elapsed, self.peak_memory);
        let stderr_note = self.first_stderr_note.unwrap_or_default();
        format!("accepted: {description}, {cases}; max {usage}\n{stderr_note}")
    }
}

pub fn format_passed_file(input: &TestInput, result: &RunResult) -> String {
    format!("passed {input}: {}\n", format_resource_usage(result.elapsed, result.peak_memory))
}

fn format_resource_usage(elapsed: Duration, peak_memory: Option<PeakMemory>) -> String {
    let time = format!("time {:.3} s", elapsed.as_secs_f64());
    let Some(PeakMemory { bytes, is_upper_bound }) = peak_memory else { return time };
    let qualifier = if is_upper_bound { "at most " } else { "" };
    format!("{time}, peak memory {qualifier}{} MB", bytes.div_ceil(1 << 20))
}

#[cfg(test)]
mod tests {
    use super::{Duration, PeakMemory, format_resource_usage};

    #[test]
    fn rounds_peak_memory_up_and_marks_upper_bound() {
        let table =
            [(3 << 20, false, "3 MB"), ((3 << 20) + 1, false, "4 MB"), (1, true, "at most 1 MB")];
        for (bytes, is_upper_bound, expected) in table {
            let peak_memory = Some(PeakMemory { bytes, is_upper_bound });
            let usage = format_resource_usage(Duration::from_millis(1250), peak_memory);
            assert_eq!(usage, format!("time 1.250 s, peak memory {expected}"));
        }
    }
}
