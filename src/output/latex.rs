//! Tables as booktabs fragments for `\input`, with numbers and dice as a paper writes them.

use itertools::Itertools;
use num_rational::Rational64;

use crate::base::{grouped, printable};
use crate::cells::Cell;

/// A table of more lines than fit on a page becomes a `longtable`.
const LINES_PER_PAGE: usize = 44;
/// About so many characters fit on a line of `amsart`, in its normal type and in its script size.
const NORMAL_LINE: usize = 64;
const SMALL_LINE: usize = 88;
/// In a wide table, a column of dice or text with more characters than this wraps.
const LONGEST_UNBROKEN: usize = 16;
const NEEDS_UNICODE: &str = "% Some characters here need lualatex or xelatex, and a font that has \
    them.\n% With pdflatex, Greek letters need the package textgreek or alphabeta.\n";

/// Escapes what TeX would obey or set wrongly, and our own signs. Other UTF-8 is passed on.
pub fn escape(text: &str) -> String {
    let escape = |c: char| match c {
        '#' | '$' | '%' | '&' | '_' | '{' | '}' => format!("\\{c}"),
        '\\' => "\\textbackslash{}".into(),
        '~' => "\\textasciitilde{}".into(),
        '^' => "\\textasciicircum{}".into(),
        '<' => "\\textless{}".into(),
        '>' => "\\textgreater{}".into(),
        '|' => "\\textbar{}".into(),
        '"' | '`' => format!("\\texttt{{\\char{}}}", if c == '"' { 34 } else { 18 }),
        '−' => "$-$".into(),
        '⟨' => "$\\langle$".into(),
        '⟩' => "$\\rangle$".into(),
        _ => c.into(),
    };
    // Two hyphens would become a dash.
    printable(text).chars().map(escape).join("").replace("--", "-{}-")
}

/// The layout of a table, which its first rows decide.
pub struct Tabular {
    /// Each column that is shown: its place in a row, its name, and whether it wraps.
    columns: Vec<(usize, String, bool)>,
    pub head: String,
    pub foot: String,
}

impl Tabular {
    /// Unless it `keeps_all` columns, those that are empty are left out, and constant ones become a
    /// note under the table, before the other `notes`.
    pub fn new(names: &[&str], rows: &[Vec<Cell>], keeps_all: bool, notes: &[String]) -> Self {
        let cells = |at: usize| rows.iter().map(move |row| &row[at]);
        let filled = (0..names.len()).filter(|&at| cells(at).any(|it| !it.to_string().is_empty()));
        let (mut constant, mut shown): (Vec<_>, _) = filled.partition(|&at| cells(at).all_equal());
        // Numbered columns, such as those of a grid, make sense only together.
        if keeps_all || rows.is_empty() || names.iter().any(|it| it.ends_with(char::is_numeric)) {
            (constant, shown) = (Vec::new(), (0..names.len()).collect());
        } else if shown.is_empty() {
            shown = std::mem::take(&mut constant);
        }
        let longest = |at| cells(at).map(|it| it.to_string().chars().count()).fold(3, usize::max);
        let width: usize = shown.iter().map(|&at| longest(at).max(names[at].len()) + 2).sum();
        let is_wide = width > NORMAL_LINE;
        let wraps = |at| is_wide && longest(at) > LONGEST_UNBROKEN;
        let words = |at: usize| names[at].trim_start_matches("counter_").split('_').map(str::len);
        let word = |at| words(at).fold(longest(at) * 5 / 4, usize::max);
        let taken: usize = shown.iter().map(|&at| if wraps(at) { 2 } else { word(at) + 2 }).sum();
        let wrapping = shown.iter().copied().filter(|&at| wraps(at)).collect_vec();
        let room = SMALL_LINE.saturating_sub(taken) / wrapping.len().max(1);
        let room = room.max(LONGEST_UNBROKEN / 2);
        let kind = |&at: &usize| match cells(at).any(Cell::is_number) {
            _ if wraps(at) => format!("p{{0.{:02}\\linewidth}}", 94 * room / SMALL_LINE),
            true => "r".into(),
            false => "l".into(),
        };
        let lines = wrapping.iter().map(|&at| longest(at).div_ceil(room)).fold(1, usize::max);
        let table = if rows.len() * lines > LINES_PER_PAGE { "longtable" } else { "tabular" };

        let heading = |&at: &usize| match heading(names[at]) {
            words if is_wide && words.contains(' ') => {
                format!("\\shortstack{{{}}}", words.replace(' ', "\\\\"))
            }
            words => words,
        };
        let is_latin = |cell: &Cell| cell.to_string().chars().all(|c| c < '\u{180}');
        let head = format!(
            "{}{}\\begin{{{table}}}{{@{{}}{}@{{}}}}\n\\toprule\n{} \\\\\n\\midrule\n{}",
            if rows.iter().flatten().all(is_latin) { "" } else { NEEDS_UNICODE },
            if is_wide { "{\\scriptsize\\setlength{\\tabcolsep}{2.5pt}\\noindent\n" } else { "" },
            shown.iter().map(kind).join(""),
            shown.iter().map(heading).join(" & "),
            if table == "longtable" { "\\endhead\n" } else { "" },
        );

        let value =
            |&at: &usize| [in_words(names[at]), cell(names[at], &rows[0][at], true)].join(" = ");
        let constants = format!("In every row above: {}.", constant.iter().map(value).join("; "));
        let constants = (!constant.is_empty()).then_some(constants);
        let notes = constants.into_iter().chain(notes.iter().map(|note| escape(note)));
        let note = |text: String| {
            let kind = if text.len() > NORMAL_LINE { "p{0.9\\linewidth}" } else { "l" };
            let span = shown.len();
            format!("\\addlinespace\n\\multicolumn{{{span}}}{{@{{}}{kind}@{{}}}}{{{text}}} \\\\\n")
        };
        let (notes, end) = (notes.map(note).join(""), if is_wide { "}" } else { "" });
        let foot = format!("\\bottomrule\n{notes}\\end{{{table}}}{end}\n");
        let columns = shown.iter().map(|&at| (at, names[at].into(), wraps(at))).collect();
        Self { columns, head, foot }
    }

    pub fn row(&self, row: &[Cell]) -> String {
        let cell = |(at, name, wraps): &(usize, String, bool)| match cell(name, &row[*at], *wraps) {
            text if *wraps => format!("\\raggedright {text}"),
            text => text,
        };
        let line = self.columns.iter().map(cell).join(" & ");
        // A bracket or a star would be read as part of the command before the line. `\raggedright`
        // gives `\\` another meaning.
        let start = if line.starts_with(['[', '*']) { "{}" } else { "" };
        let end =
            if self.columns.last().is_some_and(|it| it.2) { "\\tabularnewline" } else { "\\\\" };
        format!("{start}{line} {end}\n")
    }
}

/// The wins, ties and losses stand beside their counter, and need not name it again.
fn in_words(name: &str) -> String {
    let name = name.trim_start_matches("counter_");
    name.replace("min_face", "lower bound").replace("max_face", "cap").replace('_', " ")
}

/// The columns of a grid are headed by faces, and all others by words.
fn heading(name: &str) -> String {
    match (name.parse::<Rational64>(), in_words(name)) {
        (Ok(face), _) => cell("", &face.into(), false),
        (_, words) => words[..1].to_uppercase() + &words[1..],
    }
}

/// Sets a cell of the column with this `name`. If it `wraps`, a line may end after any comma.
fn cell(name: &str, cell: &Cell, wraps: bool) -> String {
    let text = cell.to_string();
    let latex = match (cell, name) {
        (Cell::Word("+" | "-"), _) => format!("${text}$"),
        (Cell::Bool(truth), _) => (if *truth { "yes" } else { "no" }).into(),
        _ if cell.is_number() => text.split('/').map(number).join("/"),
        (Cell::Die(_) | Cell::RealDie(_) | Cell::Sequence(_), _) => sentence(&text),
        (_, "counterexample" | "first" | "second") => sentence(&text),
        (_, "family") if text == "a_1_a_plus_1" => "$\\langle A,1,A+1\\rangle$".into(),
        (_, "family" | "verdict") => escape(&text.replace('_', " ")),
        _ => escape(&text),
    };
    if wraps { latex.replace(',', ",\\allowbreak{}") } else { latex }
}

fn number(text: &str) -> String {
    let (sign, digits) = text.split_at(usize::from(text.starts_with('-')));
    let (whole, decimals) = digits.split_at(digits.find('.').unwrap_or(digits.len()));
    format!("{}{}{decimals}", sign.replace('-', "$-$"), grouped(whole))
}

/// Sets the dice `[1 2 3]`, sequences `<0 1 2>` and collectives `[3,6]` in a text as mathematics.
pub fn sentence(text: &str) -> String {
    let set = |piece: &str| {
        let (before, list) = piece.split_at(piece.rfind(['[', '<'])?);
        let inside = list.get(1..)?.strip_suffix([']', '>'])?;
        inside.split([' ', ',']).all(|it| it.parse::<Rational64>().is_ok()).then_some(())?;
        let (open, close) = match list {
            _ if list.starts_with('<') => ("\\langle ", "\\rangle"),
            _ if list.contains(',') => ("[", "]"),
            _ => ("(", ")"),
        };
        Some(format!("{}${open}{}{close}$", escape(before), inside.replace(' ', ",")))
    };
    text.split_inclusive([']', '>']).map(|it| set(it).unwrap_or_else(|| escape(it))).join("")
}
