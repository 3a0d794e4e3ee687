//! Which collectives of a run are solved again: those asked for, less those on the receipt.

use std::collections::BTreeSet;

use super::numbering::Numbering;
use super::request::Request;
use crate::base::{Error, Result, counted};
use crate::dice::Collective;
use crate::store::{AdvantageRow, Reader, Row};

#[derive(Default)]
pub(super) struct Share {
    pub to_solve: BTreeSet<Collective>,
    /// The number of collectives that were asked for, and that the receipt vouches for.
    pub on_receipt: u64,
    /// The number of collectives that were not asked for.
    pub left_out: u64,
}

impl Share {
    /// A receipt vouches only for histograms, so it is of no use where each die `is_needed`.
    pub fn new(request: &Request, numbering: &Numbering, is_needed: bool) -> Result<Self> {
        let mut table = Reader::<AdvantageRow>::open(&request.folder.join(AdvantageRow::FILE))?;
        let mut share = Self::default();
        for collective in numbering.collectives.iter().map(|it| it.collective) {
            let is_on_receipt = match request.receipt.filter(|_| !is_needed) {
                Some(receipt) => receipt.has(collective, &table.histogram(collective)?),
                None => false,
            };
            if !request.only.admits(&collective)? {
                share.left_out += 1;
            } else if is_on_receipt {
                share.on_receipt += 1;
            } else {
                share.to_solve.insert(collective);
            }
        }
        if share.to_solve.is_empty() && share.on_receipt == 0 {
            let question = &request.manifest.question;
            return Err(Error::Input(format!("no collective of `{question}` is in those ranges")));
        }
        Ok(share)
    }

    pub fn is_whole(&self) -> bool {
        self.on_receipt + self.left_out == 0
    }

    /// Names the collectives that are solved, as in `3 collectives, from [4,10] to [6,21]`.
    pub fn solved(&self) -> String {
        let count = counted(self.to_solve.len() as u64, "collective");
        match (self.to_solve.first(), self.to_solve.last()) {
            (Some(first), Some(last)) if first < last => format!("{count}, from {first} to {last}"),
            (Some(only), _) => format!("{count}, {only}"),
            _ => count,
        }
    }
}
