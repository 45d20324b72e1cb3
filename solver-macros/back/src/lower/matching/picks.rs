//! Picks: the places where a sentence takes the first member of a bag that matches, and another might have done.
//!
//! A claim is only as true as the rules are what their author meant, and `{s.x e.rest}` reads as "any member". So in
//! rules that have claims, whatever may pick is lowered a second time, as tasks for the audit
//! ([`solver_core::picks`]).

use std::cell::Cell;

use solver_core::fault::FaultKind;
use solver_core::picks::MoveTask;
use solver_model::rules::{Call, Callee, Claim, FunctionId, Mode, Role, Sentence, Sort, Term, TermKind, VariableId};

use crate::lower::Lowerer;
use crate::lower::builder::linear::{Bounds, Linear};
use crate::lower::control::{End, Next, Then};
use crate::lower::entries::MoveSet;
use crate::lower::values::items::Item;
use crate::plan::Comparison::Ne;
use crate::plan::{Audit, Exit, Moves, Operand, RoutineId, Stmt};

/// The picks of the routine being written.
#[derive(Default)]
pub struct Picks<'a> {
    /// Whether it has any, or calls a routine that has.
    pub any: bool,
    /// Whether it is a task of the audit.
    pub is_task: bool,
    /// The sentence whose own patterns are being matched, unless it has `#[first]`.
    sentence: Option<&'a Sentence>,
    /// The operands of [`Stmt::ClosePick`] for each pick that it has made so far.
    open: Vec<[Operand; 2]>,
}

impl<'a> Lowerer<'a> {
    /// Lowers again, as a task, each entry that may pick and that claims rest on. Any value of `Estimate` will do that
    /// is not too high, which is checked by other means.
    pub(crate) fn lower_audit(&mut self, sets: &[MoveSet]) {
        let picks = |this: &Self, entry: Option<RoutineId>| entry.is_some_and(|id| this.plan.routines[id].picks);
        let has_claims = self.rules.assertions.iter().any(|assertion| !matches!(assertion.claim, Claim::Solves(_)));
        if !has_claims || self.rules.graph.mode == Mode::Runtime || !self.plan.routines.iter().any(|it| it.picks) {
            return;
        }
        self.plan.audit = Some(Audit::default());
        let admiss = self.rules.function(&Role::Admiss).map(|admiss| self.lower_admiss(admiss));
        let (admiss_picks, mut moves, mut claims) = (picks(self, self.plan.admit), Vec::new(), Vec::new());
        let only_legal = admiss.is_none() && self.picks_give_states();
        for (set, Moves { first, count, attempt, cost, .. }) in sets.iter().zip(self.plan.moves.clone()) {
            if admiss_picks || picks(self, Some(attempt)) {
                moves.push(MoveTask { first, count, task: self.lower_try(set, admiss).0, is_cost: false, only_legal });
            }
            if let Some(RoutineId(task)) = picks(self, cost).then(|| self.lower_cost(set)).flatten() {
                moves.push(MoveTask { first, count, task, is_cost: true, only_legal: true });
            }
        }
        for (assertion, entries) in self.rules.claims().zip(self.plan.claims.clone()) {
            let picking = [0, 1].map(|clause| picks(self, entries.get(clause).copied()));
            let tasks = if picking.contains(&true) { self.lower_claim(&assertion.claim) } else { Vec::new() };
            claims.push([0, 1].map(|clause| picking[clause].then(|| tasks[clause].0)));
        }
        let goal = picks(self, Some(self.plan.goal)).then(|| self.lower_goal().0);
        let admiss = admiss.filter(|_| admiss_picks).map(|task| task.0);
        self.plan.audit = self.plan.audit.take().map(|audit| Audit { moves, admiss, goal, claims, ..audit });
    }

    /// Calls a task from a state to a state.
    pub(crate) fn recall_with_state(&mut self, routine: RoutineId, state: Operand) -> Operand {
        let result = self.code.scope.pin(self.plan.state_words, Bounds::WORD);
        let too_deep = self.site(FaultKind::TooDeep, self.place, "nests too deep", None);
        let (arguments, results) = (vec![state], vec![result]);
        self.code.write(Stmt::Call { routine, arguments, results, imposs: Exit::Imposs, too_deep });
        result.into()
    }

    /// Whether only `Try` picks, and only in sentences that cannot give `Imposs` once they apply.
    fn picks_give_states(&self) -> bool {
        let Some(id) = self.rules.function(&Role::Try) else { return false };
        let mut may_refuse = self.traits[id].recursive || self.picking.iter().any(|&cycle| cycle != id);
        for sentence in &self.rules.functions[id].sentences {
            if matches!(sentence.result.terms[..], [Term { kind: TermKind::Imposs, .. }]) {
                continue;
            }
            for term in &sentence.result.terms {
                term.walk(&mut |term| match term.kind {
                    TermKind::Imposs => may_refuse = true,
                    TermKind::Call(Call { callee: Callee::Function(id), .. }) => {
                        may_refuse |= self.traits[id].has_imposs
                    }
                    _ => {}
                });
            }
        }
        !may_refuse
    }

    /// Whether a call of `function` from here is to recall a task.
    pub(crate) fn is_recalled(&self, function: FunctionId) -> bool {
        self.context.picks.is_task && self.picking.contains(&self.traits[function].cycle)
    }

    /// Lowers the sentences of `function`, and notes whether they pick.
    pub(crate) fn noting_picks(&mut self, function: FunctionId, sentences: Then<'_, 'a>) -> End {
        let outer = std::mem::take(&mut self.context.picks.any);
        let end = sentences(self);
        if self.context.picks.any && !self.context.picks.is_task {
            self.picking.insert(self.traits[function].cycle);
        }
        self.context.picks.any |= outer;
        end
    }

    /// [`match_clause`](Self::match_clause) for a sentence, whose searches of bags are picks.
    pub(crate) fn match_sentence(&mut self, sentence: &'a Sentence, subject: &[Item], then: Then<'_, 'a>) -> End {
        let picks = &mut self.context.picks;
        let outer = (picks.sentence.take(), std::mem::take(&mut picks.open));
        picks.sentence = (!sentence.first).then_some(sentence);
        let end = self.match_clause(&sentence.clause, subject, &mut |this| {
            this.context.picks.open.clone().into_iter().for_each(|pick| this.code.write(Stmt::ClosePick(pick)));
            this.without_picks(&mut *then)
        });
        (self.context.picks.sentence, self.context.picks.open) = outer;
        end
    }

    /// Lowers `body`, in which no search of a bag is a pick of the sentence around it.
    pub(crate) fn without_picks<T>(&mut self, body: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.context.picks.sentence.take();
        let result = body(self);
        self.context.picks.sentence = outer;
        result
    }

    /// Tries the different members of a bag in turn. It has at most `members`, at `places` places.
    pub(super) fn search_members(
        &mut self,
        member: &Term,
        (members, places): (u64, u64),
        next: Next<'_, 'a>,
        then: &mut dyn FnMut(&mut Self, Linear) -> End,
    ) -> End {
        let is_pick = members > 1
            && !self.folded.contains(&member.span)
            && self.context.picks.sentence.is_some_and(|sentence| self.result_is_open(sentence));
        self.context.picks.any |= is_pick;
        if !is_pick || !self.context.picks.is_task {
            return self.search(&Linear::default(), places, next, then);
        }
        let site = self.site(FaultKind::FirstMember, self.place, "takes the first member that matches", None);
        let patterns = &mut self.plan.audit.as_mut().expect("tasks belong to an audit").patterns;
        let pattern = patterns.iter().position(|&known| known == site).unwrap_or(patterns.len());
        patterns.extend((pattern == patterns.len()).then_some(site));
        let (pick, start) = (self.code.scope.pin(0, Bounds::WORD), self.code.scope.pin(0, Bounds::new(0, places)));
        self.code.write(Stmt::OpenPick(pattern, [pick, start]));
        let (start, untried) = (Linear::from(Operand::Reg(start)), Cell::new(Operand::Const(0)));
        self.attempt("pick", &mut |this| {
            let next: Next<'_, 'a> =
                &mut |this, from| next(this, from).inspect(|(_, after)| untried.set(this.code.word_of(after)));
            this.search(&start, places, next, &mut |this, place| {
                this.context.picks.open.push([pick.into(), untried.get()]);
                let end = then(this, place);
                this.context.picks.open.pop();
                end
            })
        })?;
        self.case(&start, Ne, &Linear::default(), &mut |this| {
            this.code.write(Stmt::Abandon);
            this.exit(Exit::Fault(site, None))
        })?;
        self.fail()
    }

    /// Whether the result of `sentence` has a variable whose value may hang on what is matched from here on.
    fn result_is_open(&self, sentence: &Sentence) -> bool {
        let (mut settled, mut is_open) = (Vec::new(), false);
        note_settled(sentence, &sentence.clause.pattern.terms, &mut settled);
        for term in &sentence.result.terms {
            term.walk(&mut |term| is_open |= self.unbound(term).is_some_and(|(id, _)| !settled.contains(&id)));
        }
        is_open
    }
}

/// Notes the variables of a pattern that have the same value however it matches.
fn note_settled(sentence: &Sentence, terms: &[Term], settled: &mut Vec<VariableId>) {
    let is_loose = |term: &&Term| match term.kind {
        TermKind::Variable(id) => sentence.clause.variables[id].sort == Sort::Run,
        TermKind::Constant(_) | TermKind::Sequence(_) | TermKind::Bag(_) | TermKind::State(_) | TermKind::OneOf(..) => {
            false
        }
        _ => true,
    };
    if terms.iter().filter(is_loose).count() > 1 {
        return;
    }
    for term in terms {
        match &term.kind {
            TermKind::Variable(id) => settled.push(*id),
            TermKind::Sequence(inside) => note_settled(sentence, inside, settled),
            TermKind::Bag(inside)
                if inside.iter().filter(|it| !matches!(it.kind, TermKind::Constant(_))).count() == 1 =>
            {
                note_settled(sentence, &inside.iter().filter(is_loose).cloned().collect::<Vec<_>>(), settled);
            }
            TermKind::State(parts) => {
                let whole = parts.iter().filter(|part| part.indexes.is_empty());
                whole.for_each(|part| note_settled(sentence, &part.value.terms, settled));
            }
            _ => {}
        }
    }
}
