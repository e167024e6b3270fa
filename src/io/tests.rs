//! Seeded property tests of the reader and the writer, in memory.
//!
//! The reference is the grammar alone, applied line by line. The integration tests cover the
//! grammar itself.

use super::error::IoError;
use super::pipeline::{CaseReader, MIN_PARALLEL_BYTES};
use super::read::block_reader::{BLOCK_BYTES, BlockReader};
use super::read::grammar::find_line_ending;
use super::read::input_format::{Framing, InputFormat};
use super::read::output_reader::{OutputReader, count_equal_lines};
use super::read::parser::Parser;
use super::write::output_buffer::OutputBuffer;
use crate::{point::Point, rng::Rng, simd::Simd};
use std::io::{self, Cursor, Read};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

const END_KEYWORD_FORMAT: InputFormat = InputFormat {
    framing: Framing::EndKeyword,
    max_coordinate: 2_000_000_000,
    coordinate_names: "",
    prompt: "",
};
const COUNT_PREFIX_FORMAT: InputFormat = InputFormat {
    framing: Framing::CountPrefix { max_case_count: 999 },
    max_coordinate: 50_000,
    ..END_KEYWORD_FORMAT
};

/// Returns at most `max_read_bytes` per read, and fails some reads with `Interrupted`.
struct ShortReader {
    bytes: Cursor<Vec<u8>>,
    max_read_bytes: usize,
    rng: Rng,
}

impl ShortReader {
    fn new(bytes: impl Into<Vec<u8>>, max_read_bytes: usize, seed: u64) -> Self {
        Self { bytes: Cursor::new(bytes.into()), max_read_bytes, rng: Rng::new(seed) }
    }
}

impl Read for ShortReader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self.rng.sample_below(self.max_read_bytes + 1).min(buffer.len()) {
            0 => Err(io::ErrorKind::Interrupted.into()),
            byte_count => self.bytes.read(&mut buffer[..byte_count]),
        }
    }
}

/// The parsed cells, and the message of the error that followed them.
type ParseResult = (Vec<Point>, Option<String>);

fn create_parser(format: InputFormat) -> Parser {
    Parser::new("input".into(), format, Simd::detect_widest())
}

fn parse_with_grammar(input: &[u8], format: InputFormat) -> ParseResult {
    let mut parser = create_parser(format);
    let (mut cells, mut offset) = (Vec::new(), 0);
    while offset < input.len() {
        match parser.parse_line(&input[offset..], &mut cells) {
            Ok(length) => offset += length,
            Err(error) => return (cells, Some(error.to_string())),
        }
    }
    (cells, parser.validate_eof().err().map(|error| error.to_string()))
}

/// Parses as the binary does. `size_bytes` determines the block size and the thread count.
fn parse_with_pipeline(
    stream: impl Read + Send + 'static,
    format: InputFormat,
    size_bytes: u64,
) -> ParseResult {
    let (mut reader, mut all_cells) = (BlockReader::new("input".into(), stream), Vec::new());
    reader.size_bytes = Some(size_bytes);
    let result = CaseReader::new(reader, format).stream_cases(
        |cells, buffer| {
            buffer.write_lines([cells.len() as u32], |count, line| _ = line.push_u32(count));
        },
        |cells, answers| {
            assert_eq!(answers, format!("{}\n", cells.len()).as_bytes());
            all_cells.extend(cells);
            Ok(())
        },
    );
    (all_cells, result.err().map(|error| error.to_string()))
}

#[track_caller]
fn assert_fast_path_matches_grammar(input: &[u8], format: InputFormat) {
    for simd in Simd::detect_all() {
        let (mut parser, mut cells) = (Parser::new("input".into(), format, simd), Vec::new());
        let result = parser.parse_block(input, &mut cells).and_then(|()| parser.validate_eof());
        let actual = (cells, result.err().map(|error| error.to_string()));
        let expected = parse_with_grammar(input, format);
        assert_eq!(actual, expected, "{simd:?} on {}", input.escape_ascii());
    }
}

/// Returns an input of mostly plain lines, with up to two mutations.
fn generate_input(rng: &mut Rng, format: InputFormat) -> Vec<u8> {
    let line_count = rng.sample_below(120);
    // The first five values select a line with special formatting.
    let style_count = [8, 40, 999][rng.sample_below(3)];
    let max_magnitude = if rng.sample_below(3) == 0 { 9 } else { format.max_coordinate.into() };
    let mut text = String::new();
    if let Framing::CountPrefix { .. } = format.framing {
        text = format!("{}\n", line_count + rng.sample_below(20) / 19);
    }
    for _ in 0..line_count {
        let x = rng.sample_log_uniform(max_magnitude);
        let y = rng.sample_log_uniform(max_magnitude);
        text += &match rng.sample_below(style_count) {
            0 => format!("{x} {y}\r\n"),
            1 => format!("{x} {y}\r"),
            2 => format!("{x:>12}\t{y:<12}\n"),
            3 => format!("\n({x:+}, {y:012})\n"),
            4 => format!("{x}\u{a0}{y}\n").replace('-', "\u{2212}"),
            _ => format!("{x} {y}\n"),
        };
    }
    let mut bytes = text.into_bytes();
    let replacements: [&[u8]; _] =
        [b"", b"-", b" ", b"\r", b"\n", b"0", b"99999", b"\nEND\n", b"\xe2\x88", &[b' '; 4090]];
    for _ in 0..rng.sample_below(3) {
        let start = rng.sample_below(bytes.len() + 1);
        let random_byte = [rng.sample_below(256) as u8];
        let replacement = replacements.get(rng.sample_below(replacements.len() + 2));
        let end = bytes.len().min(start + rng.sample_below(3));
        bytes.splice(start..end, replacement.copied().unwrap_or(&random_byte).iter().copied());
    }
    bytes
}

#[test]
fn matches_grammar_with_fast_path_short_reads_and_threads() {
    let mut rng = Rng::new(1);
    let formats = [END_KEYWORD_FORMAT, COUNT_PREFIX_FORMAT].repeat(3000);
    for (iteration, format) in formats.into_iter().enumerate() {
        let input = generate_input(&mut rng, format);
        assert_fast_path_matches_grammar(&input, format);
        let (max_read_bytes, size_bytes) =
            [(1, 0), (3, 0), (300, 0), (300, MIN_PARALLEL_BYTES)][iteration / 2 % 4];
        let stream = ShortReader::new(input.clone(), max_read_bytes, iteration as u64);
        let actual = parse_with_pipeline(stream, format, size_bytes);
        assert_eq!(actual, parse_with_grammar(&input, format), "{}", input.escape_ascii());
    }
}

#[cfg(unix)]
#[test]
fn reports_read_error_after_preceding_cells_on_either_thread() {
    for line_count in (0..100).map(|factor| 99 * factor) {
        let unreadable = std::fs::File::open(std::env::temp_dir()).unwrap();
        let stream = ShortReader::new("1 2\n".repeat(line_count), 99, 0).chain(unreadable);
        let (cells, error) = parse_with_pipeline(stream, END_KEYWORD_FORMAT, MIN_PARALLEL_BYTES);
        assert!(cells.len() == line_count && error.unwrap().starts_with("cannot read input"));
    }
}

#[test]
fn matches_grammar_for_every_digit_count_sign_and_boundary() {
    let padding = "10 -20\n".repeat(12);
    let numbers = (1..=20).flat_map(|width| {
        ["12345678901234567890"[..width].into(), "9".repeat(width), format!("{:0width$}", 7)]
    });
    let boundaries = [50_000, 2_000_000_000, (1 << 31) - 1, 1 << 32, 4_199_999_999_u64];
    let boundaries = boundaries.into_iter().flat_map(|boundary| [boundary, boundary + 1]);
    for number in numbers.chain(boundaries.map(|boundary| boundary.to_string())) {
        for template in ["N 1", "-N 1", "1 N", "1 -N", "-N\tN", "0 0\rN N"] {
            let lines = format!("{padding}{}\n{padding}", template.replace('N', &number));
            let with_count = format!("25\n{lines}");
            assert_fast_path_matches_grammar(lines.as_bytes(), END_KEYWORD_FORMAT);
            assert_fast_path_matches_grammar(with_count.as_bytes(), COUNT_PREFIX_FORMAT);
        }
    }
}

#[test]
fn matches_grammar_for_every_byte_at_every_offset() {
    let valid_input = "-1234567890 987654321\n5 -6\r\n\n 77\t 8 \n \r\n".repeat(6).into_bytes();
    for offset in 0..valid_input.len() {
        for byte in 0..=u8::MAX {
            let mut input = valid_input.clone();
            input[offset] = byte;
            assert_fast_path_matches_grammar(&input, END_KEYWORD_FORMAT);
        }
    }
}

#[test]
fn matches_grammar_across_block_boundary() {
    let valid_input = "-1234567890 987654321\r\n".repeat(BLOCK_BYTES / 23 + 10).into_bytes();
    for offset in BLOCK_BYTES - 90..BLOCK_BYTES + 90 {
        for byte in *b"x\r" {
            let mut input = valid_input.clone();
            input[offset] = byte;
            let expected = parse_with_grammar(&input, END_KEYWORD_FORMAT);
            let size_bytes = input.len() as u64;
            let actual = parse_with_pipeline(Cursor::new(input), END_KEYWORD_FORMAT, size_bytes);
            assert!(actual == expected, "offset {offset}");
        }
    }
}

/// A fast path that consumed nothing would pass every comparison with the grammar.
#[test]
fn consumes_plain_lines_up_to_first_other_line() {
    let prefix = "lookbehind bytes\n";
    let plain_lines = "1 2\n-30 40\r\n\n \r\n  5\t-6 \n".repeat(9);
    let block = format!("{prefix}{plain_lines}7,8\n{plain_lines}");
    for simd in Simd::detect_all() {
        let mut cells = Vec::new();
        let mut parser = Parser::new("input".into(), END_KEYWORD_FORMAT, simd);
        let byte_count = parser.parse_lines(block.as_bytes(), prefix.len(), &mut cells).unwrap();
        assert_eq!(byte_count, plain_lines.len());
        assert_eq!(cells, [Point::new(1, 2), Point::new(-30, 40), Point::new(5, -6)].repeat(9));
    }
}

/// Otherwise an invalid line after many empty lines would take quadratic time.
#[test]
fn consumes_empty_lines_in_bounded_batches() {
    let mut parser = create_parser(END_KEYWORD_FORMAT);
    let byte_count = parser.parse_lines(&[b'\n'; BLOCK_BYTES], 99, &mut Vec::new()).unwrap();
    assert!((64..1000).contains(&byte_count), "{byte_count}");
}

/// A pipeline that parsed every block twice would pass every comparison with the grammar.
#[test]
fn answers_each_plain_cell_once() {
    let input = Cursor::new("1 2\n".repeat(BLOCK_BYTES) + "END\n");
    let reader = CaseReader::new(BlockReader::new("input".into(), input), END_KEYWORD_FORMAT);
    let cell_count = AtomicUsize::new(0);
    let count_cells = |cells: &[Point], _: &mut OutputBuffer| {
        cell_count.fetch_add(cells.len(), Relaxed);
    };
    reader.stream_cases(count_cells, |_, _| Ok(())).unwrap();
    assert_eq!(cell_count.into_inner(), BLOCK_BYTES);
}

#[test]
fn commits_speculative_block_only_if_valid() {
    for (format, previous_block, block, is_valid, next_line_number) in [
        (COUNT_PREFIX_FORMAT, "3\n1 1\n", "2 2\n\n3 3\n", true, 6),
        (COUNT_PREFIX_FORMAT, "2\n1 1\n", "2 2\n3 3\n", false, 3),
        (COUNT_PREFIX_FORMAT, "3\n1 1\n", "2 2\nEND\n", false, 3),
        (END_KEYWORD_FORMAT, "1 1\n", "2 2\nEND\n", true, 4),
    ] {
        let mut parser = create_parser(format);
        parser.parse_block(previous_block.as_bytes(), &mut Vec::new()).unwrap();
        let mut speculative = parser.to_speculative();
        speculative.parse_block(block.as_bytes(), &mut Vec::new()).unwrap();
        let is_committed = parser.try_commit(&speculative);
        assert_eq!([is_committed, parser.is_complete()], [is_valid; 2], "{block:?}");
        let error = parser.parse_block(b"x\n", &mut Vec::new()).unwrap_err();
        let IoError::Parse { line_number, .. } = error else { panic!("{error}") };
        assert_eq!(line_number, next_line_number);
    }
}

#[test]
fn resumes_output_after_skipped_lines() {
    let equal_lines = "1234567\n".repeat(16);
    let output = Cursor::new(format!("first\n{equal_lines}last\n"));
    let mut reader = OutputReader::new(BlockReader::new("output".into(), output));
    assert!(reader.visit_next_line(|line| matches!(line, Some(Ok("first")))).unwrap());
    assert_eq!(reader.skip_equal_lines(equal_lines.as_bytes()), (16, 128));
    assert!(reader.visit_next_line(|line| matches!(line, Some(Ok("last")))).unwrap());
}

#[test]
fn counts_equal_lines_up_to_first_difference() {
    let output = format!("7\n{}\n{}", "8".repeat(150), "12345\n6\n".repeat(30)).into_bytes();
    for offset in 0..output.len() {
        let mut mutated = output.clone();
        mutated[offset] ^= 1 << (offset % 8);
        let prefix_length = offset.min(output.len() / 64 * 64);
        let line_ends: Vec<_> =
            (1..=prefix_length).filter(|&end| output[end - 1] == b'\n').collect();
        let expected = (line_ends.len(), *line_ends.last().unwrap_or(&0));
        for simd in Simd::detect_all() {
            assert_eq!(count_equal_lines(simd, &output, &mutated), expected, "{simd:?}, {offset}");
        }
    }
}

#[test]
fn formats_numbers_like_standard_library() {
    let mut rng = Rng::new(4);
    let boundaries = (1..10).flat_map(|exponent| [10_u32.pow(exponent) - 1, 10_u32.pow(exponent)]);
    let mut numbers: Vec<_> = (0..20_000).chain(boundaries).chain([u32::MAX]).collect();
    numbers.extend((0..20_000).map(|_| rng.sample_below(1 << 32) as u32 >> rng.sample_below(32)));

    let cells: Vec<_> = numbers.iter().map(|number| Point::new(number.cast_signed(), 0)).collect();
    let expected: String = numbers.iter().map(|number| format!("{number}\n")).collect();
    for simd in Simd::detect_all() {
        let mut buffer = OutputBuffer::default();
        buffer.write_numbers(simd, &cells, |cell| cell.x.cast_unsigned());
        assert!(buffer.as_bytes() == expected.as_bytes(), "{simd:?}");
    }
    for number in numbers {
        let (integer, fraction) = (u64::from(number), u64::from(number % 1_000_000_000));
        let mut buffer = OutputBuffer::default();
        buffer.write_lines([integer * 1_000_000_000 + fraction], |billionths, line| {
            line.push_fixed_point(billionths);
        });
        assert_eq!(buffer.as_bytes(), format!("{integer}.{fraction:09}\n").as_bytes());
    }
}

#[test]
fn finds_line_ending_after_every_byte_at_every_offset() {
    for (offset, byte) in (0..20).flat_map(|offset| (0..=u8::MAX).map(move |byte| (offset, byte))) {
        for ending_offset in offset + 1..22 {
            let mut bytes = [b'1'; 22];
            (bytes[offset], bytes[ending_offset]) = (byte, b'\n');
            let expected = if b"\r\n".contains(&byte) { offset } else { ending_offset };
            assert_eq!(find_line_ending(&bytes[..21]), expected, "{}", bytes.escape_ascii());
        }
    }
}
