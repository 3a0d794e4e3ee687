//! The labelled lines with which a run ends, fitted to a terminal.

use std::path::Path;

use textwrap::{Options, WordSplitter};

use super::Console;
use crate::base::Result;

pub(super) const WIDTH: usize = 80;
const LABEL_WIDTH: usize = 16;

/// What stands after a label.
pub(super) enum Field<'a> {
    Text(String),
    /// A path is never broken, so that it can be copied.
    Path(&'a Path),
}

pub(super) fn print(console: &Console, lines: &[(&str, Field)]) -> Result<()> {
    for (label, field) in lines {
        match field {
            Field::Text(text) => {
                console.explain(wrapped(&format!("{label:LABEL_WIDTH$}"), text))?
            }
            Field::Path(path) => {
                let line = format!("{label:LABEL_WIDTH$}{}", path.display());
                if line.chars().count() <= WIDTH {
                    console.explain(line)?;
                } else {
                    console.explain(format!("{label}\n  {}", path.display()))?;
                }
            }
        }
    }
    Ok(())
}

/// Puts `text` to the right of `label`, on as many lines as it needs.
pub(super) fn wrapped(label: &str, text: &str) -> String {
    let indent = " ".repeat(label.chars().count());
    let options = Options::new(WIDTH)
        .initial_indent(label)
        .subsequent_indent(&indent)
        .word_splitter(WordSplitter::NoHyphenation);
    textwrap::fill(text, options)
}
