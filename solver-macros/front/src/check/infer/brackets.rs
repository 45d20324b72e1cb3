//! Looking into a term: `..x`, `x[i]` and `in x`.

use std::rc::Rc;

use super::terms::{Mode, is_constant};
use super::{Inference, NoValue};
use crate::check::declared::{Place, typed};
use crate::check::misfit::{Access, Misfit, Problem};
use crate::check::shape::{Length, Piece, RunShape, TermShape};
use solver_model::rules::{Domain, Formula, Term, TermKind};
use solver_model::span::Span;

impl Inference<'_> {
    /// The terms that follow `in`.
    pub(super) fn domain(&self, domain: &Domain) -> Result<RunShape, NoValue> {
        match domain {
            Domain::Type(ty) => {
                let count = Length::between(ty.count().into(), ty.count().into());
                Ok(RunShape::new(vec![Piece { count, ..typed(ty, Place::Domain) }]))
            }
            Domain::Range(low, high) => self.range(low, high),
            Domain::Terms(Term { kind: TermKind::Contents(inner), span }) => {
                self.contents(inner, *span, Access::Domain)
            }
            Domain::Terms(term) => self.looked_into(term),
        }
    }

    fn looked_into(&self, term: &Term) -> Result<RunShape, NoValue> {
        self.shared.has_read_const.set(self.shared.has_read_const.get() || is_constant(std::slice::from_ref(term)));
        self.term(term, Mode::Expression)
    }

    fn bracket(&self, term: &Term) -> Result<Piece, NoValue> {
        Ok(super::formulas::one_term(&self.looked_into(term)?, term.span)?)
    }

    /// What is inside `term`. `span` has any `..` too.
    pub(super) fn contents(&self, term: &Term, span: Span, access: Access) -> Result<RunShape, NoValue> {
        let piece = self.bracket(term)?;
        let brackets: Vec<_> =
            piece.shape.alternatives().iter().filter(|it| !matches!(it, TermShape::Atom(_))).collect();
        if brackets.is_empty() {
            return Err(Misfit::new(term.span, Problem::Closed(piece, access)).into());
        }
        let bracket = TermShape::join(&brackets);
        let mut run = bracket.contents().map_or_else(RunShape::anything, |run| RunShape::clone(run).detached());
        run.unordered = matches!(bracket, TermShape::Bag(_)).then_some(span);
        Ok(run)
    }

    /// The term at `index` among those that `term` gives.
    pub(super) fn indexed(&self, term: &Term, index: &Formula) -> Result<Piece, NoValue> {
        let (piece, span) = match &term.kind {
            TermKind::Contents(inner) => (self.bracket(inner)?, inner.span),
            _ => (Piece::one(TermShape::Sequence(Rc::new(self.looked_into(term)?))), term.span),
        };
        Ok(self.index(piece, span, index)?.0)
    }

    /// The term at `index` inside `piece`, which is written at `span`, and whether there surely is one.
    pub(super) fn index(&self, piece: Piece, span: Span, index: &Formula) -> Result<(Piece, bool), NoValue> {
        let bounds = self.number(index, Place::Index)?;
        if matches!(piece.shape, TermShape::Any) {
            return Ok((Piece::one(TermShape::Any), false));
        }
        let sequences = piece.shape.alternatives().iter().filter(|it| matches!(it, TermShape::Sequence(_)));
        let sequences: Vec<_> = sequences.filter_map(TermShape::contents).collect();
        let Some(most) = sequences.iter().map(|run| run.length.max).max() else {
            return Err(Misfit::new(span, Problem::Closed(piece, Access::Index)).into());
        };
        let before = Length::between(bounds.low, bounds.high);
        let terms: Vec<_> = sequences.iter().filter_map(|run| run.term_after(before)).collect();
        if terms.is_empty() || bounds.high < 0 {
            let indexed = Piece { span: Some(span), ..piece };
            return Err(
                Misfit::new(index.span, Problem::Outside { index: bounds, indexed, most, is_guarded: false }).into()
            );
        }
        let is_inside = |run: &RunShape| 0 <= bounds.low && bounds.high < run.length.min.into();
        Ok((Piece::one_of(&terms), matches!(&piece.shape, TermShape::Sequence(run) if is_inside(run))))
    }
}
