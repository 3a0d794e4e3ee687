//! The sums with which a die can be finished under its ceilings.

use super::{Goal, Line};

/// A die whose faces below some height are chosen.
#[derive(Clone, Copy)]
pub struct Place {
    pub height: usize,
    /// The number of lower faces.
    pub below: i32,
    /// How far the other faces lie above `height`, in all.
    pub rest: i32,
}

/// The least and the greatest `rest` of a place.
#[derive(Clone, Copy)]
struct Rests {
    least: i32,
    most: i32,
}

/// These stay far from every sum when faces are added to them.
const NO_RESTS: Rests = Rests { least: i32::MAX / 2, most: i32::MIN / 2 };

/// The cells of one height, for the numbers of lower faces from `most_below` downwards.
#[derive(Clone, Copy)]
struct Band {
    most_below: i32,
    start: usize,
    end: usize,
}

/// A table over the heights and the numbers of faces below them. It keeps only the narrow band of
/// cells that a die of the right sum can pass through.
pub struct Endings {
    goal: Goal,
    /// The most that each height can be worth. Beyond the list that is the full worth.
    ceilings: Vec<i32>,
    /// The bands from the end of the ceilings downwards.
    bands: Vec<Band>,
    cells: Vec<Rests>,
}

impl Endings {
    /// The endings from `start` on that keep to the ceilings and touch the line, if there are any.
    pub fn new(goal: Goal, line: Line, mut ceilings: Vec<i32>, start: Place) -> Option<Self> {
        // The cap is worth n and the number of lower faces, which bounds the worth of lower heights.
        if let Some([.., lower, at_cap]) = ceilings.get_mut(start.height..=goal.cap as usize) {
            *lower = (*lower).min(2 * (*at_cap - goal.faces as i32));
        }
        tighten(&mut ceilings[start.height..]);
        let used = UsedSum::new(goal, &ceilings, start)?;
        let end = ceilings.len();
        let mut table = Self { goal, ceilings, bands: Vec::new(), cells: Vec::new() };
        let mut least_rest = 0;
        for height in (start.height..=end).rev() {
            least_rest = table.add_band(height, line.touch(height as i64), &used, least_rest)?;
        }
        table.has(start).then_some(table)
    }

    /// Adds the cells of `height`, which may have to be worth just `touch`. No cell of the height
    /// above has a rest below `least_above`. Gives the least rest here, if there is a cell at all.
    fn add_band(
        &mut self,
        height: usize,
        touch: Option<i64>,
        used: &UsedSum,
        least_above: i32,
    ) -> Option<i32> {
        let (ceiling, first) = (self.ceiling(height), self.cells.len());
        if touch.is_some_and(|worth| worth > ceiling.into()) {
            return None;
        }
        let (mut most_below, mut rests) = (ceiling / 2, NO_RESTS);
        for below in (used.start.below..=ceiling / 2).rev() {
            let left = used.start.rest - used.before(height, below);
            if left < least_above {
                break;
            }
            rests = match touch {
                _ if height == self.ceilings.len() => self.free_rests(height, below),
                Some(worth) => self.via(height, worth as i32 - below),
                // With one face fewer below, the faces up to here have two more choices.
                None => rests.or(self.via(height, below)).or(self.via(height, ceiling - below)),
            };
            if rests.least <= left {
                self.cells.push(rests);
            } else if self.cells.len() == first {
                most_below -= 1;
            } else {
                self.cells.push(NO_RESTS);
            }
        }
        self.bands.push(Band { most_below, start: first, end: self.cells.len() });
        self.cells[first..].iter().map(|rests| rests.least).min()
    }

    pub fn ceilings(&self) -> &[i32] {
        &self.ceilings
    }

    pub fn ceiling(&self, height: usize) -> i32 {
        self.ceilings.get(height).copied().unwrap_or(self.goal.full_worth() as i32)
    }

    /// Whether the rest of `place` lies between those of two endings.
    pub fn has(&self, Place { height, below, rest }: Place) -> bool {
        let rests = match height <= self.ceilings.len() {
            true => self.cell(height, below),
            false => self.free_rests(height, below),
        };
        (rests.least..=rests.most).contains(&rest)
    }

    fn cell(&self, height: usize, below: i32) -> Rests {
        let Band { most_below, start, end } = self.bands[self.ceilings.len() - height];
        let place = (most_below - below) as usize;
        self.cells[start..end].get(place).copied().unwrap_or(NO_RESTS)
    }

    /// The rests at `height` of the endings that have so many faces `up_to` it.
    fn via(&self, height: usize, up_to: i32) -> Rests {
        let Rests { least, most } = self.cell(height + 1, up_to);
        let higher = self.goal.faces as i32 - up_to;
        Rests { least: least + higher, most: most + higher }
    }

    /// The rests where only the cap limits the faces.
    fn free_rests(&self, height: usize, below: i32) -> Rests {
        let Goal { faces, sum, cap, .. } = self.goal;
        match (faces - i64::from(below)) * (cap - height as i64) {
            ..0 => NO_RESTS,
            most => Rests { least: 0, most: most.min(sum) as i32 },
        }
    }
}

impl Rests {
    fn or(self, other: Self) -> Self {
        Self { least: self.least.min(other.least), most: self.most.max(other.most) }
    }
}

/// Worth never falls, and it rises after a height where it is odd.
fn tighten(ceilings: &mut [i32]) {
    for height in (1..ceilings.len()).rev() {
        let next = ceilings[height];
        ceilings[height - 1] = ceilings[height - 1].min(next - next % 2);
    }
}

/// How much of the rest of `start` a die uses up, at the least, on its way to a later place.
struct UsedSum {
    start: Place,
    faces: i32,
    /// The total shortfall of the ceilings, over each number of heights from the start.
    shortfalls: Vec<i32>,
    /// For each number of faces, at how many heights from the start the ceiling is below twice that.
    lower: Vec<usize>,
}

impl UsedSum {
    /// There is none if the ceilings alone ask for more than the rest.
    fn new(goal: Goal, ceilings: &[i32], start: Place) -> Option<Self> {
        let faces = goal.faces as i32;
        let (mut shortfalls, mut lower, mut total) = (vec![0], Vec::new(), 0);
        for (heights, &ceiling) in ceilings[start.height..].iter().enumerate() {
            total += 2 * faces - ceiling;
            if ceiling < 0 || total > 2 * start.rest + faces - start.below {
                return None;
            }
            shortfalls.push(total);
            lower.resize(ceiling as usize / 2 + 1, heights);
        }
        lower.resize(faces as usize + 1, shortfalls.len() - 1);
        Some(Self { start, faces, shortfalls, lower })
    }

    /// With so many faces `below` it, no lower height is worth more than twice that.
    fn before(&self, height: usize, below: i32) -> i32 {
        let heights = height - self.start.height;
        let lower = self.lower[below as usize].min(heights);
        let shortfall =
            self.shortfalls[lower] + (heights - lower) as i32 * 2 * (self.faces - below);
        (shortfall + self.start.below - below + 1) >> 1
    }
}
