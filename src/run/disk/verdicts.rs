//! Writes `claims.csv`.

use crate::base::{Result, guarded};
use crate::claims::Ruling;
use crate::store::{ClaimRow, Columns, Folder, Manifest, Part};

/// Writes `claims.csv`, and lists its ids in the manifest.
pub(crate) fn write_verdicts(
    folder: &Folder,
    manifest: &mut Manifest,
    rulings: &[Ruling],
) -> Result<Part> {
    const IN_MEMORY: &str = "writing to memory cannot fail";
    let mut table = csv::WriterBuilder::new().has_headers(false).from_writer(Vec::new());
    table.write_record(ClaimRow::NAMES_WITH_COMMAS.split(',')).expect(IN_MEMORY);
    for ruling in rulings {
        let row = ClaimRow {
            claim: guarded(&ruling.id),
            expected: ruling.expected.word().into(),
            verdict: ruling.verdict().word().into(),
            cases: ruling.finding.cases,
            counterexample: guarded(ruling.finding.counterexample.as_deref().unwrap_or_default()),
            range: guarded(&ruling.range),
            source: guarded(&ruling.source),
            statement: guarded(&ruling.statement),
        };
        table.serialize(row).expect(IN_MEMORY);
    }
    let mut part = folder.create(ClaimRow::FILE)?;
    part.append(&table.into_inner().expect(IN_MEMORY))?;
    manifest.claims = rulings.iter().map(|ruling| ruling.id.clone()).collect();
    Ok(part)
}
