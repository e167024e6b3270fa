//! The description of a problem's input that the parser needs.

use crate::io::write::output_buffer::OutputBuffer;
use crate::point::Point;

#[derive(Clone, Copy)]
pub struct InputFormat {
    pub framing: Framing,
    /// The maximum absolute value of a coordinate. It fits an `i32`.
    pub max_coordinate: u32,
    /// The problem statement's names for the two coordinates, such as `x y`.
    pub coordinate_names: &'static str,
    /// Printed if the input is a terminal.
    pub prompt: &'static str,
}

/// How an input delimits its cases.
#[derive(Clone, Copy, PartialEq)]
pub enum Framing {
    /// The first line is the number of cases.
    CountPrefix { max_case_count: u32 },
    /// The cases end at a line `END`, or at EOF.
    EndKeyword,
}

impl InputFormat {
    /// Checks the range of the coordinates. The error describes the expected range.
    pub fn validate_cell(&self, [x, y]: [i64; 2]) -> Result<Point, String> {
        let max_coordinate = self.max_coordinate;
        if x.abs().max(y.abs()) > max_coordinate.into() {
            return Err(format!("coordinates from -{max_coordinate} to {max_coordinate}"));
        }
        Ok(Point::new(x as i32, y as i32))
    }

    /// Formats `cells` as an input, in the judge's exact format.
    pub fn format_input(&self, cells: &[Point]) -> String {
        let mut buffer = OutputBuffer::default();
        buffer.write_lines(cells, |cell, line| {
            line.push_i32(cell.x).push_str(" ").push_i32(cell.y);
        });
        let lines = str::from_utf8(buffer.as_bytes()).expect("numbers are ASCII");
        match self.framing {
            Framing::CountPrefix { .. } => format!("{}\n{lines}", cells.len()),
            Framing::EndKeyword => format!("{lines}END\n"),
        }
    }
}
