//! The reader on generated files.

use itertools::Itertools;
use proptest::prelude::*;
use proptest::sample::select;

use super::Layout;
use super::tests::{laid_out, typed};
use crate::dice::bracketed;
use crate::dice::testing::seeded;

const LAYOUTS: [Layout; 5] =
    [Layout::Rows, Layout::Columns, Layout::Counts, Layout::CountFirst, Layout::ValueCount];
const TITLES: [&str; 6] =
    ["", "# A note, and 1 2 3", "Dice of 1975", "3 dice of 6 faces:", "Efron (1970)", "Dice"];
const NAMES: [&str; 5] = ["Red", "Grün", "B", "Old blue", "Z9"];
const FRAGMENTS: &str = "1~2~0~-3~007~2.5~1e9~1/0~9223372036854775807~,~,~;~\t~|~ ~ ~\n~\n~\r~\"~'~\
    (~)~[~]~{~}~<~>~⟨~:~=~<-~c(~#~---~sep=~die~die1~Die 2~face1~f2~a~b~name~min_face~sum~\
    \"die\":~null~\\~$~- ~dice~count~Total~é~\u{feff}";

/// How a table is saved, whatever it holds.
#[derive(Clone, Debug)]
struct Style {
    separator: &'static str,
    line_end: &'static str,
    title: &'static str,
}

fn style() -> impl Strategy<Value = Style> {
    let separators = select(&[",", ", ", ";", "\t", " | ", " ", "   "][..]);
    let titles = select(&TITLES[..]);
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
        let counts = |value| dice.iter().map(move |die| die.iter().filter(|&&it| it == value).count());
        let rows = match layout {
            Layout::Columns => transposed(&dice),
            Layout::ValueCount => (0..12).map(|it| [cells([it]), cells(counts(it))].concat()).collect(),
            _ => dice.iter().map(row).collect(),
        };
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

    #[test]
    fn a_summary_row_is_never_read_in_silence(
        dice in dice(),
        style in style(),
        stem in prop::option::of(select(&["face", "die"][..])),
        layout in prop::option::of(select(&[Layout::Rows, Layout::Columns][..])),
        label in prop::option::of(select(&["Total", "mean", "Column sum", "Yhteensä"][..])),
        is_mean in any::<bool>(),
        place in any::<prop::sample::Index>(),
    ) {
        prop_assume!(!dice.iter().all_equal());
        let summary = (0..dice[0].len()).map(|column| {
            let total = dice.iter().map(|row| row[column]).sum::<i64>() as f64;
            if is_mean { format!("{:.2}", total / dice.len() as f64) } else { total.to_string() }
        });
        let named = |name: &str, row| [cells(label.map(|_| name)), row].concat();
        let mut rows = dice.iter().zip(NAMES).map(|(row, name)| named(name, cells(row))).collect_vec();
        rows.insert(place.index(rows.len() + 1), named(label.unwrap_or(""), cells(summary)));
        if let Some(stem) = stem {
            let headings = (1..=dice[0].len()).map(|column| format!("{stem}{column}"));
            rows.insert(0, named("name", cells(headings)));
        }
        let file = style.save(&rows);
        let read = laid_out(&file, layout);
        let is_told = read.warnings.contains("is the sum of the others or their mean");
        prop_assert!(is_told || read.dice.starts_with("error"), "{file:?}: {read:?}");
    }

    #[test]
    fn nested_sets_give_their_dice_and_warn_if_they_are_several(
        sets in prop::collection::vec(dice(), 1..3),
        style in style(),
        (open, close) in select(&[("(", ")"), ("[", "]"), ("\\{", "\\}"), ("c(", ")")][..]),
        comma in select(&[",", ", ", " ", "; "][..]),
        is_wrapped in any::<bool>(),
        is_enclosed in any::<bool>(),
    ) {
        let between = if is_wrapped { format!("{comma}{}", style.line_end) } else { comma.into() };
        let list = |members: Vec<String>, comma: &str| format!("{open}{}{close}", members.join(comma));
        let set = |dice: &Vec<Vec<i64>>| list(cells(dice.iter().map(|it| list(cells(it), comma))), &between);
        let lines = cells(sets.iter().map(set));
        let text = if is_enclosed { list(lines, &between) } else { lines.join(style.line_end) };
        let file = style.save(&[vec![text.clone()]]);
        for read in [laid_out(&file, None), typed(&[&text])] {
            prop_assert!(without_names(&read.dice) == sorted(&sets.concat()), "{file:?}: {read:?}");
            prop_assert_eq!(read.warnings.contains("several sets"), sets.len() > 1, "{:?}", file);
        }
    }

    #[test]
    fn a_title_is_passed_over_quietly_and_a_mistyped_die_is_not(
        dice in dice(),
        style in style(),
        mistyped in prop::option::of(select(&["1x1 5x2", "one five", "d6", "1..6", "l55"][..])),
    ) {
        let row = |(name, die): (&str, &Vec<i64>)| vec![format!("{name}: {}", die.iter().join(" "))];
        let first = mistyped.map(|faces| vec![format!("P: {faces}")]);
        let rows = first.into_iter().chain(NAMES.into_iter().zip(&dice).map(row)).collect_vec();
        let file = style.save(&rows);
        let read = laid_out(&file, None);
        let is_told = read.dice.starts_with("error") || read.warnings.contains("passing over");
        prop_assert_eq!(is_told, mistyped.is_some(), "{:?}: {:?}", file, read);
        prop_assert!(is_told || without_names(&read.dice) == sorted(&dice), "{file:?}: {read:?}");
    }
}
