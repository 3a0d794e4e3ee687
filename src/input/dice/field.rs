//! A cell of a table, and the one place that says what it holds.

use std::borrow::Cow;
use std::cell::OnceCell;

use super::number::looks_numeric;
use super::{set, typed};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Content {
    Empty,
    /// One number, rightly written or not, with a decimal point or comma.
    Number,
    /// A whole die, or a set.
    Dice,
    Words,
}

pub(super) struct Field<'a> {
    pub text: Cow<'a, str>,
    content: OnceCell<Content>,
}

impl<'a> Field<'a> {
    pub fn new(text: impl Into<Cow<'a, str>>) -> Self {
        Self { text: text.into(), content: OnceCell::new() }
    }

    pub fn is(&self, content: Content) -> bool {
        *self.content.get_or_init(|| classify(&self.text)) == content
    }
}

fn classify(text: &str) -> Content {
    // A spreadsheet marks a number as text with an apostrophe, and R numbers its rows as `1:`.
    let bare = text.trim_matches(['\'', '"', ':']);
    let is_single = !bare.contains([';', ' ', '\t', '\n']) && bare.matches(',').count() < 2;
    if text.is_empty() {
        Content::Empty
    } else if !text.contains(|c: char| c.is_ascii_digit()) {
        Content::Words
    } else if is_single && looks_numeric(bare) {
        Content::Number
    } else if typed::is_a_die(text) || set::is_a_set(text) {
        Content::Dice
    } else if looks_numeric(bare) {
        Content::Number
    } else {
        Content::Words
    }
}
