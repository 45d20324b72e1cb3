//! What to write in place of a misfit, where that is plain.

use std::rc::Rc;

use super::atoms::{AtomSet, atom};
use super::declared::Place;
use super::explain::{Explainer, LISTED};
use super::fit::{fit, fit_piece};
use super::misfit::Problem;
use super::shape::{Length, Piece, RunShape, TermShape};
use super::words::variable_for;
use solver_model::diagnostic::Diagnostic;
use solver_model::rules::{Builtin, Form, Type};
use solver_model::span::Span;
use solver_model::suggest::nearest;
use solver_model::tokens::{Bracket, TokenKind};

impl Explainer<'_> {
    /// How to turn the term `text` into what is expected.
    pub fn suggest_term(self, text: &str, found: &Piece, expected: &Piece) -> Option<String> {
        let brackets = |shape: &TermShape| if matches!(shape, TermShape::Bag(_)) { ("{", "}") } else { ("(", ")") };
        let variable =
            ["s.", "t."].iter().find_map(|sort| text.strip_prefix(sort)).filter(|_| found.variable.is_some());
        let (is_bracket, alone) = (text.starts_with(['(', '{']), RunShape::of(expected.shape.clone(), Length::ONE));
        Some(match (&found.shape, &expected.shape) {
            (_, TermShape::Union(union)) => return self.suggest_alternative(text, found, union.ty.as_ref()?),
            (TermShape::Bag(_) | TermShape::Sequence(_), TermShape::Atom(_))
                if expected.count != Length::ONE && can_spill(text) && fits_spilt(found, expected) =>
            {
                format!("write `..{text}` for what is inside it")
            }
            (TermShape::Atom(_), TermShape::Bag(_)) if matches!(expected.place, Some(Place::Builtin(_))) => {
                return None;
            }
            (TermShape::Sequence(_), TermShape::Bag(_))
                if expected.place == Some(Place::Builtin(Builtin::Insert)) && !is_bracket =>
            {
                format!("to add to a sequence, write `(..{text} e.terms)`")
            }
            (TermShape::Atom(atoms), TermShape::Sequence(_) | TermShape::Bag(_)) => {
                let (open, close) = brackets(&expected.shape);
                match variable.filter(|_| *atoms == AtomSet::all()) {
                    Some(name) => {
                        format!("`{text}` is one atom; write `t.{name}`, or `{open}e.{name}{close}` for the contents")
                    }
                    None if fits_inside(found, &expected.shape) => {
                        format!("put it in brackets: `{open}{text}{close}`")
                    }
                    None => return None,
                }
            }
            (TermShape::Sequence(_) | TermShape::Bag(_), TermShape::Atom(_)) => match variable {
                Some(name) => {
                    let (open, close) = brackets(&found.shape);
                    format!("`{text}` has its brackets; match `{open}e.{name}{close}` to get at the contents")
                }
                None if is_bracket
                    && found.shape.contents().is_some_and(|inside| fit(inside, &alone, Span::default()).is_ok()) =>
                {
                    "leave out the brackets".into()
                }
                None => return None,
            },
            (TermShape::Sequence(_), TermShape::Bag(_)) if is_bracket => "a bag or a set is written `{ … }`".into(),
            (TermShape::Bag(_), TermShape::Sequence(_)) if is_bracket => "a sequence is written `( … )`".into(),
            (found, expected) => return self.respelling(found, expected),
        })
    }

    /// The alternative of `union` that the term `text` comes near to.
    fn suggest_alternative(self, text: &str, found: &Piece, union: &Type) -> Option<String> {
        let is_record = matches!(found.shape, TermShape::Sequence(_));
        if can_spill(text) && fits_spilt(found, &super::declared::typed(union, Place::Domain)) {
            return Some(format!("write `..{text}` for what is inside it"));
        }
        let tag = found.shape.contents().map_or(Some(&found.shape), |run| run.first())?.only().map(atom)?;
        let name = self.rules.show_atom(tag);
        match union.members().iter().find(|alternative| alternative.tag() == tag) {
            Some(_) if is_record => Some(format!("`{name}` has no members: write it without brackets")),
            Some(record) => Some(format!("`{name}` is the tag of a record, as in `{}`", self.any_record(record))),
            None => {
                let alike = union.members().iter().filter(|alternative| alternative.atoms().is_none() == is_record);
                let tags: Vec<_> = alike.map(|alternative| self.rules.show_atom(alternative.tag())).collect();
                nearest(&name, tags.iter().map(String::as_str)).map(|meant| format!("did you mean `{meant}`?"))
            }
        }
    }

    /// The error for `Ready(s.r)`, if that is why there is a `problem` at `span`.
    pub fn tag_outside_brackets(self, span: Span, problem: &Problem) -> Option<Diagnostic> {
        let (tokens, mut records) = (self.source.tokens(), Vec::new());
        let mut add = |ty: &Type| {
            ty.walk(&mut |ty| {
                records.extend(ty.members().iter().filter(|_| matches!(ty.form(), Form::Union(_))).cloned())
            });
        };
        self.rules.member_types.iter().for_each(&mut add);
        records.retain(|alternative| alternative.atoms().is_none());
        // A term of the wrong shape is the tag or its bracket. Too many terms have both among them.
        let (starts, is_before_move): (Vec<_>, _) = match problem {
            Problem::Term { expected, .. } => (
                vec![span.first, span.first.saturating_sub(1)],
                expected.iter().any(|it| it.place == Some(Place::Move)),
            ),
            Problem::Length { found, expected } if found.length.min > expected.length.max => {
                let skipped =
                    usize::from(expected.is_record() || matches!(expected.place, Some(Place::MoveAndState(_))));
                (found.pieces.iter().skip(skipped).filter_map(|piece| Some(piece.span?.first)).collect(), false)
            }
            _ => return None,
        };
        starts.into_iter().filter(|_| !is_before_move).find_map(|start| {
            let name = tokens[start as usize].word()?;
            let TokenKind::Open(Bracket::Round, close) = tokens.get(start as usize + 1)?.kind else { return None };
            let is_move = self.rules.moves.entries.iter().any(|entry| entry.name.text == name);
            let is_first = matches!(tokens[start as usize - 1].kind, TokenKind::Open(Bracket::Round, _));
            let record = records.iter().find(|record| self.rules.show_atom(record.tag()) == name)?;
            let members = self.source.text(Span { first: start + 2, last: close - 1 });
            let error =
                Diagnostic::error(Span { first: start, last: close }, "the tag of a record goes inside its brackets")
                    .note(format!("`{name}` is the tag of {}", self.quote_type(record)))
                    .help(format!("write `({name} {members})`"));
            (start >= span.first || !is_move && !is_first).then_some(error)
        })
    }

    /// For `found in domain`, where it could only be inside a `term` of the domain.
    pub fn suggest_search(self, found: &Piece, term: &Piece, domain: &str) -> Option<String> {
        let text = self.source.text(found.span?);
        if let TermShape::Union(union) = &term.shape {
            let tag = atom(found.shape.only()?);
            let record = union.ty.as_ref()?.members().iter().find(|alternative| alternative.tag() == tag)?;
            return Some(format!(
                "`{text}` is the tag of a record: write `any(for {} in {domain})`",
                self.any_record(record)
            ));
        }
        let inside = term.shape.contents()?;
        fit_piece(found, &inside.pieces, Span::default()).ok()?;
        Some(format!("`in` looks only one level deep: write `any(for t.x in {domain} => {text} in t.x)`"))
    }

    /// A pattern for any value of a union's `record`.
    fn any_record(self, record: &Type) -> String {
        let members: Vec<_> = record.members().iter().skip(1).map(|ty| variable_for(ty, "_")).collect();
        format!("({} {})", self.rules.show_atom(record.tag()), members.join(" "))
    }

    /// For `state.queue == (1)`, where the parentheses of `atom` were meant as a sequence.
    pub fn suggest_match(self, bracket: &Piece, atom: &Piece) -> Option<String> {
        let (TermShape::Sequence(_), TermShape::Atom(_), Some(span)) = (&bracket.shape, &atom.shape, atom.span) else {
            return None;
        };
        let closes = |at: u32, end| matches!(self.source.tokens()[at as usize].kind, TokenKind::Open(Bracket::Round, close) if close == end);
        let around = Span { first: span.first - 1, last: span.last + 1 };
        let grouped = [span, around].into_iter().find(|span| closes(span.first, span.last))?;
        let (subject, pattern) = (self.source.text(bracket.span?), self.source.text(grouped));
        Some(format!(
            "in a formula, parentheses only group; match a sequence with the condition `{subject}: {pattern}`"
        ))
    }

    /// The atom that is spelt like `found` but for its quotes.
    pub fn respelling(self, found: &TermShape, expected: &TermShape) -> Option<String> {
        let TermShape::Atom(atoms) = expected else { return None };
        let found = self.rules.show_atom(atom(found.only()?));
        let candidates = atoms.ranges().iter().flat_map(|&(low, high)| low..=high).take(LISTED * LISTED);
        let mut spellings = candidates.filter(|_| atoms.to_type().is_some()).map(|key| self.rules.show_atom(atom(key)));
        let alike = spellings.find(|spelling| spelling.trim_matches('\'') == found.trim_matches('\''))?;
        if alike == found {
            return Some(format!("a type lists `{found}` as a symbol, which hides the truth value: rename it there"));
        }
        Some(format!("`{found}` and `{alike}` are different atoms: write `{alike}`"))
    }

    /// The order of the fields, if `found` comes from one field and stands for the whole of another.
    pub fn reordering(self, found: &Piece, expected: &Piece) -> Option<String> {
        let (Some(Place::Field(from)), Some(Place::Field(to))) = (found.place, expected.place) else { return None };
        let is_whole = |piece: &Piece, at: usize| {
            let is_one_atom = self.rules.state.entries[at].ty.atoms().is_some();
            piece.nesting.is_none() && (!matches!(piece.shape, TermShape::Atom(_)) || is_one_atom)
        };
        (from != to && is_whole(found, from) && is_whole(expected, to))
            .then(|| format!("the fields go in the order of `state`: `{}`", self.state_shape()))
    }

    /// Advice for a run that would fit with one pair of brackets fewer, or with one more around a string.
    pub fn suggest_brackets(self, span: Span, found: &RunShape, expected: &RunShape) -> Option<String> {
        if matches!(expected.place, Some(Place::Part(_) | Place::Sought)) && expected.ty.is_none() {
            let (text, inside) = (self.source.text(span), Rc::new(found.clone()));
            let fits = |shape| fit_piece(&Piece::one(shape), &expected.pieces, span).is_ok() && found.length.max > 0;
            if fits(TermShape::Sequence(inside.clone())) {
                return Some(format!("put them in brackets: `({text})`"));
            } else if fits(TermShape::Bag(inside)) {
                return Some(format!("put them in brackets: `{{{text}}}`"));
            }
        }
        let terms = found.pieces.chunk_by(|left, right| left.span == right.span);
        let terms: Vec<_> = terms.take(LISTED + 1).collect();
        terms.iter().enumerate().filter(|_| terms.len() <= LISTED).find_map(|(at, &term)| {
            let text = self.source.text(term[0].span.filter(|own| span.contains(*own))?);
            let fits = |pieces: &[Piece]| {
                let run = RunShape::new([&terms[..at].concat(), pieces, &terms[at + 1..].concat()].concat());
                fit(&run, expected, span).is_ok()
            };
            let whole = Rc::new(RunShape::new(term.to_vec()));
            match &term[0].shape {
                TermShape::Sequence(inside)
                    if text.starts_with('(') && inside.length.min > 1 && fits(&inside.pieces) =>
                {
                    Some(format!("leave out the outer brackets of `{text}`"))
                }
                _ if !text.starts_with('"') => None,
                _ if fits(&[Piece::one(TermShape::Sequence(whole.clone()))]) => Some(format!("write `({text})`")),
                _ => fits(&[Piece::one(TermShape::Bag(whole))]).then(|| format!("write `{{{text}}}`")),
            }
        })
    }

    /// Advice that holds only for a pattern.
    pub fn suggest_for_pattern(self, problem: &Problem) -> Option<String> {
        let moves = &self.rules.moves.entries;
        match problem {
            Problem::Term { found, expected } => {
                let is_move = found.shape.only().is_some_and(|key| moves.iter().any(|entry| entry.symbol == atom(key)));
                let is_field = matches!(expected[..], [Piece { place: Some(Place::Field(_)), .. }]);
                (is_move && is_field).then(|| "a move stands only before the state, in `Try` and `Cost`".into())
            }
            Problem::Length { found, expected } if found.length.max < expected.length.min => {
                let starts_with_variable = found.pieces.first().is_some_and(|first| first.variable.is_some());
                let is_state = |piece: &Piece| piece.span.is_some_and(|span| self.source.text(span).starts_with('{'));
                match expected.place.filter(|_| expected.ty.is_none())? {
                    Place::MoveAndState(_) if matches!(&found.pieces[..], [only] if is_state(only)) => {
                        Some("write the move before the state, or `e._` for any move".into())
                    }
                    Place::MoveAndState(at)
                        if matches!(&found.pieces[..], [_, last] if is_state(last)) && !starts_with_variable =>
                    {
                        let name = self.move_name(at);
                        Some(format!("match the arguments of `{name}` too: `{name}(e._)` takes any"))
                    }
                    Place::MoveAndState(at) if starts_with_variable && !moves[at].arguments.is_empty() => {
                        Some("a move with arguments is two terms: match any with `s.name t.arguments`".into())
                    }
                    Place::State | Place::MoveAndState(_) => {
                        Some("write every field, or `e._` for those that do not matter".into())
                    }
                    _ => None,
                }
            }
            Problem::Length { found, .. } => {
                let mut terms =
                    found.pieces.iter().take(LISTED).filter_map(|piece| Some(self.source.text(piece.span?)));
                let range = terms.find(|text| text.starts_with('[') && text.contains("..="))?;
                Some(format!("`{range}` is all those numbers in a row; for any one of them, write `s._ @ {range}`"))
            }
            _ => None,
        }
    }
}

/// Whether `..` may be written before `text`.
fn can_spill(text: &str) -> bool {
    ["t.", "state.", "next."].iter().any(|start| text.starts_with(start)) && !text.starts_with("t._")
}

/// Whether what is inside `found` could stand for `expected`.
fn fits_spilt(found: &Piece, expected: &Piece) -> bool {
    let fits = |piece| fit_piece(piece, std::slice::from_ref(expected), Span::default()).is_ok();
    found.shape.contents().is_some_and(|inside| inside.pieces.iter().all(fits))
}

/// Whether `found` alone could be what `bracket` holds.
fn fits_inside(found: &Piece, bracket: &TermShape) -> bool {
    let holds = |piece: &Piece| {
        fit(&RunShape::new(vec![found.clone()]), &RunShape::of(piece.shape.clone(), Length::ANY), Span::default())
            .is_ok()
    };
    bracket.contents().is_some_and(|inside| !inside.is_record() && inside.pieces.iter().any(holds))
}
