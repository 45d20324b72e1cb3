//! Small random types and patterns, with a matcher that lists every match.

use std::fmt::{self, Display};

use fastrand::Rng;

/// The symbols in use. An atom type is the first few.
const SYMBOLS: [char; 3] = ['A', 'B', 'C'];

/// The named types in use.
pub const TYPES: &str = "type Of1 = A; type Of2 = A | B; type Of3 = A | B | C; \
    type Union0 = A | (B, Of2) | (C, Of2, Of1); type Union1 = (A, Of2) | (B, Union2); type Union2 = B | C | (A, {Of1});";

/// The most values that a slot has.
const MOST_VALUES: usize = 40;

/// A run with no bound is listed up to this length, which is past what two patterns can reach from both ends.
const LONGEST: usize = 6;

/// A value, a pattern or an expression. A value has no variables, and its bags are sorted.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Term {
    Symbol(char),
    Sequence(Vec<Term>),
    Bag(Vec<Term>),
    /// A sort, which is `s`, `t` or `e`; a name; and the `n` of `e.x^n`.
    Variable(char, usize, Option<usize>),
    /// `s.x @ A | B`.
    OneOf(usize, Vec<char>),
    /// `{ … }` for so many fields. Each part has its field and then its indexes.
    State(usize, Vec<(Vec<usize>, Term)>),
}

pub fn show(terms: &[Term]) -> String {
    terms.iter().map(Term::to_string).collect::<Vec<_>>().join(" ")
}

impl Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Symbol(symbol) => write!(f, "{symbol}"),
            Self::Sequence(terms) => write!(f, "({})", show(terms)),
            Self::Bag(terms) => write!(f, "{{{}}}", show(terms)),
            Self::Variable(sort, name, None) => write!(f, "{sort}.v{name}"),
            Self::Variable(sort, name, Some(count)) => write!(f, "{sort}.v{name}^{count}"),
            Self::OneOf(name, symbols) => {
                write!(f, "s.v{name} @ {}", symbols.iter().map(char::to_string).collect::<Vec<_>>().join(" | "))
            }
            Self::State(_, parts) => {
                write!(f, "{{")?;
                for (path, term) in parts {
                    let indexes: String = path[1..].iter().map(|index| format!("[{index}]")).collect();
                    write!(f, "f{}{indexes}: {term}, ", path[0])?;
                }
                write!(f, "..}}")
            }
        }
    }
}

/// Reads a value, up to the end of its bracket.
pub fn parse(text: &mut std::str::Chars<'_>) -> Vec<Term> {
    let mut terms = Vec::new();
    loop {
        match text.next() {
            None | Some(')' | '}') => return terms,
            Some(' ') => {}
            Some('(') => terms.push(Term::Sequence(parse(text))),
            Some('{') => terms.push(bag(parse(text))),
            Some(symbol) => terms.push(Term::Symbol(symbol)),
        }
    }
}

fn bag(mut members: Vec<Term>) -> Term {
    members.sort();
    Term::Bag(members)
}

/// A slot of a signature.
#[derive(Clone, Debug)]
pub enum Slot {
    /// So many symbols.
    Atom(usize),
    Sequence(Box<Slot>, usize, usize),
    Unbounded,
    Bag(Box<Slot>, usize, usize),
    Set(Box<Slot>),
    Record(Vec<Slot>),
    /// One of those in [`TYPES`].
    Union(usize),
    Repeated,
}

pub fn join(slots: &[Slot]) -> String {
    slots.iter().map(Slot::to_string).collect::<Vec<_>>().join(", ")
}

impl Display for Slot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Atom(atoms) => write!(f, "Of{atoms}"),
            Self::Sequence(element, min, max) => write!(f, "[{element}; {min}..={max}]"),
            Self::Unbounded => write!(f, "[Of2]"),
            Self::Bag(element, min, max) => write!(f, "{{{element}; {min}..={max}}}"),
            Self::Set(element) => write!(f, "{{{element}}}"),
            Self::Record(members) => write!(f, "({})", join(members)),
            Self::Union(nth) => write!(f, "Union{nth}"),
            Self::Repeated => write!(f, "Of2*"),
        }
    }
}

impl Slot {
    /// A slot whose brackets go at most `depth` deep, besides those of unions.
    pub fn random(rng: &mut Rng, depth: usize) -> Self {
        loop {
            let min = rng.usize(0..=2);
            let (max, form) = (rng.usize(min.max(1)..=3), rng.u8(..if depth == 0 { 3 } else { 9 }));
            let mut inner = || loop {
                let inner = Self::random(rng, depth - 1);
                if inner.values().len() <= 5 {
                    return inner;
                }
            };
            let slot = match form {
                0 | 1 => Self::Atom(rng.usize(1..=3)),
                2 => Self::Union(rng.usize(..3)),
                3 | 4 => Self::Sequence(inner().into(), min, max),
                5 | 6 => Self::Bag(inner().into(), min, max),
                7 => Self::Set(inner().into()),
                _ => Self::Record((0..max.max(2)).map(|_| inner()).collect()),
            };
            if slot.values().len() <= MOST_VALUES {
                return slot;
            }
        }
    }

    /// Whether it is an atom, or has only atoms in it, all of one type.
    pub fn is_flat(&self) -> bool {
        match self {
            Self::Sequence(element, ..) | Self::Bag(element, ..) | Self::Set(element) => {
                matches!(**element, Self::Atom(_))
            }
            other => !matches!(other, Self::Record(_) | Self::Union(_)),
        }
    }

    /// Each run of terms that fills it.
    pub fn values(&self) -> Vec<Vec<Term>> {
        let lists =
            |element: &Self, min, max| (min..=max).flat_map(|n| values(&vec![element.clone(); n])).collect::<Vec<_>>();
        let brackets = |bracket: fn(_) -> Term, lists: Vec<_>| lists.into_iter().map(|it| vec![bracket(it)]).collect();
        let symbol = |tag| vec![vec![Term::Symbol(tag)]];
        let tagged = |tag, members: &[Self]| {
            brackets(
                Term::Sequence,
                values(members).iter().map(|it| [&[Term::Symbol(tag)], &it[..]].concat()).collect(),
            )
        };
        match self {
            Self::Atom(atoms) => SYMBOLS[..*atoms].iter().copied().flat_map(symbol).collect(),
            Self::Sequence(element, min, max) => brackets(Term::Sequence, lists(element, *min, *max)),
            Self::Unbounded => brackets(Term::Sequence, Self::Repeated.values()),
            Self::Bag(element, min, max) => {
                brackets(Term::Bag, lists(element, *min, *max).into_iter().filter(|list| list.is_sorted()).collect())
            }
            Self::Set(element) => {
                let members = element.values().concat();
                let chosen = |bits: usize| {
                    (0..members.len()).filter(|at| bits >> at & 1 == 1).map(|at| members[at].clone()).collect()
                };
                (0..1 << members.len()).map(|bits| vec![bag(chosen(bits))]).collect()
            }
            Self::Record(members) => brackets(Term::Sequence, values(members)),
            Self::Union(0) => {
                [symbol('A'), tagged('B', &[Self::Atom(2)]), tagged('C', &[Self::Atom(2), Self::Atom(1)])].concat()
            }
            Self::Union(1) => [tagged('A', &[Self::Atom(2)]), tagged('B', &[Self::Union(2)])].concat(),
            Self::Union(_) => [symbol('B'), symbol('C'), tagged('A', &[Self::Set(Self::Atom(1).into())])].concat(),
            Self::Repeated => lists(&Self::Atom(2), 0, LONGEST),
        }
    }
}

/// Each way to fill all of `slots`.
pub fn values(slots: &[Slot]) -> Vec<Vec<Term>> {
    slots.iter().fold(vec![Vec::new()], |starts, slot| {
        let ends = slot.values();
        starts.iter().flat_map(|start| ends.iter().map(move |end| [&start[..], end].concat())).collect()
    })
}

/// Makes a pattern by hiding parts of a value.
pub struct Blur<'a> {
    pub rng: &'a mut Rng,
    /// The sort of each variable so far.
    pub sorts: Vec<char>,
    /// Whether it may repeat a variable, or leave two open in a bracket.
    pub is_wild: bool,
    /// Whether it has done neither.
    pub is_plain: bool,
    /// Each alternative so far, after its variable.
    pub alternatives: Vec<(usize, char)>,
}

impl<'a> Blur<'a> {
    pub fn new(rng: &'a mut Rng) -> Self {
        Self { is_wild: rng.u8(..5) == 0, rng, sorts: Vec::new(), is_plain: true, alternatives: Vec::new() }
    }

    /// A pattern that names some parts of `state`.
    pub fn state(&mut self, state: &[Term]) -> Term {
        let mut parts = Vec::new();
        self.parts(state, &[], &mut parts);
        self.rng.shuffle(&mut parts);
        Term::State(state.len(), parts.into_iter().map(|(path, term)| (path, self.term(term))).collect())
    }

    fn parts<'t>(&mut self, terms: &'t [Term], path: &[usize], parts: &mut Vec<(Vec<usize>, &'t Term)>) {
        for (at, term) in terms.iter().enumerate() {
            match (term, self.rng.u8(..4)) {
                (_, 0) => {}
                (Term::Sequence(inner), 1 | 2) => self.parts(inner, &[path, &[at]].concat(), parts),
                _ => parts.push(([path, &[at]].concat(), term)),
            }
        }
    }

    pub fn terms(&mut self, value: &[Term], in_bag: bool) -> Vec<Term> {
        let (mut pattern, mut rest, mut open) = (Vec::new(), value, 0);
        // No more than three terms of a long run stay, so that `LONGEST` is enough.
        if value.len() > 4 || value.len() == 4 && value.iter().all(|term| matches!(term, Term::Symbol(_))) {
            let front = self.rng.usize(..=3);
            let back = value.len() - self.rng.usize(..=3 - front);
            let mut pattern: Vec<_> = value[..front].iter().map(|term| self.term(term)).collect();
            pattern.push(self.variable('e', None));
            pattern.extend(value[back..].iter().map(|term| self.term(term)));
            return pattern;
        }
        loop {
            if (open == 0 || self.is_wild && !in_bag) && self.rng.u8(..5) == 0 {
                let taken = self.rng.usize(..=rest.len());
                let count = (!in_bag && self.rng.u8(..4) == 0).then_some(taken);
                open += usize::from(count.is_none());
                self.is_plain &= open < 2;
                pattern.push(self.variable('e', count));
                rest = &rest[taken..];
            }
            let Some((term, after)) = rest.split_first() else { return pattern };
            pattern.push(self.term(term));
            rest = after;
        }
    }

    fn term(&mut self, term: &Term) -> Term {
        match (term, self.rng.u8(..40)) {
            (Term::Symbol(_), 0) => Term::Symbol(SYMBOLS[self.rng.usize(..3)]),
            (_, 1..6) => self.variable('t', None),
            (Term::Symbol(_), 6..18) => self.variable('s', None),
            (&Term::Symbol(symbol), 18..24) => {
                let others: Vec<_> = SYMBOLS.into_iter().filter(|&other| other != symbol).collect();
                let (name, symbols) = (self.sorts.len(), vec![symbol, others[self.rng.usize(..3) / 2]]);
                self.sorts.push('s');
                self.alternatives.extend(symbols.iter().map(|&symbol| (name, symbol)));
                Term::OneOf(name, symbols)
            }
            (Term::Sequence(terms), _) => Term::Sequence(self.terms(terms, false)),
            (Term::Bag(terms), _) => Term::Bag(self.terms(terms, true)),
            _ => term.clone(),
        }
    }

    fn variable(&mut self, sort: char, count: Option<usize>) -> Term {
        let earlier = self.sorts.iter().position(|&other| other == sort && sort != 'e');
        if let Some(name) = earlier.filter(|_| self.is_wild && self.rng.bool()) {
            self.is_plain = false;
            return Term::Variable(sort, name, None);
        }
        self.sorts.push(sort);
        Term::Variable(sort, self.sorts.len() - 1, count)
    }
}

/// The value of each variable, by its name.
pub type Bindings = Vec<Vec<Term>>;

/// Every way in which `pattern` matches `value`.
pub fn matches(pattern: &[Term], value: &[Term], bound: &Bindings) -> Vec<Bindings> {
    let Some((first, rest)) = pattern.split_first() else {
        return if value.is_empty() { vec![bound.clone()] } else { Vec::new() };
    };
    let longest =
        if matches!(first, Term::Variable('e', ..) | Term::State(..)) { value.len() } else { value.len().min(1) };
    let mut all = Vec::new();
    for (taken, left) in (0..=longest).map(|length| value.split_at(length)) {
        let heads = match (first, taken) {
            (Term::Symbol(_), [term]) if term == first => vec![bound.clone()],
            (Term::Sequence(inner), [Term::Sequence(terms)]) => matches(inner, terms, bound),
            (Term::Bag(inner), [Term::Bag(terms)]) => {
                orders(terms).iter().flat_map(|order| matches(inner, order, bound)).collect()
            }
            (Term::OneOf(name, symbols), [Term::Symbol(symbol)]) if symbols.contains(symbol) => {
                matches(&[Term::Variable('s', *name, None)], taken, bound)
            }
            (Term::State(fields, parts), _) if taken.len() == *fields => {
                let part = |path: &[usize]| {
                    path[1..].iter().try_fold(&taken[path[0]], |term, &index| match term {
                        Term::Sequence(terms) => terms.get(index),
                        _ => None,
                    })
                };
                let found: Option<Vec<_>> = parts.iter().map(|(path, _)| part(path).cloned()).collect();
                let patterns: Vec<_> = parts.iter().map(|(_, pattern)| pattern.clone()).collect();
                found.map_or_else(Vec::new, |found| matches(&patterns, &found, bound))
            }
            (&Term::Variable(sort, name, count), _) => {
                let fits = match sort {
                    's' => matches!(taken, [Term::Symbol(_)]),
                    't' => taken.len() == 1,
                    _ => count.is_none_or(|count| count == taken.len()),
                };
                match bound.get(name) {
                    Some(value) if value == taken => vec![bound.clone()],
                    None if fits => vec![[&bound[..], &[taken.to_vec()]].concat()],
                    _ => Vec::new(),
                }
            }
            _ => Vec::new(),
        };
        all.extend(heads.iter().flat_map(|bound| matches(rest, left, bound)));
    }
    all
}

fn orders(terms: &[Term]) -> Vec<Vec<Term>> {
    if terms.is_empty() {
        return vec![Vec::new()];
    }
    let with_first = |at: usize| {
        let others = orders(&[&terms[..at], &terms[at + 1..]].concat());
        others.into_iter().map(move |others| [&terms[at..=at], &others].concat())
    };
    (0..terms.len()).flat_map(with_first).collect()
}

/// The value of `expression`.
pub fn evaluate(expression: &[Term], bound: &Bindings) -> Vec<Term> {
    let term = |term: &Term| match term {
        Term::Symbol(_) => vec![term.clone()],
        Term::Sequence(inner) => vec![Term::Sequence(evaluate(inner, bound))],
        Term::Bag(inner) => vec![bag(evaluate(inner, bound))],
        Term::OneOf(..) | Term::State(..) => unreachable!("no expression has these"),
        Term::Variable(_, name, count) => vec![bound[*name].clone(); count.unwrap_or(1)].concat(),
    };
    expression.iter().flat_map(term).collect()
}
