//! Which consts, types and functions the rules use. No other item may bear on what the rules mean.
//!
//! It goes by the words of each item, since it must be known before any const is worked out.

use std::collections::HashSet;

use solver_model::span::Span;
use solver_model::tokens::Source;

use super::inherit::Items;
use crate::syntax::Signature;

/// The places of the names of the items that are used.
pub(super) fn reached(items: &Items, source: &Source) -> HashSet<Span> {
    let mut search =
        Traversal { items, source, reached: HashSet::new(), words: HashSet::new(), declared: HashSet::new() };
    let declarations =
        items.state.iter().map(|item| item.span).chain(items.moves.iter().chain(&items.events).map(|item| item.span));
    declarations.for_each(|span| search.follow(span, span.last));
    let starts = items.starts.iter().map(|item| item.span).chain(items.levels.iter().map(|item| item.span));
    let starts = starts.chain(items.fairness.iter().map(|item| item.span));
    let starts = starts.chain(items.grid.map(|item| item.span)).chain(items.legend.map(|item| item.span));
    let claims = items.goals.iter().map(|item| item.span).chain(items.assertions.iter().map(|item| item.span));
    let roles = items.functions.list.iter().filter(|item| matches!(item.body.signature, Signature::Absent));
    let roles = roles.copied().chain(["Read", "Show"].into_iter().filter_map(|name| items.board_function(name)));
    let named = roles.map(|item| item.name.span).chain(items.exports.list.iter().map(|item| item.name.span));
    starts.chain(claims).chain(named).for_each(|span| search.follow(span, 0));
    // A type is also used if it alone declares a symbol that is.
    for item in &items.types.list {
        let mut is_used = false;
        item.body.iter().for_each(|ty| {
            ty.names(&mut |name, _, _| {
                let is_symbol = items.types.get(name).is_none() && items.consts.get(name).is_none();
                is_used |= is_symbol && search.words.contains(name) && !search.declared.contains(name);
            })
        });
        if is_used {
            search.follow(item.name.span, 0);
        }
    }
    search.reached
}

struct Traversal<'a> {
    items: &'a Items<'a>,
    source: &'a Source,
    reached: HashSet<Span>,
    /// The words of all that is reached.
    words: HashSet<&'a str>,
    /// Those of them that stand in a type, where they may declare a symbol.
    declared: HashSet<&'a str>,
}

impl Traversal<'_> {
    /// Reaches all that the tokens of `span` name. Those up to `types_end` are types.
    fn follow(&mut self, span: Span, types_end: u32) {
        let (tokens, items) = (self.source.tokens(), self.items);
        let mut pending = vec![(span, types_end)];
        while let Some((span, types_end)) = pending.pop() {
            for at in span.first as usize..=span.last as usize {
                let is_variable = tokens[at - 1].text == "." && tokens[at - 2].text != ".";
                let Some(word) = tokens[at].word().filter(|_| !is_variable) else { continue };
                self.declared.extend((at <= types_end as usize).then_some(word));
                self.words.insert(word);
                let constant = items.consts.get(word).map(|item| (item.name.span, item.span, 0));
                let ty = items.types.get(word).map(|item| (item.name.span, item.span, item.span.last));
                let function = items.functions.get(word).map(|item| match item.body.signature {
                    Signature::Given { span, .. } => (item.name.span, item.span, span.last),
                    _ => (item.name.span, item.span, 0),
                });
                for (name, span, types_end) in [constant, ty, function].into_iter().flatten() {
                    pending.extend(self.reached.insert(name).then_some((span, types_end)));
                }
            }
        }
    }
}
