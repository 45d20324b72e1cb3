//! Expressions, formulas and loops.

use solver_model::diagnostic::Diagnostic;
use solver_model::rules::{
    Atom, AtomType, Builtin, Call, Callee, Condition, Domain, Field, FieldId, Formula, FormulaKind, Operator, Part,
    Term, TermKind, Value,
};
use solver_model::span::Span;

use super::shapes::{Count, Item, Source, View, agree, agree_in_order, any_of, either, run_of};
use super::{Prover, Stop};

pub type Checked<T = ()> = Result<T, Diagnostic>;

fn atom(atoms: AtomType, span: Span) -> Item {
    Item::typed(&atoms.into(), Some(span))
}

/// The field that `term` is, or is a part of.
fn field_of(term: &Term) -> Option<FieldId> {
    match &term.kind {
        TermKind::Field(id) | TermKind::NextField(id) => Some(*id),
        TermKind::Contents(term) | TermKind::Formula(Formula { kind: FormulaKind::Index(term, _), .. }) => {
            field_of(term)
        }
        _ => None,
    }
}

impl Prover<'_> {
    pub(super) fn terms(&mut self, terms: &[Term]) -> Checked<Vec<Item>> {
        let mut items = Vec::new();
        for term in terms {
            items.extend(self.term(term)?);
        }
        Ok(items)
    }

    pub(super) fn term(&mut self, term: &Term) -> Checked<Vec<Item>> {
        let (span, at) = (term.span, Some(term.span));
        let item = match &term.kind {
            TermKind::Constant(values) => {
                return Ok(values.iter().map(|value| Item::one(Source::Known(value.clone()), at)).collect());
            }
            TermKind::Variable(id) | TermKind::OneOf(id, _) => {
                let binding = self.bindings[*id].clone().unwrap_or_default();
                self.picks_read += usize::from(binding.is_picked);
                return Ok(binding.items.into_iter().map(|item| item.at(span)).collect());
            }
            TermKind::Sequence(terms) => {
                let items = self.terms(terms)?;
                if !matches!(items[..], [Item { count: Count::PerNode(_), .. }]) {
                    self.require_order(&items, span)?;
                }
                Item::one(Source::Sequence(items.into()), at)
            }
            TermKind::Bag(terms) => {
                let members = self.terms(terms)?;
                self.bag(&members, span)?
            }
            TermKind::Repeat { term, count } => {
                let (items, copies) = (self.term(term)?, self.number(count)?);
                self.risks += usize::from(copies.is_none());
                match &items[..] {
                    [only] if only.is_one() => only.clone().counted(Count::Copies),
                    _ => run_of(&items),
                }
            }
            TermKind::Formula(formula) => self.formula(formula)?.at(span),
            TermKind::Range(low, high) => self.range(low, high)?,
            TermKind::Call(call) => return self.call(call, span),
            TermKind::Imposs => {
                self.refusal = at;
                return Ok(Vec::new());
            }
            TermKind::Field(id) | TermKind::NextField(id) => self.fields[*id].clone().at(span),
            TermKind::Contents(bracket) => {
                let bracket = any_of(&self.term(bracket)?);
                return Ok(self.contents(&bracket).into_iter().map(|item| item.at(span)).collect());
            }
            TermKind::State(parts) => {
                for part in parts {
                    let place = self.part(self.fields[part.field].clone(), part)?;
                    let value = any_of(&self.terms(&part.value.terms)?);
                    self.agree(&value, &place, part.value.span)?;
                }
                self.risks += 1;
                return Ok(self.fields.iter().map(|field| field.clone().at(span)).collect());
            }
            TermKind::For { clauses, body } => self.collected(clauses, body, span)?,
        };
        Ok(vec![item])
    }

    pub(super) fn agree(&self, left: &Item, right: &Item, span: Span) -> Checked {
        agree(left, right).map_err(|clash| self.explain(clash, span))
    }

    /// Requires that `items` may be passed, or given, where `slots` are declared.
    pub(super) fn fit(&self, items: &[Item], slots: &[Item], span: Span) -> Checked {
        self.require_order(items, span)?;
        agree_in_order(items, slots).map_err(|clash| self.explain(clash, span))
    }

    fn require_order(&self, items: &[Item], span: Span) -> Checked {
        items.iter().find(|item| item.is_shuffled()).map_or(Ok(()), |item| Err(self.order_shows(item, span)))
    }

    /// A bag knows which of its members are equal.
    fn bag(&self, members: &[Item], span: Span) -> Checked<Item> {
        let member = any_of(members);
        self.agree(&member, &member, span)?;
        Ok(Item::one(Source::Bag(member.into()), Some(span)))
    }

    fn contents(&mut self, bracket: &Item) -> Vec<Item> {
        self.risks += usize::from(bracket.shapes.iter().any(|shape| shape.is_atom()));
        let inside = bracket.shapes.iter().filter_map(|shape| match shape.view() {
            View::Atom(_) | View::Node(_) => None,
            View::Sequence(items) => Some(items),
            View::Bag(member) => Some(vec![member.counted(if shape.varies { Count::Unordered } else { Count::Many })]),
        });
        inside.reduce(either).unwrap_or_default()
    }

    /// What the indexes of `part` reach in `field`.
    pub(super) fn part(&mut self, field: Item, part: &Part) -> Checked<Item> {
        part.indexes.iter().try_fold(field, |bracket, index| {
            let items = self.contents(&bracket);
            self.element(&items, index, Some(part.field))
        })
    }

    fn element(&mut self, items: &[Item], index: &Formula, field: Option<FieldId>) -> Checked<Item> {
        let place = self.formula(index)?;
        if let [Item { count: Count::PerNode(symmetric), .. }] = items {
            let declared = self.rules.types.iter().find(|item| item.name.text == *symmetric.name);
            let declared = Item::typed(&declared.expect("a symmetric type is declared").ty, None);
            self.risks += usize::from(place.shapes.iter().any(|shape| !matches!(shape.view(), View::Node(_))));
            return self.agree(&place, &declared, index.span).map(|()| any_of(items));
        }
        self.require_order(items, index.span)?;
        if place.varies() {
            let (fact, help) =
                ("indexes what is not a `[T; $]`", "declare the sequence as `[T; $]`, with `$` in place of its length");
            let mut error = self.refuse(index.span, place.symmetric(), fact, help);
            if let Some(Field { name, ty, .. }) = field.map(|id| &self.rules.state.entries[id]) {
                error.details.insert(0, format!("note: the state has `{}: {}`", name.text, self.rules.show_type(ty)));
            }
            return Err(error);
        }
        let known = place.known().and_then(Value::atom).and_then(|atom| usize::try_from(atom.value).ok());
        let exact = known.and_then(|place| items.get(..=place)).filter(|before| before.iter().all(Item::is_one));
        self.risks += usize::from(exact.is_none());
        Ok(exact.map_or_else(|| any_of(items), |before| before[before.len() - 1].clone()))
    }

    fn call(&mut self, call: &Call, span: Span) -> Checked<Vec<Item>> {
        let arguments = self.terms(&call.arguments)?;
        let builtin = match call.callee {
            Callee::Builtin(builtin) => builtin,
            Callee::Function(id) => {
                self.subjects(id).iter().try_for_each(|slots| self.fit(&arguments, slots, span))?;
                self.called.push(id);
                self.risks += 1;
                self.refusal = self.refusal.or(self.may_refuse[id].then_some(span));
                return Ok(self.results(id).into_iter().map(|item| item.at(span)).collect());
            }
        };
        // The first term lies in the first item that surely has one, or before it.
        let head = arguments.iter().position(Item::is_one).map_or(arguments.len(), |place| place + 1);
        let (head, others) = (&arguments[..head], &arguments[usize::from(head == 1 && arguments[0].is_one())..]);
        match builtin {
            Builtin::Len => {}
            Builtin::Count => {
                self.require_order(head, span)?;
                self.agree(&any_of(head), &any_of(others), span)?;
            }
            Builtin::Sum | Builtin::Min | Builtin::Max | Builtin::Abs => {
                self.risks += 1;
                self.require_plain(&any_of(&arguments), span, "computes with its values")?;
            }
            Builtin::Reverse => {
                return self.require_order(&arguments, span).map(|()| arguments.into_iter().rev().collect());
            }
            Builtin::Insert | Builtin::Remove => {
                self.require_order(head, span)?;
                self.risks += 1;
                let members = self.contents(&any_of(head));
                return Ok(vec![self.bag(&[&members, others].concat(), span)?]);
            }
        }
        Ok(vec![atom(AtomType::int(), span)])
    }

    pub(super) fn require_plain(&self, item: &Item, span: Span, fact: &str) -> Checked {
        let help =
            "a `$` may be stored, passed, counted, looped over, compared by `==`, `!=` and `in`, and used as an index";
        if item.varies() { Err(self.refuse(span, item.symmetric(), fact, help)) } else { Ok(()) }
    }

    /// Checks a formula that must give a plain number, and gives that if it is known.
    pub(super) fn number(&mut self, formula: &Formula) -> Checked<Option<Atom>> {
        let item = self.formula(formula)?;
        self.require_plain(&item, formula.span, "uses a `$` as a number")?;
        Ok(item.known().and_then(Value::atom))
    }

    fn range(&mut self, low: &Formula, high: &Formula) -> Checked<Item> {
        let bounds = self.number(low)?.zip(self.number(high)?);
        self.risks += usize::from(bounds.is_none());
        Ok(atom(AtomType::int(), low.span.to(high.span)).counted(Count::Many))
    }

    pub(super) fn formula(&mut self, formula: &Formula) -> Checked<Item> {
        let span = formula.span;
        match &formula.kind {
            FormulaKind::Constant(known) => return Ok(Item::one(Source::Known(Value::Atom(*known)), Some(span))),
            FormulaKind::Term(term) => {
                let items = self.term(term)?;
                self.risks += usize::from(!matches!(&items[..], [only] if only.is_one()));
                return Ok(any_of(&items));
            }
            FormulaKind::Index(terms, index) => {
                let items = self.term(terms)?;
                return Ok(self.element(&items, index, field_of(terms))?.at(span));
            }
            FormulaKind::Negate(operand) => _ = self.number(operand)?,
            FormulaKind::Not(operand) => _ = self.formula(operand)?,
            FormulaKind::Binary(operator @ (Operator::And | Operator::Or), left, right) => {
                // A const that settles it switches the other side off.
                let (left, settles) = (self.formula(left)?, Value::Atom(Atom::bool(*operator == Operator::Or)));
                if left.known() == Some(&settles) {
                    return Ok(left);
                }
                self.formula(right)?;
            }
            FormulaKind::Binary(operator, left, right) => {
                let (left, right) = (self.formula(left)?, self.formula(right)?);
                self.risks += usize::from(operator.is_arithmetic());
                match operator {
                    Operator::Equal | Operator::NotEqual => self.agree(&left, &right, span)?,
                    _ if operator.is_arithmetic() => {
                        self.require_plain(&any_of(&[left, right]), span, "computes with its values")?
                    }
                    _ => self.require_plain(&any_of(&[left, right]), span, "compares its values by size")?,
                }
            }
            FormulaKind::In(sought, domain) => {
                let (sought, domain) = (self.formula(sought)?, self.domain(domain)?);
                self.agree(&sought, &any_of(&[domain]), span)?;
            }
            FormulaKind::Any { clauses, test } => {
                let turn = self.each_turn(clauses, &mut |this| this.formula(test).map(|_| Vec::new()))?;
                if let (true, Some(call)) = (turn.is_shuffled, turn.refusal) {
                    let fact = "may give `Imposs`, so the result may depend on which value is tried first";
                    let help = "have it give a value in every case, or call it in a clause, as in `<F s.i>: s.x`";
                    return Err(self.refuse(call, None, fact, help));
                }
                self.thorough.extend((turn.is_shuffled && turn.is_risky).then(|| clauses[0].span()));
            }
        }
        Ok(atom(if formula.is_truth() { AtomType::bool() } else { AtomType::int() }, span))
    }

    pub(super) fn domain(&mut self, domain: &Domain) -> Checked<Item> {
        match domain {
            Domain::Type(ty) => {
                Ok(Item::typed(ty, None).counted(if ty.has_symmetric() { Count::Unordered } else { Count::Many }))
            }
            Domain::Range(low, high) => self.range(low, high),
            Domain::Terms(term) => {
                let items = self.term(term)?;
                Ok(if let [only] = &items[..] { only.clone() } else { run_of(&items) })
            }
        }
    }

    /// `[for clauses => body]`.
    fn collected(&mut self, clauses: &[Condition], body: &[Term], span: Span) -> Checked<Item> {
        let turn = self.each_turn(clauses, &mut |this| this.terms(body))?;
        self.thorough.extend((turn.is_shuffled && turn.is_risky && turn.refusal.is_some()).then(|| clauses[0].span()));
        let all = Item { span: Some(span), ..run_of(&turn.items) };
        if let ([Condition::Each { pattern, domain: Domain::Type(ty), .. }], [only]) = (clauses, &turn.items[..])
            && let ([Term { kind: TermKind::Variable(_), .. }], true) = (&pattern.terms[..], only.is_one())
            && let Some(symmetric) = ty.symmetric().filter(|_| ty.atoms().is_some_and(|it| it.ranges[0].0 == 0))
        {
            return Ok(all.counted(Count::PerNode(symmetric.clone())));
        }
        Ok(if turn.is_shuffled { all.counted(Count::Unordered) } else { all })
    }

    /// Checks `clauses`, of which every way is tried, and then a `body`.
    pub(super) fn each_turn(
        &mut self,
        clauses: &[Condition],
        body: &mut dyn FnMut(&mut Self) -> Checked<Vec<Item>>,
    ) -> Checked<Turn> {
        let (bindings, risks, refusal) = (self.bindings.clone(), self.risks, self.refusal);
        let outer = self.loop_is_shuffled.replace(false);
        let matched = self.conditions(clauses);
        let is_shuffled = self.loop_is_shuffled == Some(true);
        self.refusal = None;
        let items = match matched {
            Ok(()) => body(self)?,
            Err(Stop::Never) => Vec::new(),
            Err(Stop::Refused(error)) => return Err(error),
        };
        (self.bindings, self.loop_is_shuffled) = (bindings, outer);
        let own = self.refusal;
        self.refusal = refusal.or(own);
        Ok(Turn { items, is_shuffled, is_risky: self.risks > risks, refusal: own })
    }
}

/// What each turn of a loop gives.
pub struct Turn {
    items: Vec<Item>,
    /// Whether the order of the turns follows that of a symmetric type.
    is_shuffled: bool,
    /// Whether a turn may fault.
    is_risky: bool,
    /// What may give `Imposs` in the body.
    refusal: Option<Span>,
}
