//! Extracts the first and the last lines of a solution's stderr.
//!
//! Either may contain the cause of a failure. Python prints it last, while Java, Rust and the
//! sanitizers print it first.

use crate::io::escape_unprintable;
use std::io::{BufRead, BufReader, Read};

const LINES_PER_END: usize = 30;
const MAX_LINE_COUNT: usize = 2 * LINES_PER_END;
const MAX_LINE_CHARS: usize = 200;
/// Enough for [`MAX_LINE_CHARS`] characters in any script, with their color codes.
const MAX_LINE_BYTES: u64 = 4096;

/// Returns the lines to display, escaped for a terminal. `...` marks omitted text.
pub fn read_excerpt(stderr: impl Read) -> Vec<String> {
    let mut reader = BufReader::new(stderr);
    let mut lines = Vec::new();
    let (mut is_deduplicating, mut has_omitted_lines) = (false, false);
    let mut line = Vec::new();
    while read_truncated_line(&mut reader, &mut line) {
        if line.trim_ascii().is_empty() || (is_deduplicating && lines.last() == Some(&line)) {
            continue;
        }
        lines.push(std::mem::take(&mut line));
        if lines.len() > MAX_LINE_COUNT && !is_deduplicating {
            // Duplicates are dropped first: a stack overflow repeats one line a thousand times.
            lines.dedup();
            is_deduplicating = true;
        }
        if lines.len() > MAX_LINE_COUNT {
            line = lines.remove(LINES_PER_END);
            has_omitted_lines = true;
        }
    }
    if has_omitted_lines {
        lines.insert(LINES_PER_END, "...".into());
    }
    lines.iter().map(|line| format_line(line)).filter(|line| !line.is_empty()).collect()
}

/// Replaces `line` with up to [`MAX_LINE_BYTES`] of the next line. Returns false at EOF.
fn read_truncated_line(reader: &mut impl BufRead, line: &mut Vec<u8>) -> bool {
    line.clear();
    // The bytes before a read error are still displayed.
    let _ = reader.take(MAX_LINE_BYTES).read_until(b'\n', line);
    if !line.ends_with(b"\n") {
        let _ = reader.skip_until(b'\n');
    }
    !line.is_empty()
}

fn format_line(line: &[u8]) -> String {
    let text = strip_color_codes(&String::from_utf8_lossy(line));
    let mut characters = text.trim_end().chars();
    let prefix: String = characters.by_ref().take(MAX_LINE_CHARS).collect();
    escape_unprintable(&prefix) + if characters.next().is_some() { "..." } else { "" }
}

/// An ANSI color code is the control sequence introducer (CSI), numeric parameters and `m`.
fn strip_color_codes(text: &str) -> String {
    const CSI: &str = "\u{1b}[";
    let mut segments = text.split(CSI);
    let mut stripped = String::from(segments.next().unwrap_or_default());
    for segment in segments {
        let is_parameter = |character| matches!(character, '0'..='9' | ';' | ':');
        match segment.trim_start_matches(is_parameter).strip_prefix('m') {
            Some(after_code) => stripped += after_code,
            None => stripped.extend([CSI, segment]),
        }
    }
    stripped
}

#[cfg(test)]
mod tests {
    use super::{read_excerpt, read_truncated_line};

    fn format_numbers(numbers: impl Iterator<Item = u32>) -> Vec<String> {
        numbers.map(|number| number.to_string()).collect()
    }

    #[test]
    fn keeps_thirty_lines_at_each_end() {
        let excerpt_numbers = |count| read_excerpt(format_numbers(1..=count).join("\n").as_bytes());
        assert_eq!(excerpt_numbers(60), format_numbers(1..=60));
        for count in [61, 100_000] {
            let (head, tail) = (format_numbers(1..=30), format_numbers(count - 29..=count));
            assert_eq!(excerpt_numbers(count), [head, vec!["...".into()], tail].concat());
        }
    }

    #[test]
    fn keeps_duplicate_lines_in_short_stderr() {
        assert_eq!(read_excerpt("here\n".repeat(60).as_bytes()), ["here"; 60]);
    }

    #[test]
    fn drops_empty_and_duplicate_lines_in_long_stderr() {
        let text = format!("{}cause\n{}end", " \r\n\n".repeat(50), "frame\n".repeat(1024));
        assert_eq!(read_excerpt(text.as_bytes()), ["cause", "frame", "end"]);
    }

    #[test]
    fn truncates_long_line_and_discards_remainder() {
        let prefix = "\u{e9}".repeat(200);
        let text = format!("{prefix}\n{prefix}x\n{}\nend\n", "y".repeat(100_000));
        let expected = [&prefix, &format!("{prefix}..."), &format!("{:y<200}...", ""), "end"];
        assert_eq!(read_excerpt(text.as_bytes()), expected);
    }

    #[test]
    fn stores_bounded_prefix_of_line() {
        let mut line = Vec::new();
        assert!(read_truncated_line(&mut &[b'y'; 100_000][..], &mut line));
        assert_eq!(line.len(), 4096);
    }

    #[test]
    fn strips_color_codes_and_escapes_other_controls() {
        let bytes = b"\x1b[1m\x1b[38;5;9mred\x1b[m 1m\n\x1b[0m\n\
            \t\"C:\\a\" \xc3\xa9 \x1b[2J \xe2\x80\xae \xff\r\n";
        let escaped = "\t\"C:\\a\" \u{e9} \\u{1b}[2J \\u{202e} \u{fffd}";
        assert_eq!(read_excerpt(&bytes[..]), ["red 1m", escaped]);
    }
}
