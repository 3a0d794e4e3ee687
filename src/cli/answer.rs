//! The table that answers a question. `--where` chooses its rows and `--columns` its columns, and
//! `--holds` and `--claims` judge the rows instead of printing them.

use std::cell::RefCell;

use itertools::Itertools;

use super::Console;
use crate::base::{Result, printable};
use crate::cells::{self, Cell, Column, Record};
use crate::claims::Finding;
use crate::conjecture::{Condition, UserClaim};

/// Takes rows as they are finished. Only one table is open at a time.
pub struct Answer<'a> {
    console: &'a Console,
    /// The columns of a row as it is pushed.
    own: Vec<Column>,
    printed: Vec<String>,
    /// Whether rows are printed as they come, with no condition and no choice of columns.
    is_plain: bool,
    filter: Option<Condition>,
    claims: Vec<(UserClaim, RefCell<Finding>)>,
}

impl<'a> Answer<'a> {
    pub fn open(console: &'a Console, columns: &[Column]) -> Result<Self> {
        Self::with_optional(console, columns, &[])
    }

    /// The `hidden` ones among the `own` columns are printed only if `--columns` names them.
    /// Every flag is checked here, as the first row may be hours away.
    pub fn with_optional(console: &'a Console, own: &[Column], hidden: &[Column]) -> Result<Self> {
        let (flags, chosen) = (&console.flags, &console.flags.columns);
        let filter = flags.filter.as_ref().map(|it| Condition::compile("--where".into(), it, own));
        let holds = flags.holds.iter().map(|text| UserClaim::of_flag(&console.command, text, own));
        let claims = console.claims.iter().map(|it| UserClaim::compile(it.clone(), own, false));
        let claims = holds.chain(claims).map_ok(|it| (it, RefCell::default())).try_collect()?;

        let known = cells::after(own);
        let known = known.iter().map(|column| &*column.name).collect_vec();
        if let Some(unknown) = chosen.iter().find(|name| !known.contains(&name.as_str())) {
            let (unknown, known) = (printable(unknown), known.join(", "));
            bail!("--columns: there is no column \"{unknown}\"; this table has {known}");
        }
        let usual = own.iter().filter(|it| !hidden.contains(it)).map(|it| it.name.to_string());
        let printed = if chosen.is_empty() { usual.collect() } else { chosen.clone() };
        if !console.is_judging() {
            flags.format.require_writable(printed.len(), &known)?;
            console.writer.open(flags.format, &printed, !chosen.is_empty());
        }
        let has_its_own = printed.iter().eq(own.iter().map(|column| &column.name));
        let is_plain = has_its_own && filter.is_none() && !console.is_judging();
        Ok(Self {
            console,
            own: own.into(),
            printed,
            is_plain,
            filter: filter.transpose()?,
            claims,
        })
    }

    /// Whether any flag needs this column. If not, its cell may be left empty.
    pub fn wants(&self, column: &str) -> bool {
        self.printed.iter().any(|name| name == column)
            || self.filter.iter().any(|filter| filter.reads(column))
            || self.claims.iter().any(|(claim, _)| claim.reads(column))
    }

    pub fn push(&mut self, cells: Vec<Cell>) -> Result<()> {
        assert_eq!(cells.len(), self.own.len(), "a row has a cell for each column");
        if self.is_plain {
            return self.console.writer.push(cells);
        }
        self.push_record(&Cells { columns: &self.own, cells: &cells, named_by: &self.printed })
    }

    /// Takes a row whose cells are made only as they are needed.
    pub fn push_record(&self, row: &dyn Record) -> Result<()> {
        if !self.filter.as_ref().map_or(Ok(true), |filter| filter.is_met(row))? {
            Ok(())
        } else if self.claims.is_empty() {
            let cells = self.printed.iter().map(|name| cell(name, &self.own, row));
            self.console.writer.push(cells.collect())
        } else {
            self.claims.iter().try_for_each(|(it, found)| it.record(row, &mut found.borrow_mut()))
        }
    }

    /// Ends the table, or leaves the verdicts for the end of the command.
    pub fn finish(self) -> Result<()> {
        if self.claims.is_empty() {
            return self.console.writer.finish();
        }
        let range = &self.console.question;
        let rulings = self.claims.iter().map(|(claim, found)| claim.ruling(range, found.take()));
        self.console.verdicts.get_or_init(|| rulings.collect());
        Ok(())
    }

    /// Pushes all of `rows`, and finishes the table.
    pub fn of(mut self, rows: impl IntoIterator<Item = Vec<Cell>>) -> Result<()> {
        rows.into_iter().try_for_each(|row| self.push(row))?;
        self.finish()
    }
}

impl Drop for Answer<'_> {
    fn drop(&mut self) {
        self.console.writer.abandon();
    }
}

/// The cell of one of the row's `own` columns, or of one on demand.
fn cell(name: &str, own: &[Column], row: &dyn Record) -> Cell {
    let is_own = own.iter().any(|column| column.name == name);
    if is_own { row.cell(name) } else { cells::cell(name, row) }
}

struct Cells<'a> {
    columns: &'a [Column],
    cells: &'a [Cell],
    named_by: &'a [String],
}

impl Record for Cells<'_> {
    fn cell(&self, name: &str) -> Cell {
        let place = self.columns.iter().position(|column| column.name == name);
        self.cells[place.expect("an unknown column has been refused")].clone()
    }

    fn name(&self) -> String {
        let cells = self.named_by.iter().map(|name| (name, cell(name, self.columns, self)));
        let filled = cells.filter(|(_, cell)| *cell != Cell::Empty);
        let mut equations = filled.map(|(name, cell)| format!("{name} = {}", cell.exactly()));
        printable(&equations.join(", ")).into()
    }
}
