//! Proves that moves have fixed effects, by finding which leaves each part of each step depends on.

use solver_core::bits;
use solver_core::derivation::Effects;
use solver_model::rules::{Role, Rules, Term, TermKind, Value};
use solver_model::span::Span;

use super::bdd::{Bit, FALSE, TRUE};
use super::words::{self, Word};
use super::{Refusal, States};
use crate::interpret::{Machine, Outcome};

/// The most moves, and the most values of a leaf that changes.
const MAX_MOVES: u64 = 1024;
const MAX_VALUES: u64 = 256;
/// The most steps for one routine, and for all.
const STEPS: (u32, u32) = (200_000, 3_000_000);
/// How many states are tried first, and the most work for those.
const TRIAL: (u64, u64) = (4, 1_000_000);

/// Something that may depend on only so many of the leaves that change.
struct Dependence {
    leaves: Vec<usize>,
    allowed: usize,
    /// What to say if it depends on more: of which tokens, of which move, and what.
    span: Span,
    mv: u64,
    reason: &'static str,
}

const UNSTEADY: &str = "allows MOVE in some states and not in others";

/// The first sentence of a function that may be for the move at `mv`. If any tests the state, that one does.
fn first_test(rules: &Rules, role: &Role, mv: u64) -> Option<Span> {
    let mv = if *role == Role::Admiss { Vec::new() } else { rules.move_terms(&rules.move_at(mv)) };
    let sentences = &rules.functions[rules.function(role)?].sentences;
    sentences.iter().find(|sentence| may_begin(&sentence.clause.pattern.terms, &mv)).map(|sentence| sentence.span)
}

/// Whether `values` agree with the constants that `terms` begin with.
fn may_begin(terms: &[Term], values: &[Value]) -> bool {
    match (terms.first().map(|term| &term.kind), values) {
        (Some(TermKind::Constant(own)), _) => {
            own.iter().zip(values).all(|(a, b)| a == b)
                && may_begin(&terms[1..], &values[own.len().min(values.len())..])
        }
        (Some(TermKind::Sequence(inside)), [Value::Sequence(arguments), ..]) => may_begin(inside, arguments),
        _ => true,
    }
}

impl States<'_> {
    /// What moves do, and the bits that they change.
    pub(super) fn effects(&mut self, rules: &Rules, start: &[u64]) -> Result<(Effects, Vec<u64>), Refusal> {
        let name = |role| rules.function(&role).map_or(rules.moves.span, |id| rules.functions[id].name.span);
        let refusal = |span, mv, reason: &str| {
            Refusal::at(span, reason.replace("MOVE", &format!("`{}`", rules.show_move(&rules.move_at(mv)))))
        };
        if let Some(event) = rules.moves.entries.iter().find(|entry| entry.is_event) {
            return Err(Refusal::at(event.name.span, "is an event"));
        }
        if rules.move_count() > MAX_MOVES {
            return Err(Refusal::at(rules.moves.span, format!("has more than {MAX_MOVES} moves")));
        }
        if let Some((mv, outcome)) = self.unsteady_move(rules, start) {
            let role = if outcome == Outcome::Inadmissible { Role::Admiss } else { Role::Try };
            return Err(refusal(first_test(rules, &role, mv).unwrap_or(name(role)), mv, UNSTEADY));
        }

        let (plan, mut steps) = (self.run.plan, STEPS.1);
        let (mut varies, mut dependences, mut effects) = (vec![false; self.leaves.len()], Vec::new(), Effects::InPlace);
        for (moves, mv) in plan.moves.iter().flat_map(|moves| (0..moves.count).map(move |at| (moves, moves.first + at)))
        {
            let mut arguments = vec![self.state.clone()];
            arguments.extend((moves.count > 1).then(|| vec![Word::Known(mv - moves.first)]));
            self.run.sentence = None;
            let mut call = |this: &mut Self, routine, arguments, live| {
                let allowed = steps.min(STEPS.0);
                let given = this.call(routine, arguments, live, allowed);
                steps -= allowed - this.run.bdd.fuel;
                this.run.bdd.fuel = u32::MAX;
                let span = this.run.sentence.unwrap_or(name(Role::Try));
                let given = given.ok_or_else(|| match allowed {
                    most if most == STEPS.0 => refusal(span, mv, "has too many cases to work out what MOVE does"),
                    _ => refusal(span, mv, "takes too many steps, in all its moves together, to work out what they do"),
                })?;
                Ok((given.live, given.variables.into_iter().next().map_or_else(Vec::new, |(_, value)| value)))
            };
            let (mut legal, mut next) = call(self, moves.attempt, arguments.clone(), TRUE)?;
            let mut sentence = self.run.sentence.unwrap_or(name(Role::Try));
            let culprit = |role| first_test(rules, &role, mv).unwrap_or(name(role));
            let mut tests = vec![(vec![legal], culprit(Role::Try), UNSTEADY)];
            if let Some(admit) = plan.admit.filter(|_| legal != FALSE) {
                let tried = next.clone();
                (legal, next) = call(self, admit, vec![next], legal)?;
                tests.push((vec![legal], culprit(Role::Admiss), UNSTEADY));
                if self.run.bdd.choose_value(legal, &next, &tried) != tried {
                    sentence = culprit(Role::Admiss);
                }
            }
            if let Some(cost) = moves.cost.filter(|_| legal != FALSE) {
                let cost = call(self, cost, arguments, legal)?.1;
                let bits = (0..32).map(|at| self.run.bdd.and(legal, words::bit(&cost, at))).collect();
                tests.push((bits, culprit(Role::Cost), "prices MOVE by a part of the state that changes"));
            }
            if let Some(span) = self.run.fault {
                return Err(refusal(span, mv, "may fault in MOVE"));
            }
            for (bits, span, reason) in tests {
                dependences.push(Dependence { leaves: self.leaves_of(&bits), allowed: 0, span, mv, reason });
            }

            let next = self.run.bdd.choose_value(legal, &next, &self.state);
            for (place, leaf) in self.leaves.iter().enumerate().filter(|_| legal != FALSE) {
                let bits = || leaf.at..leaf.at + leaf.width;
                if bits().all(|at| words::bit(&next, at) == words::bit(&self.state, at)) {
                    continue;
                }
                if !leaf.is_free || leaf.count > MAX_VALUES {
                    let reason =
                        format!("changes a bag, a sequence of varying length or a type of over {MAX_VALUES} values");
                    return Err(Refusal::at(sentence, reason));
                }
                varies[place] = true;
                let leaves = self.leaves_of(&bits().map(|at| words::bit(&next, at)).collect::<Vec<_>>());
                if leaves.is_empty() {
                    return Err(refusal(sentence, mv, "sets an atom whatever it was, in MOVE"));
                }
                effects = if leaves.contains(&place) { effects } else { Effects::Moving };
                let reason = "makes one atom depend on several, in MOVE";
                dependences.push(Dependence { leaves, allowed: 1, span: sentence, mv, reason });
            }
            // Those of earlier moves are looked at again now and then, since more leaves may be known to change.
            for it in dependences.iter().filter(|_| (mv + 1).is_power_of_two() || mv + 1 == rules.move_count()) {
                if it.leaves.iter().filter(|&&leaf| varies[leaf]).count() > it.allowed {
                    return Err(refusal(it.span, it.mv, it.reason));
                }
            }
        }
        let mut varying = vec![0; plan.state_words];
        for (leaf, _) in self.leaves.iter().zip(varies).filter(|(_, varies)| *varies) {
            bits::put(&mut varying, leaf.at, leaf.width, u64::MAX);
        }
        Ok((effects, varying))
    }

    /// A move that is legal in only some of a few states, and how it is refused. That spares most rules the proof.
    fn unsteady_move(&self, rules: &Rules, start: &[u64]) -> Option<(u64, Outcome)> {
        let (mut machine, mut state, mut first) = (Machine::new(self.run.plan, rules), start.to_vec(), Vec::new());
        machine.work_limit = TRIAL.1;
        for turn in 0..TRIAL.0 {
            let mut next = Vec::new();
            for mv in 0..rules.move_count() {
                let refusal = match machine.step(&state, mv).ok()? {
                    Outcome::State(state) => {
                        next.push(state);
                        None
                    }
                    refusal => Some(refusal),
                };
                match first.get(mv as usize) {
                    None => first.push(refusal),
                    Some(known) if known.is_some() != refusal.is_some() => {
                        return Some((mv, refusal.or(known.clone())?));
                    }
                    Some(_) => {}
                }
            }
            state = next.get(turn as usize % next.len().max(1))?.clone();
        }
        None
    }

    /// The leaves that some of `bits` depend on.
    fn leaves_of(&self, bits: &[Bit]) -> Vec<usize> {
        let mut leaves = Vec::new();
        for bit in self.run.bdd.below(bits) {
            let leaf = self.variables[self.run.bdd.nodes[bit as usize].variable as usize - 1].1;
            leaves.extend((!leaves.contains(&leaf)).then_some(leaf));
        }
        leaves
    }
}
