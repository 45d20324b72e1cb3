//! Asks the naive matcher and the interpreter the same questions.

use refal_solver_tests::naive::{self, Answer, Naive};
use solver_compiler::interpret::{Machine, Outcome, Stop, Successors};
use solver_compiler::lower::{STRATEGIES, lower_with};
use solver_compiler::rules::{Claim, Role, Rules, Value};

use crate::census::Census;
use crate::guards::{BROKEN, guarded};
use crate::table::Table;

/// What a question comes to.
#[derive(Clone, Debug, PartialEq)]
pub enum Verdict {
    State(Vec<u64>),
    Impossible,
    Inadmissible,
    Cost(u32),
    Truth(bool),
    Fault,
}

impl From<Outcome> for Verdict {
    fn from(outcome: Outcome) -> Self {
        match outcome {
            Outcome::State(words) => Self::State(words),
            Outcome::Impossible => Self::Impossible,
            Outcome::Inadmissible => Self::Inadmissible,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Question {
    Step(usize),
    Cost(usize),
    Admit,
    Goal,
    Claim(usize),
}

/// The interpreter's answer.
pub fn ask(machine: &mut Machine, state: &[u64], question: Question) -> Result<Verdict, Stop> {
    match question {
        Question::Step(mv) => machine.step(state, mv).map(Verdict::from),
        Question::Cost(mv) => machine.cost(state, mv).map(Verdict::Cost),
        Question::Admit => machine.admit(state).map(Verdict::from),
        Question::Goal => machine.is_goal(state).map(Verdict::Truth),
        Question::Claim(place) => machine.matches(place, 0, state).map(Verdict::Truth),
    }
}

pub struct Comparison<'a> {
    rules: &'a Rules,
    pub naive: Naive<'a>,
    moves: Vec<Vec<Value>>,
    /// For each strategy that copes with the rules, its plan as it is and with guards.
    machines: Vec<(String, Machine)>,
}

impl<'a> Comparison<'a> {
    pub fn new(table: &'a Table, census: &mut Census) -> Self {
        let (rules, mut machines) = (table.rules(), Vec::new());
        for (place, strategy) in STRATEGIES.into_iter().enumerate() {
            match lower_with(rules, &table.source, strategy) {
                Ok(plan) => {
                    census.add("plans");
                    machines.push((format!("strategy {place}"), Machine::new(&plan, rules)));
                    machines.push((format!("strategy {place}, guarded"), Machine::new(&guarded(plan), rules)));
                }
                Err(error) => census.add(format!("strategy {place}: {}", error.message.replace(char::is_numeric, ""))),
            }
        }
        let moves = rules.all_moves().iter().map(|mv| rules.move_terms(mv)).collect();
        Self { rules, naive: Naive::new(rules), moves, machines }
    }

    /// Asks all that can be asked about `state`, and gives the states that follow it.
    pub fn state(&mut self, state: &[Value], census: &mut Census) -> Vec<Vec<Value>> {
        let claims = (0..self.rules.assertions.len()).map(Question::Claim);
        for question in [Question::Admit, Question::Goal].into_iter().chain(claims) {
            self.agree(state, question, census);
        }
        let (mut next, mut is_settled) = (Vec::new(), true);
        for mv in 0..self.moves.len() {
            match self.agree(state, Question::Step(mv), census) {
                Some(Verdict::State(words)) => {
                    next.push(self.rules.unpack(&words));
                    is_settled &= self.agree(state, Question::Cost(mv), census).is_some();
                }
                verdict => is_settled &= verdict.is_some(),
            }
        }
        for (name, machine) in self.machines.iter_mut().filter(|_| is_settled) {
            let words = self.rules.pack(state);
            let (all, each) = (expand(machine, &words, self.rules), step_each(machine, &words, self.moves.len()));
            assert_eq!(all, each, "{name}: `expand` of {}", self.rules.show_state(state));
        }
        next
    }

    /// The naive matcher's verdict, which every machine must share; or none if it gave up.
    fn agree(&mut self, state: &[Value], question: Question, census: &mut Census) -> Option<Verdict> {
        let describe = |this: &Self| match question {
            Question::Step(mv) | Question::Cost(mv) => {
                format!("{question:?}, {}, from {}", this.rules.show(&this.moves[mv]), this.rules.show_state(state))
            }
            _ => format!("{question:?} of {}", this.rules.show_state(state)),
        };
        let expected = match self.expected(state, question) {
            Ok(verdict) => verdict,
            Err(naive::Stop::Imposs) => Verdict::Impossible,
            Err(naive::Stop::Fault) => Verdict::Fault,
            Err(naive::Stop::NoSentence) => panic!("the checker missed that no sentence applies: {}", describe(self)),
            Err(naive::Stop::TooLong) => {
                census.add("questions given up");
                return None;
            }
        };
        let words = self.rules.pack(state);
        for place in 0..self.machines.len() {
            let found = ask(&mut self.machines[place].1, &words, question);
            let agrees = match &found {
                Ok(verdict) => *verdict == expected,
                Err(Stop::Fault(fault)) => {
                    census.add(format!("{:?}", fault.kind));
                    fault.diagnostic.message != BROKEN && (expected == Verdict::Fault || self.naive.may_fault)
                }
                Err(Stop::OutOfWork) => false,
            };
            let name = &self.machines[place].0;
            assert!(agrees, "{name}: {}\nexpected {expected:x?}\nfound {found:x?}", describe(self));
        }
        census.add(match (question, &expected) {
            (Question::Step(_), Verdict::State(_)) => "legal moves",
            (Question::Step(_), Verdict::Impossible) => "impossible moves",
            (Question::Step(_), Verdict::Inadmissible) => "inadmissible moves",
            (Question::Goal, Verdict::Truth(true)) => "goals",
            (_, Verdict::Fault) => "faults",
            _ => "other answers",
        });
        Some(expected)
    }

    fn expected(&mut self, state: &[Value], question: Question) -> Answer<Verdict> {
        let (rules, naive) = (self.rules, self.naive.afresh());
        let with_move = |mv: usize| [&self.moves[mv], state].concat();
        let admit = |naive: &mut Naive, state| match naive.run(&Role::Admiss, state) {
            Err(naive::Stop::Imposs) => Ok(Verdict::Inadmissible),
            admitted => Ok(Verdict::State(rules.pack(&admitted?))),
        };
        match question {
            Question::Step(mv) => naive.run(&Role::Try, with_move(mv)).and_then(|next| admit(naive, next)),
            Question::Admit => admit(naive, state.to_vec()),
            Question::Cost(mv) => match naive.run(&Role::Cost, with_move(mv))?[..] {
                [Value::Atom(cost)] => Ok(Verdict::Cost(cost.value as u32)),
                _ => unreachable!("a cost is one number"),
            },
            Question::Goal => naive.any(rules.goals.iter().map(|goal| &goal.clause), state).map(Verdict::Truth),
            Question::Claim(place) => match &rules.assertions[place].claim {
                Claim::States(_, clause) => naive.claim(clause, state).map(Verdict::Truth),
                _ => Err(naive::Stop::TooLong),
            },
        }
    }
}

/// Each legal move with its cost and state, or the first move that faults.
type Expansion = Result<Vec<(usize, u32, Vec<u64>)>, (usize, Stop)>;

fn expand(machine: &mut Machine, state: &[u64], rules: &Rules) -> Expansion {
    let (room, words) = (rules.move_count() as usize, state.len());
    let mut out = Successors { len: 0, moves: vec![0; room], costs: vec![1; room], states: vec![0; room * words] };
    machine.expand(state, &mut out)?;
    Ok((0..out.len)
        .map(|at| (out.moves[at] as usize, out.costs[at], out.states[at * words..][..words].to_vec()))
        .collect())
}

fn step_each(machine: &mut Machine, state: &[u64], moves: usize) -> Expansion {
    let mut legal = Vec::new();
    for mv in 0..moves {
        if let Outcome::State(next) = machine.step(state, mv).map_err(|stop| (mv, stop))? {
            legal.push((mv, machine.cost(state, mv).map_err(|stop| (mv, stop))?, next));
        }
    }
    Ok(legal)
}
