//! Patterns as `--cycle`, `--paley`, `--pattern`, `--pattern-file` and `--given` give them.

use itertools::{Itertools, iproduct, izip};

use crate::base::{Error, Result, printable, quoted};
use crate::dice::pattern::ordered;
use crate::dice::{Die, Pattern};

const MAX_DICE: usize = 2000;
const LETTERS: usize = 26;
const SIGNS: [char; 3] = ['>', '=', '<'];

impl Pattern {
    /// The pattern in which each die beats the next, and the last beats the first.
    pub fn cycle(dice: usize) -> Result<Self> {
        ensure!((3..=MAX_DICE).contains(&dice), "--cycle {dice}: a cycle has 3 to {MAX_DICE} dice");
        let name = |die: usize| match dice {
            ..=LETTERS => char::from(b'A' + die as u8).into(),
            _ => format!("D{:01$}", die + 1, dice.to_string().len()),
        };
        Self::parse(&(0..dice).chain([0]).map(name).join(">"))
    }

    /// The pattern in which i beats j if i − j is a nonzero square modulo a `prime` of the form 4k + 3.
    pub fn paley(prime: usize) -> Result<Self> {
        if prime > MAX_DICE || prime % 4 != 3 || (2..prime).any(|it| prime.is_multiple_of(it)) {
            let wanted = format!("a prime of the form 4k + 3 below {MAX_DICE}");
            bail!("--paley {prime}: give {wanted}, such as 7, 19 or 67");
        }
        let wins = iproduct!(0..prime, 1..=prime / 2)
            .map(|(die, root)| ordered((die + root * root) % prime, die, 1));
        let names = (0..prime).map(|die| die.to_string()).collect();
        Ok(Self { names, relations: wins.collect(), ..Self::default() })
    }

    /// Reads `A>B,B=C`, on one line or several. Chains such as `A>B>C`, and `<`, work too.
    pub fn parse(text: &str) -> Result<Self> {
        let (mut stated, is_file) = (Vec::new(), text.ends_with('\n'));
        let locate = |it: Error, at| if is_file { it.within(&format!("line {at}")) } else { it };
        for (number, line) in (1..).zip(text.lines()).filter(|(_, line)| !line.starts_with("# ")) {
            for chain in line.split([',', ';']).map(str::trim).filter(|chain| !chain.is_empty()) {
                stated.extend(parse_chain(chain).map_err(|error| locate(error, number))?);
            }
        }
        let names = stated.iter().flat_map(|&(left, right, _)| [left, right]);
        let names = names.sorted().dedup().collect_vec();
        if !(1..=MAX_DICE).contains(&names.len()) {
            bail!(Limit, "a pattern has 1 to {MAX_DICE} dice, as in A>B,B=C");
        }
        let place = |name: &str| names.partition_point(|&other| other < name);
        let relation = |&(left, right, sign): &_| ordered(place(left), place(right), sign);
        let relations = stated.iter().map(relation).collect();
        Ok(Self { names: names.into_iter().map_into().collect(), relations, ..Self::default() })
    }

    /// Fixes the die of this name.
    pub fn give(&mut self, name: &str, die: Die) -> Result<()> {
        let (shown, known) = (printable(name), printable(&self.names.join(", ")).into_owned());
        let Some(place) = self.names.iter().position(|known| known == name) else {
            bail!("the pattern has no die {shown}; its dice are {known}");
        };
        ensure!(!self.given.contains_key(&place), "{shown} is given twice");
        if let Some((&twin, _)) = self.given.iter().find(|(_, other)| **other == die) {
            let twin = printable(&self.names[twin]);
            bail!("{twin} is the same die, and the dice of a pattern are distinct");
        }
        self.given.insert(place, die);
        Ok(())
    }
}

/// Reads a chain such as `A>B=C`. A sign is 1 if the left die wins, 0 for a tie, and −1 if it loses.
fn parse_chain(chain: &str) -> Result<Vec<(&str, &str, i64)>> {
    // A spreadsheet may put a cell in quotes.
    let names = chain.trim_matches('"').split(SIGNS).map(str::trim).collect_vec();
    if names.len() < 2 || !names.iter().all(|name| is_name(name)) {
        bail!("cannot read {}; write names joined by > or =, as in A>B,B=C", quoted(chain));
    }
    let signs = chain.matches(SIGNS).map(|sign| i64::from(sign == ">") - i64::from(sign == "<"));
    Ok(izip!(&names, &names[1..], signs).map(|(&left, &right, sign)| (left, right, sign)).collect())
}

/// An invisible character would make two dice of one name.
fn is_name(text: &str) -> bool {
    let is_invisible = |c: char| c != '\'' && !c.is_alphanumeric() && c.escape_debug().len() > 1;
    !text.is_empty() && !text.contains(|c: char| c.is_whitespace() || c == '!' || is_invisible(c))
}
