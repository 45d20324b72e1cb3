//! Tries only the arguments of a move that the state allows.
//!
//! Each sentence that can give a state matches some [`MovePattern`]s, and may find a digit of one in the state
//! ([`sources`]). From those, one routine gives the first move from any place on that some sentence may allow. It needs
//! no memory, and meets each move once and in move order, however many sentences or copies lead to it. It may allow too
//! much: `Try` itself still decides.

mod sources;

use solver_core::fault::FaultKind;
use solver_model::diagnostic::Diagnostic;
use solver_model::rules::{Form, MAX_LISTED_MOVES, MoveName, Role, Rules, Type};
use solver_model::span::Span;
use solver_model::words::{grouped, shortened};

use self::sources::{Candidates, Digit, Expected, Source, Step, candidates};
use super::Lowerer;
use super::builder::linear::{Bounds, Linear};
use super::control::{End, Flow};
use super::entries::Heading;
use super::values::codes::WithTerm;
use super::values::fit::Blame;
use super::values::items::{Item, Shape};
use crate::plan::Comparison::{Eq, Ge, Lt};
use crate::plan::{Exit, Narrowing, Opcode, Operand, Reg, Stmt};

/// The most tries of one name in a state that is explored while compiling.
pub const MOST_TRIES: u64 = MAX_LISTED_MOVES;
/// Looking in the state pays if it leaves so many times fewer tries: always, or of more than `MANY` moves at best.
/// Fewer than `FEW` are quicker to test one by one.
const GAIN: u64 = 8;
const FEW: u64 = 32;
const MANY: u64 = 512;

/// How many moves are tried in every state, and the most that are tried in one.
pub fn count_tries(rules: &Rules) -> (u64, u64) {
    rules.moves.entries.iter().fold((0, 0), |(least, most), entry| match narrowed(rules, entry) {
        Some((_, tries)) => (least, most + tries),
        None => (least + entry.count(), most + entry.count()),
    })
}

/// What the state may allow of the moves of `entry`, and the most that those can be; unless all are to be tried.
pub(super) fn narrowed<'r>(rules: &'r Rules, entry: &MoveName) -> Option<(Vec<Candidates<'r>>, u64)> {
    let count = entry.count();
    if count == 1 {
        return None;
    }
    let (all, spares_faults) = candidates(rules, entry, &rules.functions[rules.function(&Role::Try)?].sentences);
    let total = |is_full| all.iter().fold(0, |sum: u64, it| sum.saturating_add(it.tries(rules, is_full))).min(count);
    let pays = |tries: u64| tries.saturating_mul(GAIN) <= count;
    // So many moves can be a table of masks, which is far quicker than any look at the state.
    let may_be_masks = (FEW..=MANY).contains(&count);
    let is_worthwhile = spares_faults && !may_be_masks
        || count >= FEW && pays(total(true))
        || count > MANY && pays(total(false))
        || count > MOST_TRIES;
    let most = total(true);
    (is_worthwhile && all.iter().all(|it| it.open() < count)).then_some((all, most))
}

/// Refuses a name that needs too many tries in every state in which one of its sentences may apply.
pub(super) fn check_tries(rules: &Rules) -> Result<(), Diagnostic> {
    let Some(id) = rules.function(&Role::Try).filter(|_| rules.graph.mode.explores()) else { return Ok(()) };
    for entry in rules.moves.entries.iter().filter(|entry| entry.count() > MOST_TRIES) {
        let (all, _) = candidates(rules, entry, &rules.functions[id].sentences);
        let Some(worst) = all.iter().find(|it| it.open() > MOST_TRIES) else { continue };
        let (name, tries, limit) = (&entry.name.text, grouped(worst.open()), grouped(MOST_TRIES));
        let widest = worst.digits.iter().filter(|it| it.source.is_none()).max_by_key(|it| it.ty.count());
        let ty = widest.map(|digit| shortened(rules.show_type(&digit.ty), 60)).unwrap_or_default();
        let message = format!("this sentence needs {tries} tries of `{name}` in one state, and the limit is {limit}");
        return Err(Diagnostic::error(worst.sentence, message)
            .note(format!("it does not find its argument of type `{ty}` in the state, so each value must be tried"))
            .help(
                "match the argument with a part of the state, as in `{ net: {t.m e.rest} }` or `if t.m in state.net`; \
                 or narrow its type",
            )
            .help("`#[graph(test)]` and `#[graph(runtime)]` have no such limit"));
    }
    Ok(())
}

/// The digits so far, each as its code and its value.
type Chosen = [(Linear, Item)];

/// The code that follows, given the terms inside a bracket.
type WithInside<'t, 'a> = &'t mut dyn FnMut(&mut Lowerer<'a>, &[Item]) -> End;

impl<'a> Lowerer<'a> {
    /// Lowers the routine that gives the next try of `entry`.
    pub(super) fn lower_tries(&mut self, entry: &MoveName, all: &[Candidates<'a>], most: u64) -> Narrowing {
        let (name, count) = (&entry.name.text, entry.count());
        let summary = format!("The first move {name} from `ordinal` on that the state may allow.");
        let heading = Heading { moves: Some(count), ..Heading::new(&format!("next_{name}"), &summary, vec![0]) };
        let fields = self.rules.function(&Role::Try).and_then(|function| self.fields_of_move(function, entry));
        let next = self.entry(Heading { fields, ..heading }, &mut |this, input| {
            // These loops end with the state's collections, so they spend no budget and cannot fault.
            this.turns = 0;
            let first = this.least_of(count, &mut |this, least| {
                for candidates in all {
                    this.block("sentence", &mut |this, label| {
                        let (first, from) = (Linear::of(candidates.first), input.ordinal.into());
                        let found = &mut |this: &mut Self, place: Linear| {
                            this.lessen(least, count, &place).and_then(|()| this.exit(Exit::Break(label)))
                        };
                        let state = (&input.fields[..], &from);
                        this.failing_to(Exit::Break(label), |this| {
                            this.first_place(&candidates.digits, &first, state, &[], found).map(drop)
                        })
                    })?;
                }
                this.fail()
            })?;
            let first = this.code.word_of(&first);
            this.exit(Exit::Return(vec![first]))
        });
        let busiest = all.iter().max_by_key(|it| it.tries(self.rules, true));
        let limit = busiest.filter(|_| most > MOST_TRIES && self.rules.graph.mode.explores()).map(|it| it.sentence);
        let limit = limit.map(|span: Span| {
            let message = format!("needs more than {} tries of `{name}` in one state", grouped(MOST_TRIES));
            self.site(FaultKind::TooManyTries, span, &message, None)
        });
        Narrowing { next, limit }
    }

    /// The least number below `count` that `search` offers to [`lessen`](Self::lessen). Fails if there is none.
    fn least_of(&mut self, count: u64, search: &mut dyn FnMut(&mut Self, Reg) -> End) -> Flow<Linear> {
        let least = self.code.variable(Operand::Const(count), "least");
        self.attempt("least", &mut |this| search(this, least))?;
        let least = self.code.read(least, Bounds::new(0, count)).into();
        self.require(&least, Lt, &Linear::of(count)).map(|()| least)
    }

    fn lessen(&mut self, least: Reg, count: u64, number: &Linear) -> Flow {
        let so_far = self.code.read(least, Bounds::new(0, count)).into();
        let lesser = self.extreme(Opcode::Min, &so_far, number);
        let lesser = self.code.word_of(&lesser);
        self.code.write(Stmt::Set(least, lesser));
        Ok(())
    }

    /// Goes on with the first place from `from` on that `digits` can add to `base`, after those that are `chosen`.
    fn first_place(
        &mut self,
        digits: &[Digit<'a>],
        base: &Linear,
        (fields, from): (&[Item], &Linear),
        chosen: &Chosen,
        then: &mut dyn FnMut(&mut Self, Linear) -> End,
    ) -> End {
        let Some((Digit { ty, stride, source }, later)) = digits.split_first() else {
            return self.require(base, Ge, from).and_then(|()| then(self, base.clone()));
        };
        // With a lesser digit, even the greatest of the later ones would fall short.
        let reach: u64 = later.iter().map(|digit| (digit.ty.count() - 1) * digit.stride).sum();
        let short = (from - base).plus(i128::from(*stride) - 1 - i128::from(reach));
        let short = self.extreme(Opcode::Max, &short, &Linear::default());
        let (low, count) = (self.digit(&short, *stride, u64::MAX), ty.count());
        let next = &mut |this: &mut Self, skipped: Operand| {
            let mut code = &low + &skipped.into();
            this.require(&code, Lt, &Linear::of(count))?;
            if let Some(source) = source {
                code = this.first_in(source, fields, chosen, ty, &code)?;
            }
            this.code.scope.narrow(&code, Bounds::new(0, count - 1));
            Ok((code.clone(), (&code - &low).plus(1)))
        };
        self.search(&Linear::default(), count, next, &mut |this, code| {
            let (base, value) = (base + &(&code * (*stride).into()), this.term_of(code.clone(), ty));
            this.first_place(later, &base, (fields, from), &[chosen, &[(code, value)]].concat(), then)
        })
    }

    /// The first code of `ty`, from `low` on, whose value is at `source`.
    fn first_in(
        &mut self,
        source: &Source<'a>,
        fields: &[Item],
        chosen: &Chosen,
        ty: &Type,
        low: &Linear,
    ) -> Flow<Linear> {
        self.least_of(ty.count(), &mut |this, least| {
            let offer = |this: &mut Self, code: &Linear| {
                this.require(code, Ge, low)?;
                this.lessen(least, ty.count(), code).and_then(|()| this.fail())
            };
            this.walk(source, 0, fields, chosen, &mut |this, inside| match (inside, source.steps.last()) {
                ([Item { shape: Shape::Multiset(members), .. }], Some(Step::Any(_)))
                    if members.counted && members.element == *ty =>
                {
                    let code = this.next_code(members, low);
                    offer(this, &code)
                }
                _ => this.take(inside, source.steps[source.steps.len() - 1], chosen, &mut |this, term| {
                    let code = this.code_of(term, ty, Blame::Fail)?;
                    offer(this, &code)
                }),
            })
        })
    }

    /// Follows the steps of `source` from `depth` on, but for the last, among the terms `inside` a bracket.
    fn walk(
        &mut self,
        source: &Source<'a>,
        depth: usize,
        inside: &[Item],
        chosen: &Chosen,
        then: WithInside<'_, 'a>,
    ) -> End {
        for (_, steps, expected) in source.checks.iter().filter(|check| check.0 == depth) {
            let expected = match *expected {
                Expected::Value(value) => value.into(),
                Expected::Digit(place) => chosen[place].1.clone(),
            };
            self.confirm(&mut |this, then| {
                this.descend(inside, steps, chosen, &mut |this, term| {
                    this.require_equal(std::slice::from_ref(term), std::slice::from_ref(&expected))?;
                    then(this)
                })
            })?;
        }
        if depth + 1 == source.steps.len() {
            return then(self, inside);
        }
        self.take(inside, source.steps[depth], chosen, &mut |this, term| {
            this.open(term, &mut |this, inside| this.walk(source, depth + 1, inside, chosen, then))
        })
    }

    fn descend(&mut self, inside: &[Item], steps: &[Step], chosen: &Chosen, then: WithTerm<'_, 'a>) -> End {
        self.take(inside, steps[0], chosen, &mut |this, term| match &steps[1..] {
            [] => then(this, term),
            deeper => this.open(term, &mut |this, inside| this.descend(inside, deeper, chosen, then)),
        })
    }

    /// Goes on with what is inside `term`, if that is a bracket.
    fn open(&mut self, term: &Item, then: WithInside<'_, 'a>) -> End {
        self.opened_term(term, &|ty| !matches!(ty.form(), Form::Atom(_)), &mut |this, term| match &term.shape {
            Shape::Sequence(inside) | Shape::Bag { parts: inside, .. } => then(this, inside),
            _ => this.fail(),
        })
    }

    /// Tries each of the terms `inside` a bracket that `step` may lead to.
    fn take(&mut self, inside: &[Item], step: Step, chosen: &Chosen, then: WithTerm<'_, 'a>) -> End {
        let len = self.len(inside);
        let index = match step {
            Step::Any(_) if inside.len() == 1 => return self.each_term(inside, &[], then),
            Step::Any(_) => None,
            _ if inside.iter().any(|item| matches!(item.shape, Shape::Multiset(_))) => return self.fail(),
            Step::At(index) => Some(Linear::of(index)),
            Step::FromEnd(back) => Some(len.plus(-1 - i128::from(back))),
            Step::Digit(place) => match &chosen[place].1.shape {
                Shape::Atom(atom) => Some(self.value(atom)),
                _ => None,
            },
        };
        if let (Some(index), [Item { shape: Shape::Run(run), .. }]) = (&index, inside) {
            self.require(index, Ge, &Linear::default())?;
            self.require(index, Lt, &len)?;
            let term = self.element(run, index);
            return then(self, &term);
        }
        // The members of a record need not have one type, so each gets its own code.
        for (place, item) in inside.iter().enumerate() {
            let each = &mut |this: &mut Self| this.each_term(std::slice::from_ref(item), &[], then);
            match index.as_ref().filter(|_| inside.iter().all(Item::is_single)) {
                Some(index) => self.case(index, Eq, &Linear::of(place as u64), each)?,
                None => self.attempt("member", each)?,
            }
        }
        self.fail()
    }
}
