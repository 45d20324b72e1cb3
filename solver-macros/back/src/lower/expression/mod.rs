//! Expressions, worked out from left to right. A call that gives `Imposs` leaves by [`Lowerer::fail`].

mod builtins;
pub(super) mod formula;
mod loops;
mod sets;

pub use loops::Sink;

use std::slice::from_ref;

use solver_core::fault::FaultKind;
use solver_model::diagnostic::Diagnostic;
use solver_model::rules::{AtomType, Call, Callee, Formula, Term, TermKind, Type, VariableId};
use solver_model::span::Span;

use crate::lower::Lowerer;
use crate::lower::builder::linear::{Bounds, Linear};
use crate::lower::calls::room::MAX_RUN;
use crate::lower::control::{End, Flow};
use crate::lower::values::items::{Coded, Item, Shape, by_kind, common_kind, kinds_of, of_kind};
use crate::plan::Comparison::{Ge, Gt, Lt};
use crate::plan::{Arithmetic, Opcode, Operand, Stmt};

const TWO_KINDS: &str = "holds two kinds of atom, which no bag can";

/// How long a computed run may be.
#[derive(Clone, Copy)]
struct Limit {
    most: u64,
    /// The fault of a longer one is here. Without a place, a longer one is no match.
    span: Option<Span>,
}

impl<'a> Lowerer<'a> {
    pub(crate) fn express(&mut self, terms: &'a [Term]) -> Flow<Vec<Item>> {
        let mut items = Vec::new();
        for term in terms {
            items.append(&mut self.express_term(term, None)?);
        }
        Ok(items)
    }

    /// The value of one term. In a pattern, `room` is the most terms that it could match.
    pub(crate) fn express_term(&mut self, term: &'a Term, room: Option<u64>) -> Flow<Vec<Item>> {
        let mut items = match &term.kind {
            TermKind::Constant(values) => values.iter().map(Item::from).collect(),
            TermKind::Variable(id) => self.variable_value(*id, term.span)?,
            TermKind::Sequence(terms) => vec![Shape::Sequence(self.express(terms)?.into()).into()],
            TermKind::Bag(terms) => {
                let mut parts = Vec::new();
                for term in terms {
                    if let Some(members) = self.combined_sets(term) {
                        parts.push(members);
                        continue;
                    }
                    let gathers = self.keeps_sets && matches!(term.kind, TermKind::For { .. });
                    parts.append(&mut if gathers {
                        self.collected(term, true)
                    } else {
                        self.express_term(term, None)
                    }?);
                }
                vec![Shape::Bag { parts: self.of_one_kind(parts, term.span)?.into(), typed: false }.into()]
            }
            TermKind::Repeat { term: copied, count } => {
                let items = self.express_term(copied, None)?;
                self.repeated(items, count, room, term.span)?
            }
            TermKind::Formula(formula) => self.formula(formula)?,
            TermKind::Range(low, high) => {
                let (low, high) = (self.number(low)?, self.number(high)?);
                self.range(&low, &high, room, term.span)?
            }
            TermKind::Call(call) => self.call(call, term.span)?,
            TermKind::Imposs => return self.fail(),
            TermKind::Field(id) => vec![self.field(&self.context.state.clone(), *id, term.span)?],
            TermKind::NextField(id) => vec![self.field(&self.context.next.clone(), *id, term.span)?],
            TermKind::Contents(inner) => {
                let items = self.express_term(inner, None)?;
                self.contents(items, term.span)?.to_vec()
            }
            // Each part has been checked, and blamed on its own terms.
            TermKind::State(parts) => return self.updated(parts, term.span),
            TermKind::For { .. } => self.collected(term, false)?,
            TermKind::OneOf(..) => return self.refuse(Diagnostic::error(term.span, "alternatives have no value")),
        };
        self.spend_steps(1 + items.len() as u64 / 8)?;
        for item in &mut items {
            item.origin = Some(term.span);
        }
        Ok(items)
    }

    fn variable_value(&mut self, id: VariableId, span: Span) -> Flow<Vec<Item>> {
        if let Some(items) = self.bindings.value(id) {
            return Ok(items.to_vec());
        }
        let error = Diagnostic::error(span, format!("`{}` has no value yet", self.source.text(span)));
        self.refuse(error.note("an e-variable in a bag takes what the bag's other terms leave, so they cannot use it"))
    }

    pub(crate) fn call(&mut self, call: &'a Call, span: Span) -> Flow<Vec<Item>> {
        match call.callee {
            Callee::Builtin(builtin) => self.builtin(builtin, &call.arguments, span),
            Callee::Function(function) => {
                let arguments = self.express(&call.arguments)?;
                self.call_function(function, &arguments, span)
            }
        }
    }

    /// The parts of a bag, whose atoms must be of one kind. Which kind may be known only at run time.
    pub(crate) fn of_one_kind(&mut self, parts: Vec<Item>, span: Span) -> Flow<Vec<Item>> {
        self.check_kinds_in_unions(&parts, span)?;
        let mut kinds = if common_kind(&parts).is_some() { Vec::new() } else { by_kind(&parts) };
        if kinds.len() < 2 {
            return Ok(parts);
        }
        let total = self.len(&kinds.concat());
        if let Some(sure) = kinds.iter().position(|atoms| atoms.iter().any(Item::is_single)) {
            kinds = vec![kinds.swap_remove(sure)];
        }
        self.confirm(&mut |this, then| {
            for atoms in &kinds {
                let len = this.len(atoms);
                this.case(&len, Ge, &total, then)?;
            }
            this.fault(FaultKind::Misfit, span, TWO_KINDS)
        })?;
        Ok([kinds.concat(), of_kind(&parts, None)].concat())
    }

    /// Checks the same term by term, if a union may bring a second kind of atom.
    fn check_kinds_in_unions(&mut self, parts: &[Item], span: Span) -> Flow {
        let hidden = kinds_of(&of_kind(parts, None));
        if hidden == 0 || kinds_of(parts).is_power_of_two() {
            return Ok(());
        }
        let seen = self.code.variable(Operand::Const(0), "kind");
        let note = &mut |this: &mut Self, atom: &Item| {
            let (own, before) = (kinds_of(from_ref(atom)), this.code.read(seen, Bounds::new(0, u8::MAX)));
            if own != 0 {
                let other = this.code.and(before, Operand::Const(!own)).into();
                this.case(&other, Gt, &Linear::default(), &mut |this| this.fault(FaultKind::Misfit, span, TWO_KINDS))?;
                this.code.write(Stmt::Set(seen, Operand::Const(own)));
            }
            this.fail()
        };
        let turn = &mut |this: &mut Self, term: Item, carried| {
            this.attempt("kind", &mut |this| this.opened_term(&term, &|ty| ty.atoms().is_some(), note))
                .map(|()| carried)
        };
        self.each(parts, Vec::new(), &[], turn).map(drop)
    }

    /// The limit of a term that bounds allow `most` terms of `width` bits, in a pattern if it has `room`.
    fn limit(&self, most: i128, width: u64, room: Option<u64>, span: Span) -> Limit {
        let most = self.room_for(most.clamp(0, u64::MAX.into()) as u64, width);
        room.map_or(Limit { most, span: Some(span) }, |most| Limit { most, span: None })
    }

    fn too_long(&mut self, limit: Limit) -> End {
        let Some(span) = limit.span else { return self.fail() };
        self.past_run_limit(span, limit.most)
    }

    fn repeated(&mut self, items: Vec<Item>, formula: &'a Formula, room: Option<u64>, span: Span) -> Flow<Vec<Item>> {
        let count = self.number(formula)?;
        self.case(&count, Lt, &Linear::default(), &mut |this| match this.bindings.in_pattern {
            true => this.fail(),
            false => {
                let shown = ("is ", &Coded::number(count.clone()), ", and a number of copies cannot be negative");
                this.fault_showing(FaultKind::NegativeCount, formula.span, shown)
            }
        })?;
        let (each, most_each) = (self.len(&items), self.most(&items));
        // Copies take no room until they are stored.
        let limit = self.limit(self.code.scope.bounds(&count).high.saturating_mul(most_each.into()), 1, room, span);
        // Any count past the limit does the same, and a small one cannot overflow.
        let count = self.extreme(Opcode::Min, &count, &Linear::of(limit.most + 1));
        let len = self.product(&each, &count, most_each.saturating_mul(limit.most + 1));
        self.case(&len, Gt, &Linear::of(limit.most), &mut |this| this.too_long(limit))?;
        let most = self.at_most(&len, limit.most);
        let count = self.extreme(Opcode::Min, &count, &Linear::of(most));
        let Some(count) = self.code.known(&count) else {
            return Ok(vec![Shape::Copies { items: items.into(), count, most }.into()]);
        };
        self.spend_steps(count as u64 * items.len() as u64 / 8)?;
        Ok((0..count).flat_map(|_| items.iter().cloned()).collect())
    }

    fn range(&mut self, low: &Linear, high: &Linear, room: Option<u64>, span: Span) -> Flow<Vec<Item>> {
        let (firsts, lasts) =
            (self.code.scope.bounds(low).meet(Bounds::WORD), self.code.scope.bounds(high).meet(Bounds::WORD));
        let most = self.code.scope.bounds(&(high - low)).high.saturating_add(1);
        // The type of numbers from `firsts` on, of which there are at most `most`.
        let element = |most: i128| {
            let top = lasts.high.min(firsts.high.saturating_add(most)).max(firsts.low);
            Type::from(AtomType::numbers(firsts.low as i64, top as i64))
        };
        let limit = self.limit(most, self.size_of(&element(most.min(MAX_RUN.into()))), room, span);
        let top = self.extreme(Opcode::Max, high, low);
        let beyond = self.checked(Arithmetic::Sub, &top, low, &mut |this| this.too_long(limit))?;
        self.code.scope.narrow(&beyond, Bounds::new(0, i64::MAX));
        self.case(&beyond, Gt, &Linear::of(limit.most), &mut |this| this.too_long(limit))?;
        let any = if self.code.proves(high, Ge, low) { Linear::of(1) } else { self.equality(&top, high) };
        let len = &beyond + &any;
        self.case(&len, Gt, &Linear::of(limit.most), &mut |this| this.too_long(limit))?;
        if let Some(len) = self.code.known(&len) {
            return Ok((0..len).map(|index| Coded::number(low.plus(index)).into()).collect());
        }
        let element = element(limit.most.into());
        let run = self.build(&element, (&len, limit.most), &mut |_, index| Ok(Coded::number(low + index).into()))?;
        Ok(vec![run.into()])
    }
}
