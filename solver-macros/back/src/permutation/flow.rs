//! Follows the atoms of some fields through the rules.
//!
//! A value is *marked* if it may be, or hold, one of those atoms. Marked values may be bound, put in sequences,
//! counted, reversed, passed to functions and stored in such a field. They may be tested against what is known while
//! compiling, which *reads* the atoms that the test tells apart. Any other use ends the proof. So two states that
//! differ only in unread atoms take the same way through the rules.
//!
//! A function is followed once for each form of its arguments, and again until what it gives stops changing.

use super::{Fuel, Refusal, cell_type};
use solver_model::rules::{
    Atom, AtomType, Builtin, Call, Callee, Condition, CurrentState, Domain, FieldId, Form, Formula, FormulaKind,
    FunctionId, Kind, Operator, Part, Role, Rules, Slots, Sort, Term, TermKind, Type, Value, Variable,
};
use solver_model::span::Span;

/// The most steps of one proof.
const STEPS: u32 = 200_000;

/// What is known of some terms of a value.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Item {
    /// This atom, which comes from no cell.
    Known(Atom),
    /// One term, and whether it is marked.
    One(bool),
    /// Any number of terms, and whether they are marked.
    Many(bool),
}

use Item::{Known, Many, One};

fn is_marked(items: &[Item]) -> bool {
    items.contains(&One(true)) || items.contains(&Many(true))
}

/// Shares `items` among parts that take so many terms each, or any number if `None`. It goes in from both ends while
/// it is sure, and what lies between may go to any part between.
fn share(mut items: &[Item], mut parts: &[Option<usize>]) -> Vec<Vec<Item>> {
    let are_single = |items: &&[Item]| !items.iter().any(|item| matches!(item, Many(_)));
    let (mut shares, mut last) = (Vec::new(), Vec::new());
    while let [Some(count), rest @ ..] = parts
        && let Some(taken) = items.get(..*count).filter(are_single)
    {
        shares.push(taken.to_vec());
        (items, parts) = (&items[*count..], rest);
    }
    while let [rest @ .., Some(count)] = parts
        && let Some(taken) = items.len().checked_sub(*count).map(|first| &items[first..]).filter(are_single)
    {
        last.push(taken.to_vec());
        (items, parts) = (&items[..items.len() - count], rest);
    }
    let marked = is_marked(items);
    for part in parts {
        shares.push(match part {
            None if parts.len() == 1 => items.to_vec(),
            None => vec![Many(marked)],
            Some(count) => vec![One(marked); *count],
        });
    }
    shares.extend(last.into_iter().rev());
    shares
}

/// A helper, with one form of its arguments.
struct Instance {
    function: FunctionId,
    arguments: Vec<Item>,
    /// Which slots of its result are marked, as far as is known.
    results: Vec<bool>,
}

/// The variables of a sentence, and the values of those that are bound.
#[derive(Clone)]
struct Bindings<'r> {
    variables: &'r [Variable],
    values: Vec<Option<Vec<Item>>>,
}

struct Flow<'r> {
    rules: &'r Rules,
    atoms: &'r AtomType,
    /// For each field, whether it is marked.
    carriers: Vec<bool>,
    /// For each code of `atoms`, whether it is read.
    read: Vec<bool>,
    instances: Vec<Instance>,
    /// Whether anything was learnt that an earlier sentence should have known.
    changed: bool,
    fuel: Fuel,
    culprit: Option<Span>,
}

/// The fields that the atoms of the `seeds` flow through, and the codes that are read, if at least two are not.
pub fn follow(rules: &Rules, atoms: &AtomType, seeds: &[usize]) -> Result<(Vec<bool>, Vec<bool>), Refusal> {
    let (carriers, read) = (vec![false; rules.state.entries.len()], vec![false; atoms.layout().count() as usize]);
    let (instances, fuel) = (Vec::new(), Fuel(STEPS));
    let mut flow = Flow { rules, atoms, carriers, read, instances, changed: true, fuel, culprit: None };
    seeds.iter().for_each(|&field| flow.carriers[field] = true);
    let name = &rules.state.entries[seeds[0]].name;
    let followed = flow.run();
    match flow.culprit {
        _ if followed.is_some() && flow.read.iter().filter(|read| !**read).count() >= 2 => {
            Ok((flow.carriers, flow.read))
        }
        _ if followed.is_some() => Err(Refusal::at(name.span, "has atoms that the rules tell apart, each from each")),
        Some(span) if flow.fuel.0 > 0 => Err(Refusal::at(
            span,
            format!("does more with an atom of `{}` than move it or compare it with a constant", name.text),
        )),
        _ => Err(Refusal::at(name.span, "takes too many steps to follow through the rules")),
    }
}

impl<'r> Flow<'r> {
    fn run(&mut self) -> Option<()> {
        while std::mem::take(&mut self.changed) {
            self.step()?;
            let mut next = 0;
            while next < self.instances.len() {
                self.helper(next)?;
                next += 1;
            }
        }
        Some(())
    }

    /// `outcome`. If that ends the proof, and nothing within `span` is to blame, then that is.
    fn blaming<T>(&mut self, span: Span, outcome: Option<T>) -> Option<T> {
        self.culprit = self.culprit.or(outcome.is_none().then_some(span));
        outcome
    }

    fn state(&self) -> Vec<Item> {
        self.carriers.iter().map(|&marked| One(marked)).collect()
    }

    /// Follows `Try` and `Cost` with each name of a move, and `Admiss`.
    fn step(&mut self) -> Option<()> {
        let rules = self.rules;
        let mut results = Vec::new();
        for name in &rules.moves.entries {
            let mut arguments = vec![Known(name.symbol)];
            arguments.extend((!name.arguments.is_empty()).then_some(One(false)));
            arguments.extend(self.state());
            results.extend(self.sentences(rules.function(&Role::Try)?, &arguments)?);
            for (span, cost) in
                rules.function(&Role::Cost).map_or(Some(Vec::new()), |cost| self.sentences(cost, &arguments))?
            {
                self.blaming(span, (!is_marked(&cost)).then_some(()))?;
            }
        }
        if let Some(admiss) = rules.function(&Role::Admiss) {
            results.extend(self.sentences(admiss, &self.state())?);
        }
        results.iter().try_for_each(|(span, result)| {
            let stored = self.store_state(result);
            self.blaming(*span, stored)
        })
    }

    fn helper(&mut self, instance: usize) -> Option<()> {
        let (function, arguments) = (self.instances[instance].function, self.instances[instance].arguments.clone());
        let Role::Helper { results: slots, .. } = &self.rules.functions[function].role else { return None };
        for (span, result) in self.sentences(function, &arguments)? {
            let fitted = self.fit(&result, slots);
            for (slot, item) in self.blaming(span, fitted)?.into_iter().enumerate() {
                if is_marked(&[item]) && !std::mem::replace(&mut self.instances[instance].results[slot], true) {
                    self.changed = true;
                }
            }
        }
        Some(())
    }

    /// What each sentence of a function may give, and where.
    fn sentences(&mut self, function: FunctionId, arguments: &[Item]) -> Option<Vec<(Span, Vec<Item>)>> {
        let mut results = Vec::new();
        for sentence in &self.rules.functions[function].sentences {
            let (clause, first) = (&sentence.clause, sentence.clause.pattern.terms.first().map(|term| &term.kind));
            self.fuel.burn(1)?;
            if let (Some(TermKind::Constant(values)), Some(&Known(atom))) = (first, arguments.first())
                && values.first().is_some_and(|value| value.atom() != Some(atom))
            {
                continue;
            }
            let mut bindings = Bindings { variables: &clause.variables, values: vec![None; clause.variables.len()] };
            self.pattern(&clause.pattern.terms, arguments, &mut bindings)?;
            self.conditions(&clause.conditions, &mut bindings)?;
            results.push((sentence.result.span, self.expression(&sentence.result.terms, &bindings)?));
        }
        Some(results)
    }

    fn store(&mut self, FieldId(field): FieldId, items: &[Item]) -> Option<()> {
        if is_marked(items) && !self.carriers[field] {
            (cell_type(&self.rules.state.entries[field].ty) == Some(self.atoms)).then_some(())?;
            (self.carriers[field], self.changed) = (true, true);
        }
        if self.carriers[field] {
            self.write(items);
        }
        Some(())
    }

    /// These may go in cells. An atom that the rules make, such as a gap, is better read than taken for a new piece.
    fn write(&mut self, items: &[Item]) {
        for item in items {
            if let Known(atom) = item {
                self.read(&Value::Atom(*atom));
            }
        }
    }

    fn store_state(&mut self, items: &[Item]) -> Option<()> {
        self.fuel.burn(self.carriers.len())?;
        let shares = share(items, &vec![Some(1); self.carriers.len()]);
        shares.iter().enumerate().try_for_each(|(field, items)| self.store(FieldId(field), items))
    }

    /// Checks `items` against their types, and gives one item for each slot.
    fn fit(&mut self, items: &[Item], slots: &Slots) -> Option<Vec<Item>> {
        let mut parts = vec![Some(1); slots.fixed.len()];
        parts.extend(slots.repeated.as_ref().map(|_| None));
        let mut fitted = Vec::new();
        for (slot, items) in share(items, &parts).iter().enumerate() {
            if is_marked(items) {
                self.test_type(slots.fixed.get(slot).or(slots.repeated.as_ref())?)?;
            }
            fitted.push(if slot < slots.fixed.len() { items[0] } else { Many(is_marked(items)) });
        }
        Some(fitted)
    }

    /// A marked value is asked whether it is of `ty`.
    fn test_type(&mut self, ty: &Type) -> Option<()> {
        match (ty.atoms(), ty.form()) {
            (Some(atoms), _) if atoms == self.atoms => Some(()),
            (Some(atoms), _) => self.test(&|atom| atoms.holds(atom)),
            (_, Form::Sequence(..) | Form::Record(_)) => ty.members().iter().try_for_each(|ty| self.test_type(ty)),
            _ => None,
        }
    }

    /// A marked atom is put to a test. The unread atoms must agree on it, so the fewer are read.
    fn test(&mut self, test: &dyn Fn(Atom) -> bool) -> Option<()> {
        self.fuel.burn(self.read.len() / 4)?;
        let mut sides = [Vec::new(), Vec::new()];
        for (code, atom) in self.atoms.atoms().enumerate().filter(|&(code, _)| !self.read[code]) {
            sides[usize::from(test(atom))].push(code);
        }
        sides[usize::from(sides[1].len() <= sides[0].len())].iter().for_each(|&code| self.read[code] = true);
        Some(())
    }

    fn read(&mut self, value: &Value) {
        match value {
            Value::Atom(atom) if self.atoms.holds(*atom) => {
                self.atoms.layout().code(atom.value).into_iter().for_each(|code| self.read[code as usize] = true);
            }
            _ => value.contents().unwrap_or(&[]).iter().for_each(|value| self.read(value)),
        }
    }

    /// Terms of `a` are compared with terms of `b`.
    fn compare(&mut self, a: &[Item], b: &[Item]) -> Option<()> {
        for (marked, other) in [(a, b), (b, a)] {
            for item in other.iter().filter(|_| is_marked(marked)) {
                let Known(atom) = item else { return None };
                self.read(&Value::Atom(*atom));
            }
        }
        Some(())
    }

    fn pattern(&mut self, terms: &[Term], subject: &[Item], bindings: &mut Bindings) -> Option<()> {
        self.fuel.burn(terms.len() + subject.len())?;
        let length = |term: &Term| match &term.kind {
            TermKind::Constant(values) => Some(values.len()),
            TermKind::Variable(variable) => (bindings.variables[*variable].sort != Sort::Run).then_some(1),
            TermKind::State(_) => Some(self.carriers.len()),
            TermKind::Sequence(_)
            | TermKind::Bag(_)
            | TermKind::Formula(_)
            | TermKind::OneOf(..)
            | TermKind::Field(_) => Some(1),
            _ => None,
        };
        let shares = share(subject, &terms.iter().map(length).collect::<Vec<_>>());
        terms.iter().zip(shares).try_for_each(|(term, subject)| {
            let matched = self.pattern_term(term, subject, bindings);
            self.blaming(term.span, matched)
        })
    }

    fn pattern_term(&mut self, term: &Term, subject: Vec<Item>, bindings: &mut Bindings) -> Option<()> {
        let marked = is_marked(&subject);
        let variable = match &term.kind {
            TermKind::Constant(values) => {
                values
                    .iter()
                    .zip(subject)
                    .filter(|(_, item)| *item == One(true))
                    .for_each(|(value, _)| self.read(value));
                return Some(());
            }
            TermKind::Sequence(terms) | TermKind::Bag(terms) => return self.pattern(terms, &[Many(marked)], bindings),
            TermKind::State(parts) => {
                return parts.iter().try_for_each(|part| {
                    self.indexes(part, bindings)?;
                    self.pattern(&part.value.terms, &subject[part.field.0..=part.field.0], bindings)
                });
            }
            TermKind::OneOf(variable, types) => {
                if marked {
                    self.test(&|atom| types.iter().any(|(_, atoms)| atoms.holds(atom)))?;
                }
                Some(*variable)
            }
            TermKind::Repeat { term, count } => {
                self.unmarked(count, bindings)?;
                let TermKind::Variable(variable) = term.kind else { return self.known(term, &subject, bindings) };
                Some(variable)
            }
            TermKind::Variable(variable) => Some(*variable),
            _ => None,
        };
        match variable.map(|variable| &mut bindings.values[variable]) {
            Some(Some(value)) => self.compare(value, &subject),
            Some(unbound) => {
                *unbound = Some(subject);
                Some(())
            }
            None => self.known(term, &subject, bindings),
        }
    }

    /// A term of a pattern that binds nothing.
    fn known(&mut self, term: &Term, subject: &[Item], bindings: &Bindings) -> Option<()> {
        let value = self.term(term, bindings)?;
        self.compare(&value, subject)
    }

    fn conditions(&mut self, conditions: &[Condition], bindings: &mut Bindings) -> Option<()> {
        conditions.iter().try_for_each(|condition| match condition {
            Condition::Match { subject, pattern } => {
                let subject = self.expression(&subject.terms, bindings)?;
                self.pattern(&pattern.terms, &subject, bindings)
            }
            Condition::If(formula) => self.unmarked(formula, bindings),
            Condition::Each { pattern, domain, .. } => {
                let marked = is_marked(&self.domain(domain, bindings)?);
                self.pattern(&pattern.terms, &[One(marked)], bindings)
            }
        })
    }

    fn domain(&mut self, domain: &Domain, bindings: &Bindings) -> Option<Vec<Item>> {
        match domain {
            Domain::Type(_) => {}
            Domain::Range(low, high) => self.unmarked(low, bindings).and(self.unmarked(high, bindings))?,
            Domain::Terms(term) => return self.term(term, bindings),
        }
        Some(vec![Many(false)])
    }

    fn indexes(&mut self, part: &Part, bindings: &Bindings) -> Option<()> {
        part.indexes.iter().try_for_each(|index| self.unmarked(index, bindings))
    }

    fn expression(&mut self, terms: &[Term], bindings: &Bindings) -> Option<Vec<Item>> {
        let mut items = Vec::new();
        for term in terms {
            items.extend(self.term(term, bindings)?);
        }
        Some(items)
    }

    fn term(&mut self, term: &Term, bindings: &Bindings) -> Option<Vec<Item>> {
        let items = self.items_of(term, bindings);
        self.blaming(term.span, items)
    }

    fn items_of(&mut self, term: &Term, bindings: &Bindings) -> Option<Vec<Item>> {
        let items = match &term.kind {
            TermKind::Constant(values) => values.iter().map(|value| value.atom().map_or(One(false), Known)).collect(),
            TermKind::Variable(variable) => bindings.values[*variable].clone()?,
            TermKind::Sequence(terms) => {
                let items = self.expression(terms, bindings)?;
                if is_marked(&items) {
                    self.write(&items);
                }
                vec![One(is_marked(&items))]
            }
            TermKind::Bag(terms) => (!is_marked(&self.expression(terms, bindings)?)).then(|| vec![One(false)])?,
            TermKind::Repeat { term, count } => {
                self.unmarked(count, bindings)?;
                vec![Many(is_marked(&self.term(term, bindings)?))]
            }
            TermKind::Formula(formula) => vec![self.formula(formula, bindings)?],
            TermKind::Range(low, high) => {
                self.unmarked(low, bindings).and(self.unmarked(high, bindings))?;
                vec![Many(false)]
            }
            TermKind::Call(call) => self.call(call, bindings)?,
            TermKind::Imposs => Vec::new(),
            TermKind::Field(field) => vec![One(self.carriers[*field])],
            TermKind::Contents(term) => vec![Many(is_marked(&self.term(term, bindings)?))],
            TermKind::State(parts) => {
                for part in parts {
                    self.indexes(part, bindings)?;
                    let value = self.expression(&part.value.terms, bindings)?;
                    self.store(part.field, &value)?;
                }
                self.state()
            }
            TermKind::For { clauses, body } => {
                let mut inner = bindings.clone();
                self.conditions(clauses, &mut inner)?;
                vec![Many(is_marked(&self.expression(body, &inner)?))]
            }
            TermKind::OneOf(..) | TermKind::NextField(_) => return None,
        };
        self.fuel.burn(1 + items.len())?;
        Some(items)
    }

    fn call(&mut self, call: &Call, bindings: &Bindings) -> Option<Vec<Item>> {
        let mut items = self.expression(&call.arguments, bindings)?;
        match call.callee {
            Callee::Function(function) => return self.call_function(function, &items),
            Callee::Builtin(Builtin::Reverse) => {
                items.reverse();
                return Some(items);
            }
            Callee::Builtin(Builtin::Len) => {}
            Callee::Builtin(Builtin::Count) => {
                let shares = share(&items, &[Some(1), None]);
                self.compare(&shares[0], &shares[1])?;
            }
            Callee::Builtin(_) => (!is_marked(&items)).then_some(())?,
        }
        Some(vec![One(false)])
    }

    fn call_function(&mut self, function: FunctionId, items: &[Item]) -> Option<Vec<Item>> {
        let (fields, callee) = (self.carriers.len(), &self.rules.functions[function]);
        let Role::Helper { arguments, results } = &callee.role else {
            // These two are followed anyway, with any unmarked move and any state.
            matches!(callee.role, Role::Try | Role::Admiss).then_some(())?;
            let shares = share(items, &[None, Some(fields)]);
            (!is_marked(&shares[0])).then_some(())?;
            self.store_state(&shares[1])?;
            return Some(self.state());
        };
        let arguments = self.fit(items, arguments)?;
        if let CurrentState::Argument(first) = callee.state {
            self.store_state(arguments.get(first..first + fields)?)?;
        }
        self.fuel.burn(self.instances.len() / 8)?;
        let known = self.instances.iter().position(|known| known.function == function && known.arguments == arguments);
        let instance = known.unwrap_or_else(|| {
            let slots = results.fixed.len() + usize::from(results.repeated.is_some());
            self.instances.push(Instance { function, arguments, results: vec![false; slots] });
            self.instances.len() - 1
        });
        let item = |(slot, &marked)| if slot < results.fixed.len() { One(marked) } else { Many(marked) };
        Some(self.instances[instance].results.iter().enumerate().map(item).collect())
    }

    fn unmarked(&mut self, formula: &Formula, bindings: &Bindings) -> Option<()> {
        let item = self.formula(formula, bindings)?;
        self.blaming(formula.span, (item != One(true)).then_some(()))
    }

    fn formula(&mut self, formula: &Formula, bindings: &Bindings) -> Option<Item> {
        let item = self.item_of(formula, bindings);
        self.blaming(formula.span, item)
    }

    fn item_of(&mut self, formula: &Formula, bindings: &Bindings) -> Option<Item> {
        match &formula.kind {
            FormulaKind::Constant(atom) => return Some(Known(*atom)),
            FormulaKind::Term(term) => {
                let items = self.term(term, bindings)?;
                return Some(if let [Known(atom)] = items[..] { Known(atom) } else { One(is_marked(&items)) });
            }
            FormulaKind::Index(term, index) => {
                self.unmarked(index, bindings)?;
                return Some(One(is_marked(&self.term(term, bindings)?)));
            }
            FormulaKind::Negate(operand) | FormulaKind::Not(operand) => self.unmarked(operand, bindings)?,
            FormulaKind::Binary(operator, left, right) => {
                let operands = (self.formula(left, bindings)?, self.formula(right, bindings)?);
                self.binary(*operator, operands)?;
            }
            FormulaKind::In(member, domain) => match (self.formula(member, bindings)?, &**domain) {
                (One(true), Domain::Type(ty)) => self.test_type(ty)?,
                (One(true), Domain::Range(low, high)) => {
                    let bounds = (self.formula(low, bindings)?, self.formula(high, bindings)?);
                    self.binary(Operator::LessOrEqual, (bounds.0, One(true)))?;
                    self.binary(Operator::LessOrEqual, (One(true), bounds.1))?;
                }
                (member, domain) => {
                    let terms = self.domain(domain, bindings)?;
                    self.compare(&[member], &terms)?;
                }
            },
            FormulaKind::Any { clauses, test } => {
                let mut inner = bindings.clone();
                self.conditions(clauses, &mut inner)?;
                self.unmarked(test, &inner)?;
            }
        }
        Some(One(false))
    }

    fn binary(&mut self, operator: Operator, operands: (Item, Item)) -> Option<()> {
        use Operator::{Equal, Greater, GreaterOrEqual, Less, LessOrEqual, NotEqual};
        match (operator, operands) {
            (_, (left, right)) if !is_marked(&[left, right]) => Some(()),
            (Equal | NotEqual, (left, right)) => self.compare(&[left], &[right]),
            _ if self.atoms.kind != Kind::Number => None,
            (Less | GreaterOrEqual, (_, Known(bound))) | (Greater | LessOrEqual, (Known(bound), _)) => {
                self.test(&|atom| atom.value < bound.value)
            }
            (Greater | LessOrEqual, (_, Known(bound))) | (Less | GreaterOrEqual, (Known(bound), _)) => {
                self.test(&|atom| atom.value > bound.value)
            }
            _ => None,
        }
    }
}
