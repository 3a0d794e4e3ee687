//! Parts of the reader's messages.

use itertools::Itertools;

use crate::base::Error;

pub(super) fn fault(place: &str, cause: &str) -> Error {
    Error::Input(format!("{place}: {cause}"))
}

/// Quotes the user's text. It is cut short, and invisible characters are spelled out.
pub(super) fn quoted(text: &str) -> String {
    const MAX_LENGTH: usize = 60;
    let spell = |c: char| match c {
        '−' => "-".into(),
        '"' | '\'' | '\\' => c.to_string(),
        _ => c.escape_debug().to_string(),
    };
    let ellipsis = if text.chars().nth(MAX_LENGTH).is_some() { "..." } else { "" };
    format!("`{}{ellipsis}`", text.chars().take(MAX_LENGTH).map(spell).join(""))
}

pub(super) fn listed(texts: &[&str]) -> String {
    const MAX_SHOWN: usize = 20;
    let shown = texts.iter().take(MAX_SHOWN).map(|text| quoted(text)).join(", ");
    if texts.len() > MAX_SHOWN { shown + ", ..." } else { shown }
}
