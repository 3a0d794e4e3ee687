//! Patterns as `--cycle`, `--pattern` and `--given` give them.

use std::collections::BTreeMap;

use itertools::Itertools;

use crate::base::{Error, Result, printable};
use crate::dice::pattern::ordered;
use crate::dice::{Die, Pattern};

const MAX_DICE: usize = 64;
const LETTERS: usize = 26;
const SIGNS: [char; 3] = ['>', '=', '<'];

impl Pattern {
    /// The pattern in which each die beats the next, and the last beats the first.
    pub fn cycle(dice: usize) -> Result<Self> {
        if !(3..=MAX_DICE).contains(&dice) {
            return Err(Error::Input(format!("--cycle {dice}: a cycle has 3 to {MAX_DICE} dice")));
        }
        let name = |die: usize| {
            if dice <= LETTERS {
                char::from(b'A' + die as u8).into()
            } else {
                format!("D{:02}", die + 1)
            }
        };
        Self::parse(&(0..dice).chain([0]).map(name).join(">"))
    }

    /// Reads `A>B,B=C`. Chains such as `A>B>C`, and `<`, work too.
    pub fn parse(text: &str) -> Result<Self> {
        let mut stated = Vec::new();
        for chain in text.split([',', ';']) {
            stated.extend(parse_chain(chain)?);
        }
        let names = stated
            .iter()
            .flat_map(|relation| [relation.left, relation.right])
            .sorted()
            .dedup()
            .collect_vec();
        if names.len() > MAX_DICE {
            return Err(Error::Limit(format!("--pattern: a pattern has at most {MAX_DICE} dice")));
        }
        let place = |name: &str| names.partition_point(|&other| other < name);
        let relations = stated
            .iter()
            .map(|relation| ordered(place(relation.left), place(relation.right), relation.sign))
            .collect();
        let names = names.iter().map(|&name| name.into()).collect();
        Ok(Self { names, relations, given: BTreeMap::new(), wins: 0, has_distinct_faces: false })
    }

    /// Fixes the die of this name.
    pub fn give(&mut self, name: &str, die: Die) -> Result<()> {
        let refuse = |cause: String| Err(Error::Input(printable(&cause).into()));
        let Some(place) = self.names.iter().position(|known| known == name) else {
            let names = self.names.join(", ");
            return refuse(format!("the pattern has no die {name}; its dice are {names}"));
        };
        if self.given.contains_key(&place) {
            return refuse(format!("{name} is given twice"));
        }
        if let Some((&twin, _)) = self.given.iter().find(|(_, other)| **other == die) {
            let twin = &self.names[twin];
            return refuse(format!(
                "{twin} is the same die, and the dice of a pattern are distinct"
            ));
        }
        self.given.insert(place, die);
        Ok(())
    }
}

/// A relation between two dice, as the user wrote it.
struct Relation<'a> {
    left: &'a str,
    right: &'a str,
    /// 1 if the left die wins, 0 for a tie, and -1 if it loses.
    sign: i64,
}

/// Reads a chain such as `A>B=C`.
fn parse_chain(chain: &str) -> Result<Vec<Relation<'_>>> {
    let names = chain.split(SIGNS).map(str::trim).collect_vec();
    if names.len() < 2 || !names.iter().all(|name| is_name(name)) {
        return Err(Error::Input(format!(
            "--pattern: cannot read `{chain}`; write names joined by > or =, as in A>B,B=C"
        )));
    }
    let mut relations = Vec::new();
    for ((left, right), sign) in names.into_iter().tuple_windows().zip(chain.matches(SIGNS)) {
        let sign = match sign {
            ">" => 1,
            "<" => -1,
            _ => 0,
        };
        relations.push(Relation { left, right, sign });
    }
    Ok(relations)
}

fn is_name(text: &str) -> bool {
    !text.is_empty() && !text.contains(|c: char| c.is_whitespace() || c == '!')
}
