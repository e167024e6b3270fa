//! Formatting helpers for messages. Untrusted text is escaped, so that it cannot control a
//! terminal.

use std::path::Path;

/// Formats `count` with `noun` in the singular or the plural: "1 case", "2 cases".
pub fn format_count(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Quotes and truncates `text`, and escapes every character that is not printable ASCII.
pub fn quote_text(text: &str) -> String {
    const MAX_CHAR_COUNT: usize = 40;
    let offset = text.char_indices().nth(MAX_CHAR_COUNT).map_or(text.len(), |(offset, _)| offset);
    let (prefix, omitted) = text.split_at(offset);
    // Between double quotes, an apostrophe needs no escape.
    let prefix = prefix.escape_default().to_string().replace("\\'", "'");
    match find_special_char(omitted) {
        Some(special) => {
            format!("\"{prefix}\"... (the line contains {})", special.escape_default())
        }
        None => format!("\"{prefix}\"{}", if omitted.is_empty() { "" } else { "..." }),
    }
}

/// Returns the first non-ASCII character or control character of `text`, other than a tab.
pub fn find_special_char(text: &str) -> Option<char> {
    text.chars().find(|character| !matches!(character, ' '..='~' | '\t'))
}

/// Escapes the unprintable characters of `text`, such as control characters, line separators and
/// bidirectional overrides. Printable characters of any script are kept.
pub fn escape_unprintable(text: &str) -> String {
    // `escape_debug` identifies the unprintable characters, but it would escape these four too.
    const UNESCAPED: [char; 4] = ['\\', '\'', '"', '\t'];
    let escape_segment = |segment: &str| {
        let (body, suffix) = segment.split_at(segment.trim_end_matches(UNESCAPED).len());
        format!("{}{suffix}", body.escape_debug())
    };
    text.split_inclusive(UNESCAPED).map(escape_segment).collect()
}

/// Formats `path`, with quotes only if it is empty or contains a tab or an unprintable character.
pub fn format_path(path: &Path) -> String {
    let name = path.to_string_lossy();
    let is_printable = !name.contains('\t') && escape_unprintable(&name) == name;
    if is_printable && !name.is_empty() { name.into() } else { format!("{name:?}") }
}
