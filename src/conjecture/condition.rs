//! One `when`, `holds` or `--where`: compiled for the columns of a table, and evaluated on its rows.

use std::cell::RefCell;

use itertools::Itertools;

use super::language::{Machine, Mistake, Program, Value, compile};
use crate::base::{Error, Result};
use crate::cells::{self, Cell, Column, Kind, Record};

thread_local! {
    static MACHINE: RefCell<Machine> = RefCell::default();
}

pub struct Condition {
    /// The start of every message about the condition.
    label: String,
    text: String,
    program: Program,
    /// The table's `own` first columns, and then those on demand.
    columns: Vec<Column>,
    own: usize,
}

impl Condition {
    /// Makes every check that needs no row.
    pub fn compile(label: String, text: &str, own: &[Column]) -> Result<Self> {
        let columns = cells::after(own);
        let program = compile(text, &columns).map_err(|mistake| explain(&label, text, &mistake))?;
        Ok(Self { label, text: text.into(), program, columns, own: own.len() })
    }

    pub fn reads(&self, column: &str) -> bool {
        self.program.reads.iter().any(|&place| self.columns[place].name == column)
    }

    pub fn is_met(&self, row: &(impl Record + ?Sized)) -> Result<bool> {
        let outcome = MACHINE.with_borrow_mut(|machine| {
            machine.steps = 0;
            machine.slots.resize(self.program.slots.max(machine.slots.len()), Value::Empty);
            for &place in &self.program.reads {
                let Column { name, kind } = &self.columns[place];
                machine.slots[place] = match (*kind == Kind::Die).then(|| row.faces(name)) {
                    Some(Some(faces)) => Value::list(faces.iter().copied().map(Value::Int)),
                    _ => self.cell(place, row).into(),
                };
            }
            machine.run(&self.program.root).map(|truth| truth.small() == Some(1))
        });
        let label = || format!("{}, on {}", self.label, row.name());
        outcome.map_err(|mistake| explain(&label(), &self.text, &mistake))
    }

    /// Names a row that fails the condition, with its values in the columns that the text mentions.
    pub fn counterexample(&self, row: &(impl Record + ?Sized)) -> String {
        let (name, words) = (row.name(), words(&self.text).collect_vec());
        let is_mentioned = |it: &Column| words.contains(&&*it.name) || self.reads(&it.name);
        let value =
            |at: usize| format!("{} = {}", self.columns[at].name, self.cell(at, row).exactly());
        let values = self.columns.iter().positions(is_mentioned).map(value);
        let values = values.filter(|value| !name.split(", ").contains(value.as_str())).join(", ");
        if values.is_empty() { name } else { format!("{name}: {values}") }
    }

    #[inline]
    fn cell(&self, place: usize, row: &(impl Record + ?Sized)) -> Cell {
        let name = &self.columns[place].name;
        if place < self.own { row.cell(name) } else { cells::cell(name, row) }
    }
}

pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_')
}

pub fn explain(label: &str, text: &str, Mistake { cause, place }: &Mistake) -> Error {
    let quote = place.map(|place| format!("\n{}", place.underline(text))).unwrap_or_default();
    Error::Input(format!("{label}: {cause}{quote}"))
}
