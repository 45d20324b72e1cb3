//! `fair` items, as groups of moves.
//!
//! A few moves are matched one by one. Many are kept as patterns, and so are the groups if those are many too.

use std::collections::HashMap;

use solver_model::diagnostic::Diagnostic;
use solver_model::rules::{
    Condition, Digit, FairGroup, MAX_LISTED_MOVES, MoveName, MovePattern, PatternReader, Term, TermKind, Terms, Type,
    Value, Variable, VariableId,
};
use solver_model::sorting::{sort, sort_by_key};
use solver_model::span::Span;

use crate::resolve::resolver::{MAX_WORK, Resolver, cut};
use crate::resolve::terms::variables::{Context, Locals, Wanted};
use crate::syntax;

/// The most moves of one name that are matched one by one, and the most groups that are listed, where there is a choice.
const FEW: u64 = 512;

/// Some moves: the first, and the count, stride and weight of each digit.
type Moves = (u64, Vec<[u64; 3]>);

/// The moves that one pattern matches.
struct Matches {
    span: Span,
    /// The names of its variables, sorted.
    names: Vec<String>,
    /// Some moves, with a value for each name.
    moves: Vec<(Moves, Vec<Vec<Value>>)>,
    /// The moves that give the names too many values to list, with the types of each name's terms.
    keyed: Vec<(Moves, Vec<Vec<Type>>)>,
}

impl<'a> Resolver<'a> {
    pub fn declare_fairness(&mut self) {
        for item in self.items.fairness {
            let groups = item.body.as_ref().and_then(|fairness| {
                let mut matches = self.all_matches(fairness, FEW)?;
                let mut groups = if matches.iter().all(|it| it.keyed.is_empty()) { None } else { self.keyed(fairness) };
                if groups.is_none() {
                    if matches.iter().any(|it| !it.keyed.is_empty()) {
                        matches = self.all_matches(fairness, MAX_LISTED_MOVES)?;
                    }
                    groups = self.groups(&matches);
                }
                Some(groups?.into_iter().map(|mut patterns| {
                    let mut moves = Vec::new();
                    if patterns.iter().all(|(_, digits)| digits.is_empty()) {
                        moves.extend(patterns.drain(..).map(|(place, _)| place));
                        sort(&mut moves);
                        moves.dedup();
                    }
                    FairGroup { span: item.span, is_strong: fairness.is_strong, moves, patterns }
                }))
            });
            let groups = self.needed(groups);
            self.rules.fairness.extend(groups.into_iter().flatten());
        }
    }

    /// What each pattern of an item matches, with up to `listed` values of its variables listed.
    fn all_matches(&mut self, fairness: &'a syntax::Fairness, listed: u64) -> Option<Vec<Matches>> {
        let matches: Vec<_> = fairness.moves.iter().map(|pattern| self.matching_moves(pattern, listed)).collect();
        matches.into_iter().collect()
    }

    /// The groups of an item, as patterns with keys; unless one value of its variables might have two keys.
    fn keyed(&mut self, fairness: &'a syntax::Fairness) -> Option<Vec<Vec<Moves>>> {
        let (matches, mut families) = (self.all_matches(fairness, 0)?, Vec::<(&[Vec<Type>], Vec<Moves>)>::new());
        if matches.iter().any(|it| it.names != matches[0].names || !it.moves.is_empty()) {
            return None;
        }
        for (moves, types) in matches.iter().flat_map(|it| &it.keyed) {
            if families.iter().any(|family| family.0 != types && may_share(family.0, types)) {
                return None;
            }
            match families.iter_mut().find(|family| family.0 == types) {
                Some(family) => family.1.push(moves.clone()),
                None => families.push((types, vec![moves.clone()])),
            }
        }
        Some(families.into_iter().map(|family| family.1).collect())
    }

    fn matching_moves(&mut self, written: &'a syntax::Terms, listed: u64) -> Option<Matches> {
        let (span, mut locals) = (written.span, Locals::stateless(Wanted::Move));
        let terms = self.terms(&written.terms, Context::PATTERN, &mut locals).filter(|_| !self.rules.moves.broken)?;
        let mut named = locals.named();
        sort_by_key(&mut named, |&(name, _)| name);
        let ids: Vec<_> = named.iter().map(|&(_, id)| id).collect();
        let variables: Vec<_> = ids.iter().map(|&id| Term { span, kind: TermKind::Variable(id) }).collect();
        let head = terms
            .first()
            .and_then(|term| if let TermKind::Constant(values) = &term.kind { values.first() } else { None });
        let head = head.and_then(Value::atom);
        let candidates = self.rules.move_places().filter(|(entry, _)| head.is_none_or(|head| head == entry.symbol));
        let candidates: Vec<_> = candidates.map(|(entry, first)| (entry.clone(), first)).collect();
        let (mut moves, mut keyed) = (Vec::new(), Vec::new());
        for (entry, first) in &candidates {
            let is_listed = entry.count() <= FEW && listed > 0;
            if let Some(patterns) = (!is_listed).then(|| exact_patterns(entry, &terms, &locals.variables)).flatten() {
                for pattern in &patterns {
                    let (all, pieces) = with_keys(pattern, *first, &ids);
                    let keys: u64 = pieces.iter().flatten().map(|digit| digit.ty.count()).product();
                    if keys > listed {
                        keyed
                            .push((all, pieces.iter().map(|it| it.iter().map(|it| it.ty.clone()).collect()).collect()));
                        continue;
                    }
                    self.spend(keys as usize * (1 + pattern.digits.len()), span)?;
                    moves.extend((0..keys).map(|key| of_key(&all, &pieces, key)));
                }
                continue;
            }
            if entry.count() > MAX_LISTED_MOVES {
                let message = format!("`{}` has too many moves to match each with this pattern", entry.name.text);
                let help = "use only constants, variables and parentheses here, with one e-variable at most in each";
                return self.fail(Diagnostic::error(span, message).help(help));
            }
            for (place, arguments) in (*first..).zip(entry.argument_lists()) {
                let values = [Value::Atom(entry.symbol)]
                    .into_iter()
                    .chain((!arguments.is_empty()).then_some(Value::Sequence(arguments)));
                let subject = Terms { span, terms: vec![Term { span, kind: TermKind::Constant(values.collect()) }] };
                let clause = [Condition::Match { subject, pattern: Terms { span, terms: terms.clone() } }];
                let ways = self.evaluate(|evaluator| {
                    evaluator.known_bindings(&clause, &variables, &locals.variables, span, usize::MAX)
                })?;
                moves.extend(ways.into_iter().map(|way| ((place, Vec::new()), way)));
            }
        }
        if moves.is_empty() && keyed.is_empty() && !self.is_inherited(span) {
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
        Some(Matches { span, names: named.iter().map(|(name, _)| name.to_string()).collect(), moves, keyed })
    }

    /// A group for each value of the variables. A pattern that lacks a variable is in the groups of all its values.
    fn groups(&mut self, patterns: &[Matches]) -> Option<Vec<Vec<Moves>>> {
        if let Some(wide) = patterns.iter().find(|pattern| !pattern.keyed.is_empty()) {
            let error = Diagnostic::error(wide.span, "this makes too many groups to share them with other moves");
            let help =
                "give each move of this `fair` item the same variables, of the same types; or write an item for each";
            return self.fail(error.note("the item makes a group for each value of its named variables").help(help));
        }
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
            groups[group].1.push(place.clone());
        }
        for pattern in patterns.iter().filter(|pattern| pattern.names != *names) {
            self.spend((4 * groups.len()).saturating_mul(pattern.moves.len()).min(MAX_WORK as usize), pattern.span)?;
            for (values, moves) in &mut groups {
                let shared =
                    || names.iter().zip(*values).filter(|(name, _)| pattern.names.contains(name)).map(|it| it.1);
                moves.extend(pattern.moves.iter().filter(|(_, own)| shared().eq(own)).map(|(place, _)| place.clone()));
            }
        }
        Some(groups.into_iter().map(|(_, moves)| moves).collect())
    }
}

/// The moves of `entry` that `terms` match, if patterns can tell just those.
fn exact_patterns(entry: &MoveName, terms: &[Term], variables: &[Variable]) -> Option<Vec<MovePattern>> {
    let reader = PatternReader { variables, fields: 1, length: &|_| None, expansion: &|_| None };
    Some(reader.moves(entry, terms, 0).0).filter(|patterns| patterns.iter().all(|pattern| pattern.is_exact))
}

/// The moves of `pattern` from `first` on, with keys that tell the values of the `named` variables apart; and the
/// digits of each of those.
fn with_keys<'p>(pattern: &'p MovePattern, first: u64, named: &[VariableId]) -> (Moves, Vec<Vec<&'p Digit>>) {
    let mut digits: Vec<_> = pattern.digits.iter().map(|digit| [digit.ty.count(), digit.stride, 0]).collect();
    let (mut pieces, mut weight) = (vec![Vec::new(); named.len()], 1);
    for (&id, pieces) in named.iter().zip(&mut pieces) {
        for (digit, own) in pattern.digits.iter().zip(&mut digits) {
            if digit.piece.is_some_and(|piece| piece.0 == id) {
                (own[2], weight) = (weight, weight * digit.ty.count());
                pieces.push(digit);
            }
        }
    }
    ((first + pattern.first, digits), pieces)
}

/// Those of some moves that have `key`, and the values of the variables there.
fn of_key((first, digits): &Moves, pieces: &[Vec<&Digit>], mut key: u64) -> (Moves, Vec<Vec<Value>>) {
    let (mut first, mut values) = (*first, vec![Vec::new(); pieces.len()]);
    for (pieces, values) in pieces.iter().zip(&mut values) {
        for Digit { ty, stride, .. } in pieces {
            values.push(ty.value_at(key % ty.count()));
            (first, key) = (first + key % ty.count() * stride, key / ty.count());
        }
    }
    ((first, digits.iter().copied().filter(|&[.., weight]| weight == 0).collect()), values)
}

/// Whether variables whose terms have these types may have the same values.
fn may_share(left: &[Vec<Type>], right: &[Vec<Type>]) -> bool {
    let may_meet = |(a, b): (&Type, &Type)| match (a.atoms(), b.atoms()) {
        (Some(a), Some(b)) => {
            a.kind == b.kind && a.ranges.iter().any(|a| b.ranges.iter().any(|b| a.0 <= b.1 && b.0 <= a.1))
        }
        _ => true,
    };
    left.iter().zip(right).all(|(left, right)| left.len() == right.len() && left.iter().zip(right).all(may_meet))
}
