//! `fair` items, as groups of moves.

use std::collections::HashMap;

use solver_model::diagnostic::Diagnostic;
use solver_model::rules::{Condition, FairGroup, Term, TermKind, Terms, Value};
use solver_model::sorting::{sort, sort_by_key};
use solver_model::span::Span;

use crate::resolve::resolver::{MAX_WORK, Resolver, cut};
use crate::resolve::terms::variables::{Context, Locals, Wanted};
use crate::syntax;

/// The moves that one pattern matches.
struct Matches {
    span: Span,
    /// The names of its variables, sorted.
    names: Vec<String>,
    /// The place of each move, with a value for each name.
    moves: Vec<(u64, Vec<Vec<Value>>)>,
}

impl<'a> Resolver<'a> {
    pub fn declare_fairness(&mut self) {
        for item in self.items.fairness {
            let groups = item.body.as_ref().and_then(|fairness| {
                let matches: Vec<_> = fairness.moves.iter().map(|pattern| self.matching_moves(pattern)).collect();
                let groups = self.groups(&matches.into_iter().collect::<Option<Vec<_>>>()?)?;
                Some(groups.into_iter().map(|moves| FairGroup {
                    span: item.span,
                    is_strong: fairness.is_strong,
                    moves,
                }))
            });
            let groups = self.needed(groups);
            self.rules.fairness.extend(groups.into_iter().flatten());
        }
    }

    fn matching_moves(&mut self, written: &'a syntax::Terms) -> Option<Matches> {
        let (span, mut locals) = (written.span, Locals::stateless(Wanted::Move));
        let terms = self.terms(&written.terms, Context::PATTERN, &mut locals).filter(|_| !self.rules.moves.broken)?;
        let mut named = locals.named();
        sort_by_key(&mut named, |&(name, _)| name);
        let variables: Vec<_> = named.iter().map(|&(_, id)| Term { span, kind: TermKind::Variable(id) }).collect();
        let head = terms
            .first()
            .and_then(|term| if let TermKind::Constant(values) = &term.kind { values.first() } else { None });
        let head = head.and_then(Value::atom);
        let candidates = self.rules.move_places().filter(|(entry, _)| head.is_none_or(|head| head == entry.symbol));
        let candidates: Vec<_> = candidates.map(|(entry, first)| (entry.clone(), first)).collect();
        let mut moves = Vec::new();
        for (entry, first) in &candidates {
            for (ordinal, arguments) in entry.argument_lists().enumerate() {
                let values = [Value::Atom(entry.symbol)]
                    .into_iter()
                    .chain((!arguments.is_empty()).then_some(Value::Sequence(arguments)));
                let subject = Terms { span, terms: vec![Term { span, kind: TermKind::Constant(values.collect()) }] };
                let clause = [Condition::Match { subject, pattern: Terms { span, terms: terms.clone() } }];
                let ways =
                    self.evaluate(|evaluator| evaluator.known_bindings(&clause, &variables, &locals.variables, span))?;
                moves.extend(ways.into_iter().map(|way| (first + ordinal as u64, way)));
            }
        }
        if moves.is_empty() && !self.is_inherited(span) {
            let error = Diagnostic::error(span, format!("`{}` matches no move", self.text(span)));
            let Some((entry, _)) = candidates.first().filter(|_| head.is_some()) else {
                return self.fail(error.note("`fair` takes a move's name, and then its arguments in parentheses"));
            };
            let (name, error) =
                (&entry.name.text, error.note(format!("the move is declared as `{}`", cut(self.spell_move(entry)))));
            return self.fail(match entry.arguments.is_empty() {
                true => error.help(format!("write `{name}`")),
                false if terms.len() > 1 => error,
                false => error.help(format!(
                    "write `{name}(e._)` for one group of them all, or `{name}(e.each)` for a group each"
                )),
            });
        }
        Some(Matches { span, names: named.iter().map(|(name, _)| name.to_string()).collect(), moves })
    }

    /// A group for each value of the variables. A pattern that lacks a variable is in the groups of all its values.
    fn groups(&mut self, patterns: &[Matches]) -> Option<Vec<Vec<u64>>> {
        let names = &patterns.iter().max_by_key(|pattern| pattern.names.len())?.names;
        if let Some(other) = patterns.iter().find(|pattern| pattern.names.iter().any(|name| !names.contains(name))) {
            let error = Diagnostic::error(other.span, "no move of this `fair` item has all its variables");
            let note = "the item makes a group for each value of its named variables";
            return self
                .fail(error.note(note).help("give the variables one name, or write a `fair` item for each move"));
        }
        let (mut groups, mut places) = (Vec::new(), HashMap::new());
        for (place, values) in patterns.iter().filter(|pattern| pattern.names == *names).flat_map(|it| &it.moves) {
            let group = *places.entry(values).or_insert(groups.len());
            if group == groups.len() {
                groups.push((values, Vec::new()));
            }
            groups[group].1.push(*place);
        }
        for pattern in patterns.iter().filter(|pattern| pattern.names != *names) {
            self.spend((4 * groups.len()).saturating_mul(pattern.moves.len()).min(MAX_WORK as usize), pattern.span)?;
            for (values, moves) in &mut groups {
                let shared =
                    || names.iter().zip(*values).filter(|(name, _)| pattern.names.contains(name)).map(|it| it.1);
                moves.extend(pattern.moves.iter().filter(|(_, own)| shared().eq(own)).map(|(place, _)| place));
            }
        }
        let tidy = |(_, mut moves): (_, Vec<u64>)| {
            sort(&mut moves);
            moves.dedup();
            moves
        };
        Some(groups.into_iter().map(tidy).collect())
    }
}
