//! Numbers and users' text, made fit to be shown.

use std::borrow::Cow;

/// The first characters of what a spreadsheet runs as a formula.
const FORMULA_STARTS: [char; 6] = ['=', '+', '-', '@', '\t', '\r'];

/// A count for people to read: `2,348,042`.
pub fn grouped(count: impl ToString) -> String {
    let digits = count.to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",")
}

/// Writes a count with its noun: `1 die`, `2,934 dice`, `7 cases`.
pub fn counted(count: impl Into<u128>, noun: &str) -> String {
    let count = count.into();
    match (count, noun) {
        (1, _) => format!("1 {noun}"),
        (_, "die") => format!("{} dice", grouped(count)),
        _ => format!("{} {noun}s", grouped(count)),
    }
}

/// Text for a terminal or for one line of markup: control characters are spelled out.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(char::is_control) {
        return text.into();
    }
    let spell = |c: char| if c.is_control() { c.escape_default().to_string() } else { c.into() };
    text.chars().map(spell).collect()
}

/// Text for a message about its spelling: a character that cannot be told by its look, such as a
/// no-break space, is given by its code point.
pub fn spelled_out(text: &str) -> String {
    let spell = |c: char| match c {
        ' '..='~' => c.into(),
        _ if c.is_alphanumeric() => c.into(),
        _ if c.is_whitespace() || c.escape_debug().len() > 1 => format!("<U+{:04X}>", c as u32),
        _ => format!("{c}<U+{:04X}>", c as u32),
    };
    text.chars().map(spell).collect::<Vec<String>>().concat()
}

/// Quotes the user's text in a message, with the hyphen that was typed for a minus sign. It is cut
/// short, and odd characters are spelled out.
pub fn quoted(text: &str) -> String {
    const MAX_LENGTH: usize = 60;
    let start: String = text.chars().take(MAX_LENGTH).collect();
    let ellipsis = if start.len() < text.len() { "..." } else { "" };
    format!("`{}{ellipsis}`", spelled_out(&start.replace('−', "-")))
}

/// Puts an apostrophe before text that a spreadsheet would otherwise run.
pub fn guarded(text: &str) -> String {
    if text.starts_with(FORMULA_STARTS) { format!("'{text}") } else { text.into() }
}

/// Removes the apostrophe that [`guarded`] puts before some text.
pub fn unguarded(text: &str) -> String {
    text.strip_prefix('\'').filter(|rest| rest.starts_with(FORMULA_STARTS)).unwrap_or(text).into()
}
