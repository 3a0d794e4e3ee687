//! The values in the text of a counterexample, whatever words stand between them.

/// Whether a `stored` counterexample names the dice, collectives and numbers of the one that is
/// `due`, and gives no variable another value. Unless it `is_current`, it may show fewer variables.
pub(super) fn has_values_of(stored: &str, due: &str, is_current: bool) -> bool {
    let ((stored, stored_variables), (due, due_variables)) = (values(stored), values(due));
    let has_all = !is_current || due_variables.iter().all(|it| stored_variables.contains(it));
    stored == due && has_all && stored_variables.iter().all(|it| due_variables.contains(it))
}

/// Takes `[0 0 3] in [3,3]: faces = 3, capped = false` apart: into its dice, collectives and numbers,
/// each kind in its own order, and its variables with their values.
fn values(text: &str) -> (Vec<&str>, Vec<(&str, &str)>) {
    let (mut values, mut variables) = (Vec::new(), Vec::new());
    for clause in text.split([':', '"']).flat_map(|part| part.split(", ")) {
        match clause.trim().split_once(" = ") {
            Some(variable) => variables.push(variable),
            None => values.extend(bracketed_and_numbers(clause)),
        }
    }
    values.sort_by_key(|value| (value.starts_with('['), value.contains(',')));
    (values, variables)
}

fn bracketed_and_numbers(clause: &str) -> Vec<&str> {
    let mut values = Vec::new();
    for piece in clause.split_inclusive(']') {
        let (words, bracketed) = piece.split_at(piece.find('[').unwrap_or(piece.len()));
        let numbers = words.split(|letter: char| !letter.is_ascii_digit() && letter != '-');
        values.extend(numbers.chain([bracketed]));
    }
    values.into_iter().filter(|value| value.contains(char::is_numeric)).collect()
}
