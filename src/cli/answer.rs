//! The table that answers a question, with the rows of `--where` and the columns of `--columns`.

use itertools::Itertools;

use super::Console;
use crate::base::{Error, Progress, Result, Silent, printable};
use crate::cells::{Cell, on_demand};
use crate::conjecture::{Condition, Subject, TableName};

/// A message names a row by the cells of its first columns, up to about this many characters.
const LONGEST_NAME: usize = 100;

/// Takes rows as they are finished. Only one table is open at a time.
pub(super) struct Answer<'a> {
    console: &'a Console,
    /// The columns of a row as it is pushed.
    own: Vec<String>,
    printed: Vec<String>,
    prints_its_own: bool,
    condition: Option<Condition>,
}

impl<'a> Answer<'a> {
    pub fn open(console: &'a Console, columns: &[impl AsRef<str>]) -> Result<Self> {
        Self::with_optional(console, columns, &[])
    }

    /// Of the `columns`, the `optional` ones are printed only if `--columns` names them.
    pub fn with_optional(
        console: &'a Console,
        columns: &[impl AsRef<str>],
        optional: &[&str],
    ) -> Result<Self> {
        let columns = columns.iter().map(AsRef::as_ref).collect_vec();
        Self::unrehearsed(console, &columns, optional, None)?.rehearsed()
    }

    /// A run may have the same table, as `stored`.
    pub fn unrehearsed(
        console: &'a Console,
        own: &[&str],
        optional: &[&str],
        stored: Option<TableName>,
    ) -> Result<Self> {
        let known = own.iter().copied().chain(on_demand::columns(own)).collect_vec();
        let condition = console.condition.as_ref().map(|text| {
            // A command may open its table a second time, and should warn only once.
            let progress: &dyn Progress =
                if console.outlet.was_opened() { &Silent } else { console };
            Condition::filter(text, &known, stored, progress)
        });
        let condition = condition.transpose()?;

        let chosen = &console.columns;
        if let Some(unknown) = chosen.iter().find(|name| !known.contains(&name.as_str())) {
            return Err(Error::Input(format!(
                "--columns: there is no column \"{}\"; this table has {}",
                printable(unknown),
                known.join(", ")
            )));
        }
        let usual = own.iter().filter(|name| !optional.contains(name)).map(ToString::to_string);
        let printed = if chosen.is_empty() { usual.collect() } else { chosen.clone() };
        console.format.require_writable(printed.len(), &known)?;
        console.outlet.open(console.format, &printed, !chosen.is_empty());

        let own = own.iter().map(ToString::to_string).collect();
        Ok(Self { console, prints_its_own: printed == own, own, printed, condition })
    }

    /// Refuses now a condition that would fail on the first row, which may be hours away.
    pub fn rehearsed(self) -> Result<Self> {
        self.condition.as_ref().map_or(Ok(()), Condition::rehearse)?;
        Ok(self)
    }

    /// Whether `--columns` or `--where` needs this column. If not, its cell may be left empty.
    pub fn wants(&self, column: &str) -> bool {
        let used = self.condition.iter().flat_map(Condition::used);
        self.printed.iter().chain(used).any(|name| name == column)
    }

    pub fn push(&mut self, cells: Vec<Cell>) -> Result<()> {
        assert_eq!(cells.len(), self.own.len(), "a row has a cell for each column");
        let row = Pushed { columns: &self.own, cells: &cells };
        if !self.prints_its_own {
            return self.push_subject(&row);
        }
        if self.keeps(&row)? { self.console.outlet.push(cells) } else { Ok(()) }
    }

    /// Takes a row whose cells are made only as they are needed.
    pub fn push_subject(&self, row: &dyn Subject) -> Result<()> {
        if !self.keeps(row)? {
            return Ok(());
        }
        let row = Extended { own: &self.own, row };
        self.console.outlet.push(self.printed.iter().map(|column| row.value(column)).collect())
    }

    fn keeps(&self, row: &dyn Subject) -> Result<bool> {
        let Some(condition) = &self.condition else { return Ok(true) };
        condition.is_met(&Extended { own: &self.own, row }, self.console)
    }

    pub fn finish(self) -> Result<()> {
        self.console.outlet.finish()
    }

    /// Pushes all of `rows`, and finishes the table.
    pub fn of(mut self, rows: impl IntoIterator<Item = Vec<Cell>>) -> Result<()> {
        rows.into_iter().try_for_each(|row| self.push(row))?;
        self.finish()
    }
}

impl Drop for Answer<'_> {
    fn drop(&mut self) {
        self.console.outlet.abandon();
    }
}

struct Pushed<'a> {
    columns: &'a [String],
    cells: &'a [Cell],
}

impl Subject for Pushed<'_> {
    fn value(&self, variable: &str) -> Cell {
        let place = self.columns.iter().position(|column| column == variable);
        self.cells[place.expect("an unknown column has been refused")].clone()
    }

    fn name(&self) -> String {
        let filled = self.columns.iter().zip(self.cells).filter(|(_, cell)| **cell != Cell::Empty);
        let cells = filled.map(|(column, cell)| format!("{column} = {cell}")).join(", ");
        let start: String = cells.chars().take(LONGEST_NAME).collect();
        let more = if start.len() < cells.len() { "..." } else { "" };
        format!("the row ({}{more})", printable(&start))
    }
}

/// A row with the columns on demand and `capped`, beside its `own`.
struct Extended<'a> {
    own: &'a [String],
    row: &'a dyn Subject,
}

impl Subject for Extended<'_> {
    fn value(&self, variable: &str) -> Cell {
        match variable {
            _ if self.own.iter().any(|column| column == variable) => self.row.value(variable),
            "capped" => (self.row.value("max_face") != Cell::Empty).into(),
            _ => on_demand::cell(variable, |column| self.row.value(column)),
        }
    }

    fn name(&self) -> String {
        self.row.name()
    }
}
