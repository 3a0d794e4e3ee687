//! The dice of [6,21] that are hardest to beat: `cargo run --example hardest_to_beat`.

use std::collections::BTreeMap;

use counterdice::{Bounds, Collective, Die, Result, counter, record};

/// The least advantage in a collective, and the dice that have it.
fn hardest_to_beat(collective: &Collective) -> Result<(i64, Vec<Die>)> {
    let mut by_advantage = BTreeMap::<i64, Vec<Die>>::new();
    for die in collective.dice() {
        by_advantage.entry(counter(&die, collective.bounds())?.advantage).or_default().push(die);
    }
    Ok(by_advantage.pop_first().expect("a collective is never empty"))
}

fn main() -> Result<()> {
    let collective = Collective::new(6, 21, Bounds::default())?;
    let (advantage, dice) = hardest_to_beat(&collective)?;
    for die in dice {
        let beaten_by = record(&die, collective.bounds())?.beaten_by;
        println!(
            "{die} loses to {beaten_by} of {} dice, by at most {advantage}",
            collective.size()?
        );
    }
    Ok(())
}

#[test]
fn the_standard_die_is_one_of_three() -> Result<()> {
    let (advantage, dice) = hardest_to_beat(&Collective::new(6, 21, Bounds::default())?)?;
    assert_eq!((advantage, dice.len()), (2, 3));
    assert!(dice.contains(&Die::new(1..=6)?));
    main()
}
