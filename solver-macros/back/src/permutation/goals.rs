//! Finds what the goals ask of the cells, by matching them against a state whose cells are unknowns.
//!
//! Each way through a goal gathers equations: a cell is this atom, or is like that cell. Lengths and the other fields
//! are opaque, and a test of them may go either way, so the ways cover every goal. A test of a cell that is no equation
//! is not understood.

use std::rc::Rc;

use solver_model::interval::Bounds;
use solver_model::rules::{
    Atom, AtomType, Builtin, Callee, Condition, Domain, Formula, FormulaKind, Kind, Operator, Rules, Sort, Term,
    TermKind, Value, Variable, VariableId,
};

use super::{Fuel, Place, Refusal, Wanted};

/// The most steps for all goals.
const STEPS: u32 = 100_000;
/// The most ways times cells, all of which are emitted.
const MAX_WANTED: usize = 8192;

/// One term of a value.
#[derive(Clone)]
pub enum Symbolic {
    Atom(Atom),
    Cell(usize),
    Sequence(Rc<[Symbolic]>),
    /// A sequence of the first few of these terms, and at least so many.
    Prefix(usize, Rc<[Symbolic]>),
    /// Some term that holds no cell.
    Opaque,
}

/// One way through a goal, so far.
#[derive(Clone)]
struct Way {
    /// The variables that are bound. An e-variable inside what is opaque has no value, and may not be used.
    bindings: Vec<(VariableId, Option<Rc<[Symbolic]>>)>,
    wanted: Vec<Wanted>,
    /// How many of its tests might have failed in some state.
    assumptions: usize,
}

impl Way {
    fn value(&self, variable: VariableId) -> Option<&Option<Rc<[Symbolic]>>> {
        self.bindings.iter().find(|(bound, _)| *bound == variable).map(|(_, value)| value)
    }

    fn assuming(mut self) -> Self {
        self.assumptions += 1;
        self
    }

    /// The first cell that `cell` is like, or else its atom.
    fn resolve(&self, cell: usize) -> Wanted {
        if self.wanted[cell] == Wanted::Any { Wanted::Like(cell as u8) } else { self.wanted[cell] }
    }

    /// Adds an equation between what [`resolve`](Self::resolve) gives.
    fn equate(mut self, a: Wanted, b: Wanted) -> Option<Self> {
        let (cell, value) = match (a, b) {
            _ if a == b => return Some(self),
            (Wanted::Like(a), Wanted::Like(b)) => (a.max(b), Wanted::Like(a.min(b))),
            (Wanted::Like(cell), atom) | (atom, Wanted::Like(cell)) => (cell, atom),
            _ => return None,
        };
        self.wanted[usize::from(cell)] = value;
        self.wanted.iter_mut().filter(|wanted| **wanted == Wanted::Like(cell)).for_each(|wanted| *wanted = value);
        Some(self.assuming())
    }
}

struct Matcher<'r> {
    places: &'r [Place],
    alphabets: &'r [&'r AtomType],
    state: &'r [Symbolic],
    variables: &'r [Variable],
    fuel: Fuel,
}

/// The ways to go on: `None` if something is not understood.
type Ways = Option<Vec<Way>>;

/// What each way for `state` to be a goal asks of each cell.
pub fn ways(
    rules: &Rules,
    places: &[Place],
    alphabets: &[&AtomType],
    state: &[Symbolic],
) -> Result<Vec<Vec<Wanted>>, Refusal> {
    let (mut matcher, mut all) = (Matcher { places, alphabets, state, variables: &[], fuel: Fuel(STEPS) }, Vec::new());
    for goal in &rules.goals {
        matcher.variables = &goal.clause.variables;
        let mut add = || {
            let way = Way { bindings: Vec::new(), wanted: vec![Wanted::Any; places.len()], assumptions: 0 };
            let ways = matcher.pattern(&goal.clause.pattern.terms, state, way)?;
            for way in matcher.conditions(&goal.clause.conditions, ways)? {
                matcher.fuel.burn(all.len() / 4)?;
                all.extend((!all.contains(&way.wanted)).then_some(way.wanted));
            }
            (all.len() * places.len() <= MAX_WANTED).then_some(())
        };
        add()
            .ok_or_else(|| Refusal::at(goal.span, "is no short list of ways for cells to hold given or equal atoms"))?;
    }
    Ok(all)
}

fn symbolic(value: &Value) -> Symbolic {
    match value {
        Value::Atom(atom) => Symbolic::Atom(*atom),
        Value::Sequence(terms) => Symbolic::Sequence(terms.iter().map(symbolic).collect()),
        Value::Bag(_) => Symbolic::Opaque,
    }
}

fn holds_cell(term: &Symbolic) -> bool {
    matches!(term, Symbolic::Cell(_) | Symbolic::Prefix(..))
        || matches!(term, Symbolic::Sequence(terms) if terms.iter().any(holds_cell))
}

/// What an operator gives for two known atoms, unless it faults.
fn apply(operator: Operator, left: Atom, right: Atom) -> Option<Atom> {
    let (a, b) = (left.value, right.value);
    let truth = match operator {
        Operator::Equal => left == right,
        Operator::NotEqual => left != right,
        _ if (left.kind, right.kind) != (Kind::Number, Kind::Number) => return None,
        Operator::Less => a < b,
        Operator::LessOrEqual => a <= b,
        Operator::Greater => a > b,
        Operator::GreaterOrEqual => a >= b,
        _ if operator.is_arithmetic() => {
            let value = Bounds::new(a, a).apply(operator, Bounds::new(b, b))?.only()?;
            return value.try_into().ok().map(Atom::number);
        }
        _ => return None,
    };
    Some(Atom::bool(truth))
}

impl Matcher<'_> {
    /// Takes each of `ways` on by `step`.
    fn then(&mut self, ways: Vec<Way>, step: &mut dyn FnMut(&mut Self, Way) -> Ways) -> Ways {
        let mut next = Vec::new();
        for way in ways {
            self.fuel.burn(1)?;
            next.extend(step(self, way)?);
        }
        Some(next)
    }

    fn equate(&mut self, a: &Symbolic, b: &Symbolic, way: Way) -> Ways {
        use Symbolic::{Atom, Cell, Opaque, Prefix, Sequence};
        let alphabet = |cell: usize| usize::from(self.places[cell].alphabet);
        let sides = match (a, b) {
            (Opaque, other) | (other, Opaque) => return (!holds_cell(other)).then(|| vec![way.assuming()]),
            (Sequence(a), Sequence(b)) => return self.equate_all(a, b, way),
            (Prefix(_, room), Sequence(terms)) | (Sequence(terms), Prefix(_, room)) => {
                return self.equate_all(&room[..terms.len().min(room.len())], terms, way.assuming());
            }
            (Prefix(..), Prefix(..)) => return None,
            (Atom(a), Atom(b)) if a == b => return Some(vec![way]),
            (&Cell(a), &Cell(b)) => Some((alphabet(a) == alphabet(b)).then(|| (way.resolve(a), way.resolve(b)))?),
            (&Cell(cell), Atom(atom)) | (Atom(atom), &Cell(cell)) => {
                let atoms = self.alphabets[alphabet(cell)];
                let code = atoms.layout().code(atom.value).filter(|_| atoms.holds(*atom));
                code.map(|code| (way.resolve(cell), Wanted::Atom(code as u16)))
            }
            _ => None,
        };
        Some(Vec::from_iter(sides.and_then(|(a, b)| way.equate(a, b))))
    }

    fn equate_all(&mut self, a: &[Symbolic], b: &[Symbolic], way: Way) -> Ways {
        let ways = if a.len() == b.len() { vec![way] } else { Vec::new() };
        a.iter().zip(b).try_fold(ways, |ways, (a, b)| self.then(ways, &mut |matcher, way| matcher.equate(a, b, way)))
    }

    fn pattern(&mut self, terms: &[Term], subject: &[Symbolic], way: Way) -> Ways {
        let mut ways = vec![(way, subject)];
        for (place, term) in terms.iter().enumerate() {
            let mut next = Vec::new();
            for (way, rest) in ways {
                let (least, most) = self.lengths(term, &way)?;
                let least = if place + 1 == terms.len() { least.max(rest.len()) } else { least };
                for length in least..=most.min(rest.len()) {
                    self.fuel.burn(4)?;
                    let ways = self.pattern_term(term, &rest[..length], way.clone())?;
                    next.extend(ways.into_iter().map(|way| (way, &rest[length..])));
                }
            }
            ways = next;
        }
        Some(ways.into_iter().filter(|(_, rest)| rest.is_empty()).map(|(way, _)| way).collect())
    }

    /// The variable that `term` binds, if it is no more than that.
    fn unbound(term: &Term, way: &Way) -> Option<VariableId> {
        match &term.kind {
            TermKind::Variable(variable) => way.value(*variable).is_none().then_some(*variable),
            TermKind::Repeat { term, .. } => Self::unbound(term, way),
            _ => None,
        }
    }

    /// The fewest and the most terms that a term of a pattern takes.
    fn lengths(&mut self, term: &Term, way: &Way) -> Option<(usize, usize)> {
        let length = match (&term.kind, Self::unbound(term, way)) {
            (TermKind::Repeat { count, .. }, Some(_)) => self.number(count, way)?.try_into().ok()?,
            (_, Some(variable)) if self.variables[variable].sort == Sort::Run => return Some((0, usize::MAX)),
            (_, Some(_)) | (TermKind::Sequence(_) | TermKind::Bag(_) | TermKind::OneOf(..), _) => 1,
            (TermKind::State(_), _) => self.state.len(),
            _ => self.term(term, way)?.len(),
        };
        Some((length, length))
    }

    fn pattern_term(&mut self, term: &Term, subject: &[Symbolic], way: Way) -> Ways {
        match (&term.kind, subject, Self::unbound(term, &way)) {
            (TermKind::Repeat { .. }, _, Some(variable)) if self.variables[variable].sort != Sort::Run => None,
            (_, _, Some(variable)) => self.variable(variable, subject, way),
            (TermKind::Sequence(terms), [Symbolic::Sequence(inner)], _) => self.pattern(terms, inner, way),
            (TermKind::Sequence(terms), [Symbolic::Prefix(least, room)], _) => {
                let ways =
                    (*least..=room.len()).map(|length| self.pattern(terms, &room[..length], way.clone().assuming()));
                Some(ways.collect::<Option<Vec<_>>>()?.concat())
            }
            (TermKind::Sequence(terms) | TermKind::Bag(terms), [Symbolic::Opaque], _) => self.inside_opaque(terms, way),
            (TermKind::Sequence(_) | TermKind::Bag(_), ..) => Some(Vec::new()),
            (TermKind::OneOf(variable, types), [only], _) => {
                let mut ways = Vec::new();
                for atom in types.iter().flat_map(|(_, atoms)| atoms.atoms()) {
                    self.fuel.burn(4)?;
                    ways.extend(self.equate(only, &Symbolic::Atom(atom), way.clone())?);
                }
                self.then(ways, &mut |matcher, way| matcher.variable(*variable, subject, way))
            }
            (TermKind::State(parts), ..) => parts.iter().try_fold(vec![way], |ways, part| {
                self.then(ways, &mut |matcher, way| {
                    let mut value = subject[part.field].clone();
                    for index in &part.indexes {
                        value = match value {
                            Symbolic::Sequence(terms) => matcher.index(&terms, index, &way)?,
                            Symbolic::Opaque => matcher.number(index, &way).map(|_| Symbolic::Opaque)?,
                            _ => return None,
                        };
                    }
                    let is_sure = part.indexes.is_empty() || !matches!(value, Symbolic::Opaque);
                    matcher.pattern(&part.value.terms, &[value], if is_sure { way } else { way.assuming() })
                })
            }),
            _ => {
                let value = self.term(term, &way)?;
                self.equate_all(&value, subject, way)
            }
        }
    }

    fn variable(&mut self, variable: VariableId, subject: &[Symbolic], mut way: Way) -> Ways {
        if let Some(value) = way.value(variable).cloned() {
            return self.equate_all(&value?, subject, way);
        }
        way.bindings.push((variable, Some(subject.into())));
        Some(match (self.variables[variable].sort, subject) {
            (Sort::Atom, [Symbolic::Sequence(_) | Symbolic::Prefix(..)]) => Vec::new(),
            (Sort::Atom, [Symbolic::Opaque]) => vec![way.assuming()],
            _ => vec![way],
        })
    }

    fn inside_opaque(&mut self, terms: &[Term], way: Way) -> Ways {
        terms.iter().try_fold(vec![way.assuming()], |ways, term| {
            self.then(ways, &mut |matcher, mut way| match (&term.kind, Self::unbound(term, &way)) {
                (_, Some(variable)) if matcher.variables[variable].sort == Sort::Run => {
                    matcher.lengths(term, &way)?;
                    way.bindings.push((variable, None));
                    Some(vec![way])
                }
                (TermKind::Constant(_), _) => Some(vec![way]),
                _ => (matcher.lengths(term, &way)? == (1, 1))
                    .then(|| matcher.pattern_term(term, &[Symbolic::Opaque], way))?,
            })
        })
    }

    fn conditions(&mut self, conditions: &[Condition], ways: Vec<Way>) -> Ways {
        conditions.iter().try_fold(ways, |ways, condition| {
            self.then(ways, &mut |matcher, way| match condition {
                Condition::Match { subject, pattern } => {
                    let subject = matcher.expression(&subject.terms, &way)?;
                    matcher.pattern(&pattern.terms, &subject, way)
                }
                Condition::If(formula) => matcher.truth(formula, true, way),
                Condition::Each { pattern, domain, .. } => {
                    let mut ways = Vec::new();
                    for member in matcher.domain(domain, &way)? {
                        ways.extend(matcher.pattern(&pattern.terms, &[member], way.clone())?);
                    }
                    Some(ways)
                }
            })
        })
    }

    /// The ways in which `formula` is `wanted`.
    fn truth(&mut self, formula: &Formula, wanted: bool, way: Way) -> Ways {
        use Operator::{And, Equal, NotEqual, Or};
        match &formula.kind {
            FormulaKind::Not(operand) => self.truth(operand, !wanted, way),
            FormulaKind::Binary(operator @ (And | Or), left, right) if (*operator == And) == wanted => {
                let ways = self.truth(left, wanted, way)?;
                self.then(ways, &mut |matcher, way| matcher.truth(right, wanted, way))
            }
            FormulaKind::Binary(And | Or, left, right) => {
                let mut ways = self.truth(left, wanted, way.clone())?;
                // Where the left side is sure to decide, the right is never worked out.
                if !ways.iter().any(|decided| decided.assumptions == way.assumptions) {
                    ways.extend(self.truth(right, wanted, way)?);
                }
                Some(ways)
            }
            FormulaKind::Binary(operator @ (Equal | NotEqual), left, right) if (*operator == Equal) == wanted => {
                let (left, right) = (self.formula(left, &way)?, self.formula(right, &way)?);
                self.equate(&left, &right, way)
            }
            FormulaKind::Any { clauses, test } => {
                let (turns, bound) = (self.conditions(clauses, vec![way.clone()])?, way.bindings.len());
                let mut ways = match wanted {
                    true => self.then(turns, &mut |matcher, turn| matcher.truth(test, true, turn))?,
                    // Every turn must fail, so it must be certain which turns there are.
                    false if turns.iter().any(|turn| turn.assumptions > way.assumptions) => return None,
                    false => turns.iter().try_fold(vec![way], |ways, turn| {
                        self.then(ways, &mut |matcher, way| {
                            matcher.truth(test, false, Way { bindings: turn.bindings.clone(), ..way })
                        })
                    })?,
                };
                ways.iter_mut().for_each(|way| way.bindings.truncate(bound));
                Some(ways)
            }
            _ => match self.formula(formula, &way)? {
                Symbolic::Atom(atom) if atom.kind != Kind::Bool => None,
                value @ (Symbolic::Atom(_) | Symbolic::Opaque) => {
                    self.equate(&value, &Symbolic::Atom(Atom::bool(wanted)), way)
                }
                _ => None,
            },
        }
    }

    fn domain(&mut self, domain: &Domain, way: &Way) -> Option<Vec<Symbolic>> {
        match domain {
            Domain::Type(ty) => {
                self.fuel.burn(ty.count().try_into().ok()?)?;
                Some(ty.values().map(|value| symbolic(&value)).collect())
            }
            Domain::Range(low, high) => self.range(low, high, way),
            Domain::Terms(term) => self.term(term, way),
        }
    }

    fn range(&mut self, low: &Formula, high: &Formula, way: &Way) -> Option<Vec<Symbolic>> {
        let numbers = self.number(low, way)?..=self.number(high, way)?;
        numbers.map(|number| self.fuel.burn(1).map(|()| Symbolic::Atom(Atom::number(number)))).collect()
    }

    fn expression(&mut self, terms: &[Term], way: &Way) -> Option<Vec<Symbolic>> {
        let mut value = Vec::new();
        for term in terms {
            value.extend(self.term(term, way)?);
        }
        Some(value)
    }

    fn term(&mut self, term: &Term, way: &Way) -> Option<Vec<Symbolic>> {
        let value = match &term.kind {
            TermKind::Constant(values) => values.iter().map(symbolic).collect(),
            TermKind::Variable(variable) => way.value(*variable)?.as_ref()?.to_vec(),
            TermKind::Sequence(terms) => vec![Symbolic::Sequence(self.expression(terms, way)?.into())],
            TermKind::Repeat { term, count } => {
                let (once, count) = (self.term(term, way)?, usize::try_from(self.number(count, way)?).ok()?);
                self.fuel.burn(count.checked_mul(once.len() + 1)?)?;
                (0..count).flat_map(|_| once.iter().cloned()).collect()
            }
            TermKind::Formula(formula) => vec![self.formula(formula, way)?],
            TermKind::Range(low, high) => self.range(low, high, way)?,
            TermKind::Field(field) => vec![self.state[*field].clone()],
            TermKind::Contents(term) => match &self.term(term, way)?[..] {
                [Symbolic::Sequence(terms)] => terms.to_vec(),
                _ => return None,
            },
            TermKind::Call(call) => match (call.callee, self.expression(&call.arguments, way)?) {
                (Callee::Builtin(Builtin::Reverse), terms) => terms.into_iter().rev().collect(),
                (Callee::Builtin(Builtin::Len), terms) => vec![Symbolic::Atom(Atom::number(terms.len() as i64))],
                _ => return None,
            },
            _ => return None,
        };
        self.fuel.burn(1 + value.len() / 4)?;
        Some(value)
    }

    fn number(&mut self, formula: &Formula, way: &Way) -> Option<i64> {
        let Symbolic::Atom(Atom { kind: Kind::Number, value }) = self.formula(formula, way)? else { return None };
        Some(value)
    }

    fn index(&mut self, terms: &[Symbolic], index: &Formula, way: &Way) -> Option<Symbolic> {
        terms.get(usize::try_from(self.number(index, way)?).ok()?).cloned()
    }

    fn formula(&mut self, formula: &Formula, way: &Way) -> Option<Symbolic> {
        match &formula.kind {
            FormulaKind::Constant(atom) => Some(Symbolic::Atom(*atom)),
            FormulaKind::Term(term) => <[_; 1]>::try_from(self.term(term, way)?).ok().map(|[only]| only),
            FormulaKind::Index(term, index) => {
                let terms = self.term(term, way)?;
                self.index(&terms, index, way)
            }
            FormulaKind::Binary(operator, left, right) => match (self.formula(left, way)?, self.formula(right, way)?) {
                (Symbolic::Atom(left), Symbolic::Atom(right)) => apply(*operator, left, right).map(Symbolic::Atom),
                (left, right) => (!holds_cell(&left) && !holds_cell(&right)).then_some(Symbolic::Opaque),
            },
            _ => None,
        }
    }
}
