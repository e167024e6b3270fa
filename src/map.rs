//! `--map`: a table of the answers around the origin, with north at the top.

use crate::point::Point;
use crate::problem::Problem;

pub const MAX_RADIUS: i32 = 50;

/// Indices in the 256-color palette, from pale yellow to deep orange. The foreground is black, so
/// the terminal's theme does not affect legibility.
const BACKGROUND_COLORS: [u8; 9] = [230, 229, 228, 227, 226, 220, 214, 208, 202];

pub fn render_map(problem: &Problem, radius: i32, is_colored: bool) -> String {
    let list_coordinates = || -radius..=radius;
    let list_row = |y| list_coordinates().map(move |x| Point::new(x, y));
    let cells: Vec<_> = list_coordinates().rev().flat_map(list_row).collect();
    let values = (problem.compute_map_values)(&cells);

    let precision = problem.map_precision;
    let max_value = values.iter().copied().fold(0.0, f64::max);
    let value_width = format!("{max_value:.precision$}").len();
    let label_width = (-radius).to_string().len();
    let width = value_width.max(label_width);
    let format_entry = |&value: &f64| {
        let text = format!(" {value:width$.precision$}");
        if is_colored { apply_background(&text, value / max_value.max(1.0)) } else { text }
    };

    let header: String = list_coordinates().map(|x| format!(" {x:width$}")).collect();
    let mut table = format!("y\\x |{header}\n----+{}\n", "-".repeat(header.len()));
    for (y, row) in list_coordinates().rev().zip(values.chunks(list_coordinates().count())) {
        table += &format!("{y:3} |{}\n", row.iter().map(format_entry).collect::<String>());
    }
    table
}

/// `intensity` is in the range from 0 to 1.
fn apply_background(text: &str, intensity: f64) -> String {
    let index = (intensity * (BACKGROUND_COLORS.len() - 1) as f64).round() as usize;
    format!("\x1b[38;5;16;48;5;{}m{text}\x1b[0m", BACKGROUND_COLORS[index])
}
