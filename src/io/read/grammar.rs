//! The grammar of one input line. This is the only definition of the accepted forms.
//!
//! ```text
//! cell    = pair | "(" pair ")" | "[" pair "]"
//! pair    = integer ("," | ";" | space) integer
//! integer = ["+" | dash] digit {digit}
//! ```
//!
//! Text pasted from a web page or a PDF contains non-ASCII lookalikes of ASCII characters, so:
//!
//! - A space is any Unicode whitespace. Spaces, zero-width spaces and byte-order marks (BOMs) may
//!   surround the integers and the punctuation, and a Ctrl-Z may end a line.
//! - A dash is any hyphen, dash or minus sign, such as `–` or `−`. It must be adjacent to its
//!   digits.
//! - `1,000` is rejected, because it is far more likely one number than the cell (1, 0). The same
//!   applies if non-ASCII whitespace replaces the comma, as in French. `12,345` is a cell: only a
//!   leading zero after the separator identifies a single number.

use crate::io::error::Mismatch;
use crate::io::message::quote_text;

/// Excludes the line ending.
pub const MAX_LINE_BYTES: usize = 4096;

pub const BYTE_ORDER_MARK: char = '\u{feff}';
const ZERO_WIDTH_SPACE: char = '\u{200b}';
const CTRL_Z: char = '\u{1a}';

pub fn is_line_ending(byte: u8) -> bool {
    byte == b'\n' || byte == b'\r'
}

/// Returns the offset of the first LF or CR in `bytes`, or else its length.
#[inline(always)]
pub fn find_line_ending(bytes: &[u8]) -> usize {
    const LOW_BITS: u64 = 0x0101_0101_0101_0101;
    // Skip eight bytes at a time, up to the first byte that is CR or lower. Subtracting CR + 1 from
    // each byte first borrows at that byte, and sets its high bit.
    let mut offset = 0;
    for &chunk in bytes.as_chunks::<8>().0 {
        let word = u64::from_le_bytes(chunk);
        let flags = word.wrapping_sub(LOW_BITS * u64::from(b'\r' + 1)) & !word & (LOW_BITS << 7);
        if flags != 0 {
            offset += flags.trailing_zeros() as usize / 8;
            break;
        }
        offset += 8;
    }
    offset + bytes[offset..].iter().take_while(|&&byte| !is_line_ending(byte)).count()
}

/// Returns the decoded first line of `bytes`, and its length including its LF, CRLF or CR.
/// If `has_encoding_hint`, an encoding error includes a hint on how to save the file.
#[inline(always)]
pub fn split_first_line(bytes: &[u8], has_encoding_hint: bool) -> (Result<&str, Mismatch>, usize) {
    let line_length = find_line_ending(bytes);
    let ending_length = match bytes[line_length..] {
        [] => 0,
        [b'\r', b'\n', ..] => 2,
        _ => 1,
    };
    (decode_line(&bytes[..line_length], has_encoding_hint), line_length + ending_length)
}

#[inline(always)]
fn decode_line(line: &[u8], has_encoding_hint: bool) -> Result<&str, Mismatch> {
    let text = str::from_utf8(line).ok().filter(|text| text.len() <= MAX_LINE_BYTES);
    text.ok_or_else(|| describe_invalid_line(line, has_encoding_hint))
}

#[cold]
fn describe_invalid_line(line: &[u8], has_encoding_hint: bool) -> Mismatch {
    if line.len() > MAX_LINE_BYTES {
        let prefix = line[..MAX_LINE_BYTES].utf8_chunks().next().map_or("", |chunk| chunk.valid());
        return Mismatch {
            found: format!("a long line, {}", quote_text(prefix)),
            expected: format!("at most {MAX_LINE_BYTES} bytes"),
        };
    }
    let hint = ": save the file as UTF-8 (Windows PowerShell's > writes UTF-16)";
    Mismatch {
        found: "bytes that are not UTF-8".into(),
        expected: format!("UTF-8 text{}", if has_encoding_hint { hint } else { "" }),
    }
}

/// Removes the whitespace and the invisible characters around an input line.
pub fn trim_line(line: &str) -> &str {
    line.trim_start_matches(is_padding)
        .trim_end_matches(|character| is_padding(character) || character == CTRL_Z)
}

fn is_padding(character: char) -> bool {
    character.is_whitespace() || character == BYTE_ORDER_MARK || character == ZERO_WIDTH_SPACE
}

/// Matches Unicode's hyphens, dashes and minus signs whose glyph is one horizontal stroke.
fn is_dash(character: char) -> bool {
    matches!(character, '-' | '\u{2010}'..='\u{2015}' | '\u{2212}' | '\u{fe58}' | '\u{fe63}')
        || matches!(character, '\u{ff0d}' | '\u{2d7}' | '\u{2043}' | '\u{207b}' | '\u{208b}')
        || matches!(character, '\u{2796}' | '\u{2e3a}' | '\u{2e3b}')
}

pub fn is_end_keyword(text: &str) -> bool {
    text.eq_ignore_ascii_case("END")
}

/// Explains why a line that matches [`has_thousands_separator`] is rejected.
pub const THOUSANDS_SEPARATOR_HINT: &str = "this looks like one number with a thousands separator";

/// Whether `text` is one number such as `1,000`, which is an implausible form of the cell (1, 0).
pub fn has_thousands_separator(text: &str) -> bool {
    let is_separator =
        |character: char| character == ',' || (character.is_whitespace() && !character.is_ascii());
    let [.., b'0', b'0'..=b'9', b'0'..=b'9'] = text.as_bytes() else { return false };
    let (_, unsigned) = split_sign(&text[..text.len() - 3]);
    let Some(thousands) = unsigned.strip_suffix(is_separator) else { return false };
    !thousands.starts_with(['0', '+']) && matches!(thousands.parse(), Ok(1..1000_u32))
}

/// Returns the two coordinates, if `text` is exactly one cell.
pub fn parse_cell(text: &str) -> Option<[i64; 2]> {
    let strip_brackets = |opening, closing| text.strip_prefix(opening)?.strip_suffix(closing);
    let bracketed = strip_brackets('(', ')').or_else(|| strip_brackets('[', ']'));
    let pair = bracketed.map_or(text, |pair| pair.trim_matches(is_padding));
    let (x, suffix) = parse_leading_integer(pair)?;
    let after_padding = suffix.trim_start_matches(is_padding);
    let padding = &suffix[..suffix.len() - after_padding.len()];
    let y_text = match after_padding.strip_prefix([',', ';']) {
        Some(y_text) => y_text.trim_start_matches(is_padding),
        // Zero-width padding is not a separator: the two numbers would look like one.
        None if padding.contains(char::is_whitespace) => after_padding,
        None => return None,
    };
    Some([x, parse_integer(y_text)?])
}

/// Returns the value, if `text` is exactly one integer. Its magnitude saturates at `i64::MAX`,
/// which every range check rejects.
pub fn parse_integer(text: &str) -> Option<i64> {
    parse_leading_integer(text).and_then(|(value, suffix)| suffix.is_empty().then_some(value))
}

fn parse_leading_integer(text: &str) -> Option<(i64, &str)> {
    let (sign, unsigned) = split_sign(text);
    let digit_count = unsigned.bytes().take_while(u8::is_ascii_digit).count();
    let (digits, suffix) = unsigned.split_at(digit_count);
    (digit_count > 0).then(|| (sign * digits.parse().unwrap_or(i64::MAX), suffix))
}

fn split_sign(text: &str) -> (i64, &str) {
    match text.strip_prefix(is_dash) {
        Some(unsigned) => (-1, unsigned),
        None => (1, text.strip_prefix('+').unwrap_or(text)),
    }
}
