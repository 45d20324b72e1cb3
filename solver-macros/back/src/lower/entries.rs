//! The functions that are called from outside: one for each move, `Admiss`, the goal, and each claim.

use super::Lowerer;
use super::calls::{Subject, Target};
use super::control::End;
use super::items::{Item, Shape};
use super::linear::{Bounds, Linear};
use super::store::Given;
use super::types::holds_bag;
use crate::plan::{Exit, Moves, Operand, RoutineId};
use crate::rules::{Claim, Clause, FunctionId, Move, MoveName, Role, Type, Value};

/// The state that an entry takes, and the place of its move among those that share it.
struct Input {
    fields: Vec<Item>,
    given: Given,
    ordinal: Operand,
}

impl<'a> Lowerer<'a> {
    pub(super) fn lower_entries(&mut self) {
        let rules = self.rules;
        for (name, entry) in rules.moves.entries.iter().enumerate() {
            if entry.count() > self.strategy.specialised {
                self.lower_moves(name, None);
                continue;
            }
            for arguments in entry.argument_lists() {
                self.lower_moves(name, Some(Move { name, arguments }));
            }
        }
        self.plan.admit = rules.function(&Role::Admiss).map(|admiss| {
            self.entry(("admiss", "`Admiss`.".to_owned()), 1, vec![self.plan.state_words], &mut |this, input| {
                let fields = input.fields.iter().map(|field| vec![field.clone()]).collect();
                this.give_state(
                    admiss,
                    &this.subject(Target { function: admiss, move_name: None }, fields),
                    &input.given,
                )
            })
        });
        self.plan.goal = self.matcher("goal", &rules.goals.iter().map(|goal| &goal.clause).collect::<Vec<_>>());
        for assertion in &rules.assertions {
            let claim = if let Claim::States(_, clause) = &assertion.claim {
                Some(self.matcher("claim", &[clause]))
            } else {
                None
            };
            self.plan.claims.push(claim);
        }
    }

    /// Lowers one known move, or else all that have this name at once.
    fn lower_moves(&mut self, name: usize, only: Option<Move>) {
        let (rules, entry) = (self.rules, &self.rules.moves.entries[name]);
        let count = if only.is_some() { 1 } else { entry.count() };
        let shown = only.as_ref().map_or_else(|| entry.name.text.clone(), |mv| rules.show_move(mv));
        let subject = |this: &mut Self, function, input: &Input| {
            let arguments = match &only {
                Some(mv) => {
                    entry.arguments.iter().zip(&mv.arguments).map(|(ty, value)| this.constant(ty, value)).collect()
                }
                None => this.arguments_at(entry, input.ordinal),
            };
            let terms = arguments.into_iter().chain(input.fields.iter().cloned()).map(|term| vec![term]).collect();
            this.subject(Target { function, move_name: Some(name) }, terms)
        };
        let function = rules.function(&Role::Try).expect("sound rules have `Try`");
        let names = (&*format!("try_{shown}"), format!("`Try` for the move {shown}"));
        let attempt = self.entry(names, count, vec![self.plan.state_words], &mut |this, input| {
            let subject = subject(this, function, input);
            this.give_state(function, &subject, &input.given)
        });
        let cost = rules.function(&Role::Cost).map(|function| {
            self.entry(
                (&format!("cost_{shown}"), format!("`Cost` for the move {shown}")),
                count,
                vec![0],
                &mut |this, input| {
                    let (subject, cells) = (subject(this, function, input), this.result_cells(function));
                    this.sentences(function, &subject, None, &mut |this, terms| {
                        this.store_cells(&terms, &cells).and_then(|cost| this.exit(Exit::Return(cost)))
                    })
                },
            )
        });
        let first = self.plan.moves.last().map_or(0, |moves| moves.first + moves.count);
        self.plan.moves.push(Moves { name, first, count: count as usize, attempt, cost });
    }

    /// A known argument of a move. A bag is packed, so that it has its type's order.
    fn constant(&mut self, ty: &Type, value: &Value) -> Item {
        match ty.code(value).filter(|_| holds_bag(ty) || value.atom().is_none() && ty.node().is_stored_as_code()) {
            Some(code) => self.term_of(Linear::of(code), ty),
            None => value.into(),
        }
    }

    /// The arguments of the move at a place among those of one name.
    fn arguments_at(&mut self, entry: &MoveName, ordinal: Operand) -> Vec<Item> {
        match self.term_of(ordinal.into(), &entry.argument_type()).shape {
            Shape::Sequence(arguments) => arguments.to_vec(),
            _ => unreachable!("they are a record"),
        }
    }

    fn give_state(&mut self, function: FunctionId, subject: &Subject, given: &Given) -> End {
        self.sentences(function, subject, None, &mut |this, fields| {
            let state = this.pack_state(&fields.concat(), given)?;
            this.exit(Exit::Return(vec![state]))
        })
    }

    /// The function that gives nothing if any of `clauses` matches a state, and else `Imposs`.
    fn matcher(&mut self, name: &str, clauses: &[&'a Clause]) -> RoutineId {
        self.entry((name, format!("Whether a state matches the {name}.")), 1, Vec::new(), &mut |this, input| {
            this.context.in_claim = name == "claim";
            this.context.state = input.fields.iter().cloned().map(Some).collect();
            for clause in clauses {
                this.attempt("pattern", &mut |this| {
                    this.match_clause(clause, &input.fields, &mut |this| this.exit(Exit::Return(Vec::new())))
                })?;
            }
            this.fail()
        })
    }

    /// Lowers a function of a state and, if it serves several moves, of the place of one among them.
    fn entry(
        &mut self,
        (name, summary): (&str, String),
        moves: u64,
        results: Vec<usize>,
        body: &mut dyn FnMut(&mut Self, &Input) -> End,
    ) -> RoutineId {
        self.begin_routine(self.rules.moves.span);
        let state = self.scope.pin(self.plan.state_words, Bounds::WORD);
        let ordinal = self.scope.pin(0, Bounds::new(0, moves - 1));
        self.scope.name(Operand::Reg(state), "state");
        self.scope.name(Operand::Reg(ordinal), "ordinal");
        let _gone = self.spend_steps(1).and_then(|()| {
            let (fields, given) = self.unpack_state(Operand::Reg(state))?;
            body(self, &Input { fields, given, ordinal: Operand::Reg(ordinal) })
        });
        let mut function = self.end_routine(name, summary, if moves > 1 { vec![state, ordinal] } else { vec![state] });
        function.results = results;
        self.plan.routines.push(function);
        RoutineId(self.plan.routines.len() - 1)
    }
}
