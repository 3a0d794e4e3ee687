//! The reader on generated files.

use itertools::Itertools;
use proptest::prelude::*;
use proptest::sample::select;

use super::Layout;
use super::tests::laid_out;
use crate::dice::bracketed;
use crate::dice::testing::seeded;

const LAYOUTS: [Layout; 4] = [Layout::Rows, Layout::Columns, Layout::Counts, Layout::CountFirst];
const NAMES: [&str; 5] = ["Red", "Grün", "B", "Old blue", "Z9"];
const FRAGMENTS: &str = "1~2~0~-3~007~2.5~1e9~1/0~9223372036854775807~,~,~;~\t~|~ ~ ~\n~\n~\r~\"~'~\
    (~)~[~]~{~}~<~>~⟨~:~=~<-~c(~#~---~sep=~die~die1~Die 2~face1~f2~a~b~name~min_face~sum~\
    \"die\":~null~é~\u{feff}";

/// How a table is saved, whatever it holds.
#[derive(Clone, Debug)]
struct Style {
    separator: &'static str,
    line_end: &'static str,
    title: &'static str,
}

fn style() -> impl Strategy<Value = Style> {
    let separators = select(&[",", ", ", ";", "\t", " | ", " ", "   "][..]);
    let titles = select(&["", "# A note, and 1 2 3", "Dice of 1975"][..]);
    (separators, select(&["\n", "\r\n", "\r"][..]), titles)
        .prop_map(|(separator, line_end, title)| Style { separator, line_end, title })
}

impl Style {
    fn save(&self, rows: &[Vec<String>]) -> String {
        let lines = rows.iter().map(|row| row.join(self.separator));
        [self.title.into()].into_iter().chain(lines).join(self.line_end)
    }
}

/// Dice that have equally many faces, in any order.
fn dice() -> impl Strategy<Value = Vec<Vec<i64>>> {
    let die = |faces| prop::collection::vec(0..12_i64, faces);
    (2..7_usize).prop_flat_map(move |faces| prop::collection::vec(die(faces), 2..=NAMES.len()))
}

fn cells(numbers: impl IntoIterator<Item = impl ToString>) -> Vec<String> {
    numbers.into_iter().map(|number| number.to_string()).collect()
}

fn transposed(dice: &[Vec<i64>]) -> Vec<Vec<String>> {
    (0..dice[0].len()).map(|face| cells(dice.iter().map(|die| die[face]))).collect()
}

fn sorted(dice: &[Vec<i64>]) -> Vec<String> {
    dice.iter().map(|die| bracketed(&die.iter().sorted().collect_vec())).collect()
}

fn without_names(dice: &str) -> Vec<&str> {
    dice.split("; ").filter_map(|die| die.rsplit('=').next()).collect()
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn no_text_makes_the_reader_panic(
        fragments in prop::collection::vec(select(FRAGMENTS.split('~').collect_vec()), 0..24),
        layout in prop::option::of(select(&LAYOUTS[..])),
    ) {
        let read = laid_out(fragments.concat(), layout).dice;
        prop_assert!(read.starts_with("error: f") || read.ends_with(']'), "{read}");
    }

    #[test]
    fn no_bytes_make_the_reader_panic(bytes in prop::collection::vec(any::<u8>(), 0..40)) {
        let read = laid_out(bytes, None).dice;
        prop_assert!(read.starts_with("error: f") || read.ends_with(']'), "{read}");
    }

    #[test]
    fn a_file_gives_its_own_dice_under_its_layout(
        dice in dice(),
        style in style(),
        layout in select(&LAYOUTS[..]),
    ) {
        let row = |die: &Vec<i64>| match layout {
            Layout::Counts => cells((0..12).map(|at| die.iter().filter(|&&it| it == at).count())),
            Layout::CountFirst => [cells([die.len()]), cells(die)].concat(),
            _ => cells(die),
        };
        let rows =
            if layout == Layout::Columns { transposed(&dice) } else { dice.iter().map(row).collect() };
        let file = style.save(&rows);
        let read = laid_out(&file, Some(layout));
        prop_assert!(
            without_names(&read.dice) == sorted(&dice),
            "{file:?}: {read:?}"
        );
    }

    #[test]
    fn a_table_gives_its_own_dice_or_a_warning_or_an_error(
        dice in dice(),
        style in style(),
        stem in select(&["face", "Seite ", "V", "", "die", "Die "][..]),
        corner in prop::option::of(select(&["name", "Die", "Würfel", ""][..])),
        extra in prop::option::of(select(&[("Summe", "31"), ("weight", "0.5"), ("Note", "ok")][..])),
    ) {
        let has_dice_in_columns = stem.to_lowercase().starts_with("die");
        let mut rows =
            if has_dice_in_columns { transposed(&dice) } else { dice.iter().map(cells).collect() };
        rows.insert(0, cells((1..=rows[0].len()).map(|column| format!("{stem}{column}"))));
        // Numbers alone, or a pair of them after an unknown word, are a die for all one can see.
        prop_assume!(!stem.is_empty() || corner.is_some() && dice[0].len() > 2);
        for (at, row) in rows.iter_mut().enumerate() {
            if let Some(corner) = corner {
                row.insert(0, if at == 0 { corner } else { NAMES[at % NAMES.len()] }.into());
            }
            if let Some((heading, cell)) = extra {
                row.push(if at == 0 { heading } else { cell }.into());
            }
        }
        let file = style.save(&rows);
        let read = laid_out(&file, None);
        let is_right = without_names(&read.dice) == sorted(&dice);
        let is_told = read.dice.starts_with("error") || !read.warnings.is_empty();
        let is_decided = ["face", "die"].contains(&stem);
        prop_assert!(is_right || is_told && !is_decided, "{file:?}: {read:?}");
    }
}
