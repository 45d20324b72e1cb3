//! `A | B` and `s.x @ A | B`.

use solver_model::diagnostic::Diagnostic;
use solver_model::rules::{AtomType, Sort, TermKind, Type, Value};
use solver_model::span::Span;

use super::variables::{Context, Locals, Purpose};
use crate::resolve::resolver::Resolver;
use crate::resolve::types::unions::atoms;
use crate::syntax::{Term, TermKind as Written};

impl<'a> Resolver<'a> {
    pub fn one_of(
        &mut self,
        variable: Option<&'a Term>,
        written: &'a [Term],
        span: Span,
        context: Context,
        locals: &mut Locals<'a>,
    ) -> Option<TermKind> {
        if context.purpose != Purpose::Pattern {
            let error = Diagnostic::error(span, "alternatives stand only in a pattern");
            return self.fail(
                error.help(
                    "a set of atoms is declared with `type Name = A | B;`, and truth values are joined with `||`",
                ),
            );
        }
        if let Some(bracket) =
            written.iter().find(|it| matches!(it.kind, Written::Sequence(_) | Written::Bag(_) | Written::State(_)))
        {
            locals.may_lack_variables = true;
            return self.fail(self.not_an_alternative(bracket.span));
        }
        let (had_lost, mut alternatives) = (locals.names_lost_symbol, Vec::new());
        for alternative in written {
            locals.names_lost_symbol = false;
            let atoms = self.alternative_atoms(alternative, variable.is_some(), locals);
            alternatives.push((locals.names_lost_symbol, atoms.map(|atoms| (alternative.span, atoms))));
        }
        // A variant goes without the symbols that it has lost, and without the sentence only if those are all.
        let are_all_lost = alternatives.iter().all(|&(is_lost, _)| is_lost);
        locals.names_lost_symbol = had_lost || are_all_lost;
        let kept: Option<Vec<_>> = alternatives.into_iter().filter(|it| are_all_lost || !it.0).map(|it| it.1).collect();
        let Some(variable) = variable else { return Some(TermKind::OneOf(locals.anonymous(), kept?)) };
        let (bound, kept) = self.term(variable, context, locals).zip(kept)?;
        match (&variable.kind, bound.kind) {
            (Written::Variable(Sort::Atom, _), TermKind::Variable(id)) => Some(TermKind::OneOf(id, kept)),
            (Written::Variable(Sort::Atom, _), _) => {
                let error = Diagnostic::error(
                    variable.span,
                    format!("the `for` has given `{}` its value already", self.text(variable.span)),
                );
                self.fail(error.help("choose its values in the `for`"))
            }
            _ => {
                let error = Diagnostic::error(variable.span, "only an s-variable can stand before `@`");
                self.fail(
                    error
                        .note("alternatives are single atoms")
                        .help("to name any other term, match it twice: `t.x, t.x: (Ready s._)`"),
                )
            }
        }
    }

    fn alternative_atoms(&mut self, written: &'a Term, is_named: bool, locals: &mut Locals<'a>) -> Option<AtomType> {
        if let Written::Range(low, high) = &written.kind
            && low.term().is_some_and(|term| matches!(term.kind, Written::Text(_)))
        {
            return self.range(low, high)?.atoms().cloned();
        }
        let (span, wanted) = (written.span, locals.wanted);
        let term = self.term(written, Context::PATTERN, locals);
        locals.wanted = wanted;
        let values = match term?.kind {
            TermKind::OneOf(_, mut named) => return named.pop().map(|(_, atoms)| atoms),
            TermKind::Constant(values) => values.iter().map(Value::atom).collect::<Option<Vec<_>>>(),
            _ => None,
        };
        // A bare string would read as its characters in a row.
        let is_row = !is_named && matches!(written.kind, Written::Text(_) | Written::Repeat(..));
        match values.as_deref() {
            Some(all @ [first, ..])
                if all.iter().all(|atom| atom.kind == first.kind) && (all.len() == 1 || !is_row) =>
            {
                atoms(first.kind, all.iter().map(|atom| (atom.value, atom.value)).collect()).atoms().cloned()
            }
            _ => self.fail(self.not_an_alternative(span)),
        }
    }

    fn not_an_alternative(&self, span: Span) -> Diagnostic {
        Diagnostic::error(span, format!("`{}` cannot be an alternative", self.text(span)))
            .note("an alternative is an atom, a const or a named type of atoms")
            .help("for anything longer than an atom, write a sentence, a goal or a claim for each case")
    }

    /// The atoms of a type whose name stands in a pattern.
    pub fn atoms_of(&mut self, ty: &Type, span: Span) -> Option<AtomType> {
        ty.atoms().cloned().or_else(|| {
            let name = self.text(span);
            let error = Diagnostic::error(span, format!("`{name}` is not a type of atoms, so it is no pattern"));
            self.fail(error.help(format!("match a variable, and test it with `if t.x in {name}`")))
        })
    }
}
