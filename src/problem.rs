//! What a subcommand supplies to the shared code.

use crate::checker::{CheckResult, Checker};
use crate::io::{BlockReader, CaseReader, InputFormat, IoError};
use crate::point::Point;

pub struct Problem {
    /// The subcommand's name.
    pub name: &'static str,
    /// One line for the list of subcommands.
    pub summary: &'static str,
    /// The subcommand's own section of `--help`, with the placeholder `SUBCOMMAND` for its name.
    pub help_text: &'static str,
    pub input_format: InputFormat,
    pub constraints: Constraints,
    /// Prints the answers in the judge's format.
    pub print_answers: fn(CaseReader) -> Result<(), IoError>,
    /// Prints the line of `--explain` for each case.
    pub print_explanations: fn(CaseReader) -> Result<(), IoError>,
    /// Passes every case and its expected answer to the checker.
    pub check_answers: fn(CaseReader, &mut Checker) -> Result<(), IoError>,
    pub compute_map_values: fn(&[Point]) -> Vec<f64>,
    /// The number of decimals that `--map` prints.
    pub map_precision: usize,
}

impl Problem {
    /// Checks `output` as the answers to `input`.
    pub fn check_output(
        &self,
        input: BlockReader,
        output: BlockReader,
    ) -> Result<CheckResult, IoError> {
        let cases = CaseReader::new(input, self.input_format);
        let mut checker = Checker::new(output);
        (self.check_answers)(cases, &mut checker)?;
        checker.finish_check()
    }
}

/// The input constraints of the original contest, which are stricter than gridwalk's.
pub struct Constraints {
    /// The number of cases in a generated input.
    pub case_count: usize,
    /// Whether the problem statement is known to allow at most `case_count` cases.
    pub is_case_count_limited: bool,
    /// The maximum absolute value of a coordinate. Twice this value fits an `i32`.
    pub max_coordinate: i32,
    pub is_origin_allowed: bool,
    /// Cells that expose a known bug which almost no other cell exposes.
    pub adversarial_cells: &'static [Point],
}

impl Constraints {
    pub fn is_cell_valid(&self, cell: Point) -> bool {
        cell.to_canonical().major <= self.max_coordinate as u32
            && (self.is_origin_allowed || cell != Point::ORIGIN)
    }

    /// Returns the description of a constraint that an input of `cells` violates.
    pub fn find_violation(&self, cells: &[Point]) -> Option<String> {
        let Self { case_count, max_coordinate, .. } = *self;
        let is_count_invalid =
            self.is_case_count_limited && !(1..=case_count).contains(&cells.len());
        match cells.iter().find(|&&cell| !self.is_cell_valid(cell)) {
            Some(&Point::ORIGIN) => Some("a case must not be (0, 0)".into()),
            Some(_) => {
                Some(format!("coordinates must be from -{max_coordinate} to {max_coordinate}"))
            }
            None => is_count_invalid.then(|| format!("there must be 1 to {case_count} cases")),
        }
    }
}
