//! The condition of `--where`.

use std::sync::Arc;

use super::condition::Condition;
use super::{Subject, TableName, language};
use crate::base::{Error, Result};

pub(crate) struct Filter(Condition);

impl Filter {
    pub fn compile(text: &str, table: TableName) -> Result<Self> {
        let condition = Condition::compile(&Arc::new(language::engine()), text, &table.variables());
        condition.map(Self).map_err(|cause| Error::Input(format!("--where: {cause}")))
    }

    pub fn keeps(&self, row: &dyn Subject) -> Result<bool> {
        let outcome = self.0.evaluate(row);
        outcome
            .map_err(|fault| Error::Input(format!("--where, on {}: {}", row.name(), fault.cause)))
    }
}
