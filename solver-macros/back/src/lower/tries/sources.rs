//! Where in the state a sentence finds the arguments of its move.
//!
//! A clause is read for what it needs however it matches: each variable and constant that must stand at some place.
//! `Receive(s.to t.m) { inbox[s.to]: {(Mail t.m) e._} }` has `t.m` at the field `inbox`, the index `s.to`, any member,
//! and its second term; and beside it `Mail`.

use std::collections::HashMap;

use solver_model::rules::{
    Callee, Condition, Domain, Form, Formula, FormulaKind, Kind, MoveName, MovePattern, Operator, PatternReader, Piece,
    Rules, Sentence, Slot, Sort, Term, TermKind, Type, Value, VariableId, spread,
};
use solver_model::span::Span;

/// Some moves that one sentence may allow: the places `first + v * stride + …`.
pub struct Candidates<'r> {
    pub sentence: Span,
    pub first: u64,
    pub digits: Vec<Digit<'r>>,
}

#[derive(PartialEq)]
pub struct Digit<'r> {
    pub ty: Type,
    pub stride: u64,
    /// Without one, each value is tried.
    pub source: Option<Source<'r>>,
}

/// A place in the state.
#[derive(PartialEq)]
pub struct Source<'r> {
    /// The way there, from the list of fields.
    pub steps: Vec<Step>,
    /// What must stand at other places, each of which lies some steps on from so many of those.
    pub checks: Vec<(usize, Vec<Step>, Expected<'r>)>,
    /// Whether the digits before it come from the same term, so that it adds no tries.
    is_tied: bool,
}

/// From the terms inside a bracket to one of them.
#[derive(Clone, Copy, PartialEq)]
pub enum Step {
    At(u64),
    FromEnd(u64),
    /// At the index that is the value of this digit.
    Digit(usize),
    /// Any of them. Steps with the same number lead to the same one.
    Any(usize),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Expected<'r> {
    Value(&'r Value),
    Digit(usize),
}

/// What `sentences` may allow of the moves of `entry`; and whether trying others could raise a fault.
pub fn candidates<'r>(rules: &'r Rules, entry: &MoveName, sentences: &'r [Sentence]) -> (Vec<Candidates<'r>>, bool) {
    let (mut all, mut spares_faults) = (Vec::<Candidates<'r>>::new(), false);
    for sentence in sentences {
        let (clause, fields) = (&sentence.clause, rules.state.entries.len());
        let reader = PatternReader { variables: &clause.variables, fields, length: &|_| None, expansion: &|_| None };
        let (mut patterns, state) = reader.moves(entry, &clause.pattern.terms, fields);
        let Some(plain) = patterns.first().map(|pattern| Needs::of(sentence, fields, pattern, &state)) else {
            continue;
        };
        let takes_all = matches!(&patterns[..], [only] if only.is_exact && size(only) == entry.count())
            && clause.conditions.is_empty()
            && plain.takes_any_state(&state);
        // A condition may take apart an argument that is not found whole.
        let expansion = &|id| plain.place((id, 0)).is_none().then(|| pattern_of(id, &clause.conditions)).flatten();
        patterns = PatternReader { expansion, ..reader }.moves(entry, &clause.pattern.terms, fields).0;
        let refuses = sentence.result.terms.iter().any(|term| matches!(term.kind, TermKind::Imposs));
        for pattern in &patterns {
            let needs = Needs::of(sentence, fields, pattern, &state);
            let digits = needs.digits(rules);
            let mut risky = (0..digits.len()).filter(|&at| needs.risky.contains(&pattern.digits[at].piece));
            spares_faults |= risky.any(|at| refuses || digits[at].source.is_some());
            if !refuses && !all.iter().any(|known| known.first == pattern.first && known.digits == digits) {
                all.push(Candidates { sentence: sentence.span, first: pattern.first, digits });
            }
        }
        if takes_all {
            break;
        }
    }
    (all, spares_faults)
}

fn size(pattern: &MovePattern) -> u64 {
    pattern.digits.iter().map(|digit| digit.ty.count()).product()
}

/// The pattern of a condition `t.x: pattern`.
fn pattern_of(id: VariableId, conditions: &[Condition]) -> Option<&Term> {
    conditions.iter().find_map(|condition| {
        let Condition::Match { subject, pattern } = condition else { return None };
        let ([Term { kind: TermKind::Variable(own), .. }], [term]) = (&subject.terms[..], &pattern.terms[..]) else {
            return None;
        };
        (*own == id && matches!(term.kind, TermKind::Sequence(_) | TermKind::Constant(_))).then_some(term)
    })
}

impl Candidates<'_> {
    /// How many choices the state has no say in.
    pub fn open(&self) -> u64 {
        self.digits.iter().filter(|digit| digit.source.is_none()).map(|digit| digit.ty.count()).product()
    }

    /// The most that these are in a state whose collections are all full, or else all as short as they can be.
    pub fn tries(&self, rules: &Rules, is_full: bool) -> u64 {
        let values = |digit: &Digit<'_>| match &digit.source {
            Some(source) if source.is_tied => 1,
            Some(source) => terms_at(rules, &source.steps, is_full).min(digit.ty.count()),
            None => digit.ty.count(),
        };
        self.digits.iter().map(values).product()
    }
}

/// The most terms that `steps` lead to.
fn terms_at(rules: &Rules, steps: &[Step], is_full: bool) -> u64 {
    fn within(ty: &Type, steps: &[Step], is_full: bool) -> u64 {
        let Some((step, deeper)) = steps.split_first() else { return 1 };
        let each = |steps| ty.members().iter().map(move |member| within(member, steps, is_full));
        match (ty.form(), ty.packing(), step) {
            (Form::Union(_), ..) => each(steps).max().unwrap_or(0),
            (_, Some(list), Step::Any(_)) => {
                each(deeper).sum::<u64>().saturating_mul(if is_full { list.max } else { list.min.max(1) })
            }
            (.., Step::Any(_)) => each(deeper).fold(0, u64::saturating_add),
            _ => each(deeper).max().unwrap_or(0),
        }
    }
    let [Step::At(field), deeper @ ..] = steps else { unreachable!("a place begins with its field") };
    within(&rules.state.entries[*field as usize].ty, deeper, is_full)
}

/// What one clause needs of the state, for some of its moves.
struct Needs<'a, 'r> {
    sentence: &'r Sentence,
    fields: usize,
    pattern: &'a MovePattern,
    /// What must stand where. A run stands somewhere among the terms of the bracket at its place.
    found: Vec<(Vec<Step>, Slot<'r>)>,
    /// How many terms each e-variable has, where that is known.
    lengths: HashMap<VariableId, usize>,
    choices: usize,
    /// The pieces of the move on which a condition may fault, before they are found.
    risky: Vec<Option<Piece>>,
}

impl<'a, 'r> Needs<'a, 'r> {
    fn of(sentence: &'r Sentence, fields: usize, pattern: &'a MovePattern, state: &[Slot<'r>]) -> Self {
        let (found, lengths, risky) = Default::default();
        let mut needs = Self { sentence, fields, pattern, found, lengths, choices: 0, risky };
        let in_state = state.iter().filter_map(|slot| if let Slot::Piece(piece) = slot { Some(*piece) } else { None });
        for (id, place) in pattern.digits.iter().filter_map(|digit| digit.piece).chain(in_state) {
            let len = needs.lengths.entry(id).or_default();
            *len = (place + 1).max(*len);
        }
        let places: Vec<_> = (0..fields as u64).map(|field| Some(vec![Step::At(field)])).collect();
        needs.match_all(state, &places);
        needs.conditions(&sentence.clause.conditions);
        needs
    }

    /// Whether the pattern for the state is only a variable of its own, or `{..}`.
    fn takes_any_state(&self, state: &[Slot<'r>]) -> bool {
        match (state[0], state[state.len() - 1]) {
            (Slot::Term(Term { kind: TermKind::State(parts), .. }), _) => parts.is_empty(),
            (Slot::Piece((id, 0)), Slot::Piece((last, _))) if id == last => {
                let sort = self.sentence.clause.variables[id].sort;
                let is_one = sort == Sort::Run || sort == Sort::Term && state.len() == 1;
                is_one && self.pattern.digits.iter().all(|digit| digit.piece.is_none_or(|piece| piece.0 != id))
            }
            // A run that begins in the move.
            (Slot::Piece((id, _)), Slot::Piece((last, _))) => id == last,
            _ => false,
        }
    }

    fn read<T>(&self, read: impl FnOnce(&PatternReader<'_, 'r>) -> T) -> T {
        let (variables, length) = (&self.sentence.clause.variables, &|id| self.lengths.get(&id).copied());
        read(&PatternReader { variables, fields: self.fields, length, expansion: &|_| None })
    }

    fn slots(&self, terms: &'r [Term]) -> Vec<Slot<'r>> {
        self.read(|reader| reader.slots(terms))
    }

    fn place(&self, piece: Piece) -> Option<&Vec<Step>> {
        self.found.iter().find(|(_, slot)| matches!(slot, Slot::Piece(own) if *own == piece)).map(|found| &found.0)
    }

    fn any(&mut self) -> Step {
        self.choices += 1;
        Step::Any(self.choices)
    }

    /// Notes that each of `slots` matches the term at one of `places`.
    fn match_all(&mut self, slots: &[Slot<'r>], places: &[Option<Vec<Step>>]) {
        for (at, &slot) in slots.iter().enumerate() {
            let Slot::Term(Term { kind: TermKind::State(parts), .. }) = slot else {
                places[at].iter().for_each(|place| self.match_one(slot, place));
                continue;
            };
            for part in parts {
                let Some(Some(mut place)) = places.get(at + part.field.0).cloned() else { continue };
                place.extend(part.indexes.iter().map(|index| self.index(index)));
                if let Some(slots) = spread(&self.slots(&part.value.terms), 1) {
                    self.match_one(slots[0], &place);
                }
            }
        }
    }

    fn match_one(&mut self, slot: Slot<'r>, place: &[Step]) {
        let Slot::Term(term) = slot else { return self.found.push((place.to_vec(), slot)) };
        let (slots, is_bag) = match &term.kind {
            TermKind::OneOf(id, _) => return self.match_one(Slot::Piece((*id, 0)), place),
            TermKind::Sequence(terms) => (self.slots(terms), false),
            TermKind::Bag(terms) => (self.slots(terms), true),
            _ => return,
        };
        let is_run = |slot: &Slot<'_>| matches!(slot, Slot::Run(_));
        let (first_run, last_run) = (slots.iter().position(is_run), slots.iter().rposition(is_run));
        for (at, &slot) in slots.iter().enumerate() {
            let step = if is_run(&slot) {
                None
            } else if !is_bag && first_run.is_none_or(|first| at < first) {
                Some(Step::At(at as u64))
            } else if !is_bag && last_run.is_some_and(|last| at > last) {
                Some(Step::FromEnd((slots.len() - 1 - at) as u64))
            } else {
                Some(self.any())
            };
            self.match_one(slot, &[place, step.as_slice()].concat());
        }
    }

    fn index(&mut self, index: &'r Formula) -> Step {
        let digit = |id| self.pattern.digits.iter().position(|digit| digit.piece == Some((id, 0)));
        let step = match (&index.kind, index.term()) {
            (FormulaKind::Constant(atom), _) if atom.kind == Kind::Number => atom.value.try_into().ok().map(Step::At),
            (_, Some(TermKind::Variable(id))) => digit(*id).map(Step::Digit),
            _ => None,
        };
        step.unwrap_or_else(|| self.any())
    }

    /// Where the term that `slot` gives stands in the state.
    fn place_of(&mut self, slot: Slot<'r>) -> Option<Vec<Step>> {
        match slot {
            Slot::Piece(piece) => self.place(piece).cloned(),
            Slot::Term(Term { kind: TermKind::Field(field), .. }) => Some(vec![Step::At(field.0 as u64)]),
            Slot::Term(Term { kind: TermKind::Formula(formula), .. }) => self.operand(formula).1,
            _ => None,
        }
    }

    /// A formula as a pattern, and where the term that it gives stands.
    fn operand(&mut self, formula: &'r Formula) -> (Slot<'r>, Option<Vec<Step>>) {
        match &formula.kind {
            FormulaKind::Term(term) => {
                let slot = self.read(|reader| reader.slot(term));
                (slot, self.place_of(slot))
            }
            FormulaKind::Index(terms, index) => {
                let step = self.index(index);
                (Slot::Unknown, self.among(terms, step))
            }
            _ => (Slot::Unknown, None),
        }
    }

    /// Where the term stands that `step` takes from those that `terms` gives.
    fn among(&mut self, terms: &'r Term, step: Step) -> Option<Vec<Step>> {
        let (bracket, step) = match terms.kind {
            TermKind::Contents(ref inner) => (self.place_of(self.read(|reader| reader.slot(inner)))?, step),
            TermKind::Variable(id) => {
                let run = self.found.iter().find(|(_, slot)| matches!(slot, Slot::Run(Some(own)) if *own == id));
                (run?.0.clone(), self.any())
            }
            _ => return None,
        };
        Some([&bracket[..], &[step]].concat())
    }

    fn match_among(&mut self, slot: Slot<'r>, domain: &'r Domain) {
        let (Domain::Terms(terms), step) = (domain, self.any()) else { return };
        if let Some(place) = self.among(terms, step) {
            self.match_one(slot, &place);
        }
    }

    fn conditions(&mut self, conditions: &'r [Condition]) {
        for condition in conditions {
            match condition {
                Condition::If(formula) => self.holds(formula),
                Condition::Each { pattern, domain, .. } => {
                    let slots = spread(&self.slots(&pattern.terms), 1);
                    self.match_among(slots.map_or(Slot::Unknown, |slots| slots[0]), domain);
                }
                Condition::Match { subject, pattern } => {
                    for term in &subject.terms {
                        term.walk(&mut |term| match &term.kind {
                            TermKind::Formula(formula) => self.note_risk(formula),
                            TermKind::Call(call) if matches!(call.callee, Callee::Function(_)) => {
                                term.walk(&mut |term| self.risk(term));
                            }
                            _ => {}
                        });
                    }
                    self.equate(&self.slots(&subject.terms), &self.slots(&pattern.terms));
                    self.equate(&self.slots(&pattern.terms), &self.slots(&subject.terms));
                }
            }
        }
    }

    /// Notes that `pattern` matches what `subject` gives.
    fn equate(&mut self, subject: &[Slot<'r>], pattern: &[Slot<'r>]) {
        let is_known = !subject.iter().any(|slot| matches!(slot, Slot::Run(_)));
        if let Some(pattern) = spread(pattern, subject.len()).filter(|_| is_known) {
            let places: Vec<_> = subject.iter().map(|&slot| self.place_of(slot)).collect();
            self.match_all(&pattern, &places);
        }
    }

    fn holds(&mut self, formula: &'r Formula) {
        match &formula.kind {
            FormulaKind::Binary(Operator::And, left, right) => {
                self.holds(left);
                return self.holds(right);
            }
            FormulaKind::Binary(Operator::Equal, left, right) => {
                let (left, right) = (self.operand(left), self.operand(right));
                self.match_all(&[left.0, right.0], &[right.1, left.1]);
            }
            FormulaKind::In(sought, domain) => {
                let slot = self.operand(sought).0;
                self.match_among(slot, domain);
            }
            FormulaKind::Any { clauses, test } => {
                self.conditions(clauses);
                self.holds(test);
            }
            _ => {}
        }
        self.note_risk(formula);
    }

    fn note_risk(&mut self, formula: &'r Formula) {
        match &formula.kind {
            FormulaKind::Constant(_) => {}
            FormulaKind::Negate(operand) | FormulaKind::Not(operand) | FormulaKind::In(operand, _) => {
                self.note_risk(operand);
            }
            FormulaKind::Binary(operator, left, right)
                if !matches!(operator, Operator::Divide | Operator::Remainder) =>
            {
                [left, right].into_iter().for_each(|operand| self.note_risk(operand));
            }
            FormulaKind::Term(term) if matches!(term.kind, TermKind::Variable(_)) => {}
            _ => formula.walk(&mut |term| self.risk(term)),
        }
    }

    fn risk(&mut self, term: &Term) {
        if let TermKind::Variable(id) = term.kind
            && self.place((id, 0)).is_none()
        {
            self.risky.push(Some((id, 0)));
        }
    }

    /// The digits of the move, each with the source that leaves it the fewest values.
    fn digits(&self, rules: &Rules) -> Vec<Digit<'r>> {
        let digit_of = |piece| self.pattern.digits.iter().position(|digit| digit.piece == Some(piece));
        let (mut digits, mut choices) = (Vec::new(), Vec::new());
        for (at, digit) in self.pattern.digits.iter().enumerate() {
            let known = |&step: &Step| match step {
                Step::Digit(place) if place >= at => Step::Any(0),
                Step::Any(_) => Step::Any(0),
                step => step,
            };
            let is_own = |slot: &Slot<'_>| matches!(*slot, Slot::Piece(piece) if digit.piece == Some(piece));
            let places = self.found.iter().filter(|found| is_own(&found.1) && digit.ty.count() > 1);
            let places = places.map(|(place, _)| (place, place.iter().map(known).collect::<Vec<_>>()));
            let source = places.min_by_key(|(_, steps)| terms_at(rules, steps, true)).map(|(place, steps)| {
                let check = |(other, slot): &(Vec<Step>, Slot<'r>)| {
                    let depth = place.iter().zip(other).take_while(|(a, b)| a == b).count();
                    let aside: Vec<_> = other[depth..].iter().map(known).collect();
                    let expected = match *slot {
                        Slot::Value(value) => Expected::Value(value),
                        Slot::Piece(piece) => Expected::Digit(digit_of(piece).filter(|&place| place < at)?),
                        _ => return None,
                    };
                    let is_near = 0 < depth && depth < place.len().min(other.len()) && !aside.contains(&Step::Any(0));
                    is_near.then_some((depth, aside, expected))
                };
                let choice = steps.iter().rposition(|&step| step == Step::Any(0)).map(|last| &place[..=last]);
                let is_tied = choice.is_some() && choices.contains(&choice);
                choices.push(choice);
                Source { checks: self.found.iter().filter_map(check).collect(), steps, is_tied }
            });
            digits.push(Digit { ty: digit.ty.clone(), stride: digit.stride, source });
        }
        digits
    }
}
