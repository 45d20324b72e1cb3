//! Functions that are really called. Each *instance* of one is a routine with room for what its callers pass.
//!
//! Functions that call each other are lowered together, as a *group*. A group is lowered with a guess at the room
//! that it needs, and again if what `growth` then sees does not bear the guess out. Most need one round.

use solver_core::fault::{FaultKind, MAX_CALLS};
use solver_model::rules::{Call, Callee, FunctionId, Term, TermKind};
use solver_model::span::Span;

use super::group::{Extent, Group, Member};
use super::growth::{Line, ResultBound, Sizes};
use super::room::{Room, counted, needs_room, with_room};
use super::{Target, tail_call};
use crate::lower::Lowerer;
use crate::lower::builder::linear::{Bounds, Linear};
use crate::lower::control::{End, FREE_TURNS, Flow};
use crate::lower::values::fit::Give;
use crate::lower::values::items::Item;
use crate::lower::values::store::Cell;
use crate::plan::{Budget, Exit, Label, Operand, Reg, Routine, RoutineId, Stmt};

/// How to call a compiled copy of a function.
#[derive(Clone)]
pub struct Instance {
    pub routine: RoutineId,
    pub arguments: Vec<Cell>,
    pub results: Vec<Cell>,
}

/// An instance that callers outside its group may use.
#[derive(Clone)]
pub struct Finished {
    instance: Instance,
    /// The arguments that it was made for.
    extents: Vec<Extent>,
    lines: [Line; 2],
    /// Whether a run in it has no bound.
    unbounded: bool,
    /// Whether it gives much more than it takes.
    grows: bool,
    is_first_try: bool,
    /// Whether it, or what it calls, picks from a bag.
    picks: bool,
}

/// The loop that a function's tail calls to itself go round.
pub struct TailLoop {
    target: Target,
    label: Label,
    variables: Vec<Reg>,
}

impl<'a> Lowerer<'a> {
    pub(super) fn call_instance(&mut self, target: Target, terms: &[Vec<Item>], span: Span) -> Flow<Vec<Vec<Item>>> {
        let (declared, declared_results) = (self.argument_cells(target), self.result_cells(target.function));
        let (sizes, recursive) = (self.sizes_of(&declared, terms), self.is_in_group(target));
        let (instance, bound) = if recursive {
            (self.member_for(target, terms, &sizes), ResultBound::Recursive(sizes.total))
        } else {
            let Finished { instance, lines, unbounded, picks, .. } = self.finished(target, terms)?;
            self.unbounded_runs += u64::from(unbounded);
            self.context.picks.any |= picks;
            (instance, self.known_bound(lines, &sizes.total))
        };
        let arguments = self.store_in_room(terms, (&declared, &instance.arguments), span)?;
        self.count_call(span);
        let too_deep = self.site(FaultKind::TooDeep, span, "nests too deep for 2 MiB of stack", None);
        if recursive {
            self.code.work_out_words();
        }
        let (results, imposs) = (self.pin_cells(&instance.results), self.failure.clone());
        let values: Vec<_> = results.iter().copied().map(Operand::Reg).collect();
        self.count_jump(&imposs);
        self.code.write(Stmt::Call { routine: instance.routine, arguments, results, imposs, too_deep });
        if recursive {
            self.code.scope.forget_arrays();
        }
        let terms = self.load_from_room(&values, (&declared_results, &instance.results));
        for len in self.open_lengths(&declared_results, &terms) {
            self.bound_result(&len, bound.clone());
        }
        Ok(terms)
    }

    /// A function's tail call to itself.
    pub(super) fn call_again(
        &mut self,
        tail: &TailLoop,
        target: Target,
        terms: &[Vec<Item>],
        span: Span,
        give: Give<'_, 'a>,
    ) -> End {
        if target != tail.target {
            let results = self.call_instance(target, terms, span)?;
            return give(self, results);
        }
        let declared = self.argument_cells(target);
        let sizes = self.sizes_of(&declared, terms);
        let instance = self.member_for(target, terms, &sizes);
        self.in_group(|this, group| this.note_tail_call(&mut group.growth, &sizes.total, &this.context.sizes.total));
        let values = self.store_in_room(terms, (&declared, &instance.arguments), span)?;
        self.count_call(span);
        for (&variable, value) in tail.variables.iter().zip(values) {
            self.code.write(Stmt::Set(variable, value));
        }
        self.exit(Exit::Continue(tail.label))
    }

    fn count_call(&mut self, span: Span) {
        let message = format!("goes past the limit of {MAX_CALLS} calls in one step");
        let site = self.site(FaultKind::TooLong, span, &message, None);
        self.code.write(Stmt::Spend(Budget::Calls, site));
    }

    /// New registers for the values of `cells`.
    pub(super) fn pin_cells(&mut self, cells: &[Cell]) -> Vec<Reg> {
        let shapes: Vec<_> = cells.iter().flat_map(|cell| self.registers_of(cell)).collect();
        shapes.into_iter().map(|(words, bounds)| self.code.scope.pin(words, bounds)).collect()
    }

    /// The lengths of those of `terms` whose cells have no declared bound.
    pub(super) fn open_lengths(&mut self, cells: &[Cell], terms: &[Vec<Item>]) -> Vec<Linear> {
        let open = cells.iter().zip(terms).filter(|(cell, _)| needs_room(cell));
        open.filter_map(|(cell, items)| counted(cell, items)).map(|terms| self.len(terms)).collect()
    }

    fn is_in_group(&self, target: Target) -> bool {
        let cycle = |target: Target| self.traits[target.function].cycle;
        self.context.group.as_ref().is_some_and(|group| cycle(group.members[0].target) == cycle(target))
    }

    fn in_group<T>(&mut self, body: impl FnOnce(&mut Self, &mut Group) -> T) -> T {
        let mut group = self.context.group.take().expect("an instance is being lowered");
        let result = body(self, &mut group);
        self.context.group = Some(group);
        result
    }

    /// The instance that a call within the group goes to.
    fn member_for(&mut self, target: Target, terms: &[Vec<Item>], sizes: &Sizes) -> Instance {
        let extents = self.extents_of(target, terms);
        self.in_group(|this, group| {
            let place = group.members.iter().position(|member| member.target == target).unwrap_or_else(|| {
                let extents = if group.by_numbers { extents.clone() } else { Extent::with_any_numbers(&extents) };
                group.members.push(this.member(target, extents));
                group.members.len() - 1
            });
            this.note_call(&mut group.growth, (this.context.member, &this.context.sizes), (place, sizes));
            group.members[place].note_arguments(&extents);
            this.instance_of(&group.members[place])
        })
    }

    fn instance_of(&self, member: &Member) -> Instance {
        let sized = |cells: Vec<Cell>, rooms: &mut dyn Iterator<Item = Room>| {
            cells.iter().zip(rooms).map(|(cell, room)| with_room(cell, room)).collect()
        };
        Instance {
            routine: member.routine,
            arguments: sized(self.argument_cells(member.target), &mut member.extents.iter().map(|it| it.room)),
            results: sized(self.result_cells(member.target.function), &mut member.results.iter().copied()),
        }
    }

    /// An instance for a call from outside its group.
    fn finished(&mut self, target: Target, terms: &[Vec<Item>]) -> Flow<Finished> {
        let (needed, by_numbers) = (self.extents_of(target, terms), self.sized_by_numbers.contains(&target));
        let wanted = if by_numbers { needed.clone() } else { Extent::with_any_numbers(&needed) };
        let key @ (_, is_task, explains) = (target, self.is_recalled(target.function), self.explains(target));
        let known = self.instances.get(&key).map_or(&[][..], Vec::as_slice);
        let suits = |it: &&Finished| {
            (!it.unbounded || it.is_first_try == self.is_first_try)
                && it.extents.iter().zip(&wanted).all(|(has, wanted)| has.suits(wanted))
        };
        let finished = match known.iter().find(suits) {
            Some(finished) => finished.clone(),
            None => {
                let extents = self.rounded(target, &wanted, known.is_empty());
                let finished = self.aside(|this| {
                    let mut group = Group::new(this.member(target, extents.clone()), by_numbers, is_task);
                    group.explains = explains;
                    this.lower_group(group, extents)
                })?;
                self.instances.entry(key).or_default().push(finished.clone());
                finished
            }
        };
        // One instance serves all numbers, unless its caller's bounds are needed to bound or shorten a run.
        if (finished.unbounded || finished.grows) && wanted != needed {
            self.sized_by_numbers.insert(target);
            self.instances.remove(&key);
            return self.finished(target, terms);
        }
        Ok(finished)
    }

    /// Whether `Imposs` from a call here refuses a level, as does that from each call within its group.
    fn explains(&self, Target { function, .. }: Target) -> bool {
        let mut explains = self.context.explains && self.failure == Exit::Imposs && self.traits[function].has_imposs;
        let is_in_group = |id: FunctionId| self.traits[id].cycle == self.traits[function].cycle;
        for id in FunctionId::all(if explains { self.traits.len() } else { 0 }).filter(|&id| is_in_group(id)) {
            let visit = &mut |term: &Term| {
                explains &=
                    !matches!(term.kind, TermKind::Call(Call { callee: Callee::Function(id), .. }) if is_in_group(id));
            };
            self.rules.functions[id].sentences.iter().for_each(|sentence| sentence.clause.walk(visit));
        }
        explains
    }

    fn lower_group(&mut self, mut group: Group, extents: Vec<Extent>) -> Flow<Finished> {
        let (outer_runs, statements) = (self.unbounded_runs, self.statements);
        loop {
            let (mut place, mut picks) = (0, false);
            (self.unbounded_runs, self.statements) = (0, statements);
            while place < group.members.len() {
                group = self.lower_member(group, place);
                self.spend_steps(4)?;
                picks |= self.context.picks.any;
                place += 1;
            }
            let depth = group.growth.depth(group.members.len());
            let lines = group.growth.lines(depth);
            if self.revise(&mut group, depth) {
                continue;
            }
            for member in &group.members {
                let routine = &mut self.plan.routines[member.routine];
                routine.most_depth = depth;
                routine.longest_run = member.results.iter().map(|room| room.terms).max().unwrap_or(0);
            }
            let grows = self.gives_much_more(&group.members[0]);
            let unbounded = std::mem::replace(&mut self.unbounded_runs, outer_runs) > 0;
            return Ok(Finished {
                instance: self.instance_of(&group.members[0]),
                extents,
                lines,
                unbounded,
                grows,
                is_first_try: self.is_first_try,
                picks,
            });
        }
    }

    fn lower_member(&mut self, group: Group, place: usize) -> Group {
        let member = group.members[place].clone();
        let (name, instance) = (&self.rules.functions[member.target.function].name, self.instance_of(&member));
        self.begin_routine(name.span);
        let is_task = group.is_task;
        (self.context.picks.is_task, self.context.explains) = (is_task, group.explains);
        (self.context.group, self.context.member, self.turns) = (Some(group), place, FREE_TURNS);
        let parameters = self.pin_cells(&instance.arguments);
        self.member_body(&member, &instance, &parameters);
        let routine = self.end_routine(&name.text, format!("`{}`.", name.text), parameters);
        let results =
            instance.results.iter().flat_map(|cell| self.registers_of(cell)).map(|(words, _)| words).collect();
        self.plan.routines[member.routine] = Routine { results, inner: !is_task, is_task, ..routine };
        self.context.group.take().expect("it was put there")
    }

    fn member_body(&mut self, member: &Member, instance: &Instance, parameters: &[Reg]) {
        let (target, id) = (member.target, member.target.function);
        let (declared, span) = (self.result_cells(id), self.rules.functions[id].name.span);
        let run = |this: &mut Self, values: &[Operand], tail: Option<&TailLoop>| {
            let terms = this.load_from_room(values, (&this.argument_cells(target), &instance.arguments));
            this.assume_numbers(member, &terms);
            this.context.sizes = this.sizes_of(&instance.arguments, &terms);
            let subject = this.subject(target, terms);
            let give: Give<'_, 'a> = &mut |this, terms| {
                this.note_results(&declared, &terms);
                let values = this.store_in_room(&terms, (&declared, &instance.results), span)?;
                this.exit(Exit::Return(values))
            };
            this.sentences(id, &subject, tail, give).map(drop)
        };
        let values: Vec<_> = parameters.iter().copied().map(Operand::Reg).collect();
        let has_tail_call = self.rules.functions[id].sentences.iter().any(|it| tail_call(it, id).is_some());
        // Each call of a task must be seen, so that its outcomes are remembered.
        if !has_tail_call || self.context.picks.is_task {
            let _gone = run(self, &values, None);
            return;
        }
        let variables: Vec<_> = values.iter().map(|&value| self.code.variable(value, "argument")).collect();
        self.looping("tail_call", 1, &mut |this, label| {
            let read =
                |(&variable, &first): (&Reg, &Operand)| this.code.read(variable, this.code.scope.bounds_of(first));
            let values: Vec<_> = variables.iter().zip(&values).map(read).collect();
            run(this, &values, Some(&TailLoop { target, label, variables: variables.clone() }))
        });
    }

    /// Learns the bounds that every call of `member` keeps its numbers within.
    fn assume_numbers(&mut self, member: &Member, terms: &[Vec<Item>]) {
        for ((cell, items), extent) in self.argument_cells(member.target).iter().zip(terms).zip(&member.extents) {
            if let Some(number) = self.number_of(cell, items).filter(|_| extent.numbers != Bounds::WORD) {
                self.code.scope.narrow(&number, extent.numbers);
            }
        }
    }

    fn note_results(&mut self, cells: &[Cell], terms: &[Vec<Item>]) {
        self.in_group(|this, group| {
            for len in this.open_lengths(cells, terms) {
                this.note_result(&mut group.growth, &len, &this.context.sizes.total);
            }
            for ((cell, items), seen) in cells.iter().zip(terms).zip(&mut group.members[this.context.member].given) {
                *seen = seen.max(this.room_needed(cell, items));
            }
        });
    }
}
