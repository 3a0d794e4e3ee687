//! Adds up the sums of shards, to the run that one machine would have made.

mod shards;

use std::path::{Path, PathBuf};

use itertools::Itertools;

use self::shards::{StoredShard, gather};
use super::disk::{Finished, OpenRun, finish, tallies};
use super::plan::{Block, Plan, choose_method};
use super::sums::Sums;
use super::total::{Tables, Total};
use super::work::pack;
use crate::base::{Error, Progress, Result, in_order};
use crate::claims::PUBLISHED;
use crate::store::{
    AdvantageRow, DiceRow, Folder, Manifest, Question, Reader, Row, Subtotal, Tallier, Tally,
    USER_CLAIMS, UnbeatableRow, UserClaims, disk,
};

const BLOCKS_AHEAD: usize = 4;

pub(crate) fn merge(paths: &[PathBuf], out: &Path, progress: &dyn Progress) -> Result<Finished> {
    Folder::require_outside(paths, out)?;
    let shards = gather(paths, out, progress)?;
    // The shards have one text. If any has it from an earlier version, it means what it meant then.
    let stored: Vec<_> = shards.iter().map(|shard| UserClaims::stored(shard.path)).try_collect()?;
    let mut claims = stored.into_iter().max_by_key(|claims| claims.is_old).unwrap_or_default();
    let (question, merged_claims) = (shards[0].whole.clone(), claims.digest());
    // A run that is merged again keeps its own claims and tallies, unless the shards have new ones.
    let earlier =
        Folder::inspect(out, &Question::Sweep(question.clone()))?.filter(|run| run.complete);
    let is_kept = |run: &Manifest| merged_claims.is_none() || run.merged_claims == merged_claims;
    if earlier.as_ref().is_some_and(is_kept) && out.join(USER_CLAIMS).exists() {
        progress.remark("judging the claims that the merged run keeps");
        claims = UserClaims::stored(out)?;
    }
    let kept = earlier.map(|run| run.tallies).unwrap_or_default();
    let mut tallier = Tallier(claims.about_dice().collect());
    // A claim that some shard has not tallied is judged by a kept tally, or on the merged rows.
    tallier
        .0
        .retain(|it| shards.iter().all(|shard| Tally::of(it, &shard.manifest.tallies).is_some()));
    let about_dice = tallier.0.first().map(|claim| &claim.written.id[..]);
    let method = choose_method(&question, shards[0].manifest.method, about_dice)?;
    let plan = Plan::plain(question, method)?;
    let mut manifest = plan.manifest();
    manifest.version = shards.iter().map(|shard| &shard.manifest.version).unique().join(", ");
    manifest.timings.seconds = shards.iter().map(|shard| shard.manifest.timings.seconds).sum();
    manifest.merged_claims = merged_claims;
    let blank = tallier.blank();
    let others =
        claims.untallied(&blank).filter_map(|claim| Tally::of(claim, &kept)).cloned().collect_vec();
    tallies::require(&plan, &claims, &[&blank[..], &others].concat())?;

    require_room(out, &plan, &manifest, &shards)?;
    let folder = Folder::open_to_replace(out, &manifest, progress)?;
    let run = OpenRun::create(&folder, &plan, PUBLISHED, manifest)?;
    let mut total = Total::new(&plan, run, &tallier);
    for shard in &shards {
        total.add(Sums::stored_in(&shard.manifest, &tallier))?;
    }
    add_histograms(&plan, &shards, &mut total)?;
    for row in in_table_order::<UnbeatableRow>(&shards)? {
        let row = row?;
        total.tables.add_unbeatable(row.collective, row.die)?;
    }
    add_rows(&plan, &shards, &mut total, progress)?;
    let mut facts = total.tables.close(&total.sums)?;
    facts.manifest.tallies.extend(others);
    finish(plan, &claims, PUBLISHED, facts, &folder, progress)
}

/// A finished run that is there already stays whole meanwhile, so both need room.
fn require_room(
    out: &Path,
    plan: &Plan,
    manifest: &Manifest,
    shards: &[StoredShard],
) -> Result<()> {
    let files = shards.iter().cartesian_product(plan.question.fact_files());
    let sizes = files.filter_map(|(shard, file)| shard.path.join(file).metadata().ok());
    let bytes: u128 = sizes.map(|file| u128::from(file.len())).sum();
    let is_finished = Folder::inspect(out, &manifest.question)?.is_some_and(|run| run.complete);
    let copies = if is_finished { 2 } else { 1 };
    disk::require_room(out, copies * bytes, "choose another disk with --out")
}

/// Reads one sorted table of all the shards as if it were a single one.
fn in_table_order<R: Row + Ord>(shards: &[StoredShard]) -> Result<impl Iterator<Item = Result<R>>> {
    let open = |shard: &StoredShard| shard.table::<R>(R::FILE);
    let tables: Vec<_> = shards.iter().map(open).try_collect()?;
    Ok(tables.into_iter().kmerge_by(|one, other| match (one, other) {
        (Ok(one), Ok(other)) => one < other,
        (one, _) => one.is_err(),
    }))
}

fn add_histograms(plan: &Plan, shards: &[StoredShard], total: &mut Total<OpenRun>) -> Result<()> {
    for row in in_table_order::<AdvantageRow>(shards)? {
        let AdvantageRow { collective, advantage, dice } = row?;
        let Ok(index) = plan.dice.collectives.binary_search(&collective) else {
            let reason = format!("a shard counts dice of {collective}, which is not of this sweep");
            return Err(Error::damaged(Path::new(AdvantageRow::FILE), None, reason));
        };
        let subtotal = Subtotal { histogram: [(advantage, dice)].into(), ..Subtotal::default() };
        total.add(Sums { subtotals: [(index, subtotal)].into(), ..Sums::default() })?;
    }
    total.require_complete_before(plan.dice.collectives.len())
}

/// Deals the shards' stripes of rows back together.
fn add_rows(
    plan: &Plan,
    shards: &[StoredShard],
    total: &mut Total<OpenRun>,
    progress: &dyn Progress,
) -> Result<()> {
    let Some(name) = plan.question.dice_file() else { return Ok(()) };
    let open = |shard: &StoredShard| shard.table::<DiceRow>(name);
    let mut tables: Vec<_> = shards.iter().map(open).try_collect()?;
    let stripe = shards[0].shard.stripe(plan.dice.total()) as usize;
    let read = |block: Block| {
        progress.keep_going()?;
        let mut rows = Vec::new();
        for rank in block.0[0].ranks.start as usize..block.end() as usize {
            tables[rank / stripe % shards.len()].append_line(&mut rows)?;
        }
        progress.advance(block.count() as u64);
        Ok(rows)
    };
    progress.steady_stage("dice", plan.dice.total() as u64);
    let blocks = plan.blocks_of_rows().map(read);
    let packed = |rows: Result<Vec<u8>>| Ok(pack(plan, rows?));
    in_order(BLOCKS_AHEAD, blocks, packed, |rows| total.tables.add_rows(&rows))?;
    tables.iter_mut().try_for_each(Reader::require_end)
}
