/// Longer names are compared by their beginnings.
const COMPARED: usize = 64;

/// The known name that takes the fewest edits to reach, ignoring ASCII case. One that holds the name, or is held by
/// it, counts as two edits away at most.
pub(crate) fn nearest<'a>(name: &str, known: &[&'a str]) -> Option<&'a str> {
    let fold = |text: &str| text.chars().take(COMPARED).map(|c| c.to_ascii_lowercase()).collect::<String>();
    let name = fold(name);
    known.iter().copied().min_by_key(|candidate| {
        let candidate = fold(candidate);
        let edits = distance(&name, &candidate);
        let related = name.len().min(candidate.len()) > 2 && (name.contains(&candidate) || candidate.contains(&name));
        (if related { edits.min(2) } else { edits }, edits)
    })
}

/// Levenshtein distance.
fn distance(from: &str, to: &str) -> usize {
    let mut row: Vec<usize> = (0..=to.chars().count()).collect();
    for a in from.chars() {
        let mut diagonal = row[0];
        row[0] += 1;
        for (column, b) in to.chars().enumerate() {
            let cost = (diagonal + usize::from(a != b)).min(row[column] + 1).min(row[column + 1] + 1);
            diagonal = std::mem::replace(&mut row[column + 1], cost);
        }
    }
    row[row.len() - 1]
}
