//! Patterns and conditions.
//!
//! A *pick* is a choice among matches whose order follows a symmetric type. Whether there is a match does not depend on
//! that order, so a pick is harmless until something that it binds reaches a result.

use solver_model::rules::{
    Atom, Builtin, Callee, Clause, Condition, Form, FormulaKind, Kind, Sort, Term, TermKind, Value, VariableId,
};
use solver_model::span::Span;

use super::errors::Clash;
use super::shapes::{Count, Item, Shape, Source, View, agree_in_order, any_of, either, run_of};
use super::{Binding, Prover, Stop};

type Matched = Result<(), Stop>;

impl Prover<'_> {
    pub(super) fn clause(&mut self, clause: &Clause, subject: &[Item]) -> Matched {
        self.guarded(&mut |this| this.list(&clause.pattern.terms, subject, clause.pattern.span))?;
        self.conditions(&clause.conditions)
    }

    pub(super) fn conditions(&mut self, conditions: &[Condition]) -> Matched {
        conditions.iter().try_for_each(|condition| self.guarded(&mut |this| this.condition(condition)))
    }

    /// Runs `check`, and refuses a pick that decides whether a fault is met.
    fn guarded(&mut self, check: &mut dyn FnMut(&mut Self) -> Matched) -> Matched {
        let (read, risks, follows) = (self.picks_read, self.risks, self.follows_pick);
        let matched = check(self);
        self.follows_pick = follows;
        if self.risks > risks && !self.match_is_failure {
            self.require_no_pick(read)?;
        }
        matched
    }

    /// Requires that nothing which a pick bound has been read since [`Self::picks_read`] was `read`.
    pub(super) fn require_no_pick(&self, read: usize) -> Matched {
        match &self.pick {
            Some((span, symmetric)) if self.picks_read > read => Err(self.first_match(*span, symmetric.clone()).into()),
            _ => Ok(()),
        }
    }

    fn condition(&mut self, condition: &Condition) -> Matched {
        let read = self.picks_read;
        let (subject, pattern) = match condition {
            Condition::If(formula) => {
                let is_off = self.formula(formula)?.known() == Some(&Value::Atom(Atom::bool(false)));
                return if is_off { Err(Stop::Never) } else { Ok(()) };
            }
            Condition::Match { subject, pattern } => (self.terms(&subject.terms)?, pattern),
            Condition::Each { pattern, domain, .. } => {
                let terms = self.domain(domain)?;
                if terms.is_shuffled() {
                    (self.loop_is_shuffled, self.looped) = (Some(true), terms.symmetric());
                }
                (vec![any_of(&[terms])], pattern)
            }
        };
        self.follows_pick |= self.picks_read > read;
        self.list(&pattern.terms, &subject, pattern.span)
    }

    /// How many terms `term` matches, if that is fixed.
    fn width(&self, term: &Term) -> Option<usize> {
        let fixed = |items: &[Item]| items.iter().all(Item::is_one).then_some(items.len());
        match &term.kind {
            TermKind::Constant(values) => Some(values.len()),
            TermKind::Variable(id) if self.variables[*id].sort == Sort::Run => {
                fixed(&self.bindings[*id].as_ref()?.items)
            }
            TermKind::Repeat { term, count } => {
                let FormulaKind::Constant(count) = count.kind else { return None };
                let each = if self.run_variable(term).is_some() { 1 } else { self.width(term)? };
                usize::from(u16::try_from(count.value).ok()?).checked_mul(each).filter(|&all| all <= u16::MAX.into())
            }
            TermKind::Call(call) => match call.callee {
                Callee::Function(id) => fixed(&self.results(id)),
                Callee::Builtin(builtin) => (builtin != Builtin::Reverse).then_some(1),
            },
            TermKind::State(_) => Some(self.fields.len()),
            TermKind::Range(..) | TermKind::Contents(_) | TermKind::For { .. } => None,
            _ => Some(1),
        }
    }

    fn run_variable(&self, term: &Term) -> Option<VariableId> {
        if let TermKind::Variable(id) = term.kind { (self.variables[id].sort == Sort::Run).then_some(id) } else { None }
    }

    /// Whether `term` matches more than one value.
    fn is_open(&self, term: &Term) -> bool {
        match &term.kind {
            TermKind::Variable(id) => self.bindings[*id].is_none(),
            TermKind::Sequence(terms) | TermKind::Bag(terms) => terms.iter().any(|term| self.is_open(term)),
            TermKind::Repeat { term, .. } => self.run_variable(term).is_some(),
            kind => matches!(kind, TermKind::OneOf(..) | TermKind::State(_)),
        }
    }

    /// Matches `terms`, which lie at `span`, with `items`.
    fn list(&mut self, terms: &[Term], items: &[Item], span: Span) -> Matched {
        if items.iter().any(Item::is_shuffled) {
            return self.shuffled_list(terms, if let [only] = items { only.clone() } else { run_of(items) }, span);
        }
        let widths: Vec<_> = terms.iter().map(|term| self.width(term)).collect();
        let shares = shares(&widths, items).ok_or(Stop::Never)?;
        for (term, share) in terms.iter().zip(&shares) {
            if let (TermKind::Constant(_) | TermKind::OneOf(..), [only]) = (&term.kind, &share[..])
                && self.alternatives(term).excludes(only)
            {
                return Err(Stop::Never);
            }
        }
        let (has_choice, outer) = (widths.iter().filter(|width| width.is_none()).count() > 1, self.follows_pick);
        for (term, share) in terms.iter().zip(&shares) {
            self.follows_pick = outer || has_choice && self.pick.is_some();
            self.pattern(term, share)?;
        }
        Ok(())
    }

    /// What a constant, or `A | B`, may match.
    fn alternatives(&self, term: &Term) -> Item {
        any_of(&match &term.kind {
            TermKind::Constant(values) => values.iter().map(|it| Item::one(Source::Known(it.clone()), None)).collect(),
            TermKind::OneOf(_, all) => all.iter().map(|it| Item::typed(&it.1.clone().into(), None)).collect(),
            _ => Vec::new(),
        })
    }

    /// Matches `terms` with those of `run`, whose positions mean nothing.
    fn shuffled_list(&mut self, terms: &[Term], run: Item, span: Span) -> Matched {
        let (one, is_open) = (any_of(std::slice::from_ref(&run)), terms.iter().any(|term| self.is_open(term)));
        // Its wildcards are never bound, but they too leave open what a permutation changes.
        self.nodes_bound += usize::from(is_open);
        let is_wildcard = |term: &Term| match term.kind {
            TermKind::Variable(id) => {
                let variable = &self.variables[id];
                variable.name.ends_with("._") && (variable.sort != Sort::Atom || one.shapes.iter().all(Shape::is_atom))
            }
            _ => false,
        };
        let is_gap = |term: &Term| is_wildcard(term) && self.run_variable(term).is_some();
        let is_search = terms.len() % 2 == 1 && terms.iter().step_by(2).all(is_gap);
        let sought: Vec<_> = terms.iter().skip(1).step_by(2).collect();
        let is_like_first = |term: &&Term| match (&term.kind, &sought[0].kind) {
            (TermKind::Constant(own), TermKind::Constant(first)) => own == first && own.len() == 1,
            _ => false,
        };
        match (terms, &sought[..]) {
            _ if terms.iter().all(is_wildcard) => Ok(()),
            _ if !is_open => {
                let known = self.terms(terms)?;
                Ok(agree_in_order(&known, &[run]).map_err(|clash| self.explain(clash, span))?)
            }
            ([only], _) if self.width(only) == Some(1) => self.pattern(only, &[one]),
            ([only], _) if !matches!(only.kind, TermKind::State(_)) => self.pattern(only, &[run]),
            (_, [only]) if is_search && self.width(only) == Some(1) => match self.is_open(only) {
                true => self.choose(only, &one, Some(&run), span),
                false => self.pattern(only, &[one]),
            },
            (_, [first, ..]) if is_search && sought.iter().all(is_like_first) => self.pattern(first, &[one]),
            _ if terms.iter().filter(|term| self.width(term).is_none()).count() > 1 => {
                Err(self.first_match(span, run.symmetric()).into())
            }
            _ => {
                let help = "index it with a `$`, or search it with `in`, `Count`, `any` or `all`";
                Err(self
                    .refuse(span, run.symmetric(), "is a pattern on positions, which stand for its values", help)
                    .into())
            }
        }
    }

    fn pattern(&mut self, term: &Term, items: &[Item]) -> Matched {
        match &term.kind {
            TermKind::Variable(id) if self.bindings[*id].is_none() => self.bind(*id, items),
            TermKind::Repeat { term, count } if self.run_variable(term).is_some() => {
                let read = self.picks_read;
                self.number(count)?;
                self.follows_pick |= self.picks_read > read;
                self.pattern(term, items)
            }
            TermKind::OneOf(id, alternatives) => {
                for shape in items.iter().flat_map(|item| &item.shapes) {
                    let (View::Node(symmetric), Source::Declared(ty)) = (shape.view(), &shape.source) else { continue };
                    let mut numbers = alternatives.iter().filter(|(_, atoms)| atoms.kind == Kind::Number);
                    if !alternatives.iter().any(|(_, atoms)| Some(atoms) == ty.atoms())
                        && let Some((span, _)) = numbers.next()
                    {
                        return Err(self.explain(Clash::Number(symmetric.clone(), None, Some(*span)), *span).into());
                    }
                }
                let wanted = self.alternatives(term);
                let mut kept = any_of(items);
                kept.shapes.retain(|shape| !wanted.excludes(&Item { shapes: vec![shape.clone()], ..wanted.clone() }));
                self.pattern(&Term { span: term.span, kind: TermKind::Variable(*id) }, &[kept])
            }
            TermKind::Sequence(terms) => self.each_shape(items, &mut |this, shape| match shape.view() {
                View::Sequence(inside) => this.list(terms, &inside, term.span),
                _ => Err(Stop::Never),
            }),
            TermKind::Bag(terms) => {
                self.each_shape(items, &mut |this, shape| this.bag_pattern(terms, shape, term.span))
            }
            TermKind::State(parts) => {
                let outer = self.follows_pick;
                for part in parts {
                    let read = self.picks_read;
                    let place = self.part(items[part.field].clone(), part)?;
                    self.follows_pick = outer || self.picks_read > read;
                    self.list(&part.value.terms, &[place], part.value.span)?;
                }
                Ok(())
            }
            _ => {
                let known = self.term(term)?;
                Ok(agree_in_order(&known, items).map_err(|clash| self.explain(clash, term.span))?)
            }
        }
    }

    fn bind(&mut self, id: VariableId, items: &[Item]) -> Matched {
        let (sort, mut one) = (self.variables[id].sort, any_of(items));
        one.shapes.retain(|shape| sort != Sort::Atom || shape.is_atom());
        let items = match sort {
            Sort::Run => items.to_vec(),
            _ if one.shapes.is_empty() => return Err(Stop::Never),
            _ => vec![one],
        };
        self.nodes_bound += usize::from(items.iter().any(Item::varies));
        self.bindings[id] = Some(Binding { items, is_picked: self.follows_pick });
        Ok(())
    }

    /// Matches one term in each of the shapes that it may have. A variable is then what it is in any of them.
    fn each_shape(&mut self, items: &[Item], matches: &mut dyn FnMut(&mut Self, &Shape) -> Matched) -> Matched {
        let (before, mut all) = (self.bindings.clone(), None::<Vec<Option<Binding>>>);
        for shape in &any_of(items).shapes {
            let matched = matches(self, shape);
            let own = std::mem::replace(&mut self.bindings, before.clone());
            match (matched, &mut all) {
                (Err(Stop::Never), _) => {}
                (Err(refused), _) => return Err(refused),
                (Ok(()), None) => all = Some(own),
                (Ok(()), Some(all)) => {
                    for ((all, own), _) in all.iter_mut().zip(own).zip(&before).filter(|(_, old)| old.is_none()) {
                        let Some((all, own)) = all.as_mut().zip(own) else { continue };
                        all.items = either(std::mem::take(&mut all.items), own.items);
                        all.is_picked |= own.is_picked;
                    }
                }
            }
        }
        self.bindings = all.ok_or(Stop::Never)?;
        Ok(())
    }

    fn bag_pattern(&mut self, terms: &[Term], bag: &Shape, span: Span) -> Matched {
        let View::Bag(member) = bag.view() else { return Err(Stop::Never) };
        let is_rest = |this: &Self, term: &Term| match &term.kind {
            TermKind::Repeat { term, .. } => this.run_variable(term).is_some_and(|id| this.bindings[id].is_none()),
            _ => this.run_variable(term).is_some() && this.is_open(term),
        };
        let rest = terms.iter().position(|term| is_rest(self, term));
        let is_full = matches!(&bag.source, Source::Declared(ty) if matches!(ty.form(), Form::Bag(_, 0 | 1)));
        let open = terms.iter().filter(|term| self.is_open(term) && !is_rest(self, term)).count();
        let has_choice = open > 1 || rest.is_some() && !is_full;
        let read = self.picks_read;
        for (_, term) in terms.iter().enumerate().filter(|(place, _)| Some(*place) != rest) {
            if self.run_variable(term).is_some() || matches!(term.kind, TermKind::Repeat { .. }) || !self.is_open(term)
            {
                let known = self.term(term)?;
                self.agree(&any_of(&known), &member, term.span)?;
            } else if has_choice {
                self.choose(term, &member, None, span)?;
            } else {
                // What it takes depends on what the later terms need.
                self.follows_pick |= self.pick.is_some() && terms.len() > 1;
                self.pattern(term, std::slice::from_ref(&member))?;
            }
            self.follows_pick |= self.picks_read > read;
        }
        let count = if bag.varies { Count::Unordered } else { Count::Many };
        rest.map_or(Ok(()), |rest| self.pattern(&terms[rest], &[member.counted(count)]))
    }

    /// Matches `term` with any `member` of a bag, or of a shuffled `run`. In a bag, members that differ only in plain
    /// parts come in an order that no permutation changes.
    fn choose(&mut self, term: &Term, member: &Item, run: Option<&Item>, span: Span) -> Matched {
        let (before, nodes) = (self.bindings.clone(), self.nodes_bound);
        let follows = self.follows_pick || self.pick.is_some();
        self.follows_pick = follows;
        self.pattern(term, std::slice::from_ref(member))?;
        self.follows_pick |= follows;
        if run.is_none() && self.nodes_bound == nodes {
            return Ok(());
        }
        let symmetric = run.unwrap_or(member).symmetric();
        if let Some(is_shuffled) = &mut self.loop_is_shuffled {
            (*is_shuffled, self.looped) = (true, symmetric);
            return Ok(());
        }
        self.pick.get_or_insert((span, symmetric));
        self.follows_pick = true;
        for (binding, _) in self.bindings.iter_mut().zip(before).filter(|(_, old)| old.is_none()) {
            binding.iter_mut().for_each(|binding| binding.is_picked = true);
        }
        Ok(())
    }
}

/// What each of some terms, which have these `widths`, may match among `items`; `None` if the lengths cannot agree.
fn shares(widths: &[Option<usize>], mut items: &[Item]) -> Option<Vec<Vec<Item>>> {
    let (mut shares, mut first, mut end) = (vec![Vec::new(); widths.len()], 0, widths.len());
    let are_single = |items: &[Item]| items.iter().all(Item::is_one);
    while let Some(width) = widths.get(first).copied().flatten()
        && let Some((own, later)) = items.split_at_checked(width).filter(|(own, _)| are_single(own))
    {
        (shares[first], items) = (own.to_vec(), later);
        first += 1;
    }
    while first < end
        && let Some(start) = widths[end - 1].and_then(|width| items.len().checked_sub(width))
        && are_single(&items[start..])
    {
        end -= 1;
        (shares[end], items) = (items[start..].to_vec(), &items[..start]);
    }
    let least: usize = widths[first..end].iter().flatten().sum();
    if are_single(items) && least > items.len() || first == end && items.iter().any(Item::is_one) {
        return None;
    }
    for place in first..end {
        shares[place] = match widths[place] {
            Some(width) => vec![any_of(items); width],
            None if end - first == 1 => items.to_vec(),
            None => vec![run_of(items)],
        };
    }
    Some(shares)
}
