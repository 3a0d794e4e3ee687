//! The runs of `classify` and `prove`, which keep no checkpoint.

use std::path::Path;
use std::time::Instant;

use itertools::Itertools;

use super::finish::write_verdicts;
use crate::base::{Progress, Result, in_order};
use crate::claims::{Classification, Judge, Ruling};
use crate::dice::{Bounds, Collective, Sequence};
use crate::solve::unbeatable::Search;
use crate::store::checksums::Digests;
use crate::store::{CERTIFICATE, Folder, Manifest, Part, SMT, folder};
use crate::store::{ClassifyQuestion, FacesRow, Prediction, Question, Rows, UnbeatableRow};
use crate::verify::proof::cases::Obligation;
use crate::verify::proof::{self, Certificate, certificate};
use crate::verify::textbook;

pub struct Classified {
    pub unbeatable: u64,
    /// How many numbers of faces have other unbeatable dice than the ones listed.
    pub disagreeing: u64,
    pub rulings: Vec<Ruling>,
}

/// What the unbeatable dice with one number of faces came to.
struct Level {
    counts: FacesRow,
    /// Its lines of `unbeatable.csv`.
    rows: String,
    judge: Judge,
}

pub fn classify(
    question: &ClassifyQuestion,
    classification: Classification,
    path: &Path,
    progress: &dyn Progress,
) -> Result<Classified> {
    let faces = question.faces()?;
    let wants_rows = question.rows != Rows::None;
    if wants_rows {
        // There are about 3.3·n dice with n faces, and a face takes two bytes or more.
        let bytes = faces.iter().map(|n| 7 * (n * n) as u128).sum();
        folder::require_room(path, bytes, "use --rows none")?;
    }
    let run = ShortRun::open(path, Question::Classify(question.clone()), progress)?;
    let mut counts = run.folder.create_table::<FacesRow>()?;
    let mut rows = wants_rows.then(|| run.folder.create_table::<UnbeatableRow>()).transpose()?;

    // The search passes every number of faces on its way, whether or not it was asked for.
    progress.stage("faces", 0, faces.last() as u64);
    let levels = (1..).zip(Search::new(faces.last() as usize)).inspect(|_| progress.advance(1));
    let levels = levels.filter(|&(n, _)| faces.contains(n as i64) || progress.signal().is_some());
    let judge_one = |(n, found)| {
        progress.keep_going()?;
        judge_level(question, classification, n, found)
    };
    let mut judge = Judge::new(classification);
    let (mut unbeatable, mut disagreeing) = (0, 0);
    in_order(2, levels, judge_one, |level| {
        unbeatable += level.counts.unbeatable;
        disagreeing += u64::from(!level.counts.prediction.agrees);
        judge.absorb(level.judge);
        rows.iter_mut().try_for_each(|rows| rows.append(level.rows.as_bytes()))?;
        counts.push(level.counts)
    })?;

    let rulings = judge.rulings(&question.range());
    run.publish(rows.into_iter().chain([counts]).collect(), &rulings)?;
    Ok(Classified { unbeatable, disagreeing, rulings })
}

/// Judges all the unbeatable sequences that were `found` with this many faces.
fn judge_level(
    question: &ClassifyQuestion,
    classification: Classification,
    faces: usize,
    found: Vec<Sequence>,
) -> Result<Level> {
    let bounds = Bounds::at_least(question.min_face);
    let found = found.into_iter().map(|sequence| (sequence.spare(), sequence));
    let found = found.sorted_unstable().collect_vec();
    let mut judge = Judge::new(classification);
    let (predicted, disagreement) = judge.every_sum(faces, bounds.min_face, &found);
    disagreement.iter().try_for_each(textbook::confirm_disputed)?;
    let mut rows = String::new();
    for (_, sequence) in found.iter().filter(|_| question.rows != Rows::None) {
        let die = sequence.die(bounds.min_face);
        let family = Some(classification.label(sequence).into());
        let row = UnbeatableRow { collective: Collective::of(&die, bounds)?, die, family };
        rows += &format!("{row}\n");
    }
    let prediction = Prediction { dice: predicted, agrees: disagreement.is_none() };
    let counts = FacesRow { faces, unbeatable: found.len() as u64, prediction };
    Ok(Level { counts, rows, judge })
}

/// Stores a certificate that meets the obligations of the classification.
pub fn store_proof(
    classification: Classification,
    certificate: &Certificate,
    obligations: &[Obligation],
    path: &Path,
    progress: &dyn Progress,
) -> Result<Vec<Ruling>> {
    let run = ShortRun::open(path, Question::Prove, progress)?;
    let mut json = run.folder.create(CERTIFICATE)?;
    json.append(certificate.to_json().as_bytes())?;
    let mut smt = run.folder.create(SMT)?;
    smt.append(certificate::to_text(classification.0, obligations, certificate).as_bytes())?;
    let rulings = proof::rulings(obligations);
    run.publish(vec![json, smt], &rulings)?;
    Ok(rulings)
}

/// A run so short that it keeps no checkpoint, and is simply made again.
pub struct ShortRun<'a> {
    pub folder: Folder<'a>,
    manifest: Manifest,
    began: Instant,
}

impl<'a> ShortRun<'a> {
    pub fn open(path: &Path, question: Question, progress: &'a dyn Progress) -> Result<Self> {
        let manifest = Manifest::new(question);
        let folder = Folder::open_anew(path, &manifest, progress)?;
        Ok(Self { folder, manifest, began: Instant::now() })
    }

    pub fn publish(mut self, mut parts: Vec<Part>, rulings: &[Ruling]) -> Result<()> {
        parts.push(write_verdicts(&self.folder, &mut self.manifest, rulings)?);
        self.manifest.timings.seconds = self.began.elapsed().as_secs_f64();
        self.folder.publish(&mut self.manifest, parts, Digests::new())
    }
}
