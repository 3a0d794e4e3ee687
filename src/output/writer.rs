use std::borrow::Cow;
use std::fmt::Write as _;
use std::io::{self, Write};

use itertools::Itertools;

use super::column::Column;
use super::{Cell, latex};
use crate::base::{At, Result, guarded, printable};

/// Text and LaTeX choose their layout from this many rows, and stream the rest.
const PREVIEW: usize = 1000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Format {
    #[default]
    Text,
    Csv,
    Json,
    Markdown,
    Latex,
}

/// A table on its way to `out`, row by row. Nothing is written before the first row, so an error
/// that comes earlier leaves no half table behind.
pub(crate) struct Table<W: Write> {
    out: W,
    format: Format,
    columns: Vec<Column>,
    /// The rows held back while the head is not yet written.
    preview: Option<Vec<Vec<Cell>>>,
    rows: usize,
    /// What closes the table.
    foot: &'static str,
}

impl<W: Write> Table<W> {
    pub fn new(out: W, format: Format, names: &[impl AsRef<str>]) -> Self {
        let column =
            |name: &str| Column { name: name.into(), width: 0, numeric: false, prose: false };
        let columns = names.iter().map(|name| column(name.as_ref())).collect();
        Self { out, format, columns, preview: Some(Vec::new()), rows: 0, foot: "" }
    }

    pub fn push(&mut self, row: Vec<Cell>) -> Result<()> {
        assert_eq!(row.len(), self.columns.len(), "a row has a cell for each column");
        let enough = if matches!(self.format, Format::Text | Format::Latex) { PREVIEW } else { 1 };
        match &mut self.preview {
            None => self.write_row(&row),
            Some(preview) => {
                preview.push(row);
                if preview.len() < enough { Ok(()) } else { self.write_head() }
            }
        }
        .at("the output")
    }

    pub fn finish(mut self) -> Result<()> {
        let mut finish = || {
            self.write_head()?;
            self.out.write_all(self.foot.as_bytes())?;
            self.out.flush()
        };
        finish().at("the output")
    }

    /// The whole of a table whose rows are at hand.
    pub fn of(mut self, rows: impl IntoIterator<Item = Vec<Cell>>) -> Result<()> {
        rows.into_iter().try_for_each(|row| self.push(row))?;
        self.finish()
    }

    fn write_head(&mut self) -> io::Result<()> {
        let Some(preview) = self.preview.take() else { return Ok(()) };
        for (index, column) in self.columns.iter_mut().enumerate() {
            let cells = preview.iter().map(|row| &row[index]);
            let widths = cells.clone().map(|cell| printable(&cell.to_string()).chars().count());
            // One enormous die should not push every other row out that far.
            column.width = widths.filter(|&width| width <= 400).fold(column.name.len(), usize::max);
            column.numeric = cells.clone().any(Cell::is_number);
            column.prose = cells.clone().any(|cell| matches!(cell, Cell::Text(_)));
        }
        let names = self.columns.iter().map(|column| column.name.clone()).collect_vec();
        let head = match self.format {
            Format::Text => self.aligned(names.into_iter()),
            Format::Csv => names.join(",") + "\n",
            Format::Json => {
                // Keys must differ, and a grid's columns are faces, which repeat.
                for (index, column) in self.columns.iter_mut().enumerate() {
                    let earlier =
                        names[..index].iter().filter(|name| **name == column.name).count();
                    column.name.extend((earlier > 0).then(|| format!("#{}", earlier + 1)));
                }
                self.foot = "\n]\n";
                "[".into()
            }
            Format::Markdown => {
                let rule = |column: &Column| if column.numeric { "--:" } else { "---" };
                format!(
                    "| {} |\n|{}|\n",
                    names.join(" | "),
                    self.columns.iter().map(rule).join("|")
                )
            }
            Format::Latex => {
                let head;
                (head, self.foot) = latex::head_and_foot(&self.columns, preview.len());
                head
            }
        };
        self.out.write_all(head.as_bytes())?;
        preview.iter().try_for_each(|row| self.write_row(row))
    }

    fn write_row(&mut self, row: &[Cell]) -> io::Result<()> {
        let line = match self.format {
            Format::Text => {
                self.aligned(row.iter().map(|cell| printable(&cell.to_string()).into()))
            }
            Format::Csv => csv_line(row),
            Format::Json => {
                let member =
                    |(column, cell): (&Column, _)| format!("\"{}\": {}", column.name, json(cell));
                let members = self.columns.iter().zip(row).map(member).join(", ");
                format!("{}\n  {{{members}}}", if self.rows > 0 { "," } else { "" })
            }
            Format::Markdown => format!("| {} |\n", row.iter().map(markdown).join(" | ")),
            Format::Latex => format!("{} \\\\\n", row.iter().map(latex::cell).join(" & ")),
        };
        self.rows += 1;
        self.out.write_all(line.as_bytes())
    }

    fn aligned(&self, texts: impl Iterator<Item = String>) -> String {
        let pad = |(&Column { width, numeric, .. }, text): (&Column, String)| {
            if numeric { format!("{text:>width$}") } else { format!("{text:<width$}") }
        };
        self.columns.iter().zip(texts).map(pad).join("  ").trim_end().to_owned() + "\n"
    }
}

pub(crate) fn csv_line(row: &[Cell]) -> String {
    let mut line = String::with_capacity(16 * row.len());
    for (place, cell) in row.iter().enumerate() {
        line.extend((place > 0).then_some(','));
        match cell {
            Cell::Int(number) => line.push_str(itoa::Buffer::new().format(*number)),
            Cell::Text(text) => line.push_str(&quoted(&guarded(text))),
            Cell::Word(word) => line.push_str(&quoted(word)),
            _ => write!(line, "{cell}").expect("writing to a string cannot fail"),
        }
    }
    line + "\n"
}

/// Only where CSV needs it.
fn quoted(text: &str) -> Cow<'_, str> {
    if text.contains([',', '"', '\n', '\r']) {
        format!("\"{}\"", text.replace('"', "\"\"")).into()
    } else {
        text.into()
    }
}

fn json(cell: &Cell) -> String {
    match cell {
        Cell::Empty => "null".into(),
        Cell::Int(_) | Cell::Big(_) => cell.to_string(),
        Cell::Bool(truth) => truth.to_string(),
        Cell::Fraction(_) | Cell::Word(_) | Cell::Text(_) => {
            serde_json::Value::from(cell.to_string()).to_string()
        }
        Cell::Die(die) => format!("[{}]", die.faces().iter().join(", ")),
        Cell::RealDie(faces) => {
            format!("[{}]", faces.iter().map(|&face| json(&face.into())).join(", "))
        }
        Cell::Sequence(sequence) => format!("[{}]", sequence.counts().join(", ")),
    }
}

fn markdown(cell: &Cell) -> String {
    let escape = |c: char| match c {
        '<' => "&lt;".into(),
        '>' => "&gt;".into(),
        '&' => "&amp;".into(),
        '\\' | '|' | '*' | '_' | '`' | '[' | ']' | '~' | '$' => format!("\\{c}"),
        _ => c.to_string(),
    };
    match cell {
        Cell::Text(_) | Cell::Sequence(_) => {
            printable(&cell.to_string()).chars().map(escape).collect()
        }
        _ => cell.to_string(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::Sequence;
    use crate::dice::testing::die;
    use crate::output::row;

    fn written(format: Format) -> String {
        let mut out = Vec::new();
        let (first, second) = (die(&[-1, 2]), die(&[1, 1]));
        let rows = [
            row!["=1+1".to_owned(), first, -7_i64, true, Cell::Empty],
            row!["<b>a\"b|50%_x,".to_owned(), &second, 12_i64, false, Sequence::of(&second, 0)],
        ];
        Table::new(&mut out, format, &["name", "die", "a_b", "ok", "sequence"]).of(rows).unwrap();
        String::from_utf8(out).unwrap()
    }

    #[test]
    fn text_is_aligned() {
        let expected = "\
name           die     a_b  ok     sequence
=1+1           [-1 2]   -7  TRUE
<b>a\"b|50%_x,  [1 1]    12  FALSE  <0 2>
";
        assert_eq!(written(Format::Text), expected);
    }

    #[test]
    fn csv_guards_formulas_and_quotes_only_where_it_must() {
        let expected = "\
name,die,a_b,ok,sequence
'=1+1,[-1 2],-7,TRUE,
\"<b>a\"\"b|50%_x,\",[1 1],12,FALSE,<0 2>
";
        assert_eq!(written(Format::Csv), expected);
    }

    #[test]
    fn json_has_arrays_for_dice() {
        let expected = serde_json::json!([
            {"name": "=1+1", "die": [-1, 2], "a_b": -7, "ok": true, "sequence": null},
            {"name": "<b>a\"b|50%_x,", "die": [1, 1], "a_b": 12, "ok": false, "sequence": [0, 2]},
        ]);
        assert_eq!(
            serde_json::from_str::<serde_json::Value>(&written(Format::Json)).unwrap(),
            expected
        );
    }

    #[test]
    fn markdown_keeps_names_as_text() {
        let expected = r#"| name | die | a_b | ok | sequence |
|---|---|--:|---|---|
| =1+1 | [-1 2] | -7 | TRUE |  |
| &lt;b&gt;a"b\|50%\_x, | [1 1] | 12 | FALSE | &lt;0 2&gt; |
"#;
        assert_eq!(written(Format::Markdown), expected);
    }

    #[test]
    fn latex_is_a_booktabs_fragment() {
        let expected = r#"\begin{tabular}{llrll}
\toprule
name & die & a\_b & ok & sequence \\
\midrule
=1+1 & $(-1,2)$ & $-7$ & yes &  \\
\textless{}b\textgreater{}a\texttt{\char34}b\textbar{}50\%\_x, & $(1,1)$ & 12 & no & $\langle 0,2\rangle$ \\
\bottomrule
\end{tabular}
"#;
        assert_eq!(written(Format::Latex), expected);
    }
}
