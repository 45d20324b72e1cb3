//! Unions, differences and the like of sets, a word at a time.
//!
//! Rules write one as `{[for s.x in T, if TEST => s.x]}`, where the test only asks which sets have `s.x`. A move that
//! toggles known members then comes to one `xor`.

use std::slice::from_ref;

use solver_core::bits::mask;
use solver_model::rules::{
    Condition, Domain, Form, Formula, FormulaKind, Operator, Sort, Term, TermKind, Type, Value, VariableId,
};

use crate::lower::Lowerer;
use crate::lower::builder::linear::Bounds;
use crate::lower::values::items::{Item, Multiset, Shape};
use crate::plan::Operand::{self, Const};

/// The most values that `T` may have.
const MAX_MEMBERS: u64 = 1_024;

impl<'a> Lowerer<'a> {
    /// The members that the loop `term` gives, if it is of that kind.
    pub(super) fn combined_sets(&mut self, term: &'a Term) -> Option<Item> {
        let TermKind::For { clauses, body } = &term.kind else { return None };
        let ([Condition::Each { pattern, domain: Domain::Type(ty), .. }, Condition::If(test)], [given]) =
            (&clauses[..], &body[..])
        else {
            return None;
        };
        let [only] = &pattern.terms[..] else { return None };
        let (member, _) = self.unbound(only).filter(|&(_, sort)| sort != Sort::Run)?;
        if !is_variable(&given.kind, member) || ty.atoms().is_none() || !(2..=MAX_MEMBERS).contains(&ty.count()) {
            return None;
        }
        let words = self.members_passing(test, member, ty)?;
        let bits = match words[..] {
            [word] => self.code.within(word, Bounds::of_width(ty.count())),
            _ => self.code.array(words),
        };
        let set = Multiset { bits, ..self.empty_multiset(&Type::collection(Form::Set, ty.clone()), ty.count()) };
        let shape = Shape::Multiset(Multiset { len: self.tally(&set), ..set });
        Some(Item { shape, origin: Some(term.span) })
    }

    /// A bit for each value of `ty`: whether `test` holds where `member` is that.
    fn members_passing(&mut self, test: &'a Formula, member: VariableId, ty: &Type) -> Option<Vec<Operand>> {
        let all = |place: usize| Const(mask(ty.count() - 64 * place as u64));
        match &test.kind {
            FormulaKind::Not(inner) => {
                let words = self.members_passing(inner, member, ty)?.into_iter().enumerate();
                Some(words.map(|(place, word)| self.code.xor(word, all(place))).collect())
            }
            FormulaKind::Binary(operator, left, right) => {
                let (left, right) = (self.members_passing(left, member, ty)?, self.members_passing(right, member, ty)?);
                let combine = |(place, (a, b))| match operator {
                    Operator::And => Some(self.code.and(a, b)),
                    Operator::Or => Some(self.code.or(a, b)),
                    Operator::NotEqual => Some(self.code.xor(a, b)),
                    Operator::Equal => {
                        let differ = self.code.xor(a, b);
                        Some(self.code.xor(differ, all(place)))
                    }
                    _ => None,
                };
                left.into_iter().zip(right).enumerate().map(combine).collect()
            }
            FormulaKind::In(sought, domain) if sought.term().is_some_and(|kind| is_variable(kind, member)) => {
                let Domain::Terms(Term { kind: TermKind::Contents(bag), .. }) = &**domain else { return None };
                let items = match bag.kind {
                    TermKind::Variable(id) => self.bindings.value(id)?,
                    TermKind::Field(id) => from_ref(self.context.state.get(id.0)?.as_ref()?),
                    _ => return None,
                };
                let [Item { shape: Shape::Bag { parts, .. }, .. }] = items else { return None };
                self.member_words(&parts.clone(), ty)
            }
            _ => None,
        }
    }

    /// The same for whether it is among `parts`, if those are a set of `ty` or known atoms.
    fn member_words(&mut self, parts: &[Item], ty: &Type) -> Option<Vec<Operand>> {
        let mut words = vec![0; ty.count().div_ceil(64) as usize];
        if let [Item { shape: Shape::Multiset(set), .. }] = parts {
            let is_alike = set.counted && set.width == 1 && set.element == *ty;
            return is_alike.then(|| (0..words.len()).map(|place| self.code.word(set.bits, place)).collect());
        }
        for part in parts {
            let Shape::Atom(atom) = &part.shape else { return None };
            if let Some(code) = ty.code(&Value::Atom(self.known_atom(atom)?)) {
                words[code as usize / 64] |= 1 << (code % 64);
            }
        }
        Some(words.into_iter().map(Const).collect())
    }
}

fn is_variable(kind: &TermKind, id: VariableId) -> bool {
    matches!(kind, TermKind::Variable(own) if *own == id)
}
