//! The run of `classify`.

use std::path::Path;

use crate::base::{Progress, Result};
use crate::check::{Classified, tabulate};
use crate::claims::Classification;
use crate::solve::unbeatable::Search;
use crate::store::{ClassifyQuestion, FACES, Folder, Question, Rows, UNBEATABLE};

pub(crate) fn classify(
    question: &ClassifyQuestion,
    classification: Classification,
    path: &Path,
    progress: &dyn Progress,
) -> Result<Classified> {
    let faces = question.faces()?;
    let wants_rows = question.rows != Rows::None;
    if wants_rows {
        // There are about 3.3·n dice with n faces, and a face takes two bytes or more.
        let bytes = faces.iter().map(|n| 7 * (n * n) as u128).sum();
        Folder::require_room(path, bytes, "use --rows none")?;
    }
    super::in_one_go(Question::Classify(question.clone()), path, |folder| {
        let mut table = folder.create(FACES.file)?;
        let mut rows = wants_rows.then(|| folder.create(UNBEATABLE.file)).transpose()?;
        let levels = (1..)
            .zip(Search::new(faces.last() as usize))
            .filter(|&(n, _)| faces.contains(n as i64));
        let classified =
            tabulate(question, classification, levels, (&mut table, rows.as_mut()), progress)?;
        Ok((rows.into_iter().chain([table]).collect(), classified.rulings.clone(), classified))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Silent;
    use crate::claims::PUBLISHED;
    use crate::dice::Count::Is;

    #[test]
    fn a_wrong_classification_is_refuted() {
        for (classification, id) in [
            (PUBLISHED.without(3), "classification-complete"),
            (PUBLISHED.with(&[Is(4), Is(0), Is(5)]), "classification-sound"),
        ] {
            let question =
                ClassifyQuestion { faces: "3..9".into(), min_face: -1, rows: Rows::Unbeatable };
            let classified =
                classify(&question, classification, tempfile::tempdir().unwrap().path(), &Silent)
                    .unwrap();
            let unexpected: Vec<_> = classified
                .rulings
                .iter()
                .filter(|it| it.is_unexpected())
                .map(|it| &it.id)
                .collect();
            assert!(classified.disagreeing > 0 && unexpected == [id]);
        }
    }
}
