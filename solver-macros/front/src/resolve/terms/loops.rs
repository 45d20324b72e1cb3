//! Loops, and what `in` and an index look into.

use solver_model::diagnostic::Diagnostic;
use solver_model::rules::{Builtin, Callee, Condition, Domain, Role, Sort, Term, TermKind, VariableId};

use super::is_bracket;
use super::variables::{Context, Locals, Wanted, Within};
use crate::resolve::resolver::Resolver;
use crate::syntax::{self, TermKind as Written};

impl<'a> Resolver<'a> {
    /// Resolves `clauses` and then a `body`, whose variables do not leave.
    pub fn in_loop<T>(
        &mut self,
        clauses: &'a [syntax::Condition],
        locals: &mut Locals<'a>,
        body: impl FnOnce(&mut Self, &mut Locals<'a>) -> Option<T>,
    ) -> Option<(Vec<Condition>, T)> {
        let first = VariableId(locals.variables.len());
        let outer = (locals.wanted, locals.names_lost_symbol, locals.within_rest.len());
        locals.wanted = Wanted::Value;
        // A loop inside a bag pattern has bags of its own, and still cannot use the rest of that one.
        let rest = locals.rest.take();
        locals.within_rest.extend(rest);
        let clauses = self.conditions(clauses, locals);
        let body = body(self, locals);
        locals.end_loop(first);
        locals.within_rest.truncate(outer.2);
        (locals.wanted, locals.names_lost_symbol, locals.rest) = (outer.0, outer.1, rest);
        clauses.zip(body)
    }

    /// `pattern in domain`.
    pub fn each(
        &mut self,
        pattern: &'a syntax::Terms,
        domain: &'a syntax::Domain,
        locals: &mut Locals<'a>,
    ) -> Option<Condition> {
        let (span, resolved) = (domain.span(), self.domain(domain, locals));
        if let [syntax::Term { kind: Written::Variable(_, name), span: variable }] = &pattern.terms[..]
            && locals.is_bound(name)
        {
            let (name, source) = (self.text(*variable), self.text(span));
            let error = Diagnostic::error(
                *variable,
                format!("`{name}` is bound already, so the loop would try only that value"),
            );
            return self.fail(
                error.help(format!("give this variable another name or, to test it, write `if {name} in {source}`")),
            );
        }
        let (domain, pattern) = resolved.zip(self.side(pattern, Context::PATTERN, locals))?;
        if let Domain::Type(ty) = &domain
            && ty.count() > u32::MAX.into()
        {
            let error = Diagnostic::error(span, format!("`{}` has too many values to try each", self.text(span)));
            return self.fail(error.help("loop over a range, such as `0..=9`, or over a part of the state"));
        }
        Some(Condition::Each { pattern, domain, span })
    }

    pub fn domain(&mut self, written: &'a syntax::Domain, locals: &mut Locals<'a>) -> Option<Domain> {
        let formula = match written {
            syntax::Domain::One(formula) => formula,
            syntax::Domain::Range(low, high) => return self.range_domain(low, high, locals),
        };
        if let Some(name) = formula.name() {
            if let Some(named) = self.named_type(name, formula.span) {
                return named.map(|named| Domain::Type(named.ty));
            }
            if self.items.consts.get(name).is_none() && self.field_id(name).is_none() && locals.called(name).is_none() {
                return self.unknown_type(name, formula.span);
            }
        }
        self.looked_into(formula, Within::Tally, locals).map(Domain::Terms)
    }

    /// A range of numbers or, between two characters, the type of those.
    fn range_domain(
        &mut self,
        low: &'a syntax::Formula,
        high: &'a syntax::Formula,
        locals: &mut Locals<'a>,
    ) -> Option<Domain> {
        if low.term().is_some_and(|term| matches!(term.kind, Written::Text(_))) {
            return self.range(low, high).map(Domain::Type);
        }
        let (low, high) = self.number_formula(low, locals).zip(self.number_formula(high, locals))?;
        Some(Domain::Range(low, high))
    }

    /// The terms that `in` or an index finds in `written`: the contents of one bracket, and else the terms themselves.
    pub fn looked_into(
        &mut self,
        written: &'a syntax::Formula,
        within: Within,
        locals: &mut Locals<'a>,
    ) -> Option<Term> {
        let span = written.span;
        let term = match written.term() {
            Some(term) => self.term(term, Context { within, ..Context::EXPRESSION }, locals)?,
            None => {
                let formula = self.formula(written, locals)?;
                self.fold(Term { span, kind: TermKind::Formula(formula) })?
            }
        };
        let is_one_bracket = match (written.term().map(|term| &term.kind), &term.kind) {
            (Some(Written::Variable(Sort::Atom, _) | Written::Number(_)), _) => {
                let error = Diagnostic::error(
                    span,
                    format!("`{}` is one atom, so there is nothing inside it", self.text(span)),
                );
                return self.fail(error.help("a bracket is held by a t-variable, and a range is written `0..=N`"));
            }
            (
                Some(Written::Variable(Sort::Run, _) | Written::Contents(_) | Written::For(..) | Written::Range(..)),
                _,
            ) => false,
            (_, TermKind::Constant(values)) => is_bracket(values),
            (_, TermKind::Call(call)) => self.gives_one_bracket(call.callee, &term)?,
            _ => true,
        };
        if is_one_bracket { self.fold(Term { span, kind: TermKind::Contents(Box::new(term)) }) } else { Some(term) }
    }

    fn gives_one_bracket(&mut self, callee: Callee, call: &Term) -> Option<bool> {
        Some(match callee {
            Callee::Builtin(builtin) => matches!(builtin, Builtin::Insert | Builtin::Remove),
            Callee::Function(id) => match self.role_of(id, call.span)? {
                Role::Helper { results, .. } => {
                    results.repeated.is_none() && matches!(&results.fixed[..], [only] if only.atoms().is_none())
                }
                _ => false,
            },
        })
    }
}
