//! One thread's work: solve a block, confirm what can be confirmed cheaply, and write its rows.

use std::io::Write;
use std::time::{Duration, Instant};

use flate2::Compression;
use flate2::write::GzEncoder;
use itertools::{Itertools, izip};

use super::{Methods, Sweep};
use crate::base::{Error, Result};
use crate::check::{Examiner, Facts};
use crate::dice::{Collective, Die, Outcome};
use crate::run::{Block, Piece, Plan};
use crate::solve::tuned::{Answers, Tuned, Want};
use crate::store::{DiceRow, DiceRowWriter, Ilp, Ranks, Rows};
use crate::verify::textbook;

/// The textbook solver repeats the first die of each block, unless that takes more steps than this.
const SPOT_CHECK_STEPS: u64 = 2_000_000;

/// After this long a block leaves the user's claims on its other dice for later.
const PATIENCE: Duration = Duration::from_millis(250);

pub(super) struct Solver<'a> {
    pub plan: &'a Plan,
    methods: Methods,
    examiner: Examiner<'a>,
}

pub(super) struct Solved<'a> {
    /// The rank after the block's last die.
    pub end: u64,
    pub dice: usize,
    /// For `dice.csv`, compressed if that was asked for.
    pub rows: Vec<u8>,
    pub facts: Facts<'a>,
    /// The rank and advantage of each die that the integer linear program must solve too.
    pub owed: Vec<(u64, u32)>,
    /// The ranks of the dice that are missing from the tallies of the facts.
    pub unjudged: Ranks,
}

/// The blocks of a plan from `rank` on. A compressed table has a gzip member for each, so there they
/// depend on the question alone. Elsewhere they are smaller if the user's claims are `judged` too.
pub(super) fn blocks(plan: &Plan, rank: u64, judged: bool) -> impl Iterator<Item = Block> + Send {
    // Where many dice are sampled, small blocks keep the list of those owed short.
    let sampling = 4000 / (plan.total() / plan.sample_size().max(1));
    let extra = sampling + if judged && !plan.question.compress { 2000 } else { 0 };
    plan.blocks(rank, move |collective| match plan.question.rows {
        Rows::All => {
            extra + Tuned::cost(collective.frame(), Want::Counters) + 30 * collective.faces() as u64
        }
        _ => extra + Tuned::cost(collective.frame(), Want::Advantages),
    })
}

/// Rows as they go into the table of dice: as they are, or as one gzip member.
pub(super) fn pack(plan: &Plan, rows: Vec<u8>) -> Vec<u8> {
    if !plan.question.compress || rows.is_empty() {
        return rows;
    }
    let mut packer = GzEncoder::new(Vec::with_capacity(rows.len() / 8), Compression::new(3));
    packer.write_all(&rows).and_then(|()| packer.finish()).expect("writing to memory cannot fail")
}

impl<'a> Solver<'a> {
    pub fn new(sweep: &'a Sweep, examiner: Examiner<'a>) -> Self {
        Self { plan: &sweep.plan, methods: sweep.methods, examiner }
    }

    pub fn blocks(&self, rank: u64) -> impl Iterator<Item = Block> + Send {
        blocks(self.plan, rank, self.examiner.has_claims())
    }

    pub fn solve(&self, block: &Block) -> Result<Solved<'_>> {
        let (facts, deadline) = (self.examiner.facts(), Instant::now() + PATIENCE);
        let mut solved = Solved {
            end: block.end(),
            dice: block.count(),
            rows: Vec::new(),
            facts,
            owed: Vec::new(),
            unjudged: Ranks::default(),
        };
        let wants_counters = self.plan.question.rows == Rows::All || self.examiner.has_claims();
        let want = if wants_counters { Want::Counters } else { Want::Advantages };
        for (place, piece) in block.0.iter().enumerate() {
            let first = piece.walk();
            let answers = (self.methods.solve)(&mut first.clone(), piece.count(), want);
            if place == 0 && textbook::cost(&piece.collective) <= SPOT_CHECK_STEPS {
                let counter = answers.counters.get(..piece.collective.faces());
                let counter = counter.map(|heights| Die::above(first.frame().floor, heights));
                confirm(&piece.collective, &first.die(), answers.advantages[0], counter)?;
            }
            if wants_counters {
                self.write_rows(piece, &answers, deadline, &mut solved)?;
            }
            self.note(piece, &answers.advantages, &mut solved)?;
        }
        solved.rows = pack(self.plan, solved.rows);
        Ok(solved)
    }

    /// The tallies of a die that its block left unjudged.
    pub fn judge_late(&self, rank: u64) -> Result<Facts<'_>> {
        let (piece, mut facts) = (self.plan.piece(rank, 1), self.examiner.facts());
        let die = piece.walk().die();
        let answer = textbook::solve(&piece.collective, &die);
        facts.note_row(rank, &DiceRow::new(piece.collective, die, answer)).map(|()| facts)
    }

    /// Every counter is scored again from the definitions on its way into a row. The user's claims
    /// are judged on the rows that come before the deadline.
    fn write_rows(
        &self,
        piece: &Piece,
        answers: &Answers,
        deadline: Instant,
        solved: &mut Solved,
    ) -> Result<()> {
        let (collective, mut walk) = (piece.collective, piece.walk());
        let frame = walk.frame();
        let mut writer = (self.plan.question.rows == Rows::All)
            .then(|| DiceRowWriter::new(&collective, piece.count()));
        for (rank, &advantage, counter) in
            izip!(piece.ranks.clone(), &answers.advantages, answers.counters.chunks(frame.faces))
        {
            let outcome = frame.contains(counter).then(|| Outcome::of(counter, walk.heights()));
            let Some(outcome) = outcome.filter(|outcome| outcome.score() == i64::from(advantage))
            else {
                let (die, counter) = (walk.die(), Die::above(frame.floor, counter));
                return Err(Error::WrongAnswer(format!(
                    "{counter} is no counter of score {advantage} to {die} in {collective}"
                )));
            };
            if let Some(writer) = &mut writer {
                writer.write(walk.heights(), counter, outcome, &mut solved.rows);
            }
            if self.examiner.has_claims() {
                if Instant::now() < deadline {
                    let (die, counter) = (walk.die(), Die::above(frame.floor, counter));
                    let row =
                        DiceRow { collective, die, advantage: advantage.into(), counter, outcome };
                    solved.facts.note_row(rank, &row)?;
                } else {
                    solved.unjudged.push(rank..rank + 1);
                }
            }
            walk.advance();
        }
        Ok(())
    }

    /// Every unbeatable die is confirmed by the textbook solver.
    fn note(&self, piece: &Piece, advantages: &[u32], solved: &mut Solved) -> Result<()> {
        let collective = piece.collective;
        let pairs = collective.faces().pow(2) as u32;
        let is_notable = |advantage: u32| advantage == 0 || advantage > pairs;
        let mut unbeatable = Vec::new();
        if advantages.iter().fold(false, |any, &advantage| any | is_notable(advantage)) {
            let mut walk = piece.walk();
            for (rank, &advantage) in piece.ranks.clone().zip(advantages) {
                if is_notable(advantage) {
                    confirm(&collective, &walk.die(), advantage, None)?;
                    solved.facts.note_unbeatable(collective, walk.die());
                    unbeatable.push(rank);
                }
                walk.advance();
            }
        }
        solved.facts.note_advantages(piece, advantages);
        if self.plan.question.ilp != Ilp::Sample(0) {
            let ranks = self.plan.sample(&piece.ranks).merge(unbeatable).dedup();
            solved
                .owed
                .extend(ranks.map(|rank| (rank, advantages[(rank - piece.ranks.start) as usize])));
        }
        Ok(())
    }
}

/// Holds an answer of the tuned solver against the textbook solver's.
pub(super) fn confirm(
    collective: &Collective,
    die: &Die,
    advantage: u32,
    counter: Option<Die>,
) -> Result<()> {
    let (true_advantage, first) = textbook::solve(collective, die);
    let given = match counter {
        _ if true_advantage != i64::from(advantage) => format!("the advantage {advantage}"),
        Some(counter) if counter != first => format!("the counter {counter}"),
        _ => return Ok(()),
    };
    Err(Error::WrongAnswer(format!(
        "the tuned solver gives {die} in {collective} {given}, but its first counter is {first}, with {true_advantage}"
    )))
}
