//! The table that answers a question. `--where` chooses its rows and `--columns` its columns, and
//! `--holds` and `--claims` judge the rows instead of printing them.

use itertools::Itertools;

use super::Console;
use crate::base::{Error, Result, printable};
use crate::cells::{self, Cell, Column, Record};
use crate::claims::Finding;
use crate::conjecture::{Condition, UserClaim};

/// Takes rows as they are finished. Only one table is open at a time.
pub struct Answer<'a> {
    console: &'a Console,
    /// The columns of a row as it is pushed.
    own: Vec<Column>,
    printed: Vec<String>,
    prints_its_own: bool,
    filter: Option<Condition>,
    claims: Vec<(UserClaim, Finding)>,
}

impl<'a> Answer<'a> {
    pub fn open(console: &'a Console, columns: &[Column]) -> Result<Self> {
        Self::with_optional(console, columns, &[])
    }

    /// The `optional` ones among the `own` columns are printed only if `--columns` names them.
    /// Every flag is checked here, as the first row may be hours away.
    pub fn with_optional(
        console: &'a Console,
        own: &[Column],
        optional: &[Column],
    ) -> Result<Self> {
        let flags = &console.flags;
        let filter =
            flags.filter.as_ref().map(|text| Condition::compile("--where".into(), text, own));
        let holds = flags.holds.iter().map(|text| UserClaim::of_flag(&console.command, text, own));
        let claims = console.claims.iter().map(|it| UserClaim::compile(it.clone(), own, false));
        let claims =
            holds.chain(claims).map_ok(|claim| (claim, Finding::default())).try_collect()?;

        let known = cells::after(own);
        let known = known.iter().map(|column| &*column.name).collect_vec();
        if let Some(unknown) = flags.columns.iter().find(|name| !known.contains(&name.as_str())) {
            return Err(Error::Input(format!(
                "--columns: there is no column \"{}\"; this table has {}",
                printable(unknown),
                known.join(", ")
            )));
        }
        let mut printed = flags.columns.clone();
        if printed.is_empty() {
            printed.extend(
                own.iter().filter(|it| !optional.contains(it)).map(|it| it.name.to_string()),
            );
        }
        if !console.is_judging() {
            flags.format.require_writable(printed.len(), &known)?;
            console.writer.open(flags.format, &printed, !flags.columns.is_empty());
        }
        let prints_its_own = printed.iter().eq(own.iter().map(|column| &column.name));
        Ok(Self {
            console,
            own: own.into(),
            printed,
            prints_its_own,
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
        let row = Cells { columns: &self.own, cells: &cells, named_by: &self.printed };
        if !self.keeps(&row)? {
            Ok(())
        } else if !self.claims.is_empty() {
            self.claims.iter_mut().try_for_each(|(claim, finding)| claim.record(&row, finding))
        } else if self.prints_its_own {
            self.console.writer.push(cells)
        } else {
            self.print(&row)
        }
    }

    /// Takes a row whose cells are made only as they are needed.
    pub fn push_record(&mut self, row: &dyn Record) -> Result<()> {
        if !self.keeps(row)? {
            Ok(())
        } else if !self.claims.is_empty() {
            self.claims.iter_mut().try_for_each(|(claim, finding)| claim.record(row, finding))
        } else {
            self.print(row)
        }
    }

    fn keeps(&self, row: &dyn Record) -> Result<bool> {
        self.filter.as_ref().map_or(Ok(true), |filter| filter.is_met(row))
    }

    fn print(&self, row: &dyn Record) -> Result<()> {
        self.console
            .writer
            .push(self.printed.iter().map(|name| cell(name, &self.own, row)).collect())
    }

    /// Ends the table, or leaves the verdicts for the end of the command.
    pub fn finish(self) -> Result<()> {
        if self.claims.is_empty() {
            return self.console.writer.finish();
        }
        let range = &self.console.question;
        let rulings =
            self.claims.iter().map(|(claim, finding)| claim.ruling(range, finding.clone()));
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
        printable(&filled.map(|(name, cell)| format!("{name} = {}", cell.exactly())).join(", "))
            .into()
    }
}
