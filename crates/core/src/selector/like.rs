//! The patterns of `LIKE`.

#[derive(Debug, PartialEq)]
pub struct Pattern(Vec<Piece>);

#[derive(Clone, Copy, Debug, PartialEq)]
enum Piece {
    Exactly(char),
    AnyOne,
    AnyRun,
}

impl Pattern {
    /// `escape` is special only before `%`, `_` or itself.
    pub fn new(text: &str, escape: Option<char>) -> Self {
        let mut pieces = Vec::new();
        let mut chars = text.chars().peekable();
        while let Some(c) = chars.next() {
            let escaped = chars.next_if(|&next| Some(c) == escape && (next == '%' || next == '_' || next == c));
            pieces.push(match (escaped, c) {
                (None, '%') => Piece::AnyRun,
                (None, '_') => Piece::AnyOne,
                _ => Piece::Exactly(escaped.unwrap_or(c)),
            });
        }
        Self(pieces)
    }

    /// Only the latest `%` is ever retried, so the time is at most the product of the two lengths.
    pub fn matches(&self, text: &str) -> bool {
        let (mut pieces, mut chars) = (self.0.iter(), text.chars());
        let mut retry = None;
        loop {
            let piece = pieces.next();
            if piece == Some(&Piece::AnyRun) {
                retry = Some((pieces.clone(), chars.clone()));
                continue;
            }
            match (piece, chars.next()) {
                (piece, None) => return piece.is_none(),
                (Some(Piece::AnyOne), _) => {}
                (Some(&Piece::Exactly(wanted)), Some(found)) if wanted == found => {}
                _ => {
                    let Some((after_run, run_end)) = &mut retry else { return false };
                    run_end.next();
                    (pieces, chars) = (after_run.clone(), run_end.clone());
                }
            }
        }
    }
}
