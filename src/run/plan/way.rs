//! Chooses, for each collective, between listing its dice and counting them by boxes.

use super::numbering::{NARROW, Numbering};
use crate::base::{Error, Result, grouped};
use crate::dice::DiceBox;
use crate::solve::boxes;
use crate::store::{Ilp, Method, Rows, SweepQuestion};

const MAX_LISTED: u128 = 10_u128.pow(16);

/// How a collective gets its advantages. A source is named by its place among those of `--reuse`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Way {
    Listed,
    Boxes,
    Copied(usize),
}

impl Way {
    pub fn is_copied(self) -> bool {
        matches!(self, Self::Copied(_))
    }
}

/// Follows the method that was `asked` for, as far as the question and a claim about dice allow.
pub(crate) fn choose_method(
    question: &SweepQuestion,
    asked: Method,
    claim_about_dice: Option<&str>,
) -> Result<Method> {
    let obstacle = match claim_about_dice {
        _ if question.rows == Rows::All => {
            "--rows all needs a row for each; add --rows unbeatable".into()
        }
        Some(id) => format!("claim `{id}` is over `dice`"),
        None => return Ok(if question.ilp == Ilp::All { Method::List } else { asked }),
    };
    if asked == Method::Boxes {
        return Err(Error::Input(format!(
            "--method boxes counts the dice without listing them, but {obstacle}"
        )));
    }
    Ok(Method::List)
}

pub(super) fn of_each(dice: &Numbering, method: Method) -> Result<Vec<Way>> {
    let (mut ways, mut listed) = (Vec::new(), 0);
    for (index, collective) in dice.collectives.iter().enumerate() {
        let (frame, size) = (collective.frame(), dice.size(index));
        let fits = frame.sum <= DiceBox::MAX_SUM;
        ways.push(match method {
            Method::Boxes if !fits => {
                return Err(Error::Limit(format!(
                    "--method boxes takes a sum of at most {} above faces × min_face, which \
                     {collective} exceeds; leave --method out",
                    grouped(DiceBox::MAX_SUM)
                )));
            }
            Method::Boxes => Way::Boxes,
            Method::Auto if boxes::are_quicker(frame, size) => Way::Boxes,
            _ => {
                listed += size;
                Way::Listed
            }
        });
    }
    if listed > MAX_LISTED {
        let way_out = match method {
            Method::List => "with --rows unbeatable it can count more by boxes, or else ",
            _ => "",
        };
        return Err(Error::Limit(format!(
            "a sweep lists at most 10^16 dice, even in shards; {way_out}{NARROW}"
        )));
    }
    Ok(ways)
}

pub(super) fn plainest_method(ways: &[Way]) -> Method {
    match (ways.contains(&Way::Listed), ways.contains(&Way::Boxes)) {
        (_, false) => Method::List,
        (false, true) => Method::Boxes,
        (true, true) => Method::Auto,
    }
}
