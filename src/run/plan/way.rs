//! Chooses, for each collective, between listing its dice and counting them by boxes.

use std::path::Path;

use crate::base::{Error, Result, grouped};
use crate::conjecture::{TableName, UserClaims};
use crate::dice::{DiceBox, Frame};
use crate::run::Plan;
use crate::run::plan::numbering::NARROW;
use crate::solve::boxes::Deal;
use crate::store::{Ilp, MANIFEST, Manifest, Method, Question, Rows};

pub(in crate::run) const MAX_LISTED: u128 = 10_u128.pow(16);

impl Plan {
    /// Follows the method that was asked for, as far as the question and the claims allow.
    pub(in crate::run) fn choose_method(
        &mut self,
        asked: Method,
        claims: &UserClaims,
    ) -> Result<()> {
        let refuse = |reason: &str| {
            Err(Error::Input(format!(
                "--method boxes counts the dice without listing them, but {reason}"
            )))
        };
        let about_dice = claims.over(TableName::Dice).next();
        if asked == Method::Boxes && self.question.rows == Rows::All {
            return refuse("--rows all needs a row for each; add --rows unbeatable");
        }
        if asked == Method::Boxes
            && let Some(claim) = about_dice
        {
            return refuse(&format!("claim `{}` is over `dice`", claim.written.id));
        }
        self.use_method(if self.needs_each_die() || about_dice.is_some() {
            Method::List
        } else {
            asked
        })
    }

    fn needs_each_die(&self) -> bool {
        self.question.rows == Rows::All || self.question.ilp == Ilp::All
    }

    /// Goes on with the method of the run in `folder`.
    pub(in crate::run) fn adopt_method(
        &mut self,
        folder: &Path,
        manifest: &Manifest,
    ) -> Result<()> {
        if manifest.method != Method::List && self.needs_each_die() {
            let reason = "its method counts by boxes, but its question needs each die";
            return Err(Error::damaged(&folder.join(MANIFEST), None, reason));
        }
        if let Some(rule) = manifest.dealing.filter(|&rule| rule != Deal::RULE) {
            return Err(Error::Limit(format!(
                "the boxes of {} were dealt by rule {rule}, which this version does not know; \
                 upgrade counterdice",
                folder.display()
            )));
        }
        self.use_method(manifest.method)
    }

    pub(in crate::run) fn use_method(&mut self, method: Method) -> Result<()> {
        let (mut by_boxes, mut listed) = (Vec::new(), 0);
        for (index, collective) in self.collectives.iter().enumerate() {
            let (frame, dice) = (collective.frame(), self.size(index));
            let fits = frame.sum <= DiceBox::MAX_SUM;
            match method {
                Method::Boxes if !fits => {
                    return Err(Error::Limit(format!(
                        "--method boxes takes a sum of at most {} above faces × min_face, which \
                         {collective} exceeds; leave --method out",
                        grouped(DiceBox::MAX_SUM)
                    )));
                }
                Method::Boxes => by_boxes.push(index),
                Method::Auto if fits && boxes_are_quicker(frame, dice) => by_boxes.push(index),
                _ => listed += dice,
            }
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
        self.method = match by_boxes.len() {
            0 => Method::List,
            all if all == self.collectives.len() => Method::Boxes,
            _ => Method::Auto,
        };
        self.unlisted.clone_from(&by_boxes);
        self.by_boxes = by_boxes;
        Ok(())
    }

    pub(in crate::run) fn is_listed(&self, index: usize) -> bool {
        self.unlisted.binary_search(&index).is_err()
    }

    /// Makes the manifest of a run that begins with this plan.
    pub(in crate::run) fn manifest(&self) -> Manifest {
        let mut manifest = Manifest::new(Question::Sweep(self.question.clone()));
        manifest.method = self.method;
        if self.question.shard.is_some() && manifest.method != Method::List {
            manifest.dealing = Some(Deal::RULE);
        }
        manifest
    }
}

/// A box takes as long as some tens of listed dice, so it must hold more than that. It fixes about
/// four columns, and holds many dice only if there are enough faces and heights to leave others free.
/// The thresholds are measured. Shards depend on them, so a change must raise [`Deal::RULE`].
fn boxes_are_quicker(frame: Frame, dice: u128) -> bool {
    let least_dice = match (frame.faces, frame.cap) {
        (..=3, _) | (_, ..=4) => return false,
        (_, 5) => 100_000_000,
        (_, 6..=8) => 2_000_000,
        _ => 500_000,
    };
    dice >= least_dice
}
