//! The functions that are called from outside: one for each move, `Admiss`, the goal, and each claim.

use super::Lowerer;
use super::bits::Bits;
use super::calls::Target;
use super::control::{End, Flow};
use super::items::Item;
use super::linear::{Bounds, Linear};
use super::store::Given;
use crate::plan::Operand::{self, Const};
use crate::plan::{Arithmetic, Exit, Moves, RoutineId};
use crate::rules::{Claim, Clause, Form, Move, MoveName, Role, Type, Value};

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
                this.give_state(admiss, &input.fields, &input.given)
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
                None => this.arguments_at(entry, input.ordinal)?,
            };
            let terms = arguments.into_iter().chain(input.fields.iter().cloned()).map(|term| vec![term]).collect();
            Ok(this.subject(Target { function, move_name: Some(name) }, terms))
        };
        let function = rules.function(&Role::Try).expect("sound rules have `Try`");
        let names = (&*format!("try_{shown}"), format!("`Try` for the move {shown}"));
        let attempt = self.entry(names, count, vec![self.plan.state_words], &mut |this, input| {
            let subject = subject(this, function, input)?;
            this.give_state(function, &subject, &input.given)
        });
        let cost = rules.function(&Role::Cost).map(|function| {
            self.entry(
                (&format!("cost_{shown}"), format!("`Cost` for the move {shown}")),
                count,
                vec![0],
                &mut |this, input| {
                    let (subject, cells) = (subject(this, function, input)?, this.result_cells(function));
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
        if !matches!(value, Value::Bag(_)) {
            return value.into();
        }
        let table = self.table_of(ty, std::slice::from_ref(value));
        self.unpack(ty, table, 0, true)
    }

    fn table_of(&mut self, ty: &Type, values: &[Value]) -> Operand {
        let mut words = vec![0; (ty.bits() * values.len() as u64).div_ceil(64).max(1) as usize];
        for (place, value) in values.iter().enumerate() {
            ty.pack(value, &mut words, place as u64 * ty.bits());
        }
        self.table(words)
    }

    /// The arguments of the move at a place among those of one name.
    fn arguments_at(&mut self, entry: &MoveName, ordinal: Operand) -> Flow<Vec<Item>> {
        let (mut arguments, mut stride) = (Vec::new(), entry.count());
        for ty in &entry.arguments {
            let (count, before) = (ty.count(), entry.count() / stride);
            stride /= count;
            let mut digit =
                self.arithmetic(Arithmetic::Div, ordinal, Const(stride), Bounds::new(0, before * count - 1));
            if before > 1 {
                digit = self.arithmetic(Arithmetic::Rem, digit, Const(count), Bounds::new(0, count - 1));
            }
            if ty.form == Form::Atom {
                arguments.push(self.decoded(digit.into(), &ty.atoms).into());
                continue;
            }
            self.require_room(count.saturating_mul(ty.bits()) / 4)?;
            let (table, at) =
                (self.table_of(ty, &ty.values()), self.bits_in(&Linear::from(digit), count - 1, ty.bits()));
            let packed = self.isolate(Bits::part(table, at, ty.bits()), ty.bits());
            arguments.push(self.unpack(ty, packed, 0, true));
        }
        Ok(arguments)
    }

    fn give_state(&mut self, function: usize, subject: &[Item], given: &Given) -> End {
        self.sentences(function, subject, None, &mut |this, fields| {
            let state = this.pack_state(&fields.concat(), given)?;
            this.exit(Exit::Return(vec![state]))
        })
    }

    /// The function that gives nothing if any of `clauses` matches a state, and else `Imposs`.
    fn matcher(&mut self, name: &str, clauses: &[&'a Clause]) -> RoutineId {
        self.entry((name, format!("Whether a state matches the {name}.")), 1, Vec::new(), &mut |this, input| {
            this.context.in_claim = name == "claim";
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
