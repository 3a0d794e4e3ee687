//! The claims that are proved for all cases, with their theorems in `proofs/`.

const PROVED: &[(&str, &str)] = &[
    ("candy-3n-2", "candy_3n_2"),
    ("capped-complete", "capped_classification"),
    ("capped-sound", "capped_classification"),
    ("classification-complete", "classification"),
    ("classification-sound", "classification"),
    ("collectives-0", "collectives_0"),
    ("collectives-1-corrected", "collectives_1_corrected"),
    ("collectives-any", "collectives_any"),
    ("dares-closed-form", "dares_closed_form"),
    ("dares-theorem-1", "dares_theorem_1"),
    ("large-sums", "least_advantage_large_sums"),
    ("natural-0", "natural_0"),
    ("natural-1-corrected", "natural_1_corrected"),
    ("natural-least-advantage", "least_advantage_natural"),
    ("six-21", "natural_0"),
];

/// The name of the statement in `proofs/Statements` that covers this claim.
pub(crate) fn theorem(id: &str) -> Option<&'static str> {
    PROVED.iter().find(|(claim, _)| *claim == id).map(|&(_, theorem)| theorem)
}

#[cfg(test)]
mod tests {
    use super::PROVED;
    use crate::claims::{Expected, find};

    #[test]
    fn each_theorem_is_checked_and_covers_a_claim_that_holds() {
        let checked = std::fs::read_to_string("proofs/Check.v").unwrap();
        for (id, theorem) in PROVED {
            assert!(find(id).is_some_and(|claim| claim.expected == Expected::Holds), "{id}");
            assert!(checked.contains(&format!(".{theorem}_holds")), "{theorem}");
        }
    }
}
