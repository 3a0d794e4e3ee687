//! The integer linear program over shift counts.
//!
//! Only the lowest height, and each face d and d + 1, can matter. Between neighbours among those,
//! t is the net number of faces that shift upwards. With c(v) faces at v, the program is
//!
//! ```text
//! maximise Σ (c(v) + c(v'))·t(v)   subject to   c(v) + t(below v) − t(v) ≥ 0,   Σ gap·t ≤ 0,
//! ```
//!
//! where v' is the next such height and gap = v' − v. Against faces that are no die of the collective,
//! the shifts start from a die of lowest faces, and may spend the whole sum. The gains are then those
//! of the faces to beat.

use std::time::{Duration, Instant};

use cpu_time::ThreadTime;
use good_lp::{Expression, ProblemVariables, Solution, SolutionStatus, SolverModel, WithTimeLimit};
use itertools::Itertools;

use crate::dice::{Collective, Die, Frame, Outcome};

/// The number of terms on a line of an LP file, whose readers limit the length of a line.
const TERMS_PER_LINE: usize = 8;

pub struct ShiftProgram {
    frame: Frame,
    levels: Vec<Level>,
    /// The score before any shift, and the sum that is then unspent.
    score: i64,
    unspent: i64,
}

/// A height that matters.
struct Level {
    height: i64,
    /// The faces that are there before any shift.
    own: i64,
    /// The faces to beat that are there.
    opposed: i64,
}

/// The shifts between two neighbouring levels.
struct Shift {
    gain: i64,
    gap: i64,
    /// No more faces can come down than lie above, nor go up than lie below. Without these
    /// bounds branch and bound need not end.
    least: i64,
    most: i64,
}

pub enum Proposal {
    /// The rounded optimum, with any unused sum given to the top faces.
    Counter(Die),
    /// The time limit came first.
    Undecided,
    /// The back end failed, or its rounded answer breaks a constraint.
    Invalid,
}

impl ShiftProgram {
    pub fn new(collective: &Collective, die: &Die) -> Self {
        Self::starting(collective.frame(), die.faces(), die.faces())
    }

    /// The program for any ascending faces to beat.
    pub fn against(collective: &Collective, faces: &[i64]) -> Self {
        let frame = collective.frame();
        Self::starting(frame, &vec![frame.floor; frame.faces], faces)
    }

    fn starting(frame: Frame, start: &[i64], opposed: &[i64]) -> Self {
        let count = |faces: &[i64], height| {
            let from = |face| faces.partition_point(|&other| other < frame.floor + face) as i64;
            from(height + 1) - from(height)
        };
        let heights = opposed.iter().flat_map(|face| [0, 1].map(|up| face - frame.floor + up));
        let heights = heights.chain([0]).filter(|v| (0..=frame.cap).contains(v)).sorted().dedup();
        let level = |at| Level { height: at, own: count(start, at), opposed: count(opposed, at) };
        let unspent = frame.sum - start.iter().map(|face| face - frame.floor).sum::<i64>();
        let score = Outcome::of(start, opposed).score();
        Self { frame, levels: heights.map(level).collect(), score, unspent }
    }

    fn shifts(&self) -> impl Iterator<Item = Shift> {
        let mut below = 0;
        self.levels.iter().tuple_windows().map(move |(here, next)| {
            below += here.own;
            let (gain, gap) = (here.opposed + next.opposed, next.height - here.height);
            Shift { gain, gap, least: below - self.frame.faces as i64, most: below }
        })
    }

    /// Returns the greatest distance between neighbouring levels. As it grows, floating point
    /// stops telling sums apart.
    pub fn widest_gap(&self) -> i64 {
        self.shifts().map(|shift| shift.gap).max().unwrap_or(0)
    }

    /// Gives up after `limit`. The back end goes by the clock on the wall, so an attempt is repeated
    /// if the process was paused or starved for most of it.
    pub fn solve(&self, limit: Duration) -> Proposal {
        let worked = ThreadTime::now();
        loop {
            let (began, proposal) = (Instant::now(), self.attempt(limit));
            let was_starved = began.elapsed() >= limit && worked.elapsed() < limit / 2;
            if !was_starved || !matches!(proposal, Proposal::Undecided) {
                return proposal;
            }
        }
    }

    fn attempt(&self, limit: Duration) -> Proposal {
        let mut unknowns = ProblemVariables::new();
        let (mut score, mut spent) = (Expression::default(), Expression::default());
        let mut ups = Vec::new();
        for shift in self.shifts() {
            let bounds = shift.least as f64..=shift.most as f64;
            let up = unknowns.add(good_lp::variable().integer().bounds(bounds));
            score.add_mul(shift.gain as f64, up);
            spent.add_mul(shift.gap as f64, up);
            ups.push(up);
        }
        let mut model = unknowns.maximise(score).using(good_lp::microlp);
        model.add_constraint(spent.leq(self.unspent as f64));
        // At the lowest and the highest level, the bounds already keep the count at 0 or more.
        for ((&into, &out_of), level) in ups.iter().tuple_windows().zip(&self.levels[1..]) {
            model.add_constraint((out_of - into).leq(level.own as f64));
        }
        match model.with_time_limit(limit.as_secs_f64()).solve() {
            Ok(solution) if matches!(solution.status(), SolutionStatus::Optimal) => {
                let rounded = ups.iter().map(|&up| solution.value(up).round() as i64);
                self.apply(rounded).map_or(Proposal::Invalid, Proposal::Counter)
            }
            Ok(_) | Err(good_lp::ResolutionError::Other(_)) => Proposal::Undecided,
            Err(_) => Proposal::Invalid,
        }
    }

    /// Returns the die that these upward shifts give, or None if they break a constraint.
    fn apply(&self, ups: impl Iterator<Item = i64>) -> Option<Die> {
        let flows = [0].into_iter().chain(ups).chain([0]).collect_vec();
        let mut heights = Vec::new();
        for (level, (into, out_of)) in self.levels.iter().zip(flows.iter().tuple_windows()) {
            let count = usize::try_from(level.own + into - out_of).ok()?;
            heights.extend(std::iter::repeat_n(level.height, count));
        }
        let spend = |left: i64, height: &i64| (*height <= left).then(|| left - height);
        let mut unused = heights.iter().try_fold(self.frame.sum, spend)?;
        for height in heights.iter_mut().rev() {
            let raise = unused.min(self.frame.cap - *height);
            *height += raise;
            unused -= raise;
        }
        Some(Die::above(self.frame.floor, &heights))
    }

    /// Writes the program in the LP file format. `t3` counts the shifts upwards from the face 3,
    /// and `tm3` those from −3.
    pub fn to_lp_format(&self) -> String {
        let name = |it: &Level| format!("t{}", self.frame.floor + it.height).replace('-', "m");
        let mut shifts = self.levels.iter().map(name).zip(self.shifts()).collect_vec();
        if shifts.is_empty() {
            shifts.push((name(&self.levels[0]), Shift { gain: 1, gap: 1, least: 0, most: 0 }));
        }
        let total = |factor: fn(&Shift) -> i64| {
            let terms = shifts.iter().map(|(t, it)| format!("{} {t}", factor(it))).collect_vec();
            terms.chunks(TERMS_PER_LINE).map(|line| line.join(" + ")).join("\n   + ")
        };
        // Not every reader takes a constant in the objective.
        let (constant, its_bound) = match self.score {
            0 => ("", String::new()),
            score => (" + start", format!(" start = {score}\n")),
        };
        let mut text = format!(
            "\\ The optimum is the advantage. \
             tV: net faces that shift up from V (tmV: from -V).\n\
             Maximize\n score: {}{constant}\nSubject To\n sum: {} <= {}\n",
            total(|shift| shift.gain),
            total(|shift| shift.gap),
            self.unspent
        );
        let names = shifts.iter().map(|(name, _)| name);
        for ((into, out_of), Level { own, .. }) in
            names.clone().tuple_windows().zip(&self.levels[1..])
        {
            text += &format!(" faces_{out_of}: {out_of} - {into} <= {own}\n");
        }
        text += &format!("Bounds\n{its_bound}");
        text.extend(shifts.iter().map(|(t, it)| format!(" {} <= {t} <= {}\n", it.least, it.most)));
        text + "General\n" + &names.map(|t| format!(" {t}\n")).join("") + "End\n"
    }
}
