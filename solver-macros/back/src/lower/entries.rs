//! The routines that are called from outside: one for each move, and for `Admiss`, `Estimate`, `Read` and `Show`.

use solver_model::rules::{BoardFunction, FieldId, FunctionId, Grid, Move, MoveName, Role, Type, Value, whole_size};

use super::builder::linear::{Bounds, Linear};
use super::calls::{Subject, Target};
use super::control::End;
use super::fields::UsedFields;
use super::tries::narrowed;
use super::values::fit::Blame;
use super::values::items::{Item, Shape};
use super::values::store::Given;
use super::values::types::holds_bag;
use super::{Lowerer, STRATEGIES, Strategy};
use crate::plan::{Exit, Moves, Operand, Reg, Routine, RoutineId};

/// The state that an entry takes, and the place of its move among those that share it.
pub struct Input {
    pub fields: Vec<Item>,
    given: Given,
    pub ordinal: Operand,
}

/// What an entry is like.
#[derive(Clone, Default)]
pub struct Heading {
    pub name: String,
    pub summary: String,
    /// If it serves several moves, how many. It then takes the place of one among them, after the state.
    pub moves: Option<u64>,
    /// The words in each of its results.
    pub results: Vec<usize>,
    pub fields: UsedFields,
}

impl Heading {
    pub fn new(name: &str, summary: &str, results: Vec<usize>) -> Self {
        Self { name: name.to_owned(), summary: summary.to_owned(), results, ..Self::default() }
    }
}

/// The moves that share a routine: one that is known, or else all that have a name.
pub struct MoveSet {
    name: usize,
    only: Option<Move>,
}

impl<'a> Lowerer<'a> {
    pub(super) fn lower_entries(&mut self) {
        let (rules, sets) = (self.rules, self.move_sets());
        self.folded = self.folded_members();
        sets.iter().for_each(|set| self.lower_moves(set));
        self.plan.admit = rules.function(&Role::Admiss).map(|admiss| self.lower_admiss(admiss));
        self.plan.goal = self.lower_goal();
        self.plan.estimate = rules.function(&Role::Estimate).map(|estimate| self.lower_estimate(estimate));
        // No search runs what follows, so its size must not cost the moves their faster code.
        let [.., Strategy { statements, steps, .. }] = STRATEGIES;
        self.strategy = Strategy { statements, steps, ..self.strategy };
        self.plan.read = rules.read.as_ref().map(|read| self.lower_read(read));
        self.plan.explain = rules.explained_admiss().map(|admiss| self.lower_explain(admiss));
        self.plan.show = rules.show.as_ref().map(|show| self.lower_show(show));
        self.plan.claims = rules.claims().map(|assertion| self.lower_claim(&assertion.claim)).collect();
        self.lower_audit(&sets);
    }

    fn move_sets(&self) -> Vec<MoveSet> {
        let mut sets = Vec::new();
        // In a debug build, each call of a move takes a copy of the state on its caller's stack.
        let specialised = if self.rules.state_bits() > 4_096 { 1 } else { self.strategy.specialised };
        for (name, entry) in self.rules.moves.entries.iter().enumerate() {
            if entry.count() > specialised || narrowed(self.rules, entry).is_some() {
                sets.push(MoveSet { name, only: None });
                continue;
            }
            let moves = entry.argument_lists().map(|arguments| Move { name, arguments });
            sets.extend(moves.map(|mv| MoveSet { name, only: Some(mv) }));
        }
        sets
    }

    fn lower_moves(&mut self, set: &MoveSet) {
        let (attempt, cost) = (self.lower_try(set, None), self.lower_cost(set));
        let first = self.plan.moves.last().map_or(0, |moves| moves.first + moves.count);
        let (rules, count) = (self.rules, self.count_of(set));
        let entry = &rules.moves.entries[set.name];
        let narrowing = set.only.is_none().then(|| narrowed(rules, entry)).flatten();
        let narrowing = narrowing.map(|(candidates, most)| self.lower_tries(entry, &candidates, most));
        self.plan.moves.push(Moves { name: set.name, first, count, attempt, cost, narrowing });
    }

    /// `Try`, and then the task for `Admiss` if one is given.
    pub(super) fn lower_try(&mut self, set: &MoveSet, admiss: Option<RoutineId>) -> RoutineId {
        let function = self.rules.function(&Role::Try).expect("sound rules have `Try`");
        self.entry(self.heading(set, function, self.plan.state_words), &mut |this, input| {
            let subject = this.move_subject(function, set, input);
            this.give_state(function, &subject, &input.given, admiss)
        })
    }

    pub(super) fn lower_cost(&mut self, set: &MoveSet) -> Option<RoutineId> {
        let cost = self.rules.function(&Role::Cost)?;
        Some(self.entry(self.heading(set, cost, 0), &mut |this, input| {
            let subject = this.move_subject(cost, set, input);
            this.give_number(cost, &subject)
        }))
    }

    fn count_of(&self, set: &MoveSet) -> u64 {
        if set.only.is_some() { 1 } else { self.rules.moves.entries[set.name].count() }
    }

    fn heading(&self, set: &MoveSet, function: FunctionId, result: usize) -> Heading {
        let fields = self.fields_of_move(function, &self.rules.moves.entries[set.name]);
        let function = &self.rules.functions[function].name.text;
        let name = &self.rules.moves.entries[set.name].name.text;
        let shown = set.only.as_ref().map_or_else(|| name.clone(), |mv| self.rules.show_move(mv));
        let (name, summary) = (format!("{function}_{shown}"), format!("`{function}` for the move {shown}"));
        let moves = Some(self.count_of(set)).filter(|&count| count > 1);
        Heading { name, summary, moves, results: vec![result], fields }
    }

    fn move_subject(&mut self, function: FunctionId, set: &MoveSet, input: &Input) -> Subject {
        let entry = &self.rules.moves.entries[set.name];
        let arguments = match &set.only {
            Some(mv) => entry.arguments.iter().zip(&mv.arguments).map(|(ty, value)| self.constant(ty, value)).collect(),
            None => self.arguments_at(entry, input.ordinal.into()),
        };
        let terms = arguments.into_iter().chain(input.fields.iter().cloned()).map(|term| vec![term]).collect();
        self.subject(Target { function, move_name: Some(set.name) }, terms)
    }

    fn state_subject(&self, function: FunctionId, input: &Input) -> Subject {
        self.subject(Target { function, move_name: None }, input.fields.iter().map(|it| vec![it.clone()]).collect())
    }

    pub(super) fn lower_admiss(&mut self, admiss: FunctionId) -> RoutineId {
        self.entry(Heading::new("admiss", "`Admiss`.", vec![self.plan.state_words]), &mut |this, input| {
            this.give_state(admiss, &this.state_subject(admiss, input), &input.given, None)
        })
    }

    fn lower_explain(&mut self, admiss: FunctionId) -> RoutineId {
        self.entry(Heading::new("reason", "Why `Admiss` refuses a level.", vec![0]), &mut |this, input| {
            this.context.explains = true;
            this.sentences(admiss, &this.state_subject(admiss, input), None, &mut |this, _| this.exit(Exit::Imposs))
        })
    }

    fn lower_estimate(&mut self, estimate: FunctionId) -> RoutineId {
        self.entry(Heading::new("lower_bound", "`Estimate`.", vec![0]), &mut |this, input| {
            this.give_number(estimate, &this.state_subject(estimate, input))
        })
    }

    fn lower_read(&mut self, BoardFunction { function, board }: &BoardFunction) -> RoutineId {
        let span = self.rules.functions[*function].name.span;
        self.begin_routine(span);
        self.context.explains = self.rules.has_reasons();
        if let Some(&Grid { columns, rows, size: Some(size), .. }) = self.rules.grid.as_ref() {
            let field = |id| (id == size).then(|| Item::from(&whole_size(columns, rows)));
            self.context.state = FieldId::all(self.rules.state.entries.len()).map(field).collect();
        }
        let packed = self.code.scope.pin(words_of(board), Bounds::WORD);
        let zeros = self.code.table(vec![0; self.plan.state_words]);
        let _gone: End = self.unpack_state(zeros, &None).and_then(|(_, blank)| {
            let rows = self.unpack(board, packed.into(), 0, true);
            let fields = self.call_function(*function, &[rows], span)?;
            let state = self.pack_state(&fields, &blank)?;
            self.exit(Exit::Return(vec![state]))
        });
        self.end_entry(Heading::new("from_board", "`Read`.", vec![self.plan.state_words]), vec![packed])
    }

    fn lower_show(&mut self, BoardFunction { function, board }: &BoardFunction) -> RoutineId {
        let span = self.rules.functions[*function].name.span;
        self.entry(Heading::new("to_board", "`Show`.", vec![words_of(board)]), &mut |this, input| {
            let rows = this.call_function(*function, &input.fields, span)?;
            let rows = this.fit(&rows[0], board, Blame::At(span))?;
            let packed = this.pack(&rows, board)?;
            let packed = this.code.as_array(packed);
            this.exit(Exit::Return(vec![packed]))
        })
    }

    /// A known argument of a move. A bag is packed, so that it has its type's order.
    fn constant(&mut self, ty: &Type, value: &Value) -> Item {
        match ty.code(value).filter(|_| holds_bag(ty) || value.atom().is_none() && ty.node().is_stored_as_code()) {
            Some(code) => self.term_of(Linear::of(code), ty),
            None => value.into(),
        }
    }

    /// The arguments of the move at a place among those of one name.
    pub(super) fn arguments_at(&mut self, entry: &MoveName, ordinal: Linear) -> Vec<Item> {
        match self.term_of(ordinal, &entry.argument_type()).shape {
            Shape::Sequence(arguments) => arguments.to_vec(),
            _ => unreachable!("they are a record"),
        }
    }

    fn give_state(&mut self, function: FunctionId, subject: &Subject, given: &Given, then: Option<RoutineId>) -> End {
        self.sentences(function, subject, None, &mut |this, fields| {
            let state = this.pack_state(&fields.concat(), given)?;
            let state = then.map_or(state, |task| this.recall_with_state(task, state));
            this.exit(Exit::Return(vec![state]))
        })
    }

    fn give_number(&mut self, function: FunctionId, subject: &Subject) -> End {
        let cells = self.result_cells(function);
        self.sentences(function, subject, None, &mut |this, terms| {
            this.store_cells(&terms, &cells).and_then(|number| this.exit(Exit::Return(number)))
        })
    }

    /// Lowers a routine that takes a state.
    pub(super) fn entry(&mut self, heading: Heading, body: &mut dyn FnMut(&mut Self, &Input) -> End) -> RoutineId {
        (self.unbounded_runs, self.is_first_try) = (0, self.plan.audit.is_none());
        let first = self.entry_once(heading.clone(), body);
        if std::mem::take(&mut self.is_first_try) && self.unbounded_runs > 0 {
            // This is seldom run, so it does not count toward the size of the fast code.
            let statements = self.statements;
            self.plan.routines[first].roomier = Some(self.entry_once(heading, body));
            self.plan.routines[first].picks |= self.context.picks.any;
            self.statements = statements;
        }
        first
    }

    fn entry_once(&mut self, heading: Heading, body: &mut dyn FnMut(&mut Self, &Input) -> End) -> RoutineId {
        self.begin_routine(self.rules.moves.span);
        self.context.picks.is_task = self.plan.audit.is_some();
        let state = self.parameter("state", self.plan.state_words, Bounds::WORD);
        let ordinal = self.parameter("ordinal", 0, Bounds::new(0, heading.moves.map_or(0, |count| count - 1)));
        self.context.parameters = [state].into_iter().chain(heading.moves.map(|_| ordinal)).collect();
        let _gone = self.spend_steps(1).and_then(|()| {
            let (fields, given) = self.unpack_state(state.into(), &heading.fields)?;
            body(self, &Input { fields, given, ordinal: ordinal.into() })
        });
        let parameters = std::mem::take(&mut self.context.parameters);
        self.end_entry(heading, parameters)
    }

    pub(super) fn parameter(&mut self, name: &str, words: usize, bounds: Bounds) -> Reg {
        let reg = self.code.scope.pin(words, bounds);
        self.code.scope.name(reg.into(), name);
        reg
    }

    fn end_entry(&mut self, heading: Heading, parameters: Vec<Reg>) -> RoutineId {
        let Heading { name, summary, results, .. } = heading;
        let (is_task, picks) = (self.context.picks.is_task, self.context.picks.any);
        let routine = Routine { results, is_task, picks, ..self.end_routine(&name, summary, parameters) };
        self.plan.routines.push(routine);
        RoutineId(self.plan.routines.len() - 1)
    }
}

fn words_of(board: &Type) -> usize {
    board.bits().div_ceil(64).max(1) as usize
}
