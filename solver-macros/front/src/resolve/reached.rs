//! Which consts, types and functions the rules use. No other item may bear on what the rules mean.
//!
//! It goes by the names that each item mentions, since it must be known before any const is worked out.

use std::collections::HashSet;

use solver_model::span::Span;

use super::inherit::Items;
use crate::syntax::{Mentions, Signature};

/// The places of the names of the items that are used.
pub(super) fn reached(items: &Items) -> HashSet<Span> {
    let mut found = Mentions::default();
    items.state.iter().flat_map(|item| &item.body.entries).flat_map(|field| &field.body).for_each(|ty| found.ty(ty));
    items.moves.iter().chain(&items.events).for_each(|item| found.moves(&item.body));
    items.starts.iter().flat_map(|item| &item.body).for_each(|start| found.start(start));
    items.levels.iter().flat_map(|item| &item.body).for_each(|state| found.terms(&state.terms));
    items.fairness.iter().flat_map(|item| &item.body).for_each(|fairness| found.fairness(fairness));
    items.grid.iter().flat_map(|item| &item.body).for_each(|grid| found.grid(grid));
    items.legend.iter().flat_map(|item| &item.body).flatten().for_each(|entry| found.legend(entry));
    items.goals.iter().flat_map(|item| &item.body).for_each(|goal| found.clause(goal));
    items.assertions.iter().for_each(|assertion| found.assertion(assertion));
    let roles = items.functions.list.iter().filter(|item| matches!(item.body.signature, Signature::Absent));
    let roles = roles.copied().chain(["Read", "Show"].into_iter().filter_map(|name| items.board_function(name)));
    let named = roles.map(|item| &item.name).chain(items.exports.list.iter().map(|item| &item.name));
    found.names.extend(named.map(|name| (name.text.as_str(), false)));

    let mut traversal = Traversal { items, reached: HashSet::new(), names: HashSet::new(), declared: HashSet::new() };
    traversal.follow(&mut found);
    // A type is also used if it alone declares a symbol that is.
    for item in &items.types.list {
        let mut is_used = false;
        item.body.iter().for_each(|ty| {
            ty.names(&mut |name, _, _| {
                let is_symbol = items.types.get(name).is_none() && items.consts.get(name).is_none();
                is_used |= is_symbol && traversal.names.contains(name) && !traversal.declared.contains(name);
            })
        });
        found.names.extend(is_used.then_some((item.name.text.as_str(), false)));
        traversal.follow(&mut found);
    }
    traversal.reached
}

struct Traversal<'a> {
    items: &'a Items<'a>,
    reached: HashSet<Span>,
    /// The names in all that is reached.
    names: HashSet<&'a str>,
    /// Those of them that stand in a type, where they may declare a symbol.
    declared: HashSet<&'a str>,
}

impl<'a> Traversal<'a> {
    /// Reaches all that is `found`, and all that that mentions.
    fn follow(&mut self, found: &mut Mentions<'a>) {
        while let Some((name, is_in_type)) = found.names.pop() {
            self.declared.extend(is_in_type.then_some(name));
            if !self.names.insert(name) {
                continue;
            }
            if let Some(item) = self.items.consts.get(name) {
                self.reached.insert(item.name.span);
                found.constant(&item.body);
            }
            if let Some(item) = self.items.types.get(name) {
                self.reached.insert(item.name.span);
                item.body.iter().for_each(|ty| found.ty(ty));
            }
            if let Some(item) = self.items.functions.get(name) {
                self.reached.insert(item.name.span);
                found.function(&item.body);
            }
        }
    }
}
