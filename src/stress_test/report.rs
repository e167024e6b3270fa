//! Formats the report of a failure.

use super::inputs::TestInput;
use crate::checker::CheckResult;
use crate::executor::{RunResult, Termination};
use crate::io::{InputSource, format_count};
use crate::problem::Problem;
use crate::shrink::{FailingRun, ShrinkResult, StopReason};

const MAX_PRINTED_CASE_COUNT: usize = 1000;

/// Returns the first line, which is printed before shrinking starts.
pub fn format_failure_header(input: &TestInput, result: &RunResult) -> String {
    format!("failed on {input}: {}\n", result.format_verdict())
}

/// Returns the rest of the report.
pub fn format_failure_body(
    problem: &Problem,
    input: &TestInput,
    original: &FailingRun,
    shrunk: &ShrinkResult,
) -> String {
    let smallest = shrunk.reduced.as_ref().unwrap_or(original);
    let case_count = smallest.cells.len();
    let is_reduced = case_count < original.cells.len();
    let is_printed = case_count <= 1 || (is_reduced && case_count <= MAX_PRINTED_CASE_COUNT);

    let mut body = String::new();
    let verdict = smallest.result.format_verdict();
    if verdict != original.result.format_verdict() {
        let subject = if is_reduced { "the reduced input" } else { "a later run of the input" };
        body += &format!("{subject} has a different verdict: {verdict}\n");
    }
    body += describe_stop_reason(shrunk.stop_reason, smallest, is_reduced);
    if let Some(constraint) = problem.constraints.find_violation(&smallest.cells) {
        let subject = if is_printed { "the input below" } else { "the original input" };
        body += &format!("{subject} violates the contest's constraints: {constraint}\n");
    }
    if is_printed {
        let text = problem.input_format.format_input(&smallest.cells);
        body += &format!("the smallest failing input found:\n\n{text}\n");
        body + &format_run_details(&smallest.result)
    } else if is_reduced {
        // The case numbers in the details must refer to an input that the user has.
        body += &format!("the smallest failing input found has {case_count} cases\n");
        body + &format_input_location(problem, input, original)
            + &format_run_details(&original.result)
    } else {
        body + &format_input_location(problem, input, original)
            + &format_run_details(&smallest.result)
    }
}

fn describe_stop_reason(reason: StopReason, smallest: &FailingRun, is_reduced: bool) -> &str {
    match (reason, smallest.result.termination) {
        (StopReason::Minimal, _) if is_reduced || smallest.cells.len() <= 1 => "",
        (StopReason::Minimal, _) => "no case can be removed without changing the verdict\n",
        (StopReason::CumulativeCost, _) if is_reduced => {
            "shrinking stopped early, because the cost appears to be spread over many cases\n"
        }
        (StopReason::CumulativeCost, Termination::MemoryLimitExceeded(_)) => {
            "no small subset exceeded the memory limit; \
            the cost appears to be spread over many cases\n"
        }
        (StopReason::CumulativeCost, _) => {
            "no small subset exceeded the time limit; \
            the cost appears to be spread over many cases\n"
        }
        (StopReason::NotReproduced, _) => {
            "the failure is intermittent: it did not recur when the same input was run again\n"
        }
        (StopReason::Stalled, _) => {
            "shrinking stopped early, because it stalled; a smaller input may fail too\n"
        }
        (StopReason::BudgetExhausted, _) => {
            "shrinking stopped early, at its time budget; a smaller input may fail too\n"
        }
    }
}

fn format_input_location(problem: &Problem, input: &TestInput, original: &FailingRun) -> String {
    let location = match input {
        TestInput::Generated { seed, .. } => {
            format!("comes from: gridwalk {} --generate {seed}", problem.name)
        }
        TestInput::ImplicitStdin(_) | TestInput::Named(InputSource::Stdin) => {
            "was read from stdin".into()
        }
        _ => format!("is in {input}"),
    };
    format!(
        "the original input ({}) {location}\n",
        format_count(original.cells.len() as u64, "case")
    )
}

/// Every verdict has the same three sections: the termination, the answers and stderr.
fn format_run_details(result: &RunResult) -> String {
    let answers = format_answer_summary(&result.check_result);
    let excerpt: String = result.stderr_excerpt.iter().map(|line| format!("  {line}\n")).collect();
    let heading = if excerpt.is_empty() { "stderr was empty" } else { "stderr:" };
    format!("{}\n{answers}{heading}\n{excerpt}", result.termination)
}

fn format_answer_summary(check_result: &CheckResult) -> String {
    let CheckResult { case_count, answer_count, .. } = *check_result;
    match answer_count {
        _ if !check_result.is_accepted() => check_result.to_string(),
        _ if answer_count == case_count => "all answers are correct\n".into(),
        0 => "the output has no complete answer\n".into(),
        _ => {
            format!("the output has {answer_count} of {case_count} complete answers, all correct\n")
        }
    }
}

/// These reports would take thousands of real runs to produce.
#[cfg(test)]
mod tests {
    use super::*;
    use crate::executor::Megabytes;
    use crate::shrink::FailureKind;
    use crate::{knight, point::Point};
    use std::time::Duration;

    const SEED_7: TestInput = TestInput::Generated { seed: 7, cells: Vec::new() };
    const TIMEOUT: Termination = Termination::TimeLimitExceeded(Duration::from_secs(1));
    const OUT_OF_MEMORY: Termination = Termination::MemoryLimitExceeded(Megabytes(1));

    /// Its stderr identifies the run in a report.
    fn build_run(case_count: usize, termination: Termination) -> FailingRun {
        let result = RunResult {
            termination,
            check_result: CheckResult::default(),
            stderr_excerpt: vec![format!("run of {case_count}")],
            elapsed: Duration::ZERO,
            peak_memory: None,
        };
        let cells = vec![Point::new(1, 2); case_count];
        FailingRun { cells, result, kind: FailureKind::ResourceLimit }
    }

    /// Returns the report for 5,000 cases that were reduced to `reduced_count`.
    fn format_report(
        reduced_count: Option<usize>,
        stop_reason: StopReason,
        termination: Termination,
    ) -> String {
        let reduced = reduced_count.map(|case_count| build_run(case_count, termination));
        let (original, shrunk) =
            (build_run(5000, termination), ShrinkResult { reduced, stop_reason });
        format_failure_body(&knight::PROBLEM, &SEED_7, &original, &shrunk)
    }

    #[test]
    fn prints_reduced_input_up_to_thousand_cases() {
        let report = format_report(Some(1000), StopReason::Minimal, TIMEOUT);
        let prefix = format!("the smallest failing input found:\n\n{}END\n", "1 2\n".repeat(1000));
        assert!(report.starts_with(&prefix) && report.ends_with("run of 1000\n"), "{report}");

        let report = format_report(Some(1001), StopReason::Minimal, TIMEOUT);
        let prefix = "the smallest failing input found has 1001 cases\n\
            the original input (5000 cases) comes from: gridwalk knight --generate 7\n";
        assert!(report.starts_with(prefix) && report.ends_with("run of 5000\n"), "{report}");
    }

    #[test]
    fn explains_why_input_may_not_be_minimal() {
        use StopReason::{BudgetExhausted, CumulativeCost, Stalled};
        let table = [
            (None, Stalled, TIMEOUT, "shrinking stopped early, because it stalled"),
            (Some(30), CumulativeCost, OUT_OF_MEMORY, "shrinking stopped early, because the cost"),
            (None, CumulativeCost, OUT_OF_MEMORY, "no small subset exceeded the memory limit"),
            (Some(5000), CumulativeCost, TIMEOUT, "no small subset exceeded the time limit"),
            (
                Some(30),
                BudgetExhausted,
                OUT_OF_MEMORY,
                "shrinking stopped early, at its time budget",
            ),
        ];
        for (reduced_count, stop_reason, termination, expected) in table {
            let report = format_report(reduced_count, stop_reason, termination);
            assert!(report.starts_with(expected), "{report}");
        }
    }

    #[test]
    fn reports_cumulative_cost_as_uncertain() {
        for reduced_count in [None, Some(30)] {
            for termination in [TIMEOUT, OUT_OF_MEMORY] {
                let report = format_report(reduced_count, StopReason::CumulativeCost, termination);
                let diagnosis = " the cost appears to be spread over many cases\n";
                assert!(report.contains(diagnosis), "{report}");
            }
        }
    }

    #[test]
    fn announces_change_between_limits() {
        let table = [(30, "the reduced input"), (5000, "a later run of the input")];
        for (case_count, subject) in table {
            let reduced = Some(build_run(case_count, OUT_OF_MEMORY));
            let shrunk = ShrinkResult { reduced, stop_reason: StopReason::Minimal };
            let original = build_run(5000, TIMEOUT);
            let report = format_failure_body(&knight::PROBLEM, &SEED_7, &original, &shrunk);
            let line = format!("{subject} has a different verdict: memory limit exceeded (1 MB)\n");
            assert!(report.starts_with(&line), "{report}");
        }
    }
}
