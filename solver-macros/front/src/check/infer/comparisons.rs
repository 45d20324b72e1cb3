//! `==` and `in`, and when it is a mistake that they are never true.

use super::formulas::decide;
use super::{Inference, NoValue};
use crate::check::fit::{fit_piece, includes};
use crate::check::misfit::{Misfit, Problem, Spoilt, are_alike};
use crate::check::shape::{MANY, Piece, TermShape};
use solver_model::rules::{Domain, Formula, FormulaKind, Kind, Operator, TermKind};
use solver_model::span::Span;

/// A truth value if it is always the same, or the mistake that makes it false.
pub type Compared = Result<Option<bool>, Misfit>;

impl Inference<'_> {
    /// What `formula` comes to, if it is an `==` or an `in`. It `is_required` if its sentence fails without it.
    pub(super) fn comparison(&self, formula: &Formula, is_required: bool) -> Result<Option<Compared>, NoValue> {
        Ok(match &formula.kind {
            FormulaKind::Binary(Operator::Equal, left, right) => {
                Some(self.equal(formula.span, left, right, is_required)?)
            }
            FormulaKind::In(sought, domain) => Some(self.member(formula.span, sought, domain)?),
            _ => None,
        })
    }

    /// The truth value of `compared`, after noting any mistake that makes its formula `always` the same.
    pub(super) fn noted(&self, compared: Compared, always: bool) -> Option<bool> {
        compared.unwrap_or_else(|misfit| {
            self.note(Spoilt::Comparison(always), misfit);
            Some(false)
        })
    }

    pub(super) fn equal(&self, span: Span, a: &Formula, b: &Formula, is_required: bool) -> Result<Compared, NoValue> {
        let (left, right) = (self.side(a)?, self.side(b)?);
        let choices = std::slice::from_ref(&right);
        let Err(misfit) = fit_piece(&left, choices, span) else {
            let value = left.shape.value();
            return Ok(Ok(decide(value.is_some() && value == right.shape.value(), false)));
        };
        let is_sorting = !is_required && is_plain_atom(a, &left) && is_plain_atom(b, &right);
        Ok(match is_sorting || self.is_switch(&left, choices, &misfit) {
            true => Ok(Some(false)),
            false => Err(Misfit::new(span, Problem::NeverEqual { left, right })),
        })
    }

    fn member(&self, span: Span, sought: &Formula, domain: &Domain) -> Result<Compared, NoValue> {
        let (found, terms) = (self.side(sought)?, self.domain(domain)?);
        if terms.length.max == 0 {
            return Ok(Ok(Some(false)));
        }
        let Err(misfit) = fit_piece(&found, &terms.pieces, sought.span) else {
            let is_sure = |piece: &Piece| match domain {
                Domain::Type(ty) => ty.atoms().is_some() && includes(&piece.shape, &found.shape),
                Domain::Range(..) => {
                    piece.count.is_fixed() && piece.count.max < MANY && includes(&piece.shape, &found.shape)
                }
                Domain::Terms(_) => {
                    piece.count.min > 0 && found.shape.value().is_some_and(|it| Some(it) == piece.shape.value())
                }
            };
            return Ok(Ok(decide(terms.pieces.iter().any(is_sure), false)));
        };
        let is_sorting = matches!(domain, Domain::Type(ty) if ty.atoms().is_some()) && is_plain_atom(sought, &found);
        if is_sorting || self.is_switch(&found, &terms.pieces, &misfit) {
            return Ok(Ok(Some(false)));
        }
        let domain =
            if let Domain::Terms(term) = domain { term.span } else { Span { first: sought.span.last + 2, ..span } };
        Ok(Err(Misfit::new(span, Problem::NeverIn { found, terms: terms.pieces, domain })))
    }

    fn side(&self, formula: &Formula) -> Result<Piece, NoValue> {
        Ok(Piece { span: Some(formula.span), ..self.value(formula)? })
    }

    /// Whether `found` is none of the `choices` only by bounds or consts, which a variant may change.
    pub(super) fn is_switch(&self, found: &Piece, choices: &[Piece], misfit: &Misfit) -> bool {
        let Problem::Term { found: inner, expected } = &*misfit.problem else { return false };
        let is_number = |piece: &Piece| piece.shape.atoms().is_some_and(|atoms| atoms.numbers().is_some());
        let is_known = |piece: &Piece| piece.shape.value().is_some();
        let is_alike = expected.iter().any(|piece| are_alike(&piece.shape, &inner.shape));
        is_number(inner) && expected.iter().any(is_number)
            || is_known(found) && choices.iter().all(is_known)
            || is_alike && self.shared.has_read_const.get()
    }
}

/// Whether `formula` is an atom that no field's name shows the type of. Such tests may just sort atoms by type.
fn is_plain_atom(formula: &Formula, value: &Piece) -> bool {
    let is_part = matches!(formula.kind, FormulaKind::Index(..))
        || matches!(formula.term(), Some(TermKind::Field(_) | TermKind::NextField(_)));
    !is_part && matches!(&value.shape, TermShape::Atom(atoms) if atoms.kinds() != [Kind::Bool])
}
