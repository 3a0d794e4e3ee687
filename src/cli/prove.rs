//! The command `prove`.

use std::path::PathBuf;

use super::console::ignore_broken_pipe;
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
    let folder = arguments.out.unwrap_or_else(|| Question::Prove.default_folder());
    let (certificate, obligations) = match prove(PUBLISHED)? {
        Attempt::Proved(certificate, obligations) => (certificate, obligations),
        Attempt::Refuted(counterexample) => {
            console.complain(format!("the classification is false: {counterexample}"));
            return Ok(Status::No);
        }
    };
    let rulings = store_proof(PUBLISHED, &certificate, &obligations, &folder)?;
    let lines = [
        (
            "proved",
            "the classification, for every number of faces, every sum and every min_face".into(),
        ),
        ("by machine", format!("{} cases, each closed in exact arithmetic", obligations.len())),
        (
            "on the page",
            "the shift formula, the gap and suffix lemmas, the induction (docs/certificate.md)"
                .into(),
        ),
        ("certificate", folder.display().to_string()),
    ];
    ignore_broken_pipe(rulings::print_summary(console, &lines, &rulings))?;
    Ok(Status::Done)
}
