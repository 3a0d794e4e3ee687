//! A local search for dice that form a pattern. It can find dice, but never show that there are none.
//!
//! Dice with distinct faces are a *word*, whose k-th letter is the die that has the k-th lowest face.
//! Swapping two neighbours changes the wins of one pair by 1, so one scan prices every new place of a
//! letter. A move draws from those places, by the Gibbs law of the weighted faults. A pair that stays
//! wrong gains weight, and all weights decay. It is all in integers, so every machine finds one word.

use chacha20::ChaCha8Rng;
use chacha20::rand_core::{Rng, SeedableRng};
use itertools::{Itertools, iproduct};

use crate::base::{MustStop, Progress};
use crate::dice::{Bounds, Pattern};

/// The weight of a pair that has long been right. The other constants are tuned on Paley tournaments.
const UNIT: i32 = 1 << 14;
/// A place is half as likely for each step of this size in its cost, and is out of reach after 12.
const HEAT: i64 = UNIT as i64 / 16;
const REACH: i64 = 12 * HEAT;
/// A scan ends this far above the best place that it has seen.
const HOPELESS: i64 = 20 * UNIT as i64;
/// A weight loses this fraction of its excess in each sweep.
const DECAY: i32 = 30;
/// A letter whose die has no wrong pair is drawn again, up to so many times.
const REDRAWS: usize = 4;
const MOVES_BETWEEN_LOOKS: usize = 1024;

/// How the die of a row fares against the die of a column. It lacks `under` wins, and may have up to
/// `width` more than it needs. So the pair is right if `under` lies from −`width` to 0.
#[derive(Clone, Copy)]
struct Pair {
    under: i32,
    width: i32,
    weight: i32,
}

impl Pair {
    /// Allows the wins from `least` to `most` of a die that has none so far.
    fn between(least: i64, most: i64) -> Self {
        Self { under: least as i32, width: (most - least) as i32, weight: UNIT }
    }

    /// The number of swaps that the pair needs.
    fn fault(self) -> i32 {
        self.under.max(-self.under - self.width).max(0)
    }
}

/// A pattern as the wins that it allows to each pair. Only the letters of free dice move.
pub struct Problem {
    faces: usize,
    pairs: Vec<Pair>,
    is_free: Vec<bool>,
    /// The values and the dice of the given faces, ascending.
    pub given: Vec<(i64, usize)>,
    /// How many free faces fit below each given one, and above the last.
    room: Vec<i64>,
}

impl Problem {
    /// There is none if dice with distinct faces plainly cannot form the pattern, as for a tie between
    /// dice with an odd number of faces.
    pub fn new(pattern: &Pattern, faces: usize, bounds: Bounds) -> Option<Self> {
        let (dice, all) = (pattern.names.len(), faces.pow(2) as i64);
        let is_free = (0..dice).map(|die| !pattern.given.contains_key(&die)).collect_vec();
        let mut pairs = vec![Pair::between(-1, all + 1); dice * dice];
        let enough = pattern.wins.max(all / 2 + 1);
        for &(one, other, sign) in &pattern.relations {
            let (least, most) =
                [(0, all - enough), (all - all / 2, all / 2), (enough, all)][(sign + 1) as usize];
            let is_contradicted = one == other || pairs[one * dice + other].under >= 0;
            if let Some((first, second)) = pattern.given.get(&one).zip(pattern.given.get(&other)) {
                pattern.allows(first.against(second), sign).then_some(())?;
            } else if (one, sign) != (other, 0) {
                (least <= most && !is_contradicted).then_some(())?;
                pairs[one * dice + other] = Pair::between(least, most);
                pairs[other * dice + one] = Pair::between(all - most, all - least);
            }
        }
        let given = pattern.given.iter().flat_map(|(&at, it)| iproduct!(it.faces().to_vec(), [at]));
        let given = given.sorted().collect_vec();
        let limits = [bounds.min_face - 1].into_iter().chain(given.iter().map(|face| face.0));
        let limits = limits.chain([bounds.highest().saturating_add(1)]).tuple_windows();
        let room = limits.map(|(low, high)| (high.saturating_sub(low) - 1).max(0)).collect_vec();
        let free_faces = (dice * faces - given.len()) as i64;
        let fits = room.iter().fold(0, |sum: i64, &room| sum.saturating_add(room)) >= free_faces;
        (fits && free_faces > 0).then_some(Self { faces, pairs, is_free, given, room })
    }

    /// About so many nanoseconds go into a sweep, which is a move for each letter.
    pub fn price_of_a_sweep(&self) -> u64 {
        (150 * self.is_free.len() * self.faces + 2 * self.pairs.len()) as u64
    }

    /// Searches from the start that the `seed` and the number of the `attempt` give, for so many `sweeps`.
    pub fn search(
        &self,
        (seed, attempt): (u64, u64),
        sweeps: u64,
        progress: &dyn Progress,
        must_stop: MustStop,
    ) -> Option<Vec<usize>> {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        random.set_stream(attempt);
        let mut search = Search::start(self, random, must_stop)?;
        let all = self.pairs.iter().filter(|pair| pair.under >= 0).count() as u64 / 2;
        for sweep in 0..=sweeps {
            match search.reweigh() {
                0 => return Some(search.word.into_iter().map(usize::from).collect()),
                wrong if sweep % 16 == 0 => {
                    progress.stage(&format!("pairs are right, and {wrong} wrong"), all - wrong, all)
                }
                _ => {}
            }
            for moves in 0..search.word.len() {
                (moves % MOVES_BETWEEN_LOOKS > 0 || !must_stop())
                    .then(|| search.move_a_letter())?;
            }
        }
        None
    }
}

struct Search<'a> {
    problem: &'a Problem,
    random: ChaCha8Rng,
    word: Vec<u16>,
    pairs: Vec<Pair>,
    /// The weighted faults of each die, when the sweep began. No move of it gains more.
    hope: Vec<i64>,
    /// How many letters of each die the scan has passed.
    passed: Vec<i32>,
    /// The places within reach, with their costs.
    places: Vec<(usize, i64)>,
}

impl<'a> Search<'a> {
    /// Starts from shuffled rounds of the free dice, each followed by its reverse, so that all pairs are even.
    /// The given faces are spread among them, as far as the room allows.
    fn start(problem: &'a Problem, random: ChaCha8Rng, must_stop: MustStop) -> Option<Self> {
        let (dice, pairs) = (problem.is_free.len(), problem.pairs.clone());
        let (hope, passed, word, places) = (vec![0; dice], vec![0; dice], Vec::new(), Vec::new());
        let mut search = Self { problem, random, word, pairs, hope, passed, places };
        let mut round = problem.is_free.iter().positions(|&it| it).collect_vec();
        let mut letters = Vec::new();
        for face in 0..problem.faces {
            match face % 2 {
                0 => (1..round.len()).for_each(|at| round.swap(at, search.below(at + 1))),
                _ => round.reverse(),
            }
            letters.extend(round.iter().map(|&die| die as u16));
        }
        for (gap, &room) in problem.room.iter().enumerate() {
            let (left, later) = (letters.len() as i64, &problem.room[gap + 1..]);
            let forced = later.iter().fold(left, |left, &room| (left - room).max(0));
            let taken = (left / (later.len() as i64 + 1)).max(forced).min(room);
            search.word.extend(letters.drain(..taken as usize));
            search.word.extend(problem.given.get(gap).map(|face| face.1 as u16));
        }
        let mut below = vec![0; dice];
        for die in search.word.iter().map(|&letter| usize::from(letter)) {
            (!must_stop()).then_some(())?;
            let row = &mut search.pairs[die * dice..];
            row.iter_mut().zip(&below).for_each(|(pair, wins)| pair.under -= wins);
            below[die] += 1;
        }
        Some(search)
    }

    fn below(&mut self, bound: usize) -> usize {
        ((u64::from(self.random.next_u32()) * bound as u64) >> u32::BITS) as usize
    }

    /// Lets the weights grow and decay, and counts the wrong pairs. A large set needs weights that grow
    /// faster, as a move must then outweigh more pairs.
    fn reweigh(&mut self) -> u64 {
        let (dice, mut wrong) = (self.hope.len(), 0_u64);
        let gain = UNIT * (dice as i32).clamp(90, 400) / 450;
        for (row, hope) in self.pairs.chunks_mut(dice).zip(&mut self.hope) {
            *hope = 0;
            for pair in row {
                let fault = pair.fault();
                pair.weight += gain * i32::from(fault > 0) - (pair.weight - UNIT) / DECAY;
                *hope += i64::from(fault.min(64) * pair.weight);
                wrong += u64::from(fault > 0);
            }
        }
        wrong / 2
    }

    fn move_a_letter(&mut self) {
        let (dice, mut from) = (self.hope.len(), self.below(self.word.len()));
        for _ in 0..REDRAWS {
            if self.hope[usize::from(self.word[from])] == 0 {
                from = self.below(self.word.len());
            }
        }
        let die = usize::from(self.word[from]);
        if !self.problem.is_free[die] {
            return;
        }
        self.places.clear();
        self.places.push((from, 0));
        let least = self.scan::<1>(from, 0);
        let least = self.scan::<-1>(from, least);
        let to = self.draw(least);
        let (span, step) = if to > from { (from..=to, 1) } else { (to..=from, -1) };
        if !self.has_room(from, to) {
            return;
        }
        for other in self.word[span.clone()].iter().map(|&letter| usize::from(letter)) {
            self.pairs[die * dice + other].under -= step;
            self.pairs[other * dice + die].under += step;
        }
        if to > from { self.word[span].rotate_left(1) } else { self.word[span].rotate_right(1) }
    }

    /// Prices the places of the letter at `from` in the direction of `STEP`. Gives the least cost so far.
    fn scan<const STEP: isize>(&mut self, from: usize, mut least: i64) -> i64 {
        let (dice, die) = (self.hope.len(), usize::from(self.word[from]));
        let row = &self.pairs[die * dice..][..dice];
        let patience = HOPELESS.min(self.hope[die] + REACH);
        let (mut at, mut cost) = (from, 0);
        while let Some(&letter) =
            self.word.get(at.wrapping_add_signed(STEP)).filter(|_| cost <= least + patience)
        {
            at = at.wrapping_add_signed(STEP);
            let Pair { under, width, weight } = row[usize::from(letter)];
            let passed = &mut self.passed[usize::from(letter)];
            // How far the pair is from the right range, against the direction of the move.
            let behind = if STEP > 0 { under } else { -under - width } - *passed;
            *passed += i32::from(usize::from(letter) != die);
            cost += i64::from(weight * (i32::from(behind <= -width) - i32::from(behind > 0)));
            least = least.min(cost);
            if cost < least + REACH {
                self.places.push((at, cost));
            }
        }
        for &letter in &self.word[at.min(from)..=at.max(from)] {
            self.passed[usize::from(letter)] = 0;
        }
        least
    }

    /// Draws one of the places, each with a chance that halves with every [`HEAT`] above the `least` cost.
    fn draw(&mut self, least: i64) -> usize {
        let mut total = 0;
        for (_, cost) in &mut self.places {
            total += (1 << 12) >> ((*cost - least).min(REACH) / HEAT);
            *cost = total;
        }
        let drawn = self.below(total as usize) as i64;
        self.places[self.places.partition_point(|place| place.1 <= drawn)].0
    }

    /// Whether the letter at `from` stays between the same given faces, or finds room where it goes.
    fn has_room(&self, from: usize, to: usize) -> bool {
        let is_free = |letter: &&u16| self.problem.is_free[usize::from(**letter)];
        let passed = &self.word[from.min(to)..=from.max(to)];
        if self.problem.given.is_empty() || passed.iter().all(|it| is_free(&it)) {
            return true;
        }
        let (lower, upper) = self.word.split_at(to + usize::from(to > from));
        let below = lower.iter().rev().take_while(is_free).count();
        let room = self.problem.room[lower.len() - lower.iter().filter(is_free).count()];
        ((below + upper.iter().take_while(is_free).count()) as i64) < room
    }
}
