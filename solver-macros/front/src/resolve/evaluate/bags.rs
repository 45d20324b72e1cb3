//! Making, changing and ordering bags.

use solver_model::rules::Type;
use solver_model::sorting::sort_by_key;
use solver_model::span::Span;

use super::rope::{Leaf, Rope};
use super::{Evaluated, Evaluator, NODE_WORK, STEP_WORK, fault, limit_depth};

impl Evaluator<'_, '_> {
    /// The bag of `members`, whose type is `ty` if that is known.
    pub(super) fn bag(&mut self, members: &Rope, ty: Option<&Type>, span: Span) -> Evaluated<Leaf> {
        limit_depth(members, span)?;
        self.spend(3 * NODE_WORK * members.size(), span)?;
        let (values, leaves) = (members.values(), members.items());
        let mut kinds = values.iter().filter_map(|value| value.atom()).map(|atom| atom.kind);
        if kinds.next().is_some_and(|first| kinds.any(|kind| kind != first)) {
            return fault(span, format!("a bag holds atoms of one kind, but this gets {}", self.show(members)));
        }
        let mut places: Vec<_> = (0..values.len()).collect();
        sort_by_key(&mut places, |&at| &values[at]);
        Ok(Leaf::Bag(Rope::of(0..places.len(), &|at| leaves[places[at]].clone()), ty.cloned()))
    }

    /// `Insert` or `Remove`.
    pub(super) fn edit_bag(
        &mut self,
        inserts: bool,
        members: &Rope,
        ty: Option<&Type>,
        others: &[&Leaf],
        span: Span,
    ) -> Evaluated<Leaf> {
        let mut members: Vec<_> = members.items().into_iter().cloned().collect();
        for &other in others {
            self.spend(members.len() * STEP_WORK / 4, span)?;
            match (members.iter().position(|member| member.equals(other)), inserts, ty) {
                (Some(at), false, _) => drop(members.remove(at)),
                (None, true, None) => members.push(other.clone()),
                (None, true, Some(ty)) => {
                    let Some(typed) = self.typed(ty, other, span)? else {
                        let (found, ty) = (self.show(&other.clone().into()), self.resolver.rules.show_type(ty));
                        return fault(span, format!("{found} cannot go into a bag of `{ty}`"));
                    };
                    members.push(typed);
                }
                _ => {}
            }
        }
        self.bag(&Rope::of_leaves(&members), ty, span)
    }

    /// The `members` of a bag, in the order that patterns and loops take them.
    pub(super) fn ordered(&mut self, members: &Rope, ty: Option<&Type>, span: Span) -> Evaluated<Vec<Leaf>> {
        let searched = if ty.is_some() { 0 } else { self.resolver.rules.member_types.len() };
        self.spend((members.size() + 1) * (NODE_WORK + searched), span)?;
        let values = members.values();
        let order = ty.or_else(|| self.resolver.rules.order_of(&values));
        let codes = values.iter().map(|value| order.and_then(|order| order.code(value)).map(u64::cast_signed));
        let mut coded: Vec<_> = codes.zip(members.items()).collect();
        sort_by_key(&mut coded, |&(code, _)| code);
        Ok(coded.into_iter().map(|(_, leaf)| leaf.clone()).collect())
    }
}
