//! Shapes, lengths and declarations, in the puzzle's own notation.

use solver_model::tokens::TokenKind;
use solver_model::words::{self, grouped, shortened};

use super::atoms::{AtomSet, atom};
use super::declared::{Place, Side};
use super::explain::{Explainer, LISTED};
use super::shape::{Length, MANY, Nesting, Piece, TermShape};
use solver_model::diagnostic::Diagnostic;
use solver_model::rules::{Builtin, CurrentState, Form, FunctionId, Kind, Role, Slots, Type};

/// The most characters in a type or a value that a message quotes.
const QUOTED: usize = 160;

impl Explainer<'_> {
    pub fn describe_expected(self, piece: &Piece) -> String {
        match piece.place {
            Some(Place::Move) => "a move".into(),
            Some(Place::MoveArguments(_)) => "`( … )`".into(),
            _ => self.describe(&piece.shape),
        }
    }

    pub fn describe(self, shape: &TermShape) -> String {
        match shape {
            TermShape::Atom(atoms) if *atoms == AtomSet::int() => "a number".into(),
            TermShape::Atom(atoms) if *atoms == AtomSet::bool() => "a truth value".into(),
            TermShape::Atom(atoms) => match (atoms.only().map(atom), atoms.to_type()) {
                (Some(atom), _) if atom.kind == Kind::Symbol => format!("the symbol `{}`", self.rules.show_atom(atom)),
                (_, Some(ty)) => {
                    // A declared type has its atoms in the order that the user knows.
                    let declared = self
                        .rules
                        .member_types
                        .iter()
                        .filter_map(Type::atoms)
                        .find(|declared| AtomSet::of_type(declared) == *atoms);
                    format!("`{}`", self.rules.spell_type(&declared.cloned().unwrap_or(ty).into()))
                }
                _ => "an atom".into(),
            },
            TermShape::Sequence(run) => match run.ty.as_ref().filter(|_| run.is_record()) {
                Some(record) => format!("the record {}", self.quote_type(record)),
                None => "a sequence".into(),
            },
            TermShape::Union(union) => match &union.ty {
                Some(ty) => self.quote_type(ty),
                None => self.any_of(union.alternatives.iter().map(|shape| self.describe(shape))),
            },
            TermShape::Bag(contents) if contents.distinct => "a set".into(),
            TermShape::Bag(_) => "a bag".into(),
            TermShape::Any => "a term".into(),
        }
    }

    /// Like [`Self::describe`], but it tells one bracket from another.
    pub fn describe_fully(self, shape: &TermShape) -> String {
        match (shape.ty(), shape.contents(), shape.value()) {
            (Some(ty), ..) => self.quote_type(ty),
            (_, Some(_), Some(value)) => format!("`{}`", shortened(self.rules.show(&[value]), QUOTED)),
            (_, Some(run), _) => format!("{} of {}", self.describe(shape), count(run.length, "term")),
            _ => self.describe(shape),
        }
    }

    /// The different `choices`, with "or" between them.
    pub fn any_of(self, choices: impl Iterator<Item = String>) -> String {
        let mut seen = std::collections::HashSet::new();
        let choices: Vec<_> = choices.filter(|choice| seen.insert(choice.clone())).take(LISTED).collect();
        if choices.is_empty() { "nothing".into() } else { choices.join(" or ") }
    }

    pub fn quote_type(self, ty: &Type) -> String {
        format!("`{}`", shortened(self.rules.show_type(ty), QUOTED))
    }

    /// Adds what `ty` stands for, if it has a name.
    pub fn definition(self, error: Diagnostic, ty: Option<&Type>) -> Diagnostic {
        let Some((ty, name)) = ty.and_then(|ty| Some((ty, ty.name.as_ref()?))) else { return error };
        let mut spelt = ty.clone();
        spelt.name = None;
        error.note(format!("`{name}` is {}", self.quote_type(&spelt)))
    }

    /// Where `piece` is expected, as words to follow what is expected.
    pub fn position(self, piece: &Piece) -> String {
        match (piece.nesting.as_deref(), piece.place.and_then(|place| self.name(place))) {
            (Some(Nesting::Member(record, at)), _) => format!(" for {}", self.member_name(record, *at)),
            (Some(Nesting::Element), Some(name)) => format!(" inside {name}"),
            _ => self.preposition(piece.place),
        }
    }

    pub fn member_name(self, record: &Type, at: usize) -> String {
        format!("member {} of {}", at + 1, self.quote_type(record))
    }

    /// The same for all that is at `place`.
    pub fn preposition(self, place: Option<Place>) -> String {
        match place {
            Some(Place::Formula) => " in a formula".into(),
            Some(Place::Copies) => " after `^`".into(),
            Some(Place::Bound) => " as the end of a range".into(),
            Some(Place::Index) => " as an index".into(),
            Some(Place::Sought) => " before `in`".into(),
            Some(Place::Builtin(builtin @ (Builtin::Insert | Builtin::Remove))) => format!(" first for `{builtin:?}`"),
            Some(Place::Builtin(builtin)) => format!(" for `{builtin:?}`"),
            Some(Place::Move) | None => String::new(),
            Some(place) => self.name(place).map(|name| format!(" for {name}")).unwrap_or_default(),
        }
    }

    pub fn name(self, place: Place) -> Option<String> {
        Some(match place {
            Place::Field(at) | Place::Part(at) => format!("the field `{}`", self.rules.state.entries[at].name.text),
            Place::Move => "the move".into(),
            Place::MoveArguments(at) => format!("the arguments of `{}`", self.move_name(at)),
            Place::MoveArgument(at, nth) => {
                nth_of("argument", nth, self.rules.moves.entries[at].arguments.len(), self.move_name(at))
            }
            Place::Slot(id, side, nth) => {
                let (slots, noun) =
                    (self.slots(id, side)?, if side == Side::Arguments { "argument" } else { "result" });
                // A `State` is written as one argument.
                let state = self.state_slots(id, side).unwrap_or(0..0);
                if state.contains(&nth) {
                    return self.name(Place::Field(nth - state.start));
                }
                let written = |slot: usize| if slot < state.end { slot } else { slot - state.len().saturating_sub(1) };
                match nth < slots.fixed.len() {
                    true => nth_of(
                        noun,
                        written(nth),
                        written(slots.fixed.len()) + slots.repeated.iter().len(),
                        self.function(id),
                    ),
                    false => format!("the {noun}s of `{}`", self.function(id)),
                }
            }
            Place::Cost => "the cost".into(),
            Place::Estimate => "the estimate".into(),
            _ => return None,
        })
    }

    /// Adds the declaration that gives `place` its shape.
    pub fn declaration(self, error: Diagnostic, place: Option<Place>) -> Diagnostic {
        let Some(place) = place else { return error };
        let moves = &self.rules.moves.entries;
        let note = match place {
            Place::State => format!("a state is its fields side by side: `{}`", self.state_shape()),
            Place::MoveAndState(at) => {
                let arguments = moves[at].arguments.iter().map(|ty| variable_for(ty, "_"));
                let arguments =
                    if arguments.len() == 0 { String::new() } else { format!("({})", list(arguments, " ")) };
                format!(
                    "the shape is a move and then a state: `{}{arguments} {}`",
                    self.move_name(at),
                    self.state_shape()
                )
            }
            Place::Field(at) | Place::Part(at) => {
                let field = &self.rules.state.entries[at];
                format!("the state has `{}: {}`", field.name.text, self.rules.show_type(&field.ty))
            }
            Place::Move => format!("the moves are `{}`", list(moves.iter().map(|it| it.name.text.clone()), ", ")),
            Place::MoveArguments(at) | Place::MoveArgument(at, _) => {
                let arguments = moves[at].arguments.iter().map(|ty| self.rules.show_type(ty));
                format!("the move is declared as `{}({})`", self.move_name(at), list(arguments, ", "))
            }
            Place::Slots(id, _) | Place::Slot(id, ..) => {
                let [arguments, results] = [Side::Arguments, Side::Results].map(|side| self.spell_slots(id, side));
                format!("the signature is `{}({arguments}) -> {results}`", self.function(id))
            }
            Place::Cost => "`Cost` gives one number, from 0 to 2^32 - 1".into(),
            Place::Estimate => "`Estimate` gives one number, or `Imposs`".into(),
            Place::Builtin(builtin @ (Builtin::Insert | Builtin::Remove)) => {
                format!("it is called as `<{builtin:?} t.bag e.terms>`")
            }
            Place::Builtin(Builtin::Count) => "it is called as `<Count s.atom e.terms>`".into(),
            Place::Builtin(Builtin::Abs) => "it is called as `<Abs s.number>`".into(),
            Place::Builtin(builtin) => format!("it is called as `<{builtin:?} e.numbers>`"),
            Place::Formula => "a formula works on single terms".into(),
            Place::Arithmetic => "arithmetic, `<` and `>` take numbers; other atoms have only `==` and `!=`".into(),
            Place::Copies => "`^` is followed by the number of copies".into(),
            Place::Bound => "`[a..=b]` is the numbers from a to b".into(),
            Place::Index => "an index is a number, and counts from 0".into(),
            Place::Sought => "a `for` takes one term at a time".into(),
            Place::Domain => return error,
        };
        error.note(note)
    }

    pub fn state_shape(self) -> String {
        list(self.rules.state.entries.iter().map(|field| variable_for(&field.ty, &field.name.text)), " ")
    }

    fn slots(&self, id: FunctionId, side: Side) -> Option<&Slots> {
        let Role::Helper { arguments, results } = &self.rules.functions[id].role else { return None };
        Some(if side == Side::Arguments { arguments } else { results })
    }

    fn spell_slots(self, id: FunctionId, side: Side) -> String {
        let Some(slots) = self.slots(id, side) else { return String::new() };
        let repeated = slots.repeated.iter().map(|ty| self.rules.show_type(ty) + "*");
        let mut fixed: Vec<_> = slots.fixed.iter().map(|ty| self.rules.show_type(ty)).collect();
        if let Some(state) = self.state_slots(id, side) {
            fixed.splice(state, ["State".into()]);
        }
        list(fixed.into_iter().chain(repeated), ", ")
    }

    /// The slots that the first `State` on one side of a signature stands for.
    fn state_slots(self, id: FunctionId, side: Side) -> Option<std::ops::Range<usize>> {
        let (function, tokens) = (&self.rules.functions[id], self.source.tokens());
        let first = match (side, function.state, &tokens.get(function.name.span.last as usize + 1)?.kind) {
            (Side::Arguments, CurrentState::Argument(first), _) => first,
            // The results follow the arguments and the two tokens of `->`.
            (Side::Results, _, &TokenKind::Open(_, close))
                if tokens.get(close as usize + 3)?.word() == Some("State") =>
            {
                0
            }
            _ => return None,
        };
        let (fields, slots) = (&self.rules.state.entries, self.slots(id, side)?);
        let state = first..first + fields.len();
        slots.fixed.get(state.clone())?.iter().eq(fields.iter().map(|field| &field.ty)).then_some(state)
    }

    /// The words for all that is on one side of a signature, which has `length` terms.
    pub fn slot_count(self, id: FunctionId, side: Side, length: Length) -> String {
        let noun = if side == Side::Arguments { "argument" } else { "result" };
        match self.state_slots(id, side).map(|state| Length::exactly(state.len() as i64)) {
            Some(fields) if fields == length => format!("a state of {}", count(fields, "field")),
            Some(fields) => {
                format!("{} and a state of {}", count(length.without(fields), noun), count(fields, "field"))
            }
            None => count(length, noun),
        }
    }

    pub fn function(&self, id: FunctionId) -> &str {
        &self.rules.functions[id].name.text
    }

    pub fn move_name(&self, at: usize) -> &str {
        &self.rules.moves.entries[at].name.text
    }
}

/// A pattern that takes any value of `ty`.
pub fn variable_for(ty: &Type, name: &str) -> String {
    match ty.form() {
        Form::Union(_) => format!("t.{name}"),
        Form::Atom(_) => format!("s.{name}"),
        Form::Sequence(..) | Form::Record(_) => format!("(e.{name})"),
        Form::Bag(..) | Form::Set => format!("{{e.{name}}}"),
    }
}

fn list(mut items: impl Iterator<Item = String>, separator: &str) -> String {
    let mut listed: Vec<_> = items.by_ref().take(LISTED).collect();
    listed.extend(items.next().map(|_| "…".into()));
    listed.join(separator)
}

fn nth_of(noun: &str, nth: usize, count: usize, owner: &str) -> String {
    if count == 1 { format!("the {noun} of `{owner}`") } else { format!("{noun} {} of `{owner}`", nth + 1) }
}

/// The words for `length` up to its last number, and that number.
fn bound(Length { min, max }: Length) -> (String, u64) {
    match (min, max) {
        _ if min == max => (String::new(), min as u64),
        _ if max > MANY / 2 => ("at least ".into(), min as u64),
        (0, _) => ("at most ".into(), max as u64),
        _ => (format!("{} to ", grouped(min as u64)), max as u64),
    }
}

/// "1", "at most 3".
pub fn amount(length: Length) -> String {
    let (start, last) = bound(length);
    start + &grouped(last)
}

/// "1 term", "at most 3 terms".
pub fn count(length: Length, noun: &str) -> String {
    let (start, last) = bound(length);
    start + &words::count(last, noun)
}
