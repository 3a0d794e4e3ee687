//! Reads dice as people type them and as programs save them. Numbers are taken as written, and what
//! can be read in two ways is refused. `docs/dice.md` has the rules.
//!
//! `notation` reads an argument or JSON, `lines` a file of such lines, and `table` the rows under a
//! header. Each hands a draft of every list of numbers to the `collector`, which makes dice of
//! them as the layout says, unless all lines show one of the `signs`.

mod collector;

mod headings;
mod lines;
mod notation;

mod signs;
mod table;
#[cfg(test)]
mod tests;
mod tokens;

use std::path::Path;

use clap::ValueEnum;
use num_rational::Rational64;

use self::collector::{Collector, Fault};
pub(crate) use self::collector::{Entry, Layout};

use self::notation::holds_dice;
use crate::base::{Error, Progress, Result, quoted};

/// The text of a file of dice. It can be read again and again, even if it came through a pipe.
pub(crate) struct DiceFile {
    name: String,
    text: String,
    layout: Option<Layout>,
}

impl DiceFile {
    /// The path `-` is the standard input.
    pub fn open(path: &Path, layout: Option<Layout>) -> Result<Self> {
        let is_stdin = path == Path::new("-");
        let name = if is_stdin { "standard input".into() } else { path.display().to_string() };
        Ok(Self { name, text: super::read_text(path)?, layout })
    }

    /// Passes the dice to `each`, in their order. A sequence is counted from `min_face`. If the file
    /// is unclear, the error offers those layouts that make sense and under which it reads.
    pub fn read(
        &self,
        min_face: Rational64,
        progress: &dyn Progress,
        mut each: impl FnMut(Entry) -> Result<()>,
    ) -> Result<()> {
        let start = |layout| Collector { given: layout, layout, min_face, ..Collector::default() };
        let mut into = start(self.layout);
        into.source.clone_from(&self.name);
        (into.progress, into.each) = (Some(progress), Some(&mut each as _));
        let works = |layout| lines::read(&self.text, &mut start(Some(layout))).is_ok();
        lines::read(&self.text, &mut into).map_err(|fault| explain(fault, &into, works))
    }
}

/// Gives a fault its place, and those of its remedies that `work`.
fn explain(fault: Fault, reached: &Collector, work: impl Fn(Layout) -> bool) -> Error {
    let (mut cause, remedies) = match fault {
        Fault::Here(cause, remedies) => (cause, remedies),
        Fault::Other(error) => return error,
    };
    for layout in remedies.into_iter().filter(|&it| work(it)).flat_map(|it| it.to_possible_value())
    {
        let meaning = layout.get_help().unwrap_or_default().to_string().to_lowercase();
        cause += &format!("\n  or give --layout {} if {meaning}", layout.get_name());
    }
    Error::Input(cause).within(&reached.place())
}

/// Reads a die or a set from each argument, unless the shell has cut one at its spaces.
pub(crate) fn read_arguments(
    arguments: &[String],
    min_face: Rational64,
    progress: &dyn Progress,
) -> Result<Vec<Entry>> {
    let (joined, mut entries) = ([arguments.join(" ")], Vec::new());
    let is_cut = !arguments.iter().any(|it| holds_dice(it)) && holds_dice(&joined[0]);
    let mut keep = |entry| {
        entries.push(entry);
        Ok(())
    };
    let (progress, each) = (Some(progress), Some(&mut keep as _));
    let mut into = Collector { min_face, progress, each, ..Collector::default() };
    let read = (if is_cut { &joined } else { arguments }).iter().try_for_each(|text| {
        into.source = quoted(text);
        notation::read(text, 0, &mut into)
    });
    read.and_then(|()| into.finish()).map_err(|fault| explain(fault, &into, |_| false))?;
    Ok(entries)
}
