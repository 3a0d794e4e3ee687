//! A file of dice, and the layouts that would settle it if it is unclear.

use std::path::Path;

use clap::ValueEnum;
use num_rational::Rational64;

use super::collector::{Collector, Entry, Fault, Layout};
use super::lines;
use crate::base::{Error, Progress, Result};

/// The text of a file of dice. It can be read again and again, even if it came through a pipe.
pub struct DiceFile {
    pub name: String,
    pub text: String,
    pub layout: Option<Layout>,
}

impl DiceFile {
    /// The path `-` is the standard input.
    pub fn open(path: &Path, layout: Option<Layout>) -> Result<Self> {
        let is_stdin = path == Path::new("-");
        let name = if is_stdin { "standard input".into() } else { path.display().to_string() };
        Ok(Self { name, text: crate::input::read_text(path)?, layout })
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
        let mut into = Collector { source: self.name.clone(), ..start(self.layout) };
        (into.progress, into.each) = (Some(progress), Some(&mut each as _));
        let (mut cause, remedies) = match lines::read(&self.text, &mut into) {
            Err(Fault::Here(cause, remedies)) => (cause, remedies),
            Err(Fault::Other(error)) => return Err(error),
            Ok(()) => return Ok(()),
        };
        let works = |&layout: &Layout| lines::read(&self.text, &mut start(Some(layout))).is_ok();
        for layout in remedies.into_iter().filter(works).flat_map(|it| it.to_possible_value()) {
            let meaning = layout.get_help().unwrap_or_default().to_string().to_lowercase();
            cause += &format!("\n  or give --layout {} if {meaning}", layout.get_name());
        }
        Err(Error::Input(cause).within(&into.place()))
    }
}
