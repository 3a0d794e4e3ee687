//! The command `prove`.

use std::path::PathBuf;

use super::summary::{self, Field};
use super::{Console, Status, rulings};
use crate::ask::{Attempt, prove};
use crate::base::Result;
use crate::claims::PUBLISHED;
use crate::run::store_proof;
use crate::store::Question;

/// Prove the classification for every number of faces, and write the certificate
#[derive(clap::Args)]
#[command(after_help = "Example:\n  counterdice prove --out runs/proof")]
pub(super) struct Arguments {
    /// The folder for the certificate [default: runs/prove]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

pub(super) fn run(arguments: Arguments, console: &Console) -> Result<Status> {
    rulings::table(console)?;
    let folder = arguments.out.unwrap_or_else(|| Question::Prove.default_folder());
    let (certificate, obligations) = match prove(PUBLISHED)? {
        Attempt::Proved(certificate, obligations) => (certificate, obligations),
        Attempt::Refuted(counterexample) => {
            console.complain(format!("the classification is false: {counterexample}"));
            return Ok(Status::No);
        }
    };
    let rulings = store_proof(PUBLISHED, &certificate, &obligations, &folder, console)?;
    let proved = "the classification, for every number of faces, sum and min_face";
    let by_machine = format!("{} cases, each closed in exact arithmetic", obligations.len());
    let by_hand =
        "the shift formula, the gap and suffix lemmas, the induction (docs/certificate.md)";
    let lines = [
        ("proved", Field::Text(proved.into())),
        ("by machine", Field::Text(by_machine)),
        ("on the page", Field::Text(by_hand.into())),
        ("certificate", Field::Path(&folder)),
    ];
    summary::print(console, &lines)?;
    rulings::print(console, &rulings)?;
    Ok(Status::Done)
}
