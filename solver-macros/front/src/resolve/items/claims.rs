//! Goals and assertions.

use solver_model::diagnostic::Diagnostic;
use solver_model::rules::{
    Assertion, Claim, Clause, Figure, Goal, Mode, MoveName, Operator, Quantifier, Scope, Term, TermKind, Value,
};
use solver_model::span::Span;

use super::premises::premises;
use crate::resolve::resolver::{MAX_WORK, Resolver, cut};
use crate::resolve::terms::variables::{Locals, StateAccess, Wanted};
use crate::syntax::{self, Claim as Written};

/// How many claims one `for` may make.
const MAX_CLAIMS: usize = 4_096;

/// Whether `claim` is `deadlocks == 0`, however that is put.
pub(crate) fn forbids_deadlocks(claim: &Claim) -> bool {
    let Claim::Figure { figure: Figure::Deadlocks, comparison, value } = claim else { return false };
    matches!((comparison, value), (Operator::Equal | Operator::LessOrEqual, 0) | (Operator::Less, 1))
}

impl<'a> Resolver<'a> {
    pub fn declare_goals(&mut self) {
        for item in self.items.goals {
            let clause = item.body.as_ref().and_then(|clause| self.clause(clause, &mut Locals::new(Wanted::Value)));
            let Some(clause) = self.needed(clause) else { continue };
            self.rules.goals.push(Goal { span: item.name.span, clause, inherited: self.is_inherited(item.name.span) });
        }
        if let Some((Mode::Winnable | Mode::Solutions, option)) = self.module.options.mode
            && self.items.goals.is_empty()
            && !self.items.damaged
        {
            let error = Diagnostic::error(option, format!("`{}` needs a goal", self.text(option)));
            self.error(error.help("add a `goal`, or write `test` to embed nothing"));
        }
    }

    /// Declares the assertions that are `of_levels`, once those are known, or else the others. One with a mistake is
    /// left out, and the rules are explored without it, unless it is a bound.
    pub fn declare_assertions(&mut self, of_levels: bool) {
        for written in self.items.assertions.iter().filter(|written| written.levels.is_some() == of_levels) {
            let is_inherited_count = matches!(written.claim, Written::Figure(..)) && self.is_inherited(written.span);
            if is_inherited_count && !self.parent.forbids_deadlocks.contains(&written.span) {
                continue;
            }
            let was_broken = self.rules.broken;
            match self.refuse_unchecked(written).and_then(|()| self.assertions(written)) {
                Some(assertions) => self.rules.assertions.extend(assertions),
                None if matches!(written.claim, Written::Bound(_)) => self.rules.broken = true,
                None => self.rules.broken = was_broken || self.session.work > MAX_WORK,
            }
        }
    }

    /// One assertion for each way to satisfy the `for` of `written`.
    fn assertions(&mut self, written: &'a syntax::Assertion) -> Option<Vec<Assertion>> {
        let (span, inherited) = (written.span, self.is_inherited(written.span));
        let mut locals = Locals::stateless(Wanted::Value);
        let clauses = self.conditions(&written.clauses, &mut locals)?;
        let named = locals.named();
        let terms: Vec<_> = named.iter().map(|&(_, id)| Term { span, kind: TermKind::Variable(id) }).collect();
        let ways =
            self.evaluate(|evaluator| evaluator.known_bindings(&clauses, &terms, &locals.variables, span, MAX_CLAIMS))?;
        let head = Span::token(span.first as usize);
        if ways.len() > MAX_CLAIMS {
            let error = Diagnostic::error(head, format!("this makes more claims than the limit of {MAX_CLAIMS}"));
            return self.fail(error.help(match written.claim {
                Written::States(Quantifier::Always, _) | Written::Steps(Quantifier::Always, _) => "move the loop into the test: `if all(for … => …)`",
                Written::States(Quantifier::Never, _) | Written::Steps(Quantifier::Never, _) => "move the loop into the test: `if any(for … => …)`",
                _ => "each value is a claim of its own: narrow the type, or list the values that matter, as in `for t.x in {A B}`",
            }));
        }
        if ways.is_empty() && !inherited {
            let error = Diagnostic::error(head, "nothing satisfies this `for`, so nothing would be checked");
            return self.fail(error.help("check its ranges and conditions, or remove the assertion"));
        }
        let text = self.text(span);
        let is_quiet = written.allows_unused || self.items.allows_unused;
        let assertion = |way: Vec<Vec<Value>>| {
            let (mut given, mut bindings) = (Locals { is_claim: true, ..Locals::new(Wanted::Value) }, Vec::new());
            for (&(name, id), values) in named.iter().zip(way.clone()) {
                let variable = &locals.variables[id];
                bindings.push(format!("{} = {}", variable.name, self.rules.show(&values)));
                given.give(variable.sort, name, values);
            }
            let scope = written.levels.as_ref().map_or(Some(Scope::Graph), |levels| self.scope(levels, &given));
            let (claim, scope) = self.claim(&written.claim, inherited, &given).zip(scope)?;
            self.refuse_open_matches(&claim)?;
            let is_open =
                !clauses.is_empty() && !claim.clauses().is_empty() && !self.rules.symmetric_types().is_empty();
            let open = if is_open { Some(self.open_claim(written, (&clauses, &locals), &way)?) } else { None };
            let (text, docs, (behind_its_like, none)) = (text.clone(), written.docs.clone(), Default::default());
            let own = Assertion {
                span,
                claim,
                scope,
                text,
                docs,
                bindings,
                inherited,
                open,
                behind_its_like,
                premises: none,
            };
            Some(if inherited || is_quiet { own } else { Assertion { premises: premises(&own), ..own } })
        };
        ways.into_iter().map(assertion).collect()
    }

    fn refuse_unchecked(&mut self, assertion: &syntax::Assertion) -> Option<()> {
        let keyword = &assertion.keyword;
        if let Written::Bound(_) = assertion.claim {
            return self.refuse_misplaced_bound(assertion);
        }
        if let Some((Mode::Runtime, runtime)) = self.module.options.mode
            && !matches!(assertion.claim, Written::Solves(_))
        {
            return self.fail(if self.is_inherited(assertion.span) {
                Diagnostic::error(
                    runtime,
                    "the invariants that this variant inherits cannot be checked on a run-time graph",
                )
                .note(format!("it inherits `assert {}`", self.text(assertion.span)))
                .help("write `test` to prove them in a test, or add `#[drop_invariants]` to go without them")
            } else {
                Diagnostic::error(keyword.span, format!("`{}` cannot be checked on a run-time graph", keyword.text))
                    .note("under `#[graph(runtime)]` nothing is explored, so only `solves` can be asserted")
                    .help("write `#[graph(test)]` to prove it in a test, or remove the assertion")
            });
        }
        let needs_goal = matches!(
            assertion.claim,
            Written::Figure(Figure::Shortest | Figure::Solutions | Figure::DeadEnds, ..)
                | Written::Solves(_)
                | Written::Unsolvable
                | Written::States(Quantifier::Needs, _)
                | Written::Steps(Quantifier::Needs, _)
        );
        let has_bound = self.rules.graph.mode == Mode::Test
            && self.items.assertions.iter().any(|other| matches!(other.claim, Written::Bound(_)));
        if needs_goal && has_bound && !matches!(assertion.claim, Written::Solves(_)) {
            let error =
                Diagnostic::error(keyword.span, format!("`{}` cannot be checked under a `bound`", keyword.text));
            return self.fail(
                error
                    .note("a solution may pass through states outside the bound, which are not explored")
                    .help("remove the assertion, or state it in a module that has no bound"),
            );
        }
        if needs_goal && self.items.goals.is_empty() && !self.items.damaged {
            let error = Diagnostic::error(keyword.span, format!("`{}` cannot be checked without a goal", keyword.text));
            return self.fail(error.help("add a `goal`, or remove the assertion"));
        }
        Some(())
    }

    /// A graph that is cut off cannot be embedded, and one that is not explored has no use for a bound.
    fn refuse_misplaced_bound(&mut self, bound: &syntax::Assertion) -> Option<()> {
        if self.rules.graph.mode == Mode::Test || self.module.options.broken {
            return Some(());
        }
        let name = &self.module.name;
        let error = match self.is_inherited(bound.span) {
            true if self.parent.mistakes.contains(&bound.keyword.span) => return None,
            true => Diagnostic::error(
                name.span,
                format!("`{}` inherits a `bound`, which needs `#[graph(test)]`", name.text),
            ),
            false => Diagnostic::error(bound.keyword.span, "a `bound` needs `#[graph(test)]`"),
        };
        let error = error.note("a bound only limits what a test explores: to make a state illegal, use `Admiss`");
        self.fail(error.help(format!("write `#[graph(test)]` above `{}`", name.text)))
    }

    pub(super) fn claim(&mut self, claim: &'a Written, is_inherited: bool, given: &Locals<'a>) -> Option<Claim> {
        let locals = |wanted, state| Locals { wanted, state, ..given.clone() };
        let universal = match claim {
            Written::States(Quantifier::Always, _)
            | Written::Steps(Quantifier::Always, _)
            | Written::EventuallyAlways(_) => Some("always"),
            Written::Bound(_) => Some("bound"),
            _ => None,
        };
        let mut resolve = |written, mut locals: Locals<'a>| {
            if locals.wanted != Wanted::Move {
                self.refuse_move(written, matches!(claim, Written::States(..)))?;
            }
            let clause = self.clause(written, &mut locals)?;
            universal.map_or(Some(()), |keyword| self.refuse_placed_tests(keyword, &clause, &locals)).map(|()| clause)
        };
        let mut test = |clause| resolve(clause, given.clone());
        Some(match claim {
            Written::States(quantifier, clause) => Claim::States(*quantifier, test(clause)?),
            Written::Bound(clause) => Claim::Bound(test(clause)?),
            Written::Eventually(clause) => Claim::Eventually(test(clause)?),
            Written::EventuallyAlways(clause) => Claim::EventuallyAlways(test(clause)?),
            Written::LeadsTo(cause, effect) => self.leads_to(cause, effect, given)?,
            Written::Steps(quantifier, clause) => {
                Claim::Steps(*quantifier, resolve(clause, locals(Wanted::Move, StateAccess::Step))?)
            }
            Written::Figure(figure, ..) if is_inherited => {
                Claim::Figure { figure: *figure, comparison: Operator::Equal, value: 0 }
            }
            Written::Figure(figure, comparison, formula) => {
                let value = self.formula_value(formula, locals(Wanted::Const, StateAccess::None))?;
                let value = self.only(&value, formula.span, "a number", super::consts::number)?;
                Claim::Figure { figure: *figure, comparison: *comparison, value }
            }
            Written::Solves(moves) => {
                Claim::Solves(self.solution(&moves.terms, &locals(Wanted::Move, StateAccess::None))?)
            }
            Written::Unsolvable => Claim::Unsolvable,
        })
    }

    /// Refuses a `test` of states that begins with a move's name, as no state does.
    fn refuse_move(&mut self, test: &syntax::Clause, takes_step: bool) -> Option<()> {
        let syntax::Terms { span, terms } = &test.pattern;
        let head = terms.first().filter(|_| !self.is_inherited(*span)).map(|term| match &term.kind {
            syntax::TermKind::OneOf(_, alternatives) => &alternatives[0],
            _ => term,
        });
        let Some(syntax::Term { kind: syntax::TermKind::Name(name), span: head }) = head else { return Some(()) };
        let is_no_state = |entry: &&MoveName| {
            self.rules.state.entries.first().is_some_and(|it| !it.broken && !it.ty.holds(&Value::Atom(entry.symbol)))
        };
        let entry = self.rules.moves.entries.iter().find(|entry| entry.name.text == *name);
        let Some(entry) = entry.filter(is_no_state) else { return Some(()) };
        let state = if terms.len() > 1 + usize::from(!entry.arguments.is_empty()) { "" } else { " {..}" };
        let help = format!("for a claim about steps, write `step {}{state}`", self.text(*span));
        let error = Diagnostic::error(*head, format!("expected a test of a state, found the move `{name}`"));
        self.fail(error.help(if takes_step { &help } else { crate::STEP_HELP }))
    }

    /// The two tests share no variable. One that only looks shared would make the claim weaker than it reads.
    fn leads_to(&mut self, cause: &'a syntax::Clause, effect: &'a syntax::Clause, given: &Locals<'a>) -> Option<Claim> {
        self.refuse_move(cause, false).and_then(|()| self.refuse_move(effect, false))?;
        let cause = self.clause(cause, &mut given.clone())?;
        let names = cause.variables.iter().map(|variable| variable.name.clone()).collect();
        let effect = self.clause(effect, &mut Locals { out_of_reach: names, ..given.clone() })?;
        let (before, after) = (named_uses(&cause), named_uses(&effect));
        let is_idle = |uses: &[(&str, Span)], name: &str| uses.iter().filter(|other| other.0 == name).count() == 1;
        let shared = after.iter().find(|(name, _)| {
            !given.is_bound(&name[2..])
                && before.iter().any(|other| other.0 == *name)
                && (is_idle(&before, name) || is_idle(&after, name))
        });
        match shared {
            Some(&(name, span)) => self.fail(
                crate::resolve::terms::variables::out_of_reach(name, span)
                    .help("for any other value, give it another name"),
            ),
            None => Some(Claim::LeadsTo(cause, effect)),
        }
    }

    /// Each move of `solves`, with its place in move order.
    fn solution(&mut self, terms: &'a [syntax::Term], locals: &Locals<'a>) -> Option<Vec<(Span, u64)>> {
        let parts: Vec<_> =
            terms.iter().map(|term| self.values(std::slice::from_ref(term), term.span, locals.clone())).collect();
        let parts = parts.into_iter().collect::<Option<Vec<_>>>().filter(|_| !self.rules.moves.broken)?;
        let mut values = terms
            .iter()
            .zip(parts)
            .flat_map(|(term, part)| part.into_iter().map(|value| (term.span, value)))
            .peekable();
        let mut moves = Vec::new();
        while let Some((mut span, name)) = values.next() {
            let mut terms = vec![name];
            if let Some((last, arguments)) = values.next_if(|(_, value)| matches!(value, Value::Sequence(_))) {
                span = span.to(last);
                terms.push(arguments);
            }
            self.spend(self.rules.moves.entries.len(), span)?;
            let Some(place) = self.rules.move_index(&terms) else { return self.fail(self.not_a_move(span, &terms)) };
            moves.push((span, place));
        }
        Some(moves)
    }

    /// A move's declaration.
    pub fn spell_move(&self, entry: &MoveName) -> String {
        let types: Vec<_> = entry.arguments.iter().map(|ty| self.rules.spell_type(ty)).collect();
        if types.is_empty() { entry.name.text.clone() } else { format!("{}({})", entry.name.text, types.join(", ")) }
    }

    fn not_a_move(&self, span: Span, terms: &[Value]) -> Diagnostic {
        let shape = |entry| self.spell_move(entry);
        let shown: String = terms.iter().map(|term| self.rules.show(std::slice::from_ref(term))).collect();
        let error = Diagnostic::error(span, format!("`{}` is not a move", cut(shown)));
        let entries = &self.rules.moves.entries;
        match entries.iter().find(|entry| Value::Atom(entry.symbol) == terms[0]) {
            Some(entry) => error.note(format!("the move is declared as `{}`", cut(shape(entry)))),
            None => {
                error.note(format!("the moves are `{}`", cut(entries.iter().map(shape).collect::<Vec<_>>().join(", "))))
            }
        }
    }
}

/// Each use of a named variable that the pattern of `clause` binds.
fn named_uses(clause: &Clause) -> Vec<(&str, Span)> {
    let mut uses = Vec::new();
    clause.walk(&mut |term| {
        if let TermKind::Variable(id) | TermKind::OneOf(id, _) = term.kind {
            uses.push((clause.variables[id].name.as_str(), term.span));
        }
    });
    let is_in_pattern =
        |name: &str| uses.iter().any(|(other, span)| *other == name && clause.pattern.span.contains(*span));
    uses.iter().copied().filter(|(name, _)| !name.ends_with("._") && is_in_pattern(name)).collect()
}
