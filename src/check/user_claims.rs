//! Joins the user's claims to the tables whose rows they speak of.

use std::path::Path;

use crate::base::{At, Error, Result};
use crate::claims::{self, Finding};
use crate::conjecture::{self as user, Over, Subject, UserClaim, Value};
use crate::dice::{Collective, Die, Sequence};
use crate::output::Cell;
use crate::run::Plan;
use crate::store::{
    COLLECTIVES, CollectiveRow, DICE, DiceRow, Prediction, Row, Tally, UNBEATABLE, USER_CLAIMS,
    UnbeatableRow,
};

#[derive(Clone, Default)]
pub(crate) struct UserClaims {
    /// The file, to copy into a run.
    pub text: Option<String>,
    pub claims: Vec<UserClaim>,
}

impl UserClaims {
    pub fn parse(text: String, path: &Path) -> Result<Self> {
        let variables = |over| {
            let schema = match over {
                Over::Collectives => COLLECTIVES,
                Over::Dice => DICE,
                Over::Unbeatable => UNBEATABLE,
            };
            [schema.columns(), vec!["capped"]].concat()
        };
        let place = path.display().to_string();
        let claims = user::parse(&text, variables).map_err(|error| error.within(&place))?;
        if let Some(taken) = claims.iter().find_map(|claim| claims::find(&claim.written.id)) {
            return Err(Error::Input(format!(
                "{place}: claim `{}`: a built-in claim has this id",
                taken.id
            )));
        }
        Ok(Self { text: Some(text), claims })
    }

    /// Those that were copied into a run.
    pub fn stored(folder: &Path) -> Result<Self> {
        let path = folder.join(USER_CLAIMS);
        if !path.exists() {
            return Ok(Self::default());
        }
        Self::parse(std::fs::read_to_string(&path).at(&path)?, &path)
    }

    pub fn over(&self, over: Over) -> impl Iterator<Item = &UserClaim> + Clone {
        self.claims.iter().filter(move |claim| claim.written.over == over)
    }

    /// The claims about dice that have none of these tallies.
    pub fn untallied(&self, tallies: &[Tally]) -> impl Iterator<Item = &UserClaim> {
        self.over(Over::Dice).filter(|claim| tally_of(claim, tallies).is_none())
    }

    /// Those of the tallies that belong to these claims, in the claims' order.
    pub fn own_tallies(&self, tallies: &[Tally]) -> Vec<Tally> {
        self.over(Over::Dice).filter_map(|claim| tally_of(claim, tallies).cloned()).collect()
    }

    /// Finds what can be known to be wrong with the claims before any die is solved.
    pub fn rehearse(&self, plan: &Plan) -> Result<()> {
        let ends = [plan.collectives[0], plan.collectives[plan.collectives.len() - 1]];
        self.claims.iter().try_for_each(|claim| {
            claim.rehearse(&ends.map(|end| trial_row(claim.written.over, end)))
        })
    }
}

fn trial_row(over: Over, collective: Collective) -> Cells {
    let die = collective.dice().next().expect("a collective is never empty");
    let uncapped = collective.bounds().max_face.is_none();
    match over {
        Over::Dice => Cells::of(collective, &DiceRow::new(collective, die.clone(), (0, die))),
        Over::Unbeatable => {
            let family = uncapped.then(|| "alternating".into());
            let mut row = Cells::of(collective, &UnbeatableRow { collective, die, family });
            // The first die has the longest sequence; a real row's may well be short enough to print.
            row.cells[5] = Sequence::from_counts([collective.faces() as i64]).into();
            row
        }
        Over::Collectives => {
            let prediction = uncapped.then_some(Prediction { dice: 1, agrees: true });
            let row = CollectiveRow {
                collective,
                dice: 1,
                unbeatable: 1,
                prediction,
                least_advantage: 0,
                greatest_advantage: 0,
            };
            Cells::of(collective, &row)
        }
    }
}

/// A row as a claim sees it: its cells, and then `capped`.
pub(super) struct Cells {
    collective: Collective,
    cells: Vec<Cell>,
}

impl Cells {
    pub fn of(collective: Collective, row: &impl Row) -> Self {
        Self { collective, cells: row.cells() }
    }

    fn die(&self) -> Option<&Die> {
        self.cells.iter().find_map(|cell| if let Cell::Die(die) = cell { Some(die) } else { None })
    }
}

impl Subject for Cells {
    fn value(&self, variable: usize) -> Value {
        match self.cells.get(variable) {
            None => Value::Bool(self.collective.bounds().max_face.is_some()),
            Some(Cell::Empty) => Value::Empty,
            Some(Cell::Int(number)) => Value::Int(*number),
            Some(Cell::Die(die)) => Value::List(die.faces().to_vec()),
            Some(Cell::Sequence(sequence)) => Value::List(sequence.counts().collect()),
            Some(text) => Value::Text(text.to_string()),
        }
    }

    fn name(&self) -> String {
        self.die().map_or_else(
            || self.collective.to_string(),
            |die| format!("{die} in {}", self.collective),
        )
    }
}

pub(super) fn blank_tally(claim: &UserClaim) -> Tally {
    Tally {
        when: claim.written.when.clone(),
        holds: claim.written.holds.clone(),
        cases: 0,
        counterexample: None,
    }
}

/// A tally belongs to the conditions of a claim, whatever its id.
pub(super) fn tally_of<'a>(claim: &UserClaim, tallies: &'a [Tally]) -> Option<&'a Tally> {
    tallies
        .iter()
        .find(|tally| tally.when == claim.written.when && tally.holds == claim.written.holds)
}

pub(super) fn finding_of(tally: &Tally) -> Finding {
    Finding {
        cases: tally.cases,
        counterexample: tally.counterexample.as_ref().map(|first| first.text.clone()),
    }
}
