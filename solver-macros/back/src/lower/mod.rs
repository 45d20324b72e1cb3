//! Lowers sound rules to a [`Plan`]. This is the one place that decides what a sentence means at run time.
//!
//! It runs the rules on values whose *shapes* are known and whose contents are registers (`items`), and writes
//! down the tests and operations that remain. Each move is a constant, so only its own sentences leave code.
//! For the sentence `Left (e.1 s.x 0 e.2) = (e.1 0 s.x e.2)` on nine tiles of four bits, what remains is:
//!
//! ```text
//! found = find(board, 4, 0, 1)          the first 0 from lane 1 on, in all lanes at once
//! if found > 8 { next sentence }
//! x = board >> 4 * (found - 1) & 15
//! board ^ x << 4 * (found - 1) ^ x << 4 * found
//! ```
//!
//! `e.1` and `e.2` never move, because `linear` sums show that they land where they were, and no length or
//! type is checked, because bounds show that none can be wrong.

mod builder;
mod calls;
mod claims;
mod control;
mod entries;
mod expression;
mod faults;
mod fields;
mod matching;
mod prune;
mod stages;
mod tries;
mod values;

use std::collections::{HashMap, HashSet};
use std::hash::Hash;
use std::mem::take;
use std::rc::Rc;

use solver_model::diagnostic::Diagnostic;
use solver_model::rules::{Atom, FunctionId, Role, Rules, Type, Value};
use solver_model::sorting::sort;
use solver_model::span::Span;
use solver_model::tokens::Source;

use crate::plan::{Exit, MAX_FRAME_BYTES, Operand, Piece, Plan, Reg, Routine, Site, Stmt, walk};
use builder::Builder;
use builder::scope::Scope;
use control::{Flow, Unreachable};
pub use stages::{Staged, StagedSentence, staged};
pub use tries::{MOST_TRIES, count_tries};

/// How far to trade the size of the code for its speed.
#[derive(Clone, Copy, Debug)]
pub struct Strategy {
    /// A name with up to this many moves gets code for each of them.
    pub specialised: u64,
    /// Functions that weigh less than this are lowered in line.
    pub inlined: u64,
    /// The same, where an argument is a known atom.
    pub inlined_if_known: u64,
    /// The most statements in the plan.
    pub statements: usize,
    /// The most steps that lowering may take.
    pub steps: u64,
}

/// The strategies, fastest code first. The first whose plan is within its limits is used.
pub const STRATEGIES: [Strategy; 3] = [
    Strategy { specialised: 512, inlined: 200, inlined_if_known: 5_000, statements: 12_000, steps: 300_000 },
    Strategy { specialised: 8, inlined: 200, inlined_if_known: 200, statements: 12_000, steps: 150_000 },
    Strategy { specialised: 1, inlined: 0, inlined_if_known: 0, statements: 200_000, steps: 1_200_000 },
];

/// The room for a run that nothing bounds. The later sizes are for rules whose frames would be too large otherwise.
const UNBOUNDED_RUN_BITS: [u64; 3] = [65_536, 8_192, 1_024];

/// Lowers rules that have no mistake.
pub fn lower(rules: &Rules, source: &Source) -> Result<Plan, Diagnostic> {
    tries::check_tries(rules)?;
    let [faster @ .., last] = STRATEGIES;
    let plan = faster.into_iter().find_map(|strategy| {
        let plan = lower_within(rules, source, strategy, UNBOUNDED_RUN_BITS[0]).ok()?;
        check_frames(&plan).is_ok().then_some(plan)
    });
    plan.map_or_else(|| lower_with(rules, source, last), Ok)
}

/// [`lower`] with one strategy.
pub fn lower_with(rules: &Rules, source: &Source, strategy: Strategy) -> Result<Plan, Diagnostic> {
    let mut refusal = None;
    for run_bits in UNBOUNDED_RUN_BITS {
        let plan = lower_within(rules, source, strategy, run_bits)?;
        match check_frames(&plan) {
            Ok(()) => return Ok(plan),
            Err(error) => refusal = Some(error),
        }
    }
    Err(refusal.expect("each size was refused"))
}

/// A plan that is easier to run on every state at once, because the members of a set are never counted or listed.
/// Where a loop puts a member in any bag twice, it faults; if it does not, it means what the rules do.
pub fn lower_for_proof(rules: &Rules, source: &Source) -> Result<Plan, Diagnostic> {
    plan_of(Lowerer { keeps_sets: true, ..Lowerer::new(rules, source, STRATEGIES[2], UNBOUNDED_RUN_BITS[2]) })
}

fn lower_within(rules: &Rules, source: &Source, strategy: Strategy, run_bits: u64) -> Result<Plan, Diagnostic> {
    plan_of(Lowerer::new(rules, source, strategy, run_bits))
}

fn plan_of(mut lowerer: Lowerer<'_>) -> Result<Plan, Diagnostic> {
    lowerer.lower_entries();
    let mut plan = lowerer.error.map_or(Ok(Plan { tables: lowerer.code.tables, ..lowerer.plan }), Err)?;
    plan.finish();
    Ok(plan)
}

fn check_frames(plan: &Plan) -> Result<(), Diagnostic> {
    let Some(routine) = plan.routines.iter().find(|routine| routine.frame_bytes() > MAX_FRAME_BYTES) else {
        return Ok(());
    };
    let bytes = routine.frame_bytes();
    let message = format!("these rules need {bytes} bytes of stack in one call, and the limit is {MAX_FRAME_BYTES}");
    let help = match routine.registers.iter().any(|register| register.words > 64) {
        true => "give long runs a bound, as in `[T; ..=100]`, or a narrower type of atom than `int`",
        false => "share the sentences out among several functions",
    };
    Err(Diagnostic::error(routine.span, message).help(help))
}

struct Lowerer<'a> {
    rules: &'a Rules,
    source: &'a Source,
    strategy: Strategy,
    /// The room for a run that nothing bounds.
    run_bits: u64,
    /// Whether such a run gets only a little room, because there will be a roomier routine.
    is_first_try: bool,
    /// Whether this is [`lower_for_proof`].
    keeps_sets: bool,
    traits: Vec<calls::call_graph::Traits>,
    /// The atoms of the start, sorted.
    start_atoms: Vec<Atom>,
    /// What is inside the term that stands for a field that is not used.
    unused: Rc<[values::items::Item]>,

    plan: Plan,
    maps: Places<Vec<Piece>>,
    sites: Places<Site>,
    types: Places<Type>,
    /// The table of all the values of a type, by their codes.
    value_tables: HashMap<Type, Operand>,
    /// Those of each function, by whether they are tasks and whether they explain.
    instances: HashMap<(calls::Target, bool, bool), Vec<calls::instances::Finished>>,
    /// The functions whose runs only the bounds of their callers' numbers can bound.
    sized_by_numbers: HashSet<calls::Target>,
    /// The cycles of functions that may pick from a bag.
    picking: HashSet<FunctionId>,
    /// The terms that take a member for a fold, which are no picks.
    folded: Vec<Span>,
    /// How many runs have been given room without a bound.
    unbounded_runs: u64,
    statements: usize,
    error: Option<Diagnostic>,

    // The routine being written.
    code: Builder,
    targets: Vec<control::Target>,
    bindings: matching::pattern::Bindings<'a>,
    /// Where to go when a test fails.
    failure: Exit,
    /// The most turns that the loops around this place can take, multiplied.
    turns: u64,
    /// The pattern, condition or result being lowered.
    place: Span,
    context: Context<'a>,
}

/// What calls need to know of the routine being written.
#[derive(Default)]
struct Context<'a> {
    /// Its parameters, if it is an entry.
    parameters: Vec<Reg>,
    /// Its group and its place there, unless it is an entry.
    group: Option<calls::group::Group>,
    member: usize,
    /// Those of its arguments.
    sizes: calls::growth::Sizes,
    result_bounds: HashMap<Reg, calls::growth::ResultBound>,
    /// Whether an assertion's own clause is being matched.
    in_claim: bool,
    /// Whether its `Imposs` refuses a level, so that a sentence which has a reason is to give that.
    explains: bool,
    picks: matching::picks::Picks<'a>,
    /// The current state and, in a claim about steps, the next.
    state: values::parts::Fields,
    next: values::parts::Fields,
    /// How many copies of this place the loops around it have made, if any.
    copies: u64,
}

impl<'a> Lowerer<'a> {
    fn new(rules: &'a Rules, source: &'a Source, strategy: Strategy, run_bits: u64) -> Self {
        let mut start_atoms: Vec<_> =
            rules.starts.iter().take(1).flat_map(|start| &start.state).filter_map(Value::atoms).flatten().collect();
        sort(&mut start_atoms);
        let sentences = rules
            .function(&Role::Try)
            .iter()
            .flat_map(|&id| &rules.functions[id].sentences)
            .map(|it| it.span)
            .collect();
        Self {
            rules,
            source,
            strategy,
            run_bits,
            is_first_try: false,
            keeps_sets: false,
            traits: calls::call_graph::traits_of(rules),
            start_atoms,
            unused: Rc::new([]),
            plan: Plan { state_words: rules.state_words(), sentences, ..Plan::default() },
            maps: Places::default(),
            sites: Places::default(),
            types: Places::default(),
            value_tables: HashMap::new(),
            instances: HashMap::new(),
            sized_by_numbers: HashSet::new(),
            picking: HashSet::new(),
            folded: Vec::new(),
            unbounded_runs: 0,
            statements: 0,
            error: None,
            code: Builder::default(),
            targets: Vec::new(),
            bindings: matching::pattern::Bindings::default(),
            failure: Exit::Imposs,
            context: Context::default(),
            turns: 1,
            place: rules.moves.span,
        }
    }

    /// Counts work, and gives up once there has been too much or the rules are refused.
    fn spend_steps(&mut self, steps: u64) -> Flow {
        self.code.steps = self.code.steps.saturating_add(steps);
        if self.error.is_some() {
            return Err(Unreachable);
        }
        if self.code.steps <= self.strategy.steps && self.statements <= self.strategy.statements {
            return Ok(());
        }
        let Strategy { statements, steps, .. } = self.strategy;
        self.refuse(
            Diagnostic::error(self.place, "these rules are too large to compile")
                .note(format!("the limits are {statements} statements of code, and {steps} steps to write them"))
                .help("an e-variable that ranges over fields or brackets repeats the code after it for each length; keep like values in one sequence"),
        )
    }

    /// Puts the routine being written aside, while `body` writes others.
    fn aside<T>(&mut self, body: impl FnOnce(&mut Self) -> T) -> T {
        let written = (take(&mut self.code.scope), take(&mut self.code.body), take(&mut self.targets));
        let known = (take(&mut self.bindings), take(&mut self.context), self.failure.clone(), self.turns, self.place);
        let result = body(self);
        (self.code.scope, self.code.body, self.targets) = written;
        (self.bindings, self.context, self.failure, self.turns, self.place) = known;
        result
    }

    fn begin_routine(&mut self, place: Span) {
        (self.code.scope, self.context, self.failure) = (Scope::default(), Context::default(), Exit::Imposs);
        (self.turns, self.place) = (1, place);
    }

    fn end_routine(&mut self, name: &str, summary: String, parameters: Vec<Reg>) -> Routine {
        let mut routine = Routine {
            name: snake_case(name),
            summary,
            parameters,
            registers: take(&mut self.code.scope.registers),
            labels: self.targets.drain(..).map(|target| target.purpose).collect(),
            body: take(&mut self.code.body),
            span: self.place,
            ..Routine::default()
        };
        if self.error.is_some() {
            return routine;
        }
        prune::prune(&mut routine);
        walk(&routine.body, &mut |stmt| {
            self.statements += 1;
            routine.metered |= matches!(stmt, Stmt::Spend(..));
        });
        let _within_limits = self.spend_steps(0);
        routine
    }
}

/// The place of each entry of a list that holds none twice.
struct Places<T>(HashMap<T, usize>);

impl<T> Default for Places<T> {
    fn default() -> Self {
        Self(HashMap::new())
    }
}

impl<T: Clone + Eq + Hash> Places<T> {
    fn place(&mut self, list: &mut Vec<T>, entry: T) -> usize {
        *self.0.entry(entry).or_insert_with_key(|entry| {
            list.push(entry.clone());
            list.len() - 1
        })
    }
}

/// The ASCII letters and digits of `text`, as words in lower case, after a letter.
pub fn snake_case(text: &str) -> String {
    let (mut name, mut previous) = (String::new(), ' ');
    for character in text.chars().take(40) {
        let begins_word =
            !previous.is_ascii_alphanumeric() || previous.is_ascii_lowercase() && character.is_ascii_uppercase();
        if character.is_ascii_alphabetic() || character.is_ascii_digit() && !name.is_empty() {
            name.extend((begins_word && !name.is_empty()).then_some('_'));
            name.push(character.to_ascii_lowercase());
        }
        previous = character;
    }
    if name.is_empty() { "value".to_owned() } else { name }
}
