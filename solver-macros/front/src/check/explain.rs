//! Words for a misfit, in the puzzle's own notation.

use super::atoms::{AtomSet, atom};
use super::declared::{Place, Side};
use super::fit::{Misfit, Problem, culprit, fit};
use super::shape::{Length, MANY, Piece, Run, Shape};
use crate::diagnostic::Diagnostic;
use crate::rules::{Builtin, Form, FunctionId, Kind, Role, Rules, Slots, Type};
use crate::span::Span;
use crate::tokens::Source;

/// The most fields, choices or terms that a message goes through.
pub const LISTED: usize = 16;

/// Turns the misfits of one module or variant into errors.
#[derive(Clone, Copy)]
pub struct Explainer<'a> {
    pub rules: &'a Rules,
    pub source: &'a Source,
}

impl Explainer<'_> {
    pub fn explain(self, Misfit { span, problem }: &Misfit) -> Diagnostic {
        let error = |message: String| Diagnostic::error(*span, message);
        let text = || self.source.text(*span);
        match &**problem {
            Problem::Term { found, expected } => self.term(*span, found, expected),
            Problem::Length { found, expected } => self.length(*span, found, expected),
            Problem::Duplicate { found, set } => {
                let twice = found.shape.only().map_or_else(text, |key| self.rules.show_atom(atom(key)));
                self.declaration(error(format!("a set cannot hold `{twice}` twice")), *set)
                    .help("a bag, such as `{T; ..=8}`, may hold repeats")
            }
            Problem::MixedBag { first, second } => {
                let (first, second) = (self.describe(&first.shape), self.describe(&second.shape));
                error(format!("a bag holds one kind of atom, but this one has both {first} and {second}"))
                    .note("the kinds are symbols, characters and numbers")
            }
            Problem::NeverEqual { left, right } => {
                let error = error(format!("{} is never equal to {}", self.describe(left), self.describe(right)));
                with_help(error, self.respelling(left, right).or_else(|| self.respelling(right, left)))
            }
            Problem::NegativeCount => error(format!("the number of copies, `{}`, is always negative", text())),
            Problem::Overflow => {
                error(format!("`{}` always overflows", text())).note("numbers have 64 bits, with a sign")
            }
            Problem::DivisionByZero => error(format!("division by zero: `{}` is always 0", text())),
        }
    }

    /// Explains a misfit that keeps a pattern from matching.
    pub fn explain_pattern(self, misfit: &Misfit) -> Diagnostic {
        let error = self.explain(misfit);
        let has_help = error.details.iter().any(|detail| detail.starts_with("help"));
        with_help(error, self.mend_pattern(&misfit.problem).filter(|_| !has_help))
    }

    fn term(self, span: Span, found: &Piece, expected: &[Piece]) -> Diagnostic {
        let mut seen = std::collections::HashSet::new();
        let choices = expected.iter().map(|piece| self.describe_expected(piece));
        let choices: Vec<_> = choices.filter(|choice| seen.insert(choice.clone())).take(LISTED).collect();
        let only = if let [only] = expected { Some(only) } else { None };
        let place = only.and_then(|only| only.place);
        let choices = if choices.is_empty() { "nothing".into() } else { choices.join(" or ") };
        let message = format!("expected {choices}{}, found {}", self.preposition(place), self.describe(&found.shape));
        let mut error = self.declaration(Diagnostic::error(span, message), place);
        let text = self.source.text(span);
        if let Some(origin) = found.place.filter(|&origin| Some(origin) != place).and_then(|origin| self.name(origin)) {
            error = error.note(format!("`{text}` comes from {origin}"));
        }
        let is_written_here = found.span == Some(span);
        let mend = only.filter(|_| is_written_here).and_then(|only| self.mend(&text, found, only));
        let reordering = only.and_then(|only| self.reordering(found, only));
        with_help(error, if found.shape.contents().is_some() { reordering.or(mend) } else { mend.or(reordering) })
    }

    fn length(self, span: Span, found: &Run, expected: &Run) -> Diagnostic {
        let place = expected.place;
        let length = expected.length;
        let fields = || count(Length::exactly(self.rules.state.entries.len() as i64), "field");
        let wanted = match place {
            Some(Place::State) => fields(),
            Some(Place::MoveAndState(at)) if self.rules.moves.entries[at].arguments.is_empty() => {
                format!("a move and {}", fields())
            }
            Some(Place::MoveAndState(_)) => format!("a move, its arguments and {}", fields()),
            Some(Place::MoveArguments(at)) => format!("{} for `{}`", count(length, "argument"), self.move_name(at)),
            Some(Place::Slots(id, Side::Arguments)) => {
                format!("{} for `{}`", count(length, "argument"), self.function(id))
            }
            Some(Place::Slots(id, Side::Results)) => {
                format!("{} from `{}`", count(length, "result"), self.function(id))
            }
            Some(Place::Builtin(builtin)) => format!("{} for `{builtin:?}`", count(length, "argument")),
            Some(_) => format!("{}{}", count(length, "atom"), self.preposition(place)),
            None => format!("{} to match what is before `:`", count(length, "term")),
        };
        let given = if matches!(place, Some(Place::MoveAndState(_))) {
            count(found.length, "term")
        } else {
            amount(found.length)
        };
        let error = self.declaration(Diagnostic::error(span, format!("expected {wanted}, found {given}")), place);
        match self.mend_brackets(span, found, expected) {
            Some(help) => error.help(help),
            None => self.point_at_difference(error, found, expected),
        }
    }

    /// Names the one term that is missing, or underlines the one too many, if it is plain which.
    fn point_at_difference(self, error: Diagnostic, found: &Run, expected: &Run) -> Diagnostic {
        let span = error.span;
        if let Some(missing) = sole_excess(expected, |rest| fit(found, rest, span).is_ok()) {
            return with_help(
                error,
                missing.place.and_then(|place| self.name(place)).map(|name| format!("add {name}")),
            );
        }
        let Some(extra) = sole_excess(found, |rest| fit(rest, expected, span).is_ok()) else { return error };
        let own = culprit(extra, span);
        let is_move = matches!(expected.place, Some(Place::MoveAndState(_))) && extra.span == found.pieces[0].span;
        if own == span || is_move || found.pieces.iter().filter(|piece| piece.span == extra.span).count() > 1 {
            return error;
        }
        Diagnostic { span: own, ..error }.help(format!("remove `{}`", self.source.text(own)))
    }

    fn describe_expected(self, piece: &Piece) -> String {
        match piece.place {
            Some(Place::Move) => "a move".into(),
            Some(Place::MoveArguments(_)) => "`( … )`".into(),
            _ => self.describe(&piece.shape),
        }
    }

    fn describe(self, shape: &Shape) -> String {
        match shape {
            Shape::Atom(atoms) if *atoms == AtomSet::int() => "a number".into(),
            Shape::Atom(atoms) => match (atoms.only().map(atom), atoms.to_type()) {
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
            Shape::Sequence(_) => "a sequence".into(),
            Shape::Bag(contents) if contents.distinct => "a set".into(),
            Shape::Bag(_) => "a bag".into(),
            Shape::Any => "a term".into(),
        }
    }

    /// Where something is expected, as words to follow what is expected.
    fn preposition(self, place: Option<Place>) -> String {
        match place {
            Some(Place::Formula) => " in a formula".into(),
            Some(Place::Copies) => " after `^`".into(),
            Some(Place::Bound) => " as the end of a range".into(),
            Some(Place::Bag) => " in a bag".into(),
            Some(Place::Builtin(builtin)) => format!(" for `{builtin:?}`"),
            Some(Place::Move) | None => String::new(),
            Some(place) => self.name(place).map(|name| format!(" for {name}")).unwrap_or_default(),
        }
    }

    fn name(self, place: Place) -> Option<String> {
        Some(match place {
            Place::Field(at) => format!("the field `{}`", self.rules.state.entries[at].name.text),
            Place::Move => "the move".into(),
            Place::MoveArguments(at) => format!("the arguments of `{}`", self.move_name(at)),
            Place::MoveArgument(at, nth) => {
                nth_of("argument", nth, self.rules.moves.entries[at].arguments.len(), self.move_name(at))
            }
            Place::Slot(id, side, nth) => {
                let (slots, noun) =
                    (self.slots(id, side)?, if side == Side::Arguments { "argument" } else { "result" });
                match nth < slots.fixed.len() {
                    true => nth_of(noun, nth, slots.fixed.len() + slots.repeated.iter().len(), self.function(id)),
                    false => format!("the {noun}s of `{}`", self.function(id)),
                }
            }
            Place::Cost => "the cost".into(),
            _ => return None,
        })
    }

    /// Adds the declaration that gives `place` its shape.
    fn declaration(self, error: Diagnostic, place: Option<Place>) -> Diagnostic {
        let Some(place) = place else { return error };
        let moves = &self.rules.moves.entries;
        error.note(match place {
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
            Place::Field(at) => {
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
            Place::Builtin(Builtin::Count) => "it is called as `<Count s.atom e.terms>`".into(),
            Place::Builtin(Builtin::Abs) => "it is called as `<Abs s.number>`".into(),
            Place::Builtin(builtin) => format!("it is called as `<{builtin:?} e.numbers>`"),
            Place::Formula => "a formula works on single atoms".into(),
            Place::Arithmetic => "arithmetic, `<` and `>` take numbers; other atoms have only `==` and `!=`".into(),
            Place::Copies => "`^` is followed by the number of copies".into(),
            Place::Bound => "`[a..=b]` is the numbers from a to b".into(),
            Place::Bag => "a bag cannot hold brackets".into(),
        })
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
        list(slots.fixed.iter().map(|ty| self.rules.show_type(ty)).chain(repeated), ", ")
    }

    fn function(&self, id: FunctionId) -> &str {
        &self.rules.functions[id].name.text
    }

    fn move_name(&self, at: usize) -> &str {
        &self.rules.moves.entries[at].name.text
    }
}

/// The only piece of one term without which the rest of `run` `fits`.
fn sole_excess(run: &Run, fits: impl Fn(&Run) -> bool) -> Option<&Piece> {
    let fits_without = |&at: &usize| {
        let rest = Run::new([&run.pieces[..at], &run.pieces[at + 1..]].concat());
        run.pieces[at].count == Length::ONE
            && rest.length.meet(run.length.without(Length::ONE)).is_some()
            && fits(&rest)
    };
    let mut found = (0..run.pieces.len()).filter(|_| run.pieces.len() <= LISTED).filter(fits_without);
    found.next().filter(|_| found.next().is_none()).map(|at| &run.pieces[at])
}

fn with_help(error: Diagnostic, help: Option<String>) -> Diagnostic {
    help.into_iter().fold(error, Diagnostic::help)
}

/// A pattern that takes any value of `ty`.
fn variable_for(ty: &Type, name: &str) -> String {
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

fn amount(Length { min, max }: Length) -> String {
    match (min, max) {
        _ if min == max => min.to_string(),
        _ if max > MANY / 2 => format!("at least {min}"),
        (0, _) => format!("at most {max}"),
        _ => format!("{min} to {max}"),
    }
}

fn count(length: Length, noun: &str) -> String {
    let amount = amount(length);
    format!("{amount} {noun}{}", if amount == "1" || amount.ends_with("t 1") { "" } else { "s" })
}
