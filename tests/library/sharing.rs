//! How work is shared out: ranks among shards, and items among threads.

use counterdice::Error;
use counterdice::internals::base::in_order;
use counterdice::internals::input::Selection;
use counterdice::internals::run::Plan;
use counterdice::internals::store::{Ilp, Method, Rows, Shard, SweepQuestion};
use itertools::Itertools;

fn plan(ilp: Ilp, shard: Option<Shard>) -> Plan {
    let selection = Selection::new("2..9", "0..natural", "0", None);
    let question = SweepQuestion { selection, rows: Rows::All, ilp, compress: false, shard };
    Plan::plain(question, Method::List).unwrap()
}

#[test]
fn shards_share_out_every_rank_once_and_evenly() {
    let total = plan(Ilp::All, None).dice.total();
    for of in [1, 2, 7, 1000] {
        let mut all = Vec::new();
        for index in 0..of {
            let shard = Shard { index, of };
            let plan = plan(Ilp::All, Some(shard));
            let pieces = plan.blocks_of_rows().flat_map(|block| block.0);
            let own = pieces.flat_map(|piece| piece.ranks).collect_vec();
            assert_eq!(own.len() as u128, plan.dice.share());
            assert!(plan.dice.share().abs_diff(total / u128::from(of)) <= shard.stripe(total));
            assert!(own.iter().all(|&rank| plan.dice.owns(rank)));
            all.extend(own);
        }
        assert!(all.into_iter().sorted().eq(0..total));
    }
}

#[test]
fn the_sample_is_evenly_spaced_however_it_is_cut() {
    let plan = plan(Ilp::Sample(1000), None);
    let pieces = plan.blocks_of_rows().flat_map(|block| block.0);
    let sample = pieces.flat_map(|piece| plan.dice.sample(&piece.ranks));
    assert!(sample.eq((0..1000).map(|i| i * plan.dice.total() / 1000)));
}

#[test]
fn results_and_the_first_error_arrive_in_order() {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(7).build().unwrap();
    let work = |item: u64| {
        std::thread::sleep(std::time::Duration::from_micros(item * 37 % 200));
        if item >= 500 { Err(Error::Input(item.to_string())) } else { Ok(item) }
    };
    let mut seen = Vec::new();
    let keep = |item| {
        seen.push(item);
        Ok(())
    };
    let error = pool.install(|| in_order(2, 0.., work, keep)).unwrap_err();
    assert_eq!(error.to_string(), "500");
    assert_eq!(seen, Vec::from_iter(0..500));
}
