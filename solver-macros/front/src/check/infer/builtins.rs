//! What the built-in functions take and give.

use std::rc::Rc;

use solver_model::interval::Bounds;

use super::formulas::checked;
use super::terms::{Mode, ordered};
use super::{Inference, NoValue};
use crate::check::atoms::AtomSet;
use crate::check::declared::Place;
use crate::check::fit::{culprit, fit, fit_piece};
use crate::check::misfit::{Misfit, Problem, Spoilt};
use crate::check::shape::{Length, MANY, Piece, RunShape, TermShape};
use solver_model::rules::{Builtin, Term};
use solver_model::span::Span;

impl Inference<'_> {
    pub(super) fn builtin(&self, builtin: Builtin, arguments: &[Term], span: Span) -> Result<RunShape, NoValue> {
        let (mut found, place) = (self.unordered_expression(arguments)?, Place::Builtin(builtin));
        let numbers = |min, max| vec![Piece::new(TermShape::Atom(AtomSet::int()), Length { min, max })];
        let expected = match builtin {
            Builtin::Len | Builtin::Reverse => vec![Piece::anything()],
            Builtin::Count => vec![Piece::one(TermShape::Any), Piece::anything()],
            Builtin::Sum => numbers(0, MANY),
            Builtin::Min | Builtin::Max => numbers(1, MANY),
            Builtin::Abs => numbers(1, 1),
            Builtin::Insert | Builtin::Remove => {
                vec![Piece::one(TermShape::Bag(Rc::new(RunShape::anything()))), Piece::anything()]
            }
        };
        match builtin {
            Builtin::Reverse | Builtin::Abs => ordered(&found)?,
            Builtin::Count | Builtin::Insert | Builtin::Remove if found.unordered.is_some() => {
                ordered(&self.term(&arguments[0], Mode::Expression)?)?;
            }
            _ => {}
        }
        fit(&found, &RunShape::new(expected.into_iter().map(|piece| piece.at(place)).collect()).at(place), span)?;
        let extremes = || match found.joined(Length::ONE).pieces[0].shape.atoms() {
            Some(atoms) => atoms.numbers().unwrap_or(Bounds::new(0, 0)),
            None => Bounds::WORD,
        };
        let bounds = match builtin {
            Builtin::Len => Bounds::new(found.length.min, found.length.max),
            Builtin::Count => self.count(&found, span),
            Builtin::Sum => Bounds::WORD,
            Builtin::Min | Builtin::Max => extremes(),
            Builtin::Abs => {
                let bounds = extremes();
                Bounds::new(bounds.low.max(-bounds.high).max(0), bounds.magnitude())
            }
            Builtin::Insert | Builtin::Remove => {
                return Ok(RunShape::of(self.changed_bag(builtin == Builtin::Insert, &found, span)?, Length::ONE));
            }
            Builtin::Reverse => {
                found.pieces.reverse();
                return Ok(found);
            }
        };
        Ok(RunShape::of(checked(bounds, span)?, Length::ONE))
    }

    fn count(&self, found: &RunShape, span: Span) -> Bounds {
        if let Some((sought, others)) = split_first(found)
            && sought.shape.atoms().is_none()
            && !others.is_empty()
            && let Err(misfit) = fit_piece(sought, others, span)
        {
            if others.iter().all(|other| matches!(other.shape, TermShape::Atom(_))) {
                let expected = vec![Piece::one(TermShape::Atom(AtomSet::all())).at(Place::Builtin(Builtin::Count))];
                self.note(Spoilt::Term, Misfit::new(misfit.span, Problem::Term { found: sought.clone(), expected }));
            } else if !self.is_switch(sought, others, &misfit) {
                self.note(Spoilt::Sought, misfit);
            }
        }
        match found.values().as_deref() {
            Some([sought, others @ ..]) => {
                let count = others.iter().filter(|other| *other == sought).count() as i128;
                Bounds::new(count, count)
            }
            _ => Bounds::new(0, found.length.max - 1),
        }
    }

    /// What `Insert` or else `Remove` gives for the arguments `found`.
    fn changed_bag(&self, is_insert: bool, found: &RunShape, span: Span) -> Result<TermShape, Misfit> {
        let Some((Piece { shape: TermShape::Bag(bag), .. }, terms)) = split_first(found) else {
            return Ok(TermShape::Bag(Rc::new(RunShape::anything())));
        };
        for term in terms.iter().filter(|term| term.count.min > 0 && bag.ty.is_some()) {
            match fit_piece(term, &bag.pieces, culprit(term, span)) {
                Err(misfit) if is_insert => return Err(misfit),
                Err(misfit) if !self.is_switch(term, &bag.pieces, &misfit) => self.note(Spoilt::Sought, misfit),
                _ => {}
            }
        }
        let change = Length { min: 0, ..found.length.without(Length::ONE) };
        let length = if is_insert { bag.length + change } else { bag.length.without(change) };
        let added = terms.iter().filter(|_| is_insert && bag.ty.is_none());
        let members = Piece::one_of(&bag.pieces.iter().chain(added).cloned().collect::<Vec<_>>());
        let mut changed = RunShape::new(vec![Piece { count: length, ..members }]);
        (changed.ty, changed.place, changed.distinct) = (bag.ty.clone(), bag.place, bag.distinct);
        Ok(TermShape::Bag(Rc::new(changed)))
    }
}

/// The first term and the others, if it is plain which is first.
fn split_first(found: &RunShape) -> Option<(&Piece, &[Piece])> {
    found.pieces.split_first().filter(|(first, _)| first.count == Length::ONE)
}
