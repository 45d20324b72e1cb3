//! The moves that a pattern matches, found with no list of them.
//!
//! A move's place among those of its name is a number whose digits are its arguments, and their members. With
//! `Send(0..=2, Ping | (Data, 0..=9))`, the pattern `Send(s.to (Data s.n))` matches the places `1 + 11 * to + n`.

use super::{AtomType, Form, FormulaKind, MoveName, Sort, Term, TermKind, Type, Value, Variable, VariableId};

/// The most patterns that one term is split into. Past that, it is taken to match anything.
const MOST_PATTERNS: usize = 256;

/// A variable's one term, or the term at this place in an e-variable.
pub type Piece = (VariableId, usize);

/// The places `first + v * stride + …`, for each code `v` of each digit.
#[derive(Clone, Debug)]
pub struct MovePattern {
    /// The first place.
    pub first: u64,
    /// The digits. Each one's stride is more than all later ones can add.
    pub digits: Vec<Digit>,
    /// Whether the pattern matches all of these, and not only some.
    pub is_exact: bool,
}

/// A part of a move that a pattern leaves open.
#[derive(Clone, Debug)]
pub struct Digit {
    /// Its values.
    pub ty: Type,
    /// What the next of them adds to the place.
    pub stride: u64,
    /// What it is bound to.
    pub piece: Option<Piece>,
}

/// What a pattern asks of one term.
#[derive(Clone, Copy)]
pub enum Slot<'r> {
    /// To be this value.
    Value(&'r Value),
    /// To be this variable's.
    Piece(Piece),
    /// To match a bracket or alternatives, or to be what a field or a formula gives. A state by name stands for its
    /// first field.
    Term(&'r Term),
    /// Something that is not known.
    Unknown,
    /// The same of any number of terms, which may be an e-variable.
    Run(Option<VariableId>),
}

/// Reads the patterns of one clause.
pub struct PatternReader<'a, 'r> {
    /// Its variables.
    pub variables: &'r [Variable],
    /// How many fields a state has.
    pub fields: usize,
    /// How many terms an e-variable has, if that is known.
    pub length: &'a dyn Fn(VariableId) -> Option<usize>,
    /// A pattern to read in place of a variable.
    pub expansion: &'a dyn Fn(VariableId) -> Option<&'r Term>,
}

impl<'r> PatternReader<'_, 'r> {
    /// What `terms` ask.
    pub fn slots(&self, terms: &'r [Term]) -> Vec<Slot<'r>> {
        let mut slots = Vec::new();
        for term in terms {
            match &term.kind {
                TermKind::Constant(values) => slots.extend(values.iter().map(Slot::Value)),
                &TermKind::Variable(id) if self.variables[id].sort != Sort::Run => slots.push(Slot::Piece((id, 0))),
                &TermKind::Variable(id) => match (self.length)(id) {
                    Some(len) => slots.extend((0..len).map(|place| Slot::Piece((id, place)))),
                    None => slots.push(Slot::Run(Some(id))),
                },
                TermKind::Formula(formula) => slots.push(match &formula.kind {
                    FormulaKind::Term(inner) => self.slot(inner),
                    _ => Slot::Term(term),
                }),
                TermKind::State(_) => {
                    slots.push(Slot::Term(term));
                    slots.resize(slots.len() + self.fields - 1, Slot::Unknown);
                }
                TermKind::Sequence(_) | TermKind::Bag(_) | TermKind::OneOf(..) | TermKind::Field(_) => {
                    slots.push(Slot::Term(term));
                }
                _ => slots.push(Slot::Run(None)),
            }
        }
        slots
    }

    /// What `term` asks, where it must be one term.
    pub fn slot(&self, term: &'r Term) -> Slot<'r> {
        match self.slots(std::slice::from_ref(term))[..] {
            [Slot::Run(_)] => Slot::Unknown,
            [only] => only,
            _ => Slot::Unknown,
        }
    }

    /// The moves of `entry` that may match `terms`, where so many `more` terms follow the move; and what is asked of
    /// those.
    pub fn moves(&self, entry: &MoveName, terms: &'r [Term], more: usize) -> (Vec<MovePattern>, Vec<Slot<'r>>) {
        let mut types = vec![Type::from(AtomType::only(entry.symbol))];
        types.extend((!entry.arguments.is_empty()).then(|| entry.argument_type()));
        let Some(mut slots) = spread(&self.slots(terms), types.len() + more) else { return Default::default() };
        let (after, all) = (slots.split_off(types.len()), MovePattern { first: 0, digits: Vec::new(), is_exact: true });
        (self.members(&slots, &types, entry.count(), all), after)
    }

    /// `pattern` with the digits of a record, whose values together span `span` places.
    fn members(&self, slots: &[Slot<'r>], types: &[Type], mut span: u64, pattern: MovePattern) -> Vec<MovePattern> {
        let mut patterns = vec![pattern];
        for (&slot, ty) in slots.iter().zip(types) {
            span /= ty.count();
            let mut longer = Vec::new();
            for pattern in &patterns {
                longer.append(&mut self.digits(slot, ty, span, pattern.clone()));
            }
            if longer.len() > MOST_PATTERNS {
                longer = patterns.into_iter().map(|pattern| self.with_digit(pattern, ty, span, None)).collect();
            }
            patterns = longer;
        }
        patterns
    }

    /// `pattern` with the digits of one term of type `ty`, whose code counts `stride` times.
    fn digits(&self, slot: Slot<'r>, ty: &Type, stride: u64, pattern: MovePattern) -> Vec<MovePattern> {
        let from = |code: u64| MovePattern { first: pattern.first + code * stride, ..pattern.clone() };
        let alternatives = if let Form::Union(_) = ty.form() { ty.members() } else { &[] };
        let kind = if let Slot::Term(term) = slot { Some(&term.kind) } else { None };
        match (slot, kind) {
            (Slot::Value(value), _) => ty.code(value).map(from).into_iter().collect(),
            (Slot::Piece((id, 0)), _) if (self.expansion)(id).is_some() => {
                let slot = (self.expansion)(id).map_or(Slot::Unknown, |term| self.slot(term));
                PatternReader { expansion: &|_| None, ..*self }.digits(slot, ty, stride, pattern)
            }
            (Slot::Piece(piece), _) if ty.atoms().is_some() || self.variables[piece.0].sort != Sort::Atom => {
                vec![self.with_digit(pattern, ty, stride, Some(piece))]
            }
            (Slot::Piece(_), _) | (_, Some(TermKind::Sequence(_) | TermKind::OneOf(..)))
                if !alternatives.is_empty() =>
            {
                let (mut code, mut patterns) = (0, Vec::new());
                for alternative in alternatives {
                    patterns.append(&mut self.digits(slot, alternative, stride, from(code)));
                    code += alternative.count();
                }
                patterns
            }
            (Slot::Piece(_), _) => Vec::new(),
            (_, Some(TermKind::OneOf(id, choices))) => {
                let (Some(atoms), mut patterns) = (ty.atoms(), Vec::new()) else { return Vec::new() };
                let choices = choices.iter().filter(|(_, choice)| choice.kind == atoms.kind);
                for &(least, most) in choices.flat_map(|(_, choice)| choice.ranges.iter()) {
                    for (low, high) in atoms.ranges.iter().map(|&(low, high)| (low.max(least), high.min(most))) {
                        let Some(code) = atoms.layout().code(low).filter(|_| low <= high) else { continue };
                        let part = AtomType::in_order(atoms.kind, vec![(low, high)]).into();
                        patterns.push(self.with_digit(from(code), &part, stride, Some((*id, 0))));
                    }
                }
                patterns
            }
            (_, Some(TermKind::Sequence(inside))) => {
                let shapes: Vec<_> = match ty.form() {
                    Form::Record(_) => vec![ty.members().to_vec()],
                    Form::Sequence(min, max @ ..=64) => {
                        (min..=max).map(|len| vec![ty.members()[0].clone(); len as usize]).collect()
                    }
                    Form::Sequence(..) => return vec![self.with_digit(pattern, ty, stride, None)],
                    _ => Vec::new(),
                };
                let (slots, mut code, mut patterns) = (self.slots(inside), 0, Vec::new());
                for types in shapes {
                    let count: u64 = types.iter().map(Type::count).product();
                    if let Some(slots) = spread(&slots, types.len()) {
                        patterns.append(&mut self.members(&slots, &types, count * stride, from(code)));
                    }
                    code += count;
                }
                patterns
            }
            _ => vec![self.with_digit(pattern, ty, stride, None)],
        }
    }

    fn with_digit(&self, mut pattern: MovePattern, ty: &Type, stride: u64, piece: Option<Piece>) -> MovePattern {
        let is_run = piece.is_some_and(|(id, _)| self.variables[id].sort == Sort::Run);
        match pattern.digits.iter_mut().find(|digit| piece.is_some() && digit.piece == piece) {
            // A variable that comes again counts in both places.
            Some(earlier) if earlier.ty == *ty && !is_run => earlier.stride += stride,
            earlier => {
                pattern.is_exact &= piece.is_some() && earlier.is_none();
                pattern.digits.push(Digit { ty: ty.clone(), stride, piece });
            }
        }
        pattern
    }
}

/// What `slots` ask of each of `len` terms, if they can match so many.
pub fn spread<'r>(slots: &[Slot<'r>], len: usize) -> Option<Vec<Slot<'r>>> {
    let is_run = |slot: &Slot<'_>| matches!(slot, Slot::Run(_));
    let Some((first, last)) = slots.iter().position(is_run).zip(slots.iter().rposition(is_run)) else {
        return (slots.len() == len).then(|| slots.to_vec());
    };
    len.checked_sub(slots.iter().filter(|slot| !is_run(slot)).count())?;
    let (head, tail) = (&slots[..first], &slots[last + 1..]);
    let middle = (0..len - head.len() - tail.len()).map(|place| match slots[first] {
        Slot::Run(Some(id)) if first == last => Slot::Piece((id, place)),
        _ => Slot::Unknown,
    });
    Some(head.iter().copied().chain(middle).chain(tail.iter().copied()).collect())
}
