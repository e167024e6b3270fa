//! Classifies failures, so that shrinking follows one bug.

use crate::executor::{RunResult, Termination};
use crate::point::Point;

/// An input, and a run that has failed on it.
pub struct FailingRun {
    pub cells: Vec<Point>,
    pub result: RunResult,
    pub kind: FailureKind,
}

/// Two failures of the same kind are assumed to have the same cause.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FailureKind {
    WrongAnswer,
    /// Any signal or exit code. With undefined behavior, either may vary with the input.
    RuntimeError,
    OutputLimit,
    /// The time limit or the memory limit. An unbounded search may exceed either first.
    ResourceLimit,
}

impl FailureKind {
    /// Returns `None` if the run is accepted.
    pub fn from_run(result: &RunResult) -> Option<Self> {
        match result.termination {
            _ if result.is_accepted() => None,
            Termination::Normal => Some(Self::WrongAnswer),
            Termination::RuntimeError(_) => Some(Self::RuntimeError),
            Termination::OutputLimitExceeded => Some(Self::OutputLimit),
            Termination::TimeLimitExceeded(_) | Termination::MemoryLimitExceeded(_) => {
                Some(Self::ResourceLimit)
            }
        }
    }

    pub fn is_limit(self) -> bool {
        matches!(self, Self::OutputLimit | Self::ResourceLimit)
    }

    /// A wrong answer is the most informative failure, and a resource limit the least.
    pub fn is_more_informative_than(self, other: Self) -> bool {
        self != other && (self == Self::WrongAnswer || other == Self::ResourceLimit)
    }
}
