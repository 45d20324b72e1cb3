//! Asks the naive matcher and the interpreter the same questions.

use fastrand::Rng;
use refal_solver_tests::naive::{self, Answer, Naive};
use refal_solver_tests::random;
use solver_compiler::interpret::{Machine, Outcome, Stop, Successors};
use solver_compiler::lower::{STRATEGIES, lower_with};
use solver_compiler::rules::{Assertion, Claim, Role, Rules, Value};
use solver_compiler::tokens::Source;

use crate::census::Census;
use crate::guards::{BROKEN, guarded};

/// What a question comes to.
#[derive(Clone, Debug, PartialEq)]
pub enum Verdict {
    State(Vec<u64>),
    Impossible,
    Inadmissible,
    Number(u64),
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
pub enum Question<'w> {
    Step(usize),
    Cost(usize),
    Admit,
    Goal,
    Estimate,
    /// An assertion, and one of its clauses.
    Claim(usize, usize),
    /// An assertion, a move, and the state after it.
    StepClaim(usize, usize, &'w [u64]),
}

/// The interpreter's answer.
pub fn ask(machine: &mut Machine, state: &[u64], question: Question) -> Result<Verdict, Stop> {
    match question {
        Question::Step(mv) => machine.step(state, mv as u64).map(Verdict::from),
        Question::Cost(mv) => machine.cost(state, mv as u64).map(|cost| Verdict::Number(cost.into())),
        Question::Admit => machine.admit(state).map(Verdict::from),
        Question::Goal => machine.is_goal(state).map(Verdict::Truth),
        Question::Estimate => Ok(machine.estimate(state)?.map_or(Verdict::Impossible, Verdict::Number)),
        Question::Claim(place, clause) => machine.matches(place, clause, state).map(Verdict::Truth),
        Question::StepClaim(place, mv, next) => machine.matches_step(place, state, mv as u64, next).map(Verdict::Truth),
    }
}

pub struct Comparison<'a> {
    rules: &'a Rules,
    claims: &'a [Assertion],
    pub naive: Naive<'a>,
    moves: Vec<Vec<Value>>,
    /// For each strategy that copes with the rules, its plan as it is and with guards.
    machines: Vec<(String, Machine)>,
}

impl<'a> Comparison<'a> {
    /// Holds the code for `lowered` against the meaning of `rules`, whose states and moves are laid out alike.
    pub fn new(rules: &'a Rules, lowered: &Rules, source: &Source, census: &mut Census) -> Self {
        let mut machines = Vec::new();
        for (place, strategy) in STRATEGIES.into_iter().enumerate() {
            match lower_with(lowered, source, strategy) {
                Ok(plan) => {
                    census.add("plans");
                    machines.push((format!("strategy {place}"), Machine::new(&plan, lowered)));
                    machines.push((format!("strategy {place}, guarded"), Machine::new(&guarded(plan), lowered)));
                }
                Err(error) => census.add(format!("strategy {place}: {}", error.message.replace(char::is_numeric, ""))),
            }
        }
        let (naive, moves) = (Naive::new(rules), rules.all_moves().iter().map(|mv| rules.move_terms(mv)).collect());
        assert!(naive.moves().into_iter().all(|in_order| in_order == moves), "the moves are out of order");
        let claims = if std::ptr::eq(rules, lowered) { &rules.assertions[..] } else { &[] };
        Self { rules, claims, naive, moves, machines }
    }

    /// Compares on random states, and on some that moves lead to.
    pub fn sample(&mut self, seed: u64, states: usize, census: &mut Census) {
        let mut rng = Rng::with_seed(seed);
        let starts = self.rules.starts.iter().filter(|start| start.origin.is_none());
        let mut next = starts.map(|start| start.state.clone()).collect();
        for turn in 0..states {
            let state = rng.choice(next).filter(|_| turn % 3 == 0);
            next = self.state(&state.unwrap_or_else(|| random::state(self.rules, &mut rng)), census);
        }
    }

    /// Asks all that can be asked about `state`, and gives the states that follow it.
    fn state(&mut self, state: &[Value], census: &mut Census) -> Vec<Vec<Value>> {
        let is_about_steps = |&(_, it): &(usize, &Assertion)| matches!(it.claim, Claim::Steps(..));
        let (steps, states): (Vec<_>, Vec<_>) = self.claims.iter().enumerate().partition(is_about_steps);
        let tests = states.iter().flat_map(|&(place, it)| (0..it.claim.clauses().len()).map(move |at| (place, at)));
        let tests = tests.map(|(place, clause)| Question::Claim(place, clause));
        for question in [Question::Admit, Question::Goal, Question::Estimate].into_iter().chain(tests) {
            self.agree(state, question, census);
        }
        let (mut next, mut is_settled) = (Vec::new(), true);
        for mv in 0..self.moves.len() {
            match self.agree(state, Question::Step(mv), census) {
                Some(Verdict::State(words)) => {
                    next.push(self.rules.unpack(&words));
                    for &(place, _) in &steps {
                        self.agree(state, Question::StepClaim(place, mv, &words), census);
                    }
                    is_settled &= self.agree(state, Question::Cost(mv), census).is_some();
                }
                verdict => is_settled &= verdict.is_some(),
            }
            // The other moves are likely to be as slow.
            if !is_settled {
                break;
            }
        }
        for (name, machine) in self.machines.iter_mut().filter(|_| is_settled) {
            let words = self.rules.pack(state);
            let (all, each) = (expand(machine, &words), step_each(machine, &words, self.moves.len()));
            assert_eq!(all, each, "{name}: `expand` of {}", self.rules.show_state(state));
        }
        next
    }

    /// The naive matcher's verdict, which every machine must share; or none if it gave up.
    fn agree(&mut self, state: &[Value], question: Question, census: &mut Census) -> Option<Verdict> {
        let describe = |this: &Self| match question {
            Question::Step(mv) | Question::Cost(mv) | Question::StepClaim(_, mv, _) => {
                format!("{question:?}, {}, from {}", this.rules.show(&this.moves[mv]), this.rules.show_state(state))
            }
            _ => format!("{question:?} of {}", this.rules.show_state(state)),
        };
        let expected = match self.expected(state, question) {
            Ok(verdict) => verdict,
            Err(naive::Stop::Imposs) => Verdict::Impossible,
            Err(naive::Stop::Fault | naive::Stop::Outside) => Verdict::Fault,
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
            let show = |verdict: &Verdict| match verdict {
                Verdict::State(words) => format!("{} {words:x?}", self.rules.show_state(&self.rules.unpack(words))),
                _ => format!("{verdict:?}"),
            };
            assert!(
                agrees,
                "{name}: {}\nexpected {}\nfound {:?}",
                describe(self),
                show(&expected),
                found.as_ref().map(show)
            );
        }
        if let (Question::StepClaim(place, ..), Verdict::Truth(true)) = (question, &expected) {
            census.add_clause(self.claims[place].claim.clauses()[0]);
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
        let clause = |place: usize, at: usize| rules.assertions[place].claim.clauses()[at];
        let number = |terms: Vec<Value>| Verdict::Number(terms[0].atom().expect("it is a number").value as u64);
        let admit = |naive: &mut Naive, state| match naive.run(&Role::Admiss, state) {
            Err(naive::Stop::Imposs) => Ok(Verdict::Inadmissible),
            admitted => Ok(Verdict::State(rules.pack(&admitted?))),
        };
        match question {
            Question::Step(mv) => naive.run(&Role::Try, with_move(mv)).and_then(|next| admit(naive, next)),
            Question::Admit => admit(naive, state.to_vec()),
            Question::Cost(mv) => naive.run(&Role::Cost, with_move(mv)).map(number),
            Question::Estimate => naive.run(&Role::Estimate, state.to_vec()).map(number),
            Question::Goal => naive.any(rules.goals.iter().map(|goal| &goal.clause), state).map(Verdict::Truth),
            Question::Claim(place, at) => naive.claim(clause(place, at), state, None).map(Verdict::Truth),
            Question::StepClaim(place, mv, next) => {
                naive.claim(clause(place, 0), state, Some((&self.moves[mv], &rules.unpack(next)))).map(Verdict::Truth)
            }
        }
    }
}

/// Each legal move with its cost and state, or the first move that faults.
type Expansion = Result<Vec<(u64, u32, Vec<u64>)>, (u64, Stop)>;

fn expand(machine: &mut Machine, state: &[u64]) -> Expansion {
    let (words, mut out) = (state.len(), Successors::default());
    machine.expand(state, &mut out)?;
    Ok((0..out.len).map(|at| (out.moves[at], out.costs[at], out.states[at * words..][..words].to_vec())).collect())
}

fn step_each(machine: &mut Machine, state: &[u64], moves: usize) -> Expansion {
    let mut legal = Vec::new();
    for mv in 0..moves as u64 {
        // A move that is not tried raises no fault.
        if machine.next_try(state, mv) != Some(mv) {
            assert!(!matches!(machine.step(state, mv), Ok(Outcome::State(_))), "move {mv} is legal, and is not tried");
        } else if let Outcome::State(next) = machine.step(state, mv).map_err(|stop| (mv, stop))? {
            legal.push((mv, machine.cost(state, mv).map_err(|stop| (mv, stop))?, next));
        }
    }
    Ok(legal)
}
