//! Collectives chosen by ranges of faces, sums and bounds.

use std::fmt::{self, Display};

use itertools::{Itertools, iproduct, izip};
use serde::{Deserialize, Serialize};

use super::expression::{evaluate, tidy};
use crate::base::{Error, Result, grouped};
use crate::dice::{Bounds, Collective, MAX_FACES, MAX_MAGNITUDE, Pool};

const MAX_COLLECTIVES: u64 = 1_000_000;
const MAX_STEPS: i64 = 1_000_000;
const ANY_SUM: &str = "any";

/// A set of integers, as ascending intervals that do not touch.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Values(Vec<(i64, i64)>);

impl Values {
    /// Reads `6`, `2..8`, `20..100:2` or a comma list of those, given for `flag`, all within `least..=most`.
    pub fn parse(flag: &str, text: &str, least: i64, most: i64) -> Result<Self> {
        let values = Self::parse_at(flag, text, None)?;
        ensure!(values.first() >= least, "{flag} {text}: the least allowed is {least}");
        let limit = grouped(most);
        ensure!(values.last() <= most, Limit, "{flag} {text}: the most allowed is {limit}");
        Ok(values)
    }

    /// Reads ranges for dice of `n` faces. Only an interval that depends on `n` may be empty.
    fn parse_at(flag: &str, text: &str, n: Option<usize>) -> Result<Self> {
        let complain = |cause: String| Error::Input(format!("{flag} {text}: {cause}"));
        let mut intervals = Vec::new();
        for item in tidy(text).split(',') {
            let (range, step) = item.split_once(':').unwrap_or((item, "1"));
            let step = evaluate(step, n).map_err(complain)?;
            if step < 1 || item.contains(':') && !range.contains("..") {
                bail!("{flag} {text}: a step is positive and follows a range, as in 20..100:2");
            }
            let (from, to) = range.split_once("..").unwrap_or((range, range));
            let from = evaluate(from, n).map_err(complain)?;
            let to = evaluate(to, n).map_err(complain)?;
            if from.unsigned_abs().max(to.unsigned_abs()) > MAX_MAGNITUDE as u64 {
                bail!(Limit, "{flag} {text}: numbers must lie within ±10^18");
            }
            if from <= to && step == 1 {
                intervals.push((from, to));
            } else if from <= to {
                if intervals.len() as i64 + (to - from) / step >= MAX_STEPS {
                    bail!(Limit, "{flag} {text}: steps give at most {} values", grouped(MAX_STEPS));
                }
                intervals.extend((from..=to).step_by(step as usize).map(|value| (value, value)));
            } else if !range.contains('n') {
                return Err(complain(format!("the range runs backwards; write {to}..{from}")));
            }
        }
        Ok(Self::union(intervals))
    }

    /// Sorts the intervals, and joins those that overlap or touch.
    fn union(mut intervals: Vec<(i64, i64)>) -> Self {
        intervals.sort_unstable();
        let join = |low: (i64, i64), high: (i64, i64)| {
            if high.0 <= low.1 + 1 { Ok((low.0, low.1.max(high.1))) } else { Err((low, high)) }
        };
        Self(intervals.into_iter().coalesce(join).collect())
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = i64> + Clone {
        self.0.iter().flat_map(|&(from, to)| from..=to)
    }

    pub fn count(&self) -> u64 {
        self.0.iter().map(|&(from, to)| to.abs_diff(from) + 1).sum()
    }

    pub fn contains(&self, value: i64) -> bool {
        let passed = self.0.partition_point(|&(_, to)| to < value);
        self.0.get(passed).is_some_and(|&(from, _)| from <= value)
    }

    /// The values from `least` on, or `None` if there are none.
    pub fn at_least(&self, least: i64) -> Option<Self> {
        let kept = self.0.iter().filter(|&&(_, to)| to >= least);
        let kept = kept.map(|&(from, to)| (from.max(least), to)).collect_vec();
        (!kept.is_empty()).then_some(Self(kept))
    }

    pub fn first(&self) -> i64 {
        self.0[0].0
    }

    pub fn last(&self) -> i64 {
        self.0[self.0.len() - 1].1
    }
}

impl Display for Values {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let interval = |&(from, to): &(i64, i64)| {
            if from == to { from.to_string() } else { format!("{from}..{to}") }
        };
        out.write_str(&self.0.iter().map(interval).join(","))
    }
}

/// The ranges of `--faces`, `--sum`, `--min-face` and `--max-face`, as text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Selection {
    pub faces: String,
    pub sum: String,
    pub min_face: String,
    pub max_face: Option<String>,
}

/// The collectives that a [`Selection`] chooses.
pub struct Selected {
    /// The collectives in table order. There is at least one.
    pub collectives: Vec<Collective>,
    /// The number of collectives that were skipped because they hold no die.
    pub empty: u64,
    /// The selection in its standard spelling.
    pub canonical: Selection,
}

/// The values of a [`Selection`]'s four ranges.
struct RangeValues {
    faces: Values,
    pub min_faces: Values,
    pub by_faces: Vec<Evaluated>,
    /// The number of combinations of values, whether or not they hold a die.
    pub asked: u64,
}

/// The values of `--sum` and `--max-face` for dice of `n` faces.
struct Evaluated {
    pub n: usize,
    sums: Values,
    pub max_faces: Option<Values>,
}

impl Evaluated {
    /// Gives each `max_face`, or `None` once.
    fn caps(&self) -> impl Iterator<Item = Option<i64>> + Clone {
        let given = self.max_faces.iter().flat_map(Values::iter).map(Some);
        given.chain(self.max_faces.is_none().then_some(None))
    }
}

impl Selection {
    pub fn new(faces: &str, sum: &str, min_face: &str, max_face: Option<&str>) -> Self {
        let [faces, sum, min_face] = [faces, sum, min_face].map(String::from);
        Self { faces, sum, min_face, max_face: max_face.map(String::from) }
    }

    fn ranges(&self) -> Result<RangeValues> {
        let faces = Values::parse("--faces", &self.faces, 2, MAX_FACES as i64)?;
        let min_faces = Values::parse("--min-face", &self.min_face, -MAX_MAGNITUDE, MAX_MAGNITUDE)?;
        let (mut by_faces, mut asked) = (Vec::new(), 0_u64);
        for n in faces.iter().map(|n| n as usize) {
            let sums = Values::parse_at("--sum", &self.sum, Some(n))?;
            let max_faces =
                self.max_face.as_ref().map(|it| Values::parse_at("--max-face", it, Some(n)));
            let max_faces = max_faces.transpose()?;
            let caps = max_faces.as_ref().map_or(1, Values::count);
            let bounds = min_faces.count().saturating_mul(caps);
            asked = asked.saturating_add(sums.count().saturating_mul(bounds));
            if asked > MAX_COLLECTIVES {
                let (flags, limit) = (self.flags(), grouped(MAX_COLLECTIVES));
                bail!(Limit, "{flags} choose more than {limit} collectives; split the ranges");
            }
            by_faces.push(Evaluated { n, sums, max_faces });
        }
        Ok(RangeValues { faces, min_faces, by_faces, asked })
    }

    pub fn expand(&self) -> Result<Selected> {
        if [ANY_SUM, "equal"].contains(&self.sum.trim()) {
            bail!("only `find` takes --sum equal, and only it and `tournament` take --sum any");
        }
        let RangeValues { faces, min_faces, by_faces, asked } = self.ranges()?;
        let mut collectives = Vec::new();
        for at in by_faces.iter().filter(|at| at.caps().next().is_some()) {
            let choices = iproduct!(at.sums.iter(), min_faces.iter(), at.caps());
            for (sum, min_face, max_face) in choices {
                let collective = Collective::if_any(at.n, sum, Bounds { min_face, max_face });
                collectives.extend(collective.map_err(|it| it.within("--sum and --min-face"))?);
            }
        }
        ensure!(!collectives.is_empty(), "{}", self.why_empty(&by_faces, min_faces.first()));
        let sums = by_faces.iter().map(|at| (at.n, at.sums.to_string())).collect_vec();
        let caps = |at: &Evaluated| Some((at.n, at.max_faces.as_ref()?.to_string()));
        let max_faces = by_faces.iter().filter_map(caps).collect_vec();
        let canonical = Self {
            faces: spell_constant(&self.faces, faces.to_string()),
            sum: spell(&self.sum, &sums),
            min_face: spell_constant(&self.min_face, min_faces.to_string()),
            max_face: self.max_face.as_ref().map(|text| spell(text, &max_faces)),
        };
        Ok(Selected { empty: asked - collectives.len() as u64, collectives, canonical })
    }

    /// Gives the pools in table order, at least one, and the number that hold no die.
    pub fn pools(&self) -> Result<(Vec<Pool>, u64)> {
        if self.sum.trim() != ANY_SUM {
            let Selected { collectives, empty, .. } = self.expand()?;
            return Ok((collectives.into_iter().map(Pool::OneSum).collect(), empty));
        }
        if self.max_face.is_none() {
            bail!("--sum any needs --max-face, as there would be no end to the dice");
        }
        // The other ranges are read, and counted, as they are for any one sum.
        let RangeValues { min_faces, by_faces, asked, .. } =
            Self { sum: "0".into(), ..self.clone() }.ranges()?;
        let mut pools = Vec::new();
        for at in by_faces.iter().filter(|at| at.caps().next().is_some()) {
            for (min_face, max_face) in iproduct!(min_faces.iter(), at.caps().flatten()) {
                let pool = Pool::any_sum(at.n, min_face, max_face);
                pools.extend(pool.map_err(|error| error.within("--sum any"))?);
            }
        }
        ensure!(!pools.is_empty(), "{}", self.why_empty(&by_faces, min_faces.first()));
        let empty = asked - pools.len() as u64;
        Ok((pools, empty))
    }

    /// The one pool that is selected. Any sum needs no cap here, as its dice are not listed.
    pub fn single_pool(&self) -> Result<Pool> {
        let several = |_| Error::Input(format!("{} must choose one collective here", self.flags()));
        let no_cap = (self.sum.trim() == ANY_SUM).then(|| format!("{MAX_MAGNITUDE}/n"));
        let capped = Self { max_face: self.max_face.clone().or(no_cap), ..self.clone() };
        capped.pools()?.0.into_iter().exactly_one().map_err(several)
    }

    fn flags(&self) -> &'static str {
        match self.max_face {
            Some(_) => "--faces, --sum, --min-face and --max-face",
            None => "--faces, --sum and --min-face",
        }
    }

    fn why_empty(&self, by_faces: &[Evaluated], min_face: i64) -> String {
        let Self { faces, sum, min_face: floor, .. } = self;
        let max_face = self.max_face.as_deref().unwrap_or_default();
        let too_low = |n: usize, sum| i128::from(sum) < n as i128 * i128::from(min_face);
        let is_below = |caps: &Values| caps.at_least(min_face).is_none();
        if by_faces.iter().flat_map(Evaluated::caps).next().is_none() {
            format!("--max-face {max_face}: the range runs backwards for --faces {faces}")
        } else if by_faces.iter().all(|at| at.max_faces.as_ref().is_some_and(is_below)) {
            format!("--max-face {max_face} is below --min-face {floor}")
        } else if by_faces.iter().all(|at| at.sums.count() == 0) {
            format!("--sum {sum}: the range runs backwards for --faces {faces}")
        } else if by_faces.iter().all(|at| at.sums.iter().all(|sum| too_low(at.n, sum))) {
            let least = format!("--faces {faces} times --min-face {min_face}");
            format!("there is no die: --sum {sum} is less than {least}")
        } else {
            let bounds = format!("between --min-face {floor} and --max-face {max_face}");
            format!("there is no die: --faces {faces} {bounds} cannot add up to --sum {sum}")
        }
    }
}

/// The standard spelling of `text`, given its value for each number of faces.
fn spell(text: &str, values: &[(usize, String)]) -> String {
    if let Ok(constant) = values.iter().map(|(_, value)| value).all_equal_value() {
        return spell_constant(text, constant.clone());
    }
    let value = |text: &str, n| Values::parse_at("", text, Some(n)).map(|it| it.to_string()).ok();
    let is_same = |text: &&str| values.iter().all(|(n, own)| value(text, *n).as_ref() == Some(own));
    let familiar = ["n", "natural", "0..natural"].into_iter().find(is_same);
    familiar.map_or_else(|| tidy(text).split(',').sorted().dedup().join(","), String::from)
}

/// A range with a step keeps it, as the `list` of its values may be very long.
fn spell_constant(text: &str, list: String) -> String {
    if text.contains(':') && !text.contains('n') { tidy(text) } else { list }
}

impl Display for Selection {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "faces {}; sum {}; min_face {}", self.faces, self.sum, self.min_face)?;
        self.max_face.iter().try_for_each(|max_face| write!(out, "; max_face {max_face}"))
    }
}

/// The ranges of `--faces`, `--sum`, `--min-face` and `--max-face`. One that is missing admits all.
#[derive(Default)]
pub struct Restriction(pub [Option<String>; 4]);

impl Restriction {
    pub fn is_given(&self) -> bool {
        self.0.iter().any(Option::is_some)
    }

    pub fn admits(&self, collective: &Collective) -> Result<bool> {
        let (n, bounds) = (collective.faces(), collective.bounds());
        let flags = ["--faces", "--sum", "--min-face", "--max-face"];
        let own = [Some(n as i64), Some(collective.sum()), Some(bounds.min_face), bounds.max_face];
        izip!(flags, own, &self.0).try_fold(true, |admits, (flag, value, range)| {
            let Some(range) = range else { return Ok(admits) };
            let range = Values::parse_at(flag, range, Some(n))?;
            Ok(admits && value.is_some_and(|value| range.contains(value)))
        })
    }
}
