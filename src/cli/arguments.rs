//! Flags that several commands share.

use std::fmt::Display;
use std::time::Duration;

use super::answer::Answer;
use super::dice::BoundFlags;
use super::{Console, counted};
use crate::base::{Progress, Result, in_order};
use crate::cells::{Cell, Column, KEY, columns};
use crate::dice::Collective;
use crate::input::{Selected, Selection};

const COLLECTIVES_AHEAD: usize = 16;

#[derive(clap::Args)]
#[group(skip)]
pub struct Collectives {
    /// Numbers of faces: 6, 2..8, 20..100:2 or a comma list of those
    #[arg(short = 'n', long, value_name = "RANGE", allow_hyphen_values = true)]
    pub faces: Option<String>,
    /// Sums of the faces; these may use n and natural, which is n*(n+1)/2 [default: natural;
    /// for sweep, 0..natural]
    #[arg(short, long, value_name = "RANGE", allow_hyphen_values = true)]
    pub sum: Option<String>,
    /// The lowest face allowed [default: 0]
    #[arg(long, value_name = "RANGE", allow_hyphen_values = true)]
    pub min_face: Option<String>,
    /// The highest face allowed; this may use n [default: none]
    #[arg(long, value_name = "RANGE", allow_hyphen_values = true)]
    pub max_face: Option<String>,
}

impl Collectives {
    /// Takes these ranges for `--faces` and `--sum` where they are not given.
    pub fn or(&self, faces: &str, sum: &str) -> Selection {
        let faces = self.faces.as_deref().unwrap_or(faces);
        let sum = self.sum.as_deref().unwrap_or(sum);
        let min_face = self.min_face.as_deref().unwrap_or("0");
        Selection::new(faces, sum, min_face, self.max_face.as_deref())
    }

    /// `--faces` must be given, and `--sum` is `natural` unless it is.
    pub fn selection(&self) -> Result<Selection> {
        let Some(faces) = &self.faces else {
            bail!("--faces is missing: say how many faces the dice have")
        };
        Ok(self.or(faces, "natural"))
    }

    /// The collectives that are selected and have a die.
    pub fn all(&self, console: &Console) -> Result<Vec<Collective>> {
        let Selected { collectives, empty, .. } = self.selection()?.expand()?;
        remark_on_empty(empty, console);
        Ok(collectives)
    }

    /// Says which collective a question is about, since its table may not.
    pub fn echo(&self, chosen: impl Display, console: &Console) {
        let default = if self.sum.is_none() { "; --sum chooses another sum" } else { "" };
        console.remark(&format!("the collective is {chosen}{default}"));
    }

    /// The bounds alone, for dice that the user writes out.
    pub fn bounds(&self) -> BoundFlags {
        BoundFlags { min_face: self.min_face.clone(), max_face: self.max_face.clone() }
    }

    /// Prints the `rows` of each selected collective, which start with a key, once all are `within_limits`.
    pub fn tabulate<Rows: Iterator<Item = Result<Vec<Cell>>> + Send>(
        &self,
        console: &Console,
        columns: &[Column],
        within_limits: impl Fn(&Collective) -> Result<()>,
        rows: impl Fn(&Collective) -> Result<Rows> + Sync,
    ) -> Result<()> {
        let collectives = self.all(console)?;
        collectives.iter().try_for_each(within_limits)?;
        let columns = [KEY, columns].concat();
        let mut table = Answer::with_optional(console, &columns, columns![against_sum])?;
        console.stage("collectives", 0, collectives.len() as u64);
        in_order(COLLECTIVES_AHEAD, collectives.iter(), rows, |mut rows| {
            rows.try_for_each(|row| table.push(row?))?;
            console.advance(1);
            Ok(())
        })?;
        table.finish()
    }
}

pub fn remark_on_empty(empty: u64, console: &Console) {
    if empty > 0 {
        console.remark(&format!("skipping {}", counted(empty, "empty collective")));
    }
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    match text.parse() {
        Ok(seconds @ 0.0..=1e9) => Ok(Duration::from_secs_f64(seconds)),
        _ => Err("give a number of seconds, from 0 to 10^9"),
    }
}
