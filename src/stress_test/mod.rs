//! `--test`: runs a solution on one input after another, and shrinks the first that fails.
//!
//! [`inputs`] selects the inputs, and [`stdin`] detects whether one is piped in. [`report`] formats
//! a failure, and [`summary`] a pass.

mod error;
mod inputs;
mod report;
mod stdin;
mod summary;

pub use error::StressTestError;
pub use inputs::DEFAULT_SEED_COUNT;

use crate::executor::{Executor, ProcessExecutor, SolutionCommand};
use crate::io::{InputSource, format_count, print_report, print_verdict, write_stderr};
use crate::problem::Problem;
use crate::shrink::{FailingRun, FailureKind, shrink_input};
use inputs::TestPlan;
use std::num::NonZeroU64;
use summary::TestSummary;

/// Returns whether `solution` passes every input.
pub fn run_stress_test(
    problem: &'static Problem,
    sources: Vec<InputSource>,
    seed_count: Option<NonZeroU64>,
    solution: SolutionCommand,
) -> Result<bool, StressTestError> {
    let time_limit = solution.limits.time_limit;
    let mut executor = ProcessExecutor::new(problem, solution)?;
    let plan = TestPlan::new(problem, sources, seed_count)?;
    let description = plan.description.clone();
    let input_count_text = format_count(plan.get_input_count(), "input");
    let mut summary = TestSummary::default();
    for input in plan.into_inputs(&problem.constraints).map_err(StressTestError::Thread)? {
        let cells = input.load_cells(problem)?;
        let status = format!("passed {} of {input_count_text}", summary.passed_count);
        let result = executor.run_solution(&cells, time_limit, &status)?;
        if let Some(kind) = FailureKind::from_run(&result) {
            print_verdict(&report::format_failure_header(&input, &result), false)?;
            let original = FailingRun { cells, result, kind };
            let shrunk = shrink_input(&mut executor, &problem.constraints, &original, time_limit)?;
            print_report(&report::format_failure_body(problem, &input, &original, &shrunk))?;
            return Ok(false);
        }
        if input.is_file() {
            write_stderr(&summary::format_passed_file(&input, &result));
        }
        summary.add_run(&input, &result);
    }
    print_verdict(&summary.format_verdict(&description), true)?;
    Ok(true)
}
