//! Simulated solutions on a simulated clock.

use crate::checker::{Case, CheckResult};
use crate::executor::{Executor, ExecutorError, RunResult, Termination};
use crate::shrink::{FailingRun, FailureKind, ShrinkResult, StopReason, shrink_input};
use crate::{knight, point::Point};
use std::process::ExitStatus;
use std::time::Duration;

/// What a solution would do on one input without a time limit.
pub struct Behavior {
    pub elapsed: Duration,
    pub termination: Termination,
    /// The index of a wrong answer, which is printed even if the run times out.
    pub wrong_index: Option<usize>,
}

pub fn exit_after(milliseconds: usize) -> Behavior {
    let elapsed = Duration::from_millis(milliseconds as u64);
    Behavior { elapsed, termination: Termination::Normal, wrong_index: None }
}

pub fn hang_if(condition: bool, milliseconds: usize) -> Behavior {
    exit_after(if condition { 1_000_000 } else { milliseconds })
}

pub fn crash_if(condition: bool, milliseconds: usize) -> Behavior {
    let crash = Termination::RuntimeError(ExitStatus::default());
    let termination = if condition { crash } else { Termination::Normal };
    Behavior { termination, ..exit_after(milliseconds) }
}

struct FakeExecutor<F> {
    /// Receives the cells and the number of earlier runs.
    solution: F,
    time_limit: Duration,
    clock: Duration,
    inputs: Vec<Vec<Point>>,
}

impl<F: FnMut(&[Point], usize) -> Behavior> Executor for FakeExecutor<F> {
    fn run_solution(
        &mut self,
        cells: &[Point],
        timeout: Duration,
        _: &str,
    ) -> Result<RunResult, ExecutorError> {
        assert!(!cells.is_empty() && timeout <= self.time_limit && self.inputs.len() < 10_000);
        let behavior = (self.solution)(cells, self.inputs.len());
        let mut check_result = CheckResult::default();
        if let Some(index) = behavior.wrong_index {
            let case = Case { number: index as u64 + 1, cell: cells[index] };
            check_result.add_wrong_answer(case, b"", "", "");
        }
        let (elapsed, termination) = if behavior.elapsed > timeout {
            (timeout, Termination::TimeLimitExceeded(timeout))
        } else {
            (behavior.elapsed, behavior.termination)
        };
        self.inputs.push(cells.to_vec());
        self.clock += elapsed;
        Ok(RunResult {
            termination,
            check_result,
            stderr_excerpt: Vec::new(),
            elapsed,
            peak_memory: None,
        })
    }

    fn get_total_time(&self) -> Duration {
        self.clock
    }
}

/// The result of shrinking. It excludes the run on the original input.
pub struct Simulation {
    /// Empty if no candidate has failed.
    pub reduced_cells: Vec<Point>,
    pub failure_kind: Option<FailureKind>,
    pub stop_reason: StopReason,
    pub candidates: Vec<Vec<Point>>,
    /// The elapsed time, as a multiple of the time limit.
    pub relative_time: f64,
}

pub fn simulate_shrinking(
    cells: Vec<Point>,
    time_limit: Duration,
    solution: impl FnMut(&[Point], usize) -> Behavior,
) -> Simulation {
    let mut executor = FakeExecutor { solution, time_limit, clock: Duration::ZERO, inputs: vec![] };
    let result = executor.run_solution(&cells, time_limit, "").unwrap();
    let (start, kind) = (executor.clock, FailureKind::from_run(&result).unwrap());
    let original = FailingRun { cells, result, kind };
    let ShrinkResult { reduced, stop_reason } =
        shrink_input(&mut executor, &knight::PROBLEM.constraints, &original, time_limit).unwrap();
    // A reported input must have failed under the full limit, not only under a short timeout.
    let termination = reduced.as_ref().map(|run| run.result.termination);
    if let Some(Termination::TimeLimitExceeded(timeout)) = termination {
        assert_eq!(timeout, time_limit);
    }
    Simulation {
        failure_kind: reduced.as_ref().map(|run| run.kind),
        reduced_cells: reduced.map(|run| run.cells).unwrap_or_default(),
        stop_reason,
        candidates: executor.inputs.split_off(1),
        relative_time: (executor.clock - start).div_duration_f64(time_limit),
    }
}
