//! Under `always`, a condition on what a pattern searched for reads as "every one" and would mean "some one".

use solver_model::diagnostic::Diagnostic;
use solver_model::rules::{Claim, Clause, Condition, Quantifier, Sort, Term, TermKind, VariableId};

use crate::resolve::resolver::Resolver;

/// What is known of a variable, as a clause is read from left to right.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Binding {
    None,
    /// It has one value however the pattern matches.
    Settled,
    /// It is a member of a bag, part of one, or what some member leaves.
    Member,
    /// It is at a place in a sequence that is searched for, or ends there.
    Place,
}

struct OpenMatchFinder<'c> {
    clause: &'c Clause,
    bindings: Vec<Binding>,
    /// The first use of a variable that is not settled, with what it was then.
    culprit: Option<(&'c Term, VariableId, Binding)>,
}

impl Resolver<'_> {
    pub(super) fn refuse_open_matches(&mut self, claim: &Claim) -> Option<()> {
        let (Claim::States(Quantifier::Always, clause)
        | Claim::Steps(Quantifier::Always, clause)
        | Claim::EventuallyAlways(clause)
        | Claim::Bound(clause)) = claim
        else {
            return Some(());
        };
        let mut search =
            OpenMatchFinder { clause, bindings: vec![Binding::None; clause.variables.len()], culprit: None };
        search.pattern(&clause.pattern.terms, Binding::Settled);
        for condition in &clause.conditions {
            match condition {
                Condition::If(formula) => formula.walk(&mut |term| search.note_use(term)),
                Condition::Match { subject, pattern } => {
                    subject.terms.iter().for_each(|term| term.walk(&mut |term| search.note_use(term)));
                    search.pattern(&pattern.terms, Binding::Settled);
                }
                Condition::Each { .. } => {}
            }
        }
        let Some((term, id, binding)) = search.culprit else { return Some(()) };
        let name = &clause.variables[id].name;
        let (what, clauses) = match binding {
            Binding::Member => ("member of the bag", "MEMBER in BAG"),
            _ => ("place in the sequence", "SEQUENCE: PATTERN"),
        };
        let message = format!("a condition on `{name}` would hold if some {what} passed it, and not only if all did");
        self.fail(
            Diagnostic::error(term.span, message)
                .note("a test holds in a state if its pattern has just one way to match there")
                .help(format!("say which is meant, with `if all(for {clauses} => …)` or `if any(for {clauses} => …)`")),
        )
    }
}

impl<'c> OpenMatchFinder<'c> {
    fn note_use(&mut self, term: &'c Term) {
        if let TermKind::Variable(id) | TermKind::OneOf(id, _) = term.kind
            && matches!(self.bindings[id], Binding::Member | Binding::Place)
        {
            self.culprit.get_or_insert((term, id, self.bindings[id]));
        }
    }

    /// Whether `term` is an e-variable that takes whatever its neighbours leave.
    fn is_loose(&self, term: &Term) -> bool {
        matches!(term.kind, TermKind::Variable(id)
            if self.clause.variables[id].sort == Sort::Run && self.bindings[id] == Binding::None)
    }

    fn binds(&self, term: &Term) -> bool {
        let mut binds = false;
        term.walk(&mut |it| {
            binds |=
                matches!(it.kind, TermKind::Variable(id) | TermKind::OneOf(id, _) if self.bindings[id] == Binding::None)
        });
        binds
    }

    fn pattern(&mut self, terms: &'c [Term], around: Binding) {
        let (first, last) =
            (terms.iter().position(|it| self.is_loose(it)), terms.iter().rposition(|it| self.is_loose(it)));
        let is_searched = |place| first < last && (first..=last).contains(&Some(place));
        terms.iter().enumerate().filter(|(place, _)| is_searched(*place)).for_each(|(_, term)| self.note_search(term));
        for (place, term) in terms.iter().enumerate() {
            self.term(term, if is_searched(place) { Binding::Place } else { around });
        }
    }

    /// To look for what an earlier search has bound is a condition on it too.
    fn note_search(&mut self, sought: &'c Term) {
        sought.walk(&mut |term| self.note_use(term));
    }

    fn term(&mut self, term: &'c Term, binding: Binding) {
        match &term.kind {
            // To match a variable again where it is settled asks only that the bag or the sequence has its value.
            &(TermKind::Variable(id) | TermKind::OneOf(id, _)) => {
                if self.bindings[id] == Binding::None || binding == Binding::Settled {
                    self.bindings[id] = binding;
                }
            }
            TermKind::Sequence(terms) => self.pattern(terms, binding),
            TermKind::Bag(terms) => {
                let has_choice = terms.iter().filter(|it| self.binds(it)).count() > 1;
                if terms.len() > 1 {
                    terms.iter().for_each(|member| self.note_search(member));
                }
                for member in terms {
                    self.term(member, if has_choice { Binding::Member } else { binding });
                }
            }
            TermKind::State(parts) => {
                for part in parts {
                    part.indexes.iter().for_each(|index| index.walk(&mut |term| self.note_use(term)));
                    self.pattern(&part.value.terms, binding);
                }
            }
            TermKind::Repeat { term, count } => {
                count.walk(&mut |term| self.note_use(term));
                self.term(term, binding);
            }
            _ => term.walk(&mut |term| self.note_use(term)),
        }
    }
}
