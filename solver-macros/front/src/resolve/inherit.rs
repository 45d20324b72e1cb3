//! Which items a module or variant has: its own, over those that it inherits.

use std::collections::{HashMap, HashSet};

use solver_model::attribute::allows_unused;
use solver_model::diagnostic::Diagnostic;
use solver_model::rules::{Figure, Quantifier};
use solver_model::span::Name;
use solver_model::tokens::{Source, Token};

use crate::syntax::{
    Assertion, Claim, Clause, Const, Entries, Fairness, Function, Grid, Item, LegendEntry, Module, Moves, Signature,
    Start, Terms, Type,
};

/// The items in force in one module or variant.
#[derive(Clone, Default)]
pub(super) struct Items<'a> {
    pub consts: NamedItems<'a, Const>,
    /// The last `pub const` of each name: a variant that replaces one keeps it public.
    pub exports: NamedItems<'a, Const>,
    pub types: NamedItems<'a, Option<Type>>,
    pub functions: NamedItems<'a, Function>,
    pub grid: Option<&'a Item<Option<Grid>>>,
    pub legend: Option<&'a Item<Option<Vec<LegendEntry>>>>,
    pub state: Option<&'a Item<Entries<Option<Type>>>>,
    pub moves: Option<&'a Item<Moves>>,
    pub events: Option<&'a Item<Moves>>,
    pub starts: &'a [Item<Option<Start>>],
    /// The `levels` item, with its path.
    pub level_file: Option<&'a Item<Option<Name>>>,
    /// Whether the module around this one has a `levels` item, and this has none.
    pub has_lost_file: bool,
    pub fairness: &'a [Item<Option<Fairness>>],
    pub levels: Vec<&'a Item<Option<Terms>>>,
    pub goals: &'a [Item<Option<Clause>>],
    pub assertions: Vec<&'a Assertion>,
    /// The words of the declarations that could not be read or used. None of them is reported as unknown.
    pub excused: HashSet<String>,
    /// Whether `#[allow(unused)]` stands on this module, or on one around it.
    pub allows_unused: bool,
    /// Whether an item may be missing because of a mistake.
    pub damaged: bool,
    /// The functions that are defined twice, and so lack the second's sentences.
    pub doubled: HashSet<&'a str>,
}

/// Named items of one kind. One that replaces another takes its place in the order.
pub(super) struct NamedItems<'a, T> {
    pub list: Vec<&'a Item<T>>,
    places: HashMap<&'a str, usize>,
}

impl<T> Default for NamedItems<'_, T> {
    fn default() -> Self {
        Self { list: Vec::new(), places: HashMap::new() }
    }
}

impl<T> Clone for NamedItems<'_, T> {
    fn clone(&self) -> Self {
        Self { list: self.list.clone(), places: self.places.clone() }
    }
}

impl<'a, T> NamedItems<'a, T> {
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
        items.grid = own(&module.grids, "item", errors).pop().or(self.grid);
        items.legend = own(&module.legends, "item", errors).pop().or(self.legend);
        items.state = own(&module.states, "item", errors).pop().or(self.state);
        items.moves = own(&module.moves, "item", errors).pop().or(self.moves);
        items.events = own(&module.events, "item", errors).pop().or(self.events);
        let inherited_file = self.level_file.filter(|_| module.starts.is_empty() && module.levels.is_empty());
        items.level_file = own(&module.level_files, "item", errors).pop().or(inherited_file);
        items.has_lost_file = self.level_file.is_some() && items.level_file.is_none();
        items.levels = own(&module.levels, "level", errors);
        items.starts = own_or(&module.starts, self.starts);
        items.goals = own_or(&module.goals, self.goals);
        items.fairness = own_or(&module.fairness, self.fairness);
        let has_own = |is_like: fn(&Claim) -> bool| {
            module.assertions.iter().flatten().any(|assertion| assertion.levels.is_none() && is_like(&assertion.claim))
        };
        let has_own_count = has_own(|claim| matches!(claim, Claim::Figure(Figure::Deadlocks, ..)));
        let has_own_bound = has_own(|claim| matches!(claim, Claim::Bound(_)));
        let is_invariant = |claim: &Claim| match claim {
            Claim::States(quantifier, _) | Claim::Steps(quantifier, _) => {
                matches!(quantifier, Quantifier::Never | Quantifier::Always)
            }
            Claim::Eventually(_) | Claim::LeadsTo(..) | Claim::EventuallyAlways(_) => true,
            _ => matches!(claim, Claim::Figure(Figure::Deadlocks, ..)) && !has_own_count,
        };
        items.assertions.retain(|assertion| match &assertion.claim {
            Claim::Bound(_) => !has_own_bound,
            claim => is_invariant(claim) && assertion.levels.is_none() && !module.options.drop_invariants,
        });
        items.assertions.extend(module.assertions.iter().flatten());

        let unread = module.unread.iter().flat_map(|span| &source.tokens()[span.first as usize..=span.last as usize]);
        items.excused.extend(unread.filter_map(Token::word).map(String::from));
        items.allows_unused |= allows_unused(source.tokens(), &module.attributes.passed);
        items.damaged |= module.damaged || errors.len() > reported;
        items
    }

    /// The entries of `moves`, and then those of `events`.
    pub fn move_entries(&self) -> impl Iterator<Item = &'a Item<Option<Vec<Type>>>> + use<'a> {
        self.moves.into_iter().chain(self.events).flat_map(|list| &list.body.entries)
    }

    /// The entries of `state`.
    pub fn fields(&self) -> &'a [Item<Option<Type>>] {
        self.state.map_or(&[], |state| &state.body.entries)
    }

    /// Whether `ty` is the built-in `State` of a signature.
    pub fn is_state(&self, ty: &Type) -> bool {
        ty.name() == Some("State") && self.types.get("State").is_none() && self.consts.get("State").is_none()
    }

    /// `Read` or `Show`, if it has a `State` where that function should and one other slot.
    pub fn board_function(&self, name: &str) -> Option<&'a Item<Function>> {
        let item = self.functions.get(name)?;
        let Signature::Given { arguments, results, .. } = &item.body.signature else { return None };
        let (board, state) = if name == "Read" { (arguments, results) } else { (results, arguments) };
        let has_one_each = [board, state].iter().all(|slots| slots.types.len() == 1 && !slots.repeats);
        (has_one_each && self.is_state(&state.types[0])).then_some(item)
    }

    /// How many there are, roughly.
    pub fn count(&self) -> usize {
        self.consts.list.len() + self.types.list.len() + self.functions.list.len() + self.excused.len() + 16
    }
}

fn own_or<'a, T>(own: &'a [T], inherited: &'a [T]) -> &'a [T] {
    if own.is_empty() { inherited } else { own }
}

fn own<'a, T>(items: &'a [Item<T>], what: &str, errors: &mut Vec<Diagnostic>) -> Vec<&'a Item<T>> {
    distinct(items, |item| &item.name, what, errors)
}

/// The first of each name among `all`. Each of the others is an error.
pub(super) fn distinct<'a, T>(
    all: impl IntoIterator<Item = &'a T>,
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
            ("item", _) => "remove one, or move it into a `variant`",
            _ => "remove or rename one of them",
        };
        errors.push(Diagnostic::error(*span, format!("the {what} `{text}` is defined twice")).help(help));
    }
    firsts
}
