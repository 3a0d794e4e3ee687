//! Rows of `dice.csv` at the speed of the solver: the same bytes as [`super::DiceRow`] writes.

use super::rows::Key;
use crate::dice::{Collective, Outcome};

/// Room for a sign, 19 digits and a separator.
const WIDEST_NUMBER: usize = 21;

pub struct DiceRowWriter {
    /// The start of every row, up to the bracket that opens the die.
    key: Vec<u8>,
    faces: Numerals,
    counts: Numerals,
    line: Vec<u8>,
}

impl DiceRowWriter {
    /// Prepares for about this many rows.
    pub fn new(collective: &Collective, rows: usize) -> Self {
        let frame = collective.frame();
        let key = format!("{},[", Key(*collective)).into_bytes();
        let mut line = key.clone();
        line.resize(key.len() + (2 * frame.faces + 5) * WIDEST_NUMBER, 0);
        let faces = Numerals::new(frame.floor, frame.cap.min(rows as i64), b' ');
        let counts = Numerals::new(0, frame.faces.pow(2).min(rows) as i64, b',');
        Self { key, faces, counts, line }
    }

    /// Both dice are given by their heights.
    #[inline]
    pub fn write(&mut self, die: &[i64], counter: &[i64], outcome: Outcome, out: &mut Vec<u8>) {
        let line = &mut self.line[..];
        let mut at = self.faces.write(die, line, self.key.len());
        line[at - 1..=at].copy_from_slice(b"],");
        at = self.counts.write(&[outcome.score()], line, at + 1);
        line[at] = b'[';
        at = self.faces.write(counter, line, at + 1);
        line[at - 1..=at].copy_from_slice(b"],");
        at = self.counts.write(&[outcome.wins, outcome.ties, outcome.losses], line, at + 1);
        line[at - 1] = b'\n';
        out.extend_from_slice(&line[..at]);
    }
}

/// Numbers above a floor, each followed by a separator. The lowest are spelled out in advance.
struct Numerals {
    floor: i64,
    separator: u8,
    /// Each entry holds up to seven bytes of text, and then their number.
    spelled: Vec<[u8; 8]>,
}

impl Numerals {
    fn new(floor: i64, ahead: i64, separator: u8) -> Self {
        let mut numerals = Self { floor, separator, spelled: Vec::new() };
        for height in 0..=ahead {
            let mut text = [0; WIDEST_NUMBER];
            let length = numerals.spell(height, &mut text);
            if length > 7 {
                break;
            }
            text[7] = length as u8;
            numerals.spelled.extend(text.first_chunk());
        }
        numerals
    }

    /// Returns where the text ends.
    #[inline(always)]
    fn write(&self, heights: &[i64], line: &mut [u8], mut at: usize) -> usize {
        let spelled = &self.spelled[..];
        for &height in heights {
            at += match spelled.get(height as usize) {
                Some(&text) => {
                    line[at..at + 8].as_chunks_mut().0[0] = text;
                    (u64::from_le_bytes(text) >> 56) as usize
                }
                None => self.spell(height, &mut line[at..]),
            };
        }
        at
    }

    #[cold]
    fn spell(&self, height: i64, out: &mut [u8]) -> usize {
        let mut digits = itoa::Buffer::new();
        let digits = digits.format(self.floor + height).as_bytes();
        out[..digits.len()].copy_from_slice(digits);
        out[digits.len()] = self.separator;
        digits.len() + 1
    }
}
