//! Words for a misfit, in the puzzle's own notation.

use solver_model::interval::Bounds;

use super::atoms::{AtomSet, atom};
use super::declared::{Place, Side};
use super::fit::{culprit, fit};
use super::misfit::{Access, LocalMisfit, Misfit, Problem, Spoilt};
use super::shape::{Length, Nesting, Piece, RunShape, TermShape};
use super::words::{amount, count};
use solver_model::diagnostic::Diagnostic;
use solver_model::rules::{MoveName, Rules};
use solver_model::span::Span;
use solver_model::tokens::Source;

/// The most fields, choices or terms that a message goes through.
pub const LISTED: usize = 16;

/// Turns the misfits of one module or variant into errors.
#[derive(Clone, Copy)]
pub struct Explainer<'a> {
    pub rules: &'a Rules,
    pub source: &'a Source,
    /// The words for what a pattern is matched with, where that has no declaration.
    subject: &'static str,
}

impl<'a> Explainer<'a> {
    pub fn new(rules: &'a Rules, source: &'a Source) -> Self {
        Self { rules, source, subject: "what is before `:`" }
    }

    pub fn explain(self, Misfit { span, problem }: &Misfit) -> Diagnostic {
        let error = |message: String| Diagnostic::error(*span, message);
        let text = || self.source.text(*span);
        if let Some(error) = self.tag_outside_brackets(*span, problem) {
            return error;
        }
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
                    .note("the kinds are symbols, characters, numbers and truth values")
            }
            Problem::NeverEqual { left, right } => self.never_equal(*span, left, right),
            Problem::NeverIn { found, terms, domain } => self.never_in(*span, found, terms, *domain),
            Problem::NotTruth(found) => self.not_truth(*span, found),
            Problem::Closed(found, access) => self.closed(*span, found, *access),
            Problem::Outside { index, indexed, most, .. } => self.outside(*span, *index, indexed, *most),
            Problem::Unordered => self.unordered(*span),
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
        with_help(error, self.suggest_for_pattern(&misfit.problem).filter(|_| !has_help))
    }

    /// Explains a misfit that spoils only a part of its sentence.
    pub fn explain_local(self, LocalMisfit { spoilt, misfit }: &LocalMisfit) -> Diagnostic {
        let heading = match spoilt {
            Spoilt::Alternative => "this alternative can never match",
            Spoilt::LoopPattern => "the pattern of this `for` can never match",
            Spoilt::LoopCondition => "this clause can never hold",
            Spoilt::Comparison(true) => "this test is always true",
            Spoilt::Comparison(false) => "this test is always false",
            Spoilt::Sought => "this term is never there",
            Spoilt::Part => "this part can never match",
            Spoilt::Term => return self.explain(misfit),
        };
        let subject = if *spoilt == Spoilt::LoopPattern { "what is after `in`" } else { self.subject };
        let error = Self { subject, ..self }.explain(misfit);
        Diagnostic { message: format!("{heading}: {}", error.message), ..error }
    }

    fn never_equal(self, span: Span, left: &Piece, right: &Piece) -> Diagnostic {
        let are_alike = left.shape.is_like(&right.shape);
        let describe =
            |side: &Piece| if are_alike { self.describe_fully(&side.shape) } else { self.describe(&side.shape) };
        let mut error = Diagnostic::error(span, format!("{} is never equal to {}", describe(left), describe(right)));
        for side in [left, right] {
            let names_a_field = side
                .span
                .is_some_and(|own| matches!(self.source.tokens()[own.first as usize].word(), Some("state" | "next")));
            if names_a_field || !matches!(side.shape, TermShape::Atom(_)) {
                error = self.definition(self.declaration(error, side.place), side.shape.ty());
            }
        }
        error.details.dedup();
        let help = |a: &Piece, b: &Piece| self.respelling(&a.shape, &b.shape).or_else(|| self.suggest_match(a, b));
        with_help(error, help(left, right).or_else(|| help(right, left)))
    }

    fn never_in(self, span: Span, found: &Piece, terms: &[Piece], domain: Span) -> Diagnostic {
        let (domain, sought) = (self.source.text(domain), self.describe_fully(&found.shape));
        let mut error = Diagnostic::error(span, format!("`{domain}` never holds {sought}"));
        let [term] = terms else {
            let choices = self.any_of(terms.iter().map(|term| self.describe_fully(&term.shape)));
            return error.note(format!("each of its terms is {choices}"));
        };
        error = match (term.shape.ty(), term.place) {
            (Some(ty), Some(Place::Field(_))) => self.definition(self.declaration(error, term.place), Some(ty)),
            (None, None) => error,
            (ty, _) => {
                let error = self.declaration(error, term.place);
                self.definition(error.note(format!("each of its terms is {}", self.describe_fully(&term.shape))), ty)
            }
        };
        with_help(
            error,
            self.respelling(&found.shape, &term.shape).or_else(|| self.suggest_search(found, term, &domain)),
        )
    }

    fn unordered(self, span: Span) -> Diagnostic {
        let text = self.source.text(span);
        let bag = text.trim_start_matches(['.', ' ']);
        Diagnostic::error(span, format!("`{text}` is the contents of a bag, and has no order"))
            .note("it may go only into a bag, to `Len`, `Count`, `Sum`, `Min` or `Max`, or after the bag of `Insert` or `Remove`")
            .help(format!("write `{bag}` for the bag itself, or `[for t.x in {bag} => t.x]` for its members in their type's order"))
    }

    fn not_truth(self, span: Span, found: &Piece) -> Diagnostic {
        let text = self.source.text(span);
        let is = if found.shape.atoms().is_some() { "an atom".into() } else { self.describe(&found.shape) };
        let is = if let TermShape::Union(_) = found.shape { self.describe(&found.shape) } else { is };
        let error = Diagnostic::error(span, format!("expected a truth value, but `{text}` is {is}"));
        let example = match found.shape.atoms() {
            Some(atoms) if atoms.numbers().is_some() => format!("{text} != 0"),
            Some(atoms) => format!("{text} == {}", self.rules.show_atom(atom(atoms.ranges()[0].0))),
            None => format!("<Len ..{text}> > 0"),
        };
        self.declaration(error, found.place).help(format!("compare it: `{example}`, for example"))
    }

    fn closed(self, span: Span, found: &Piece, access: Access) -> Diagnostic {
        let text = self.source.text(span);
        let is_bag = matches!(found.shape, TermShape::Bag(_));
        let message = match access {
            Access::Contents => format!("`{text}` is an atom, and has nothing inside for `..` to give"),
            Access::Domain => format!("`{text}` is an atom, and `in` cannot look into it"),
            Access::Index if is_bag => {
                format!("`{text}` is {}, which has no order and so no index", self.describe(&found.shape))
            }
            Access::Index => format!("`{text}` is an atom, and has no index"),
        };
        let help = match access {
            Access::Contents => Some("leave out the `..`".into()),
            Access::Domain => Some(format!("to compare with it, write `== {text}`")),
            Access::Index => is_bag.then(|| {
                "find a member with `in` or a pattern `{t.x e._}`, and change it with `Insert` or `Remove`".into()
            }),
        };
        with_help(self.declaration(Diagnostic::error(span, message), found.place), help)
    }

    fn outside(self, span: Span, index: Bounds, indexed: &Piece, most: i64) -> Diagnostic {
        let (text, whole) = (self.source.text(span), self.source.text(indexed.span.unwrap_or(span)));
        let contents = indexed.shape.contents();
        let noun = if contents.is_none_or(|run| run.is_record()) { "member" } else { "term" };
        let is_fixed = contents.is_some_and(|run| run.length.is_fixed());
        let terms = count(Length { min: if is_fixed { most } else { 0 }, max: most }, noun);
        let mut error = Diagnostic::error(
            span,
            match index.high < 0 {
                true => format!("the index `{text}` is always negative"),
                false => format!("the index `{text}` is always outside `{whole}`, which has {terms}"),
            },
        );
        if index.only().is_none() {
            let values = self.describe(&TermShape::Atom(AtomSet::range(index.low, index.high)));
            error = error.note(format!("`{text}` is in {values}"));
        }
        error = self.definition(self.declaration(error, indexed.place), indexed.shape.ty());
        match most > 0 && (is_fixed || index.low == most.into()) {
            true => error.help(format!("an index counts from 0, so the last is {}", most - 1)),
            false => error,
        }
    }

    fn term(self, span: Span, found: &Piece, expected: &[Piece]) -> Diagnostic {
        let choices = self.any_of(expected.iter().map(|piece| self.describe_expected(piece)));
        let only = if let [only] = expected { Some(only) } else { None };
        let place = only.and_then(|only| only.place);
        let is_found = |entry: &MoveName| found.shape.only().map(atom) == Some(entry.symbol);
        if let (Some(Place::Move), Some(at)) = (place, self.rules.moves.entries.iter().position(is_found)) {
            let message = format!("the rest of the pattern does not fit the move `{}`", self.move_name(at));
            return self
                .declaration(Diagnostic::error(span, message), Some(Place::MoveAndState(at)))
                .help("give it a sentence of its own");
        }
        let position = only.map(|only| self.position(only)).unwrap_or_default();
        let given = match only.map(|only| &only.shape) {
            Some(TermShape::Union(_)) => self.describe_for_union(&found.shape),
            _ => self.describe(&found.shape),
        };
        let error = Diagnostic::error(span, format!("expected {choices}{position}, found {given}"));
        let mut error = self.declaration(error, place);
        if let Some(only) = only {
            if let Some(Nesting::Member(record, _)) = only.nesting.as_deref() {
                error = self.definition(error, Some(record));
            }
            let is_named =
                matches!(only.shape, TermShape::Union(_)) || only.shape.contents().is_some_and(|it| it.is_record());
            error = self.definition(error, only.shape.ty().filter(|_| is_named));
        }
        let text = self.source.text(span);
        let origin = found.place.filter(|_| !text.starts_with("state.")).and_then(|origin| self.name(origin));
        if let Some(origin) = origin.filter(|origin| place.and_then(|place| self.name(place)).as_ref() != Some(origin))
        {
            error = error.note(format!("`{text}` comes from {origin}"));
        }
        let is_written_here = found.span == Some(span);
        let rewrite = only.filter(|_| is_written_here).and_then(|only| self.suggest_term(&text, found, only));
        let reordering = only.and_then(|only| self.reordering(found, only));
        with_help(error, if found.shape.contents().is_some() { reordering.or(rewrite) } else { rewrite.or(reordering) })
    }

    /// A term that is none of a union's alternatives, which go by their tags.
    fn describe_for_union(self, shape: &TermShape) -> String {
        match shape {
            TermShape::Sequence(run) if run.ty.is_none() => match run.first().and_then(TermShape::only) {
                Some(tag) => format!("a record that begins with `{}`", self.rules.show_atom(atom(tag))),
                None if run.length.max == 0 => "`()`".into(),
                None => format!("a record of {}", count(run.length, "member")),
            },
            _ => self.describe(shape),
        }
    }

    fn length(self, span: Span, found: &RunShape, expected: &RunShape) -> Diagnostic {
        let place = expected.place;
        let length = expected.length;
        let fields = || count(Length::exactly(self.rules.state.entries.len() as i64), "field");
        let inner = expected.ty.as_ref().filter(|_| expected.is_record() || expected.is_nested);
        let has_atoms = expected.pieces.iter().all(|piece| matches!(piece.shape, TermShape::Atom(_)));
        let noun = match place {
            _ if expected.is_record() => "member",
            Some(Place::Part(_)) => "term",
            _ if has_atoms => "atom",
            _ if expected.ty.is_some() => "element",
            _ => "term",
        };
        let wanted = match place {
            _ if inner.is_some() => {
                format!("{} in {}", count(length, noun), inner.map(|ty| self.quote_type(ty)).unwrap_or_default())
            }
            Some(Place::State) => fields(),
            Some(Place::MoveAndState(at)) if self.rules.moves.entries[at].arguments.is_empty() => {
                format!("a move and {}", fields())
            }
            Some(Place::MoveAndState(_)) => format!("a move, its arguments and {}", fields()),
            Some(Place::MoveArguments(at)) => format!("{} for `{}`", count(length, "argument"), self.move_name(at)),
            Some(Place::Slots(id, Side::Arguments)) => {
                format!("{} for `{}`", self.slot_count(id, Side::Arguments, length), self.function(id))
            }
            Some(Place::Slots(id, Side::Results)) => {
                format!("{} from `{}`", self.slot_count(id, Side::Results, length), self.function(id))
            }
            Some(Place::Builtin(builtin)) => format!("{} for `{builtin:?}`", count(length, "argument")),
            Some(_) => format!("{}{}", count(length, noun), self.preposition(place)),
            None => format!("{} to match {}", count(length, "term"), self.subject),
        };
        let given = if wanted.starts_with("a move") || wanted.contains("a state of") {
            count(found.length, "term")
        } else {
            amount(found.length)
        };
        let error = self.declaration(Diagnostic::error(span, format!("expected {wanted}, found {given}")), place);
        let error = self.definition(error, inner);
        match self.suggest_brackets(span, found, expected) {
            Some(help) => error.help(help),
            None => self.point_at_difference(error, found, expected),
        }
    }

    /// Names the one term that is missing, or underlines the one too many, if it is plain which.
    fn point_at_difference(self, error: Diagnostic, found: &RunShape, expected: &RunShape) -> Diagnostic {
        let span = error.span;
        if let Some(missing) = sole_excess(expected, |rest| fit(found, rest, span).is_ok()) {
            let name = match missing.nesting.as_deref() {
                Some(Nesting::Member(record, at)) if expected.is_record() => {
                    Some(format!("member {}, of type {}", at + 1, self.quote_type(&record.members()[*at])))
                }
                _ => missing.place.and_then(|place| self.name(place)),
            };
            return with_help(error, name.map(|name| format!("add {name}")));
        }
        let Some(extra) = sole_excess(found, |rest| fit(rest, expected, span).is_ok()) else { return error };
        let own = culprit(extra, span);
        let is_move = matches!(expected.place, Some(Place::MoveAndState(_))) && extra.span == found.pieces[0].span;
        if own == span || is_move || found.pieces.iter().filter(|piece| piece.span == extra.span).count() > 1 {
            return error;
        }
        Diagnostic { span: own, ..error }.help(format!("remove `{}`", self.source.text(own)))
    }
}

/// The only piece of one term without which the rest of `run` `fits`.
fn sole_excess(run: &RunShape, fits: impl Fn(&RunShape) -> bool) -> Option<&Piece> {
    let fits_without = |&at: &usize| {
        let rest = RunShape::new([&run.pieces[..at], &run.pieces[at + 1..]].concat());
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
