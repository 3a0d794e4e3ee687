//! Patterns as `--cycle` and `--pattern` give them.

use itertools::Itertools;

use crate::base::{Error, Result};
use crate::dice::Pattern;
use crate::dice::pattern::ordered;

const MAX_DICE: usize = 64;

impl Pattern {
    /// Each die beats the next, and the last beats the first.
    pub fn cycle(dice: usize) -> Result<Self> {
        if !(3..=MAX_DICE).contains(&dice) {
            return Err(Error::Input(format!("--cycle {dice}: a cycle has 3 to {MAX_DICE} dice")));
        }
        let name = |die: usize| {
            if dice <= 26 {
                char::from(b'A' + die as u8).into()
            } else {
                format!("D{:02}", die + 1)
            }
        };
        Self::parse(&(0..dice).chain([0]).map(name).join(">"))
    }

    /// Reads `A>B,B=C`. Chains such as `A>B>C`, and `<`, work too.
    pub fn parse(text: &str) -> Result<Self> {
        const SIGNS: [char; 3] = ['>', '=', '<'];
        let mut stated = Vec::new();
        for chain in text.split([',', ';']) {
            let names = chain.split(SIGNS).map(str::trim).collect_vec();
            if names.len() < 2
                || names.iter().any(|name| {
                    name.is_empty() || name.contains(|c: char| c.is_whitespace() || c == '!')
                })
            {
                return Err(Error::Input(format!(
                    "--pattern: cannot read `{chain}`; write names joined by > or =, as in A>B,B=C"
                )));
            }
            let signs =
                chain.matches(SIGNS).map(|sign| i64::from(sign == ">") - i64::from(sign == "<"));
            stated.extend(names.into_iter().tuple_windows::<(_, _)>().zip(signs));
        }
        let names = stated
            .iter()
            .flat_map(|&((one, other), _)| [one, other])
            .sorted()
            .dedup()
            .collect_vec();
        if names.len() > MAX_DICE {
            return Err(Error::Limit(format!("--pattern: a pattern has at most {MAX_DICE} dice")));
        }
        let place = |name: &str| names.partition_point(|&other| other < name);
        let relations = stated
            .iter()
            .map(|&((one, other), sign)| ordered(place(one), place(other), sign))
            .collect();
        Ok(Self { names: names.iter().map(|&name| name.into()).collect(), relations })
    }
}
