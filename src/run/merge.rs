//! Joins shards into the run that one machine would have made.

use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::block::{blocks, pack};
use super::finish::Gathered;
use super::journal::begin_dice;
use super::{Finished, Methods, Sweep};
use crate::base::{Error, Progress, Result, in_order};
use crate::check::{UserClaims, require_tallies};
use crate::run::{Block, Plan};
use crate::store::checksums::{self, Checksums};
use crate::store::{
    AdvantageRow, DICE, Folder, Lines, Manifest, Part, Question, Row, Shard, SweepQuestion, Tally,
    USER_CLAIMS, UnbeatableRow,
};

/// A folder that holds a shard.
struct Input<'a> {
    path: &'a Path,
    manifest: Manifest,
    shard: Shard,
    /// The question without its shard.
    whole: SweepQuestion,
    claims: Option<String>,
}

pub(crate) fn merge(paths: &[PathBuf], out: &Path, progress: &dyn Progress) -> Result<Finished> {
    let around_out = out.ancestors().filter_map(|around| around.canonicalize().ok()).collect_vec();
    if let Some(path) =
        paths.iter().find(|path| path.canonicalize().is_ok_and(|path| around_out.contains(&path)))
    {
        return Err(Error::Input(format!("--out must lie outside the input {}", path.display())));
    }
    let inputs = gather(paths, out, progress)?;
    let (plan, claims) = (Plan::new(inputs[0].whole.clone())?, UserClaims::stored(inputs[0].path)?);
    let sweep = Sweep { plan, claims, methods: Methods::default() };

    let mut manifest = Manifest::new(sweep.question());
    manifest.version = inputs.iter().map(|input| &input.manifest.version).unique().join(", ");
    for Input { manifest: shard, .. } in &inputs {
        manifest.ilp += shard.ilp;
        manifest.timings.seconds += shard.timings.seconds;
        require_tallies(&sweep.plan, &sweep.claims, &shard.tallies)?;
    }
    manifest.tallies = add_tallies(&sweep.claims, &inputs);

    let folder = take_folder(out, &sweep.plan, &manifest, &inputs)?;

    let add_up = |sum: &AdvantageRow, next: &AdvantageRow| {
        let is_same = (sum.collective, sum.advantage) == (next.collective, next.advantage);
        is_same.then(|| AdvantageRow { dice: sum.dice.saturating_add(next.dice), ..*sum })
    };
    let mut parts = vec![
        join_sorted(&folder, &inputs, add_up)?,
        join_sorted::<UnbeatableRow>(&folder, &inputs, |_, _| None)?,
    ];
    if let Some(name) = sweep.plan.question.dice_file() {
        parts.push(join_dice(&folder, &sweep.plan, &inputs, name, progress)?);
    }
    let gathered = Gathered { manifest, parts, published: Checksums::new(), checkpoints: None };
    gathered.finish(sweep, &folder, progress)
}

/// Needs room beside a finished run that is there already.
fn take_folder(out: &Path, plan: &Plan, manifest: &Manifest, inputs: &[Input]) -> Result<Folder> {
    let files = inputs.iter().cartesian_product(plan.question.fact_files());
    let sizes = files.filter_map(|(input, file)| input.path.join(file).metadata().ok());
    let bytes: u128 = sizes.map(|file| u128::from(file.len())).sum();
    let is_finished = Folder::inspect(out, &manifest.question)?.is_some_and(|run| run.complete);
    let copies = if is_finished { 2 } else { 1 };
    Folder::require_room(out, copies * bytes, "choose another disk with --out")?;
    Folder::open_to_replace(out, manifest)
}

/// The shards in their order. Every problem is named, and the gravest decides the kind of error.
fn gather<'a>(paths: &'a [PathBuf], out: &Path, progress: &dyn Progress) -> Result<Vec<Input<'a>>> {
    let (mut inputs, mut problems) = (Vec::<Input>::new(), Vec::new());
    let mut all_known = true;
    progress.stage("shards", 0, paths.len() as u64);
    for path in paths {
        match Input::read(path) {
            Ok(input) => match inputs.iter().find_map(|earlier| input.clash_with(earlier)) {
                Some(clash) => problems.push(Error::Input(clash)),
                None => {
                    problems.extend(input.confirm(progress).err());
                    inputs.push(input);
                }
            },
            Err(problem) => {
                all_known &= !matches!(problem, Error::Damaged { .. });
                problems.push(problem);
            }
        }
        progress.keep_going()?;
        progress.advance(1);
    }
    // A shard whose manifest is damaged is there, though nobody can tell which it is.
    if let Some(of) = inputs.first().map(|input| input.shard.of).filter(|_| all_known) {
        let missing =
            (0..of).filter(|&index| inputs.iter().all(|input| input.shard.index != index));
        problems
            .extend(missing.map(|index| Error::Input(format!("shard {index}/{of} is missing"))));
    }
    if problems.len() > 1 {
        let list = format!("the shards cannot be merged:\n  {}", problems.iter().join("\n  "));
        let has = |kind: fn(&Error) -> bool| problems.iter().any(kind);
        return Err(match () {
            () if has(|it| !matches!(it, Error::Damaged { .. } | Error::Undecided(_))) => {
                Error::Input(list)
            }
            () if has(|it| matches!(it, Error::Damaged { .. })) => Error::damaged(out, None, list),
            () => Error::Undecided(list),
        });
    }
    inputs.sort_by_key(|input| input.shard.index);
    problems.pop().map_or(Ok(inputs), Err)
}

impl<'a> Input<'a> {
    fn read(path: &'a Path) -> Result<Self> {
        let refuse = |what| Error::Input(format!("{} {what}", path.display()));
        let manifest = Manifest::find(path)?.ok_or_else(|| refuse("holds no run"))?;
        let Question::Sweep(mut whole) = manifest.question.clone() else {
            return Err(refuse("is not a sweep"));
        };
        let shard = whole
            .shard
            .take()
            .filter(|shard| shard.is_valid())
            .ok_or_else(|| refuse("is not a shard"))?;
        Ok(Self {
            path,
            manifest,
            shard,
            whole,
            claims: std::fs::read_to_string(path.join(USER_CLAIMS)).ok(),
        })
    }

    fn clash_with(&self, earlier: &Self) -> Option<String> {
        let (own, other) = (self.path.display(), earlier.path.display());
        let [whole, other_whole] =
            [self, earlier].map(|input| Question::Sweep(input.whole.clone()));
        if self.shard.of != earlier.shard.of || !whole.means(&other_whole) {
            let (own_question, question) = (&self.manifest.question, &earlier.manifest.question);
            Some(format!(
                "{own} is from another question, `{own_question}`, than {other}, `{question}`"
            ))
        } else if self.shard == earlier.shard {
            Some(format!("shard {} is repeated: {other} and {own}", self.shard))
        } else {
            (self.claims != earlier.claims).then(|| {
                format!("{own} has other claims than {other}; run it again with the same --claims")
            })
        }
    }

    fn confirm(&self, progress: &dyn Progress) -> Result<()> {
        if !self.manifest.complete {
            return Err(Error::Undecided(format!(
                "shard {} in {} is unfinished",
                self.shard,
                self.path.display()
            )));
        }
        checksums::confirm(self.path, &self.whole.fact_files(), progress).map(drop)
    }
}

/// None if some shard's dice were solved under other claims: then the rows must tell.
fn add_tallies(claims: &UserClaims, inputs: &[Input]) -> Vec<Tally> {
    let shards = inputs.iter().map(|input| &input.manifest.tallies);
    if shards.clone().any(|tallies| claims.untallied(tallies).next().is_some()) {
        return Vec::new();
    }
    let add = |mut sum: Vec<_>, more| {
        Tally::absorb_each(&mut sum, more);
        sum
    };
    shards.map(|tallies| claims.own_tallies(tallies)).reduce(add).unwrap_or_default()
}

/// Merges a sorted table of all shards. `add_up` may make one row of two neighbours.
fn join_sorted<R: Row + Ord>(
    folder: &Folder,
    inputs: &[Input],
    add_up: fn(&R, &R) -> Option<R>,
) -> Result<Part> {
    let tables: Vec<_> = inputs
        .iter()
        .map(|input| R::read(&input.path.join(R::SCHEMA.file)))
        .collect::<Result<_>>()?;
    let comes_first = |one: &Result<(u64, R)>, other: &Result<(u64, R)>| match (one, other) {
        (Ok((_, one)), Ok((_, other))) => one < other,
        (one, _) => one.is_err(),
    };
    let mut part = folder.create(R::SCHEMA.file)?;
    tables.into_iter().kmerge_by(comes_first).process_results(|rows| {
        R::SCHEMA.table(&mut part).of(rows
            .map(|(_, row)| row)
            .coalesce(|one, next| add_up(&one, &next).ok_or((one, next)))
            .map(|row| row.cells()))
    })??;
    Ok(part)
}

/// Deals the shards' stripes of rows back together.
fn join_dice(
    folder: &Folder,
    plan: &Plan,
    inputs: &[Input],
    name: &'static str,
    progress: &dyn Progress,
) -> Result<Part> {
    let mut tables: Vec<_> = inputs
        .iter()
        .map(|input| Lines::open(&input.path.join(name), &DICE))
        .collect::<Result<_>>()?;
    let stripe = plan.stripe(inputs.len() as u64);
    let read = |block: Block| {
        let (mut rows, mut rank) = (Vec::new(), block.0[0].ranks.start);
        while rank < block.end() {
            let end = block.end().min((rank / stripe + 1) * stripe);
            tables[(rank / stripe) as usize % inputs.len()]
                .append_rows((end - rank) as usize, &mut rows)?;
            rank = end;
        }
        progress.advance(block.count() as u64);
        progress.keep_going().map(|()| rows)
    };
    let mut part = begin_dice(folder, plan, name)?;
    progress.stage("dice", 0, plan.total());
    in_order(
        4,
        blocks(plan, 0, false).map(read),
        |rows| Ok(pack(plan, rows?)),
        |rows| part.append(&rows),
    )?;
    tables.iter_mut().try_for_each(Lines::require_end)?;
    Ok(part)
}
