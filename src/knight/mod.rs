//! Knight's Trip: the minimum number of knight moves from the origin to a cell.
//!
//! A move advances at most 2 along one axis and at most 3 along both together, and it always
//! changes the knight's color. The answer is the minimum count that those three facts allow, except
//! at (1, 0) and (2, 2). [`distance`] derives the cases, and [`route`] finds the moves.

mod answer_check;
mod distance;
mod route;

use crate::checker::{Case, Checker};
use crate::io::{
    CaseReader, Framing, InputFormat, IoError, LineBuilder, OutputBuffer, create_stdout_sink,
};
use crate::point::Point;
use crate::problem::{Constraints, Problem};
use crate::simd::Simd;
use distance::compute_distance;
use route::find_route;

pub const PROBLEM: Problem = Problem {
    name: "knight",
    summary: "Minimum knight moves from (0, 0) on an infinite board",
    help_text: include_str!("help.txt"),
    input_format: InputFormat {
        framing: Framing::EndKeyword,
        max_coordinate: 2_000_000_000,
        coordinate_names: "x y",
        prompt: "type one \"x y\" per line, then END",
    },
    constraints: Constraints {
        case_count: 1_000,
        is_case_count_limited: false,
        max_coordinate: 1_000_000_000,
        is_origin_allowed: true,
        adversarial_cells: &[],
    },
    print_answers,
    print_explanations,
    check_answers,
    compute_map_values: |cells| cells.iter().map(|&cell| compute_distance(cell).into()).collect(),
    map_precision: 0,
};

fn print_answers(cases: CaseReader) -> Result<(), IoError> {
    cases.stream_cases(write_answers, create_stdout_sink())
}

fn write_answers(cells: &[Point], buffer: &mut OutputBuffer) {
    buffer.write_numbers(Simd::detect_widest(), cells, compute_distance);
}

fn print_explanations(cases: CaseReader) -> Result<(), IoError> {
    cases.stream_cases(
        |cells, buffer| buffer.write_lines(cells.iter().copied(), write_explanation),
        create_stdout_sink(),
    )
}

#[inline(always)]
fn write_explanation(cell: Point, line: &mut LineBuilder) {
    let distance = compute_distance(cell);
    line.push_point(cell).push_str(": ").push_u32(distance);
    line.push_str(if distance == 1 { " move" } else { " moves" });
    for (index, (count, vector)) in find_route(cell).enumerate() {
        line.push_str(if index == 0 { ": " } else { ", " });
        line.push_u32(count).push_str(" x ").push_point(vector);
    }
}

fn check_answers(cases: CaseReader, checker: &mut Checker) -> Result<(), IoError> {
    let check_answer = |case: Case, _: &[u8], line: &str| {
        answer_check::check_answer(compute_distance(case.cell), line)
    };
    cases.stream_cases(write_answers, |cells, expected_lines| {
        checker.check_batch(cells, expected_lines, check_answer)
    })
}
