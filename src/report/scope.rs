//! Which collectives a figure shows, in the words of a caption.

use itertools::Itertools;

use super::summary::Subset;
use crate::dice::{Collective, natural_sum};

/// A cap that is `slope` times the number of faces, plus `offset`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Cap {
    slope: i64,
    offset: i64,
}

impl Cap {
    /// Returns the rule that explains the caps of a subset by the fewest formulas.
    pub fn rule(subset: &Subset) -> impl Fn(&Collective) -> Option<Self> + use<> {
        let with = |slope: i64| {
            move |it: &Collective| {
                Some(Self { slope, offset: it.bounds().max_face? - slope * it.faces() as i64 })
            }
        };
        let formulas = |&slope: &i64| subset.iter().map(|(it, _)| with(slope)(it)).unique().count();
        with((0..=3).min_by_key(formulas).unwrap_or(0))
    }

    /// The formula, such as `2n − 1`.
    fn formula(self) -> String {
        let size = self.offset.unsigned_abs();
        let multiple = if self.slope == 1 { "n".into() } else { format!("{}n", self.slope) };
        match (self.slope, self.offset) {
            (0, offset) => signed(offset),
            (_, 0) => multiple,
            (_, 1..) => format!("{multiple} + {size}"),
            (_, ..0) => format!("{multiple} − {size}"),
        }
    }

    /// The formula as part of a file's name.
    pub fn slug(self) -> String {
        slug(&self.formula())
    }
}

pub(super) fn signed(number: i64) -> String {
    number.to_string().replace('-', "−")
}

pub(super) fn slug(formula: &str) -> String {
    formula.replace('−', "minus ").replace('+', "plus").split_whitespace().join("-")
}

/// Such as "the natural collectives with n = 2 to 24 faces, lower bound 1 and cap n". The text of
/// `--max-face` stands in where the caps follow no simple formula.
pub(super) fn describe(subset: &Subset, caps_as_asked: Option<&str>) -> String {
    let values = |of: fn(&Collective) -> i64| span(subset.iter().map(|(it, _)| of(it)));
    let bounds = format!(
        "lower bound {} and {}",
        values(|it| it.bounds().min_face),
        cap_in_words(subset, caps_as_asked)
    );
    let faces = values(|it| it.faces() as i64);
    if subset.iter().map(|(it, _)| (it.faces(), it.sum())).all_equal() {
        return format!("[{faces},{}] with {bounds}", values(Collective::sum));
    }
    if subset.iter().all(|(it, _)| it.sum() == natural_sum(it.faces())) {
        return format!("the natural collectives with n = {faces} faces, {bounds}");
    }
    format!("the collectives with n = {faces} faces, sum {}, {bounds}", values(Collective::sum))
}

fn cap_in_words(subset: &Subset, as_asked: Option<&str>) -> String {
    let Some(as_asked) = as_asked else { return "no cap".into() };
    let cap_of = Cap::rule(subset);
    match subset.iter().map(|(it, _)| cap_of(it)).all_equal_value() {
        Ok(Some(cap)) => format!("cap {}", cap.formula()),
        _ => format!("cap {}", as_asked.replace("..", " to ").replace(',', ", ").replace('-', "−")),
    }
}

/// Such as "3", "0 or 1", "2 to 24", or "3, …, 300" if some are missing.
fn span(values: impl Iterator<Item = i64>) -> String {
    let values = values.sorted().dedup().collect_vec();
    match values[..] {
        [first, .., last] if values.len() > 2 => {
            let has_gaps = last.abs_diff(first) >= values.len() as u64;
            let (first, last) = (signed(first), signed(last));
            if has_gaps { format!("{first}, …, {last}") } else { format!("{first} to {last}") }
        }
        _ => values.into_iter().map(signed).join(" or "),
    }
}

/// The title of a collective's panel, with its bounds if it has a cap or they vary in the `subset`.
pub(super) fn title(collective: &Collective, subset: &Subset) -> String {
    let mut title = format!("[{},{}]", collective.faces(), signed(collective.sum()));
    let bounds = collective.bounds();
    if let Some(max_face) = bounds.max_face {
        title += &format!(", faces {} to {}", signed(bounds.min_face), signed(max_face));
    } else if !subset.iter().map(|(it, _)| it.bounds()).all_equal() {
        title += &format!(", faces ≥ {}", signed(bounds.min_face));
    }
    title
}
