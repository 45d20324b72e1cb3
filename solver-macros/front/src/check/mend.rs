//! How to mend a misfit, where that is plain.

use std::rc::Rc;

use super::atoms::{AtomSet, atom};
use super::declared::Place;
use super::explain::{Explainer, LISTED};
use super::fit::{Problem, fit};
use super::shape::{Length, Piece, Run, Shape};
use crate::span::Span;

impl Explainer<'_> {
    /// How to turn the term `text` into what is expected.
    pub fn mend(self, text: &str, found: &Piece, expected: &Piece) -> Option<String> {
        let brackets = |shape: &Shape| if matches!(shape, Shape::Bag(_)) { ("{", "}") } else { ("(", ")") };
        let variable =
            ["s.", "t."].iter().find_map(|sort| text.strip_prefix(sort)).filter(|_| found.variable.is_some());
        let (is_bracket, alone) = (text.starts_with(['(', '{']), Run::of(expected.shape.clone(), Length::ONE));
        Some(match (&found.shape, &expected.shape) {
            (Shape::Atom(atoms), Shape::Sequence(_) | Shape::Bag(_)) => {
                let (open, close) = brackets(&expected.shape);
                match variable.filter(|_| *atoms == AtomSet::all()) {
                    Some(name) => {
                        format!("`{text}` is one atom; write `t.{name}`, or `{open}e.{name}{close}` for the contents")
                    }
                    None if fits_inside(found, &expected.shape) => {
                        format!("put it in brackets: `{open}{text}{close}`")
                    }
                    None => return None,
                }
            }
            (Shape::Sequence(_) | Shape::Bag(_), Shape::Atom(_)) => match variable {
                Some(name) => {
                    let (open, close) = brackets(&found.shape);
                    format!("`{text}` has its brackets; match `{open}e.{name}{close}` to get at the contents")
                }
                None if is_bracket
                    && found.shape.contents().is_some_and(|inside| fit(inside, &alone, Span::default()).is_ok()) =>
                {
                    "leave out the brackets".into()
                }
                None => return None,
            },
            (Shape::Sequence(_), Shape::Bag(_)) if is_bracket => "a bag or a set is written `{ … }`".into(),
            (Shape::Bag(_), Shape::Sequence(_)) if is_bracket => "a sequence is written `( … )`".into(),
            (found, expected) => return self.respelling(found, expected),
        })
    }

    /// The atom that is spelt like `found` but for its quotes.
    pub fn respelling(self, found: &Shape, expected: &Shape) -> Option<String> {
        let Shape::Atom(atoms) = expected else { return None };
        let found = self.rules.show_atom(atom(found.only()?));
        let candidates = atoms.ranges().iter().flat_map(|&(low, high)| low..=high).take(LISTED * LISTED);
        let mut spellings = candidates.filter(|_| atoms.to_type().is_some()).map(|key| self.rules.show_atom(atom(key)));
        let alike = spellings.find(|spelling| spelling.trim_matches('\'') == found.trim_matches('\''))?;
        Some(format!("`{found}` and `{alike}` are different atoms: write `{alike}`"))
    }

    /// The order of the fields, if `found` comes from one field and stands for the whole of another.
    pub fn reordering(self, found: &Piece, expected: &Piece) -> Option<String> {
        let (Some(Place::Field(from)), Some(Place::Field(to))) = (found.place, expected.place) else { return None };
        let is_whole = |piece: &Piece, at: usize| {
            piece.shape.contents().is_some() || self.rules.state.entries[at].ty.atoms().is_some()
        };
        (from != to && is_whole(found, from) && is_whole(expected, to))
            .then(|| format!("the fields go in the order of `state`: `{}`", self.state_shape()))
    }

    /// Advice for a run that would fit with one pair of brackets fewer, or with one more around a string.
    pub fn mend_brackets(self, span: Span, found: &Run, expected: &Run) -> Option<String> {
        let terms = found.pieces.chunk_by(|left, right| left.span == right.span);
        let terms: Vec<_> = terms.take(LISTED + 1).collect();
        terms.iter().enumerate().filter(|_| terms.len() <= LISTED).find_map(|(at, &term)| {
            let text = self.source.text(term[0].span.filter(|own| span.contains(*own))?);
            let fits = |pieces: &[Piece]| {
                let run = Run::new([&terms[..at].concat(), pieces, &terms[at + 1..].concat()].concat());
                fit(&run, expected, span).is_ok()
            };
            let whole = Rc::new(Run::new(term.to_vec()));
            match &term[0].shape {
                Shape::Sequence(inside) if text.starts_with('(') && inside.length.min > 1 && fits(&inside.pieces) => {
                    Some(format!("leave out the outer brackets of `{text}`"))
                }
                _ if !text.starts_with('"') => None,
                _ if fits(&[Piece::one(Shape::Sequence(whole.clone()))]) => Some(format!("write `({text})`")),
                _ => fits(&[Piece::one(Shape::Bag(whole))]).then(|| format!("write `{{{text}}}`")),
            }
        })
    }

    /// Advice that holds only for a pattern.
    pub fn mend_pattern(self, problem: &Problem) -> Option<String> {
        let moves = &self.rules.moves.entries;
        match problem {
            Problem::Term { found, expected } => {
                let is_move = found.shape.only().is_some_and(|key| moves.iter().any(|entry| entry.symbol == atom(key)));
                let is_field = matches!(expected[..], [Piece { place: Some(Place::Field(_)), .. }]);
                (is_move && is_field).then(|| "a move stands only before the state, in `Try` and `Cost`".into())
            }
            Problem::Length { found, expected } if found.length.max < expected.length.min => {
                let starts_with_variable = found.pieces.first().is_some_and(|first| first.variable.is_some());
                match expected.place? {
                    Place::MoveAndState(at) if starts_with_variable && !moves[at].arguments.is_empty() => {
                        Some("a move with arguments is two terms: match any with `s.name t.arguments`".into())
                    }
                    Place::State | Place::MoveAndState(_) => {
                        Some("write every field, or `e._` for those that do not matter".into())
                    }
                    _ => None,
                }
            }
            Problem::Length { found, .. } => {
                let mut terms =
                    found.pieces.iter().take(LISTED).filter_map(|piece| Some(self.source.text(piece.span?)));
                let range = terms.find(|text| text.starts_with('[') && text.contains("..="))?;
                Some(format!("`{range}` is all those numbers in a row; for any one of them, test a variable with `if`"))
            }
            _ => None,
        }
    }
}

/// Whether `found` alone could be what `bracket` holds.
fn fits_inside(found: &Piece, bracket: &Shape) -> bool {
    let holds = |piece: &Piece| {
        fit(&Run::new(vec![found.clone()]), &Run::of(piece.shape.clone(), Length::ANY), Span::default()).is_ok()
    };
    bracket.contents().is_some_and(|inside| inside.pieces.iter().any(holds))
}
