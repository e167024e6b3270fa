//! Sheepwalking: the minimum expected number of moves, V, for two dogs to herd a sheep home.
//!
//! **The policy.** The dogs block the sheep's two worst steps, because that minimizes the mean of
//! the others, so V is 1 + the mean of the two smallest neighboring values. Off the axes, that
//! blocks both steps away from home. On an axis only one step leads home, so the dogs must leave
//! one sidestep unblocked too.
//!
//! ```text
//! . . .     . D .       S sheep, D dogs, H home
//! H S D     . S D       V(1,0) = 1 + (0 + V(1,1)) / 2
//! . D .     H . .       V(1,1) = 1 + (V(1,0) + V(0,1)) / 2 = 1 + V(1,0)
//! ```
//!
//! Together these give V(1,0) = 3 and V(1,1) = 4.
//!
//! **The method** is value iteration. [`bellman`] updates one cell, minimizing over all placements.
//! [`grid`] bounds the cells to visit. [`value_iteration`] orders the updates and verifies their
//! convergence. [`value_table`] stores the results for all cases, and this file formats them.

mod answer_check;
mod bellman;
mod grid;
mod value_iteration;
mod value_table;

use crate::checker::{Case, Checker};
use crate::io::{
    CaseReader, Framing, InputFormat, IoError, LineBuilder, OutputBuffer, create_stdout_sink,
    stream_cells,
};
use crate::point::Point;
use crate::problem::{Constraints, Problem};
use bellman::{Excess, Placement, compute_billionths, compute_value};
use std::cell::LazyCell;
use value_table::ValueTable;

pub const PROBLEM: Problem = Problem {
    name: "sheepwalking",
    summary: "Expected moves for two dogs to herd a sheep home",
    help_text: include_str!("help.txt"),
    input_format: InputFormat {
        framing: Framing::CountPrefix { max_case_count: 1_000_000 },
        max_coordinate: 50_000,
        coordinate_names: "X Y",
        prompt: "type the number of cases, then one \"X Y\" per line",
    },
    constraints: Constraints {
        case_count: 100,
        is_case_count_limited: true,
        max_coordinate: 500,
        is_origin_allowed: false,
        // Single precision has its maximum error here. It exceeds 1e-6 only in a narrow region.
        adversarial_cells: &[Point::new(428, 327)],
    },
    print_answers,
    print_explanations,
    check_answers,
    compute_map_values: |cells| compute_excesses(cells).map_batch(0, cells, compute_value),
    map_precision: 2,
};

fn print_answers(cases: CaseReader) -> Result<(), IoError> {
    let cells = cases.read_cells()?;
    stream_cells(&cells, create_answer_writer(&compute_excesses(&cells)), create_stdout_sink())
}

fn compute_excesses(cells: &[Point]) -> ValueTable<Excess> {
    ValueTable::new(cells, |excess, _| excess)
}

fn create_answer_writer(
    excesses: &ValueTable<Excess>,
) -> impl Fn(usize, &[Point], &mut OutputBuffer) + Sync {
    |start_index, cells, buffer| {
        let values = excesses.map_batch(start_index, cells, compute_billionths);
        buffer.write_lines((start_index as u32 + 1..).zip(values), |(case_number, value), line| {
            line.push_str("Case #").push_u32(case_number).push_str(": ").push_fixed_point(value);
        });
    }
}

/// A cell's value and the optimal action in it.
#[derive(Clone, Copy, Default)]
struct CellPolicy {
    excess: Excess,
    placement: Placement,
}

fn print_explanations(cases: CaseReader) -> Result<(), IoError> {
    let cells = cases.read_cells()?;
    let policies = ValueTable::new(&cells, |excess, neighbors| CellPolicy {
        excess,
        placement: Placement::find_optimal(neighbors),
    });
    let write_explanations = |start_index, cells: &[Point], buffer: &mut OutputBuffer| {
        let entries = policies.map_batch(start_index, cells, |cell, policy| (cell, policy));
        buffer.write_lines(entries, |(cell, policy), line| write_explanation(cell, policy, line));
    };
    stream_cells(&cells, write_explanations, create_stdout_sink())
}

#[inline(always)]
fn write_explanation(cell: Point, policy: CellPolicy, line: &mut LineBuilder) {
    line.push_point(cell).push_str(": ");
    line.push_fixed_point(compute_billionths(cell, policy.excess)).push_str(" moves expected");
    if cell != Point::ORIGIN {
        let [first, second] = policy.placement.get_dog_cells(cell);
        line.push_str("; dogs at ").push_point(first).push_str(" and ").push_point(second);
    }
}

fn check_answers(cases: CaseReader, checker: &mut Checker) -> Result<(), IoError> {
    let cells = cases.read_cells()?;
    let excesses = compute_excesses(&cells);
    let mut start_index = 0;
    stream_cells(&cells, create_answer_writer(&excesses), |cells, expected_lines| {
        // A batch that equals `expected_lines` needs no values.
        let values = LazyCell::new(|| excesses.map_batch(start_index, cells, compute_value));
        checker.check_batch(
            cells,
            expected_lines,
            |Case { number, .. }, expected_line, line| {
                let expected = values[number as usize - 1 - start_index];
                answer_check::check_answer(number, expected, expected_line, line)
            },
        )?;
        start_index += cells.len();
        Ok(())
    })
}
