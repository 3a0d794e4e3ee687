//! Adds up the sums of shards, to the run that one machine would have made.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::finish::{Finished, finish, require_tallies};
use super::open_run::{OpenRun, Sums};
use super::plan::{Block, Plan, method_for};
use super::work::pack;
use crate::base::{Error, Progress, Result, in_order};
use crate::claims::PUBLISHED;
use crate::store::{AdvantageRow, DiceRow, PlainRow, Reader, Row, UnbeatableRow, checksums};
use crate::store::{Folder, Manifest, Question, Shard, SweepQuestion, folder};
use crate::store::{Tallier, Tally, USER_CLAIMS, UserClaims};

const BLOCKS_AHEAD: usize = 4;

pub fn merge(paths: &[PathBuf], out: &Path, progress: &dyn Progress) -> Result<Finished> {
    Folder::require_outside(paths, out)?;
    let shards = gather(paths, out, progress)?;
    // The shards have one text. If any has it from an earlier version, it means what it meant then.
    let stored: Vec<_> = shards.iter().map(|it| UserClaims::stored(&it.path)).try_collect()?;
    let mut claims = stored.into_iter().max_by_key(|claims| claims.is_old).unwrap_or_default();
    let (question, merged_claims) = (shards[0].whole.clone(), claims.digest());
    // A run that is merged again keeps its own claims and tallies, unless the shards have new ones.
    let earlier = Folder::inspect(out, &Question::Sweep(question.clone()))?;
    let earlier = earlier.filter(|run| run.complete);
    let is_kept = |run: &Manifest| merged_claims.is_none() || run.merged_claims == merged_claims;
    if earlier.as_ref().is_some_and(is_kept) && out.join(USER_CLAIMS).exists() {
        progress.remark("judging the claims that the merged run keeps");
        claims = UserClaims::stored(out)?;
    }
    let copies = if earlier.is_some() { 2 } else { 1 };
    let kept = earlier.map(|run| run.tallies).unwrap_or_default();

    // A claim that some shard has not tallied is judged by a kept tally, or on the merged rows.
    let tallies = || shards.iter().map(|shard| &shard.manifest.tallies);
    let is_tallied = |claim: &&_| tallies().all(|tallies| Tally::of(claim, tallies).is_some());
    let tallier = Tallier(claims.about_dice().filter(is_tallied).collect());
    let about_dice = tallier.0.first().map(|claim| &claim.written.id[..]);
    let method = method_for(&question, shards[0].manifest.method, about_dice)?;
    let plan = Plan::plain(question, method)?;
    let mut manifest = plan.manifest();
    manifest.version = shards.iter().map(|shard| &shard.manifest.version).unique().join(", ");
    manifest.timings.seconds = shards.iter().map(|shard| shard.manifest.timings.seconds).sum();
    manifest.merged_claims = merged_claims;
    let blank = tallier.blank();
    let others =
        claims.untallied(&blank).flat_map(|it| Tally::of(it, &kept)).cloned().collect_vec();
    require_tallies(&plan, &claims, &[&blank[..], &others].concat())?;

    // A finished run that is there already stays whole meanwhile, so both need room.
    let files = shards.iter().cartesian_product(plan.question.fact_files());
    let files = files.flat_map(|(shard, name)| shard.path.join(name).metadata());
    let bytes: u128 = files.map(|file| u128::from(file.len())).sum();
    folder::require_room(out, copies * bytes, "choose another disk with --out")?;
    let folder = Folder::open_anew(out, &manifest, progress)?;
    manifest.tallies = blank;
    let mut run = OpenRun::new(&folder, &plan, manifest)?;
    for Manifest { ilp, tallies, timings, .. } in shards.iter().map(|shard| &shard.manifest) {
        let tallies = tallier.select(tallies);
        run.add(Sums { ilp: *ilp, tallies, boxes: timings.boxes, ..Sums::default() })?;
    }
    add_histograms(&plan, &shards, &mut run)?;
    for row in sorted::<UnbeatableRow>(&shards)? {
        row.and_then(|row| run.add_unbeatable(row.collective, row.die))?;
    }
    add_rows(&plan, &shards, &mut run)?;
    let mut facts = run.close()?;
    facts.manifest.tallies.extend(others);
    finish(plan, &claims, PUBLISHED, facts, &folder)
}

/// Reads one sorted table of all the shards as if it were a single one.
fn sorted<R: PlainRow + Ord>(shards: &[StoredShard]) -> Result<impl Iterator<Item = Result<R>>> {
    let open = |shard: &StoredShard| shard.table::<R>(R::FILE);
    let tables: Vec<_> = shards.iter().map(open).try_collect()?;
    Ok(tables.into_iter().kmerge_by(|one, other| match (one, other) {
        (Ok(one), Ok(other)) => one < other,
        (one, _) => one.is_err(),
    }))
}

fn add_histograms(plan: &Plan, shards: &[StoredShard], run: &mut OpenRun) -> Result<()> {
    for row in sorted::<AdvantageRow>(shards)? {
        let AdvantageRow { collective, advantage, dice } = row?;
        let Ok(index) = plan.dice.collectives.binary_search(&collective) else {
            let reason = format!("a shard counts dice of {collective}, which is not of this sweep");
            return Err(Error::damaged(Path::new(AdvantageRow::FILE), None, reason));
        };
        let mut sums = Sums::default();
        sums.subtotals.entry(index).or_default().histogram.insert(advantage, dice);
        run.add(sums)?;
    }
    run.require_complete_before(plan.dice.collectives.len())
}

/// Deals the shards' stripes of rows back together.
fn add_rows(plan: &Plan, shards: &[StoredShard], run: &mut OpenRun) -> Result<()> {
    let progress = run.folder.progress;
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
    in_order(BLOCKS_AHEAD, blocks, packed, |rows| run.add_rows(&rows))?;
    tables.iter_mut().try_for_each(Reader::require_end)
}

/// A folder that holds a shard.
struct StoredShard {
    pub path: PathBuf,
    pub manifest: Manifest,
    pub shard: Shard,
    /// The question without its shard.
    pub whole: SweepQuestion,
    claims: Option<String>,
}

/// Gives all the shards of one sweep in their order, finished and with the right checksums.
fn gather(paths: &[PathBuf], out: &Path, progress: &dyn Progress) -> Result<Vec<StoredShard>> {
    let (mut shards, mut problems) = (Vec::<StoredShard>::new(), Vec::new());
    let mut all_known = true;
    progress.stage("shards", 0, paths.len() as u64);
    for path in paths {
        match StoredShard::read(path) {
            Ok(stored) => match shards.iter().find_map(|earlier| stored.clash_with(earlier)) {
                Some(clash) => problems.push(Error::Input(clash)),
                None => {
                    problems.extend(stored.confirm(progress).err());
                    let place = shards.partition_point(|it| it.shard.index < stored.shard.index);
                    shards.insert(place, stored);
                }
            },
            Err(problem) => {
                // A shard whose manifest cannot be read is there, though nobody can tell which it is.
                all_known &= !matches!(problem, Error::Damaged { .. } | Error::Limit(_));
                problems.push(problem);
            }
        }
        progress.keep_going()?;
        progress.advance(1);
    }

    if all_known && let Some(first) = shards.first() {
        let of = first.shard.of;
        for index in (0..of).filter(|&index| shards.iter().all(|it| it.shard.index != index)) {
            problems.push(Error::Input(format!("shard {index}/{of} is missing")));
        }
    }
    problems.extend(dealt_otherwise(&shards));
    match problems.len() {
        0 => Ok(shards),
        1 => Err(problems.remove(0)),
        _ => Err(in_one_error(&problems, out)),
    }
}

/// Shards fit together only if their dice were dealt in one way. Names those that must be done
/// again, in the way that has had the most time spent on it.
fn dealt_otherwise(shards: &[StoredShard]) -> Vec<Error> {
    let strategy = |stored: &StoredShard| (stored.manifest.method, stored.manifest.dealing);
    let alike = |of| shards.iter().filter(move |it| strategy(it) == strategy(of));
    let seconds = |of| alike(of).map(|it| it.manifest.timings.seconds).sum::<f64>();
    let kept = shards.iter().max_by(|one, other| seconds(one).total_cmp(&seconds(other)));
    let Some(kept) = kept else { return Vec::new() };
    let (other, method) = (kept.path.display(), kept.manifest.method.word());
    let rest = format!("other dice than would fit {other}; redo it with --fresh --method {method}");
    let redo =
        |it: &StoredShard| format!("shard {} in {} was dealt {rest}", it.shard, it.path.display());
    shards.iter().filter(|it| strategy(it) != strategy(kept)).map(redo).map(Error::Input).collect()
}

/// Names every problem. The gravest decides the kind of error.
fn in_one_error(problems: &[Error], out: &Path) -> Error {
    let list = format!("the shards cannot be merged:\n  {}", problems.iter().join("\n  "));
    let is_undecided = |problem: &Error| matches!(problem, Error::Undecided(_));
    if problems.iter().all(is_undecided) {
        Error::Undecided(list)
    } else if problems.iter().all(|it| is_undecided(it) || matches!(it, Error::Damaged { .. })) {
        Error::damaged(out, None, list)
    } else {
        Error::Input(list)
    }
}

impl StoredShard {
    fn read(path: &Path) -> Result<Self> {
        let place = path.display();
        let Some(manifest) = Manifest::find(path)? else { bail!("{place} holds no run") };
        let question = manifest.question.clone();
        let Question::Sweep(mut whole) = question else { bail!("{place} is not a sweep") };
        let shard = whole.shard.take().filter(|shard| shard.is_valid());
        let Some(shard) = shard else { bail!("{place} is not a shard") };
        let claims = std::fs::read_to_string(path.join(USER_CLAIMS)).ok();
        Ok(Self { path: path.into(), manifest, shard, whole, claims })
    }

    pub fn table<R: PlainRow>(&self, name: &str) -> Result<Reader<R>> {
        let path = self.path.join(name);
        Reader::new(&path, Box::new(Reopened { path: path.clone(), offset: 0 }))
    }

    fn clash_with(&self, earlier: &Self) -> Option<String> {
        let (own, other) = (self.path.display(), earlier.path.display());
        let [whole, others] = [self, earlier].map(|it| Question::Sweep(it.whole.clone()));
        Some(if self.shard.of != earlier.shard.of || !whole.means(&others) {
            let [asked, before] = [self, earlier].map(|it| &it.manifest.question);
            format!("{own} is from another question, `{asked}`, than {other}, `{before}`")
        } else if self.shard == earlier.shard {
            format!("shard {} is repeated: {other} and {own}", self.shard)
        } else if self.claims != earlier.claims {
            format!("{own} has other claims than {other}; run it again with the same --claims")
        } else {
            return None;
        })
    }

    fn confirm(&self, progress: &dyn Progress) -> Result<()> {
        let (shard, path) = (self.shard, self.path.display());
        ensure!(self.manifest.complete, Undecided, "shard {shard} in {path} is unfinished");
        checksums::confirm(&self.path, &self.whole.fact_files(), progress).map(drop)
    }
}

/// A file that is open only during each read, since a process may have as few as 256 open.
struct Reopened {
    path: PathBuf,
    offset: u64,
}

impl Read for Reopened {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut file = File::open(&self.path)?;
        file.seek(SeekFrom::Start(self.offset))?;
        let bytes = file.read(buffer)?;
        self.offset += bytes as u64;
        Ok(bytes)
    }
}
