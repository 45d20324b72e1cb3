//! Which items a module or variant has: its own, over those that it inherits.

use std::collections::{HashMap, HashSet};

use crate::diagnostic::Diagnostic;
use crate::rules::{Figure, Quantifier};
use crate::span::Name;
use crate::syntax::{Assertion, Claim, Clause, Const, Entries, Function, Item, Module, Terms, Type};
use crate::tokens::{Source, Token};

/// The items in force in one module or variant.
#[derive(Clone, Default)]
pub(super) struct Items<'a> {
    pub consts: Table<'a, Const>,
    /// The last `pub const` of each name: a variant that replaces one keeps it public.
    pub exports: Table<'a, Const>,
    pub types: Table<'a, Option<Type>>,
    pub functions: Table<'a, Function>,
    pub state: Option<&'a Item<Entries<Option<Type>>>>,
    pub moves: Option<&'a Item<Entries<Option<Vec<Type>>>>>,
    pub start: Option<&'a Item<Option<Terms>>>,
    pub levels: Vec<&'a Item<Option<Terms>>>,
    pub goals: &'a [Item<Option<Clause>>],
    pub assertions: Vec<&'a Assertion>,
    /// The words of the declarations that could not be read or used. None of them is reported as unknown.
    pub excused: HashSet<String>,
    /// Whether an item may be missing because of a mistake.
    pub damaged: bool,
    /// The functions that are defined twice, and so lack the second's sentences.
    pub doubled: HashSet<&'a str>,
}

/// Named items of one kind. One that replaces another takes its place in the order.
pub(super) struct Table<'a, T> {
    pub list: Vec<&'a Item<T>>,
    places: HashMap<&'a str, usize>,
}

impl<T> Default for Table<'_, T> {
    fn default() -> Self {
        Self { list: Vec::new(), places: HashMap::new() }
    }
}

impl<T> Clone for Table<'_, T> {
    fn clone(&self) -> Self {
        Self { list: self.list.clone(), places: self.places.clone() }
    }
}

impl<'a, T> Table<'a, T> {
    pub fn place(&self, name: &str) -> Option<usize> {
        self.places.get(name).copied()
    }

    pub fn get(&self, name: &str) -> Option<&'a Item<T>> {
        self.place(name).map(|place| self.list[place])
    }

    pub fn names(&self) -> Vec<&'a str> {
        self.list.iter().map(|item| item.name.text.as_str()).collect()
    }

    fn add(&mut self, items: impl IntoIterator<Item = &'a Item<T>>) {
        for item in items {
            match self.place(&item.name.text) {
                Some(place) => self.list[place] = item,
                None => {
                    self.places.insert(&item.name.text, self.list.len());
                    self.list.push(item);
                }
            }
        }
    }
}

impl<'a> Items<'a> {
    /// The items of `module`, which inherits these.
    pub fn with(&self, module: &'a Module, source: &Source, errors: &mut Vec<Diagnostic>) -> Self {
        let reported = errors.len();
        let mut items = self.clone();
        let consts = own(&module.consts, "const", errors);
        items.exports.add(consts.iter().copied().filter(|item| item.body.public));
        items.consts.add(consts);
        items.types.add(own(&module.types, "type", errors));
        items.functions.add(own(&module.functions, "function", errors));
        let mut seen = HashSet::new();
        items
            .doubled
            .extend(module.functions.iter().map(|item| item.name.text.as_str()).filter(|&name| !seen.insert(name)));
        items.state = own(&module.states, "item", errors).pop().or(self.state);
        items.moves = own(&module.moves, "item", errors).pop().or(self.moves);
        items.start = own(&module.starts, "item", errors).pop().or(self.start);
        items.levels = own(&module.levels, "level", errors);
        if !module.goals.is_empty() {
            items.goals = &module.goals;
        }
        let counts_deadlocks = |claim: &Claim| matches!(claim, Claim::Figure(Figure::Deadlocks, ..));
        let has_own_count = module.assertions.iter().flatten().any(|assertion| counts_deadlocks(&assertion.claim));
        let is_invariant = |claim: &Claim| {
            matches!(claim, Claim::States(Quantifier::Never | Quantifier::Always, _))
                || counts_deadlocks(claim) && !has_own_count
        };
        items.assertions.retain(|assertion| is_invariant(&assertion.claim) && !module.options.drop_invariants);
        items.assertions.extend(module.assertions.iter().flatten());

        let unread = module.unread.iter().flat_map(|span| &source.tokens()[span.first as usize..=span.last as usize]);
        items.excused.extend(unread.filter_map(Token::word).map(String::from));
        items.damaged |= module.damaged || errors.len() > reported;
        items
    }

    /// How many there are, roughly.
    pub fn count(&self) -> usize {
        self.consts.list.len() + self.types.list.len() + self.functions.list.len() + self.excused.len() + 16
    }
}

fn own<'a, T>(items: &'a [Item<T>], what: &str, errors: &mut Vec<Diagnostic>) -> Vec<&'a Item<T>> {
    distinct(items, |item| &item.name, what, errors)
}

/// The first of each name among `all`. Each of the others is an error.
pub(super) fn distinct<'a, T>(
    all: &'a [T],
    name: fn(&T) -> &Name,
    what: &str,
    errors: &mut Vec<Diagnostic>,
) -> Vec<&'a T> {
    let mut seen = HashSet::new();
    let mut firsts = Vec::new();
    for one in all {
        let Name { text, span } = name(one);
        if seen.insert(text) {
            firsts.push(one);
            continue;
        }
        let help = match (what, text.as_str()) {
            ("function", _) => "put all its sentences in one pair of braces",
            ("item", "start") => "remove one, or make it a `level NAME = …;`",
            ("item", _) => "remove one, or move it into a `variant`",
            _ => "remove or rename one of them",
        };
        errors.push(Diagnostic::error(*span, format!("the {what} `{text}` is defined twice")).help(help));
    }
    firsts
}
