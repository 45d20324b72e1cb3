//! How large an exploration may grow at compile time, and what to tell a user who meets a limit. Everything is
//! counted, never timed, so that a build repeats. Work is counted in steps: the machine's instructions.

use solver_analysis::{Failure, Limit, Limits, Size};
use solver_model::diagnostic::Diagnostic;
use solver_model::rules::{AtomType, Claim, Form, GraphOptions, Mode, Module, Role, Rules, Scope, UNBOUNDED};
use solver_model::words::{count, grouped};

use super::diagnostic;
use super::interpreter::Interpreter;

/// The `max_states` of a module that gives none.
const DEFAULT_STATES: u64 = 1_000_000;
/// What each unit of `max_states` allows.
const TRANSITIONS_PER_STATE: u64 = 16;
const BYTES_PER_STATE: u64 = 64;
const WORK_PER_STATE: u64 = 1_200;
/// A lower `max_states` than this lowers none of those.
const LEAST_SCALE: u64 = 100_000;
/// How many times as much as one level all levels together may have.
const LEVELS_TOGETHER: u64 = 16;
/// The most states under `#[graph(routes)]`.
const ROUTED_STATES: u64 = 4096;

/// Without `max_steps`, the work that each transition earns, so that rules of an ordinary cost meet another limit
/// first.
const WORK_PER_TRANSITION: u64 = 4_000;
/// The most work for each unit of `max_states`, however much is earned, so that a refusal comes soon.
const MOST_WORK_PER_STATE: u64 = 2_000;
/// The work that routes may take besides.
const ROUTE_WORK: u64 = 4_000_000_000;
/// The work allowed for finding more mistakes in a build that is known to fail.
pub const SPARE_WORK: u64 = 10_000_000;

/// The work that one module may take.
#[derive(Clone, Copy)]
pub struct Budget {
    pub work: u64,
    /// What each transition adds to that.
    pub per_transition: u64,
    /// The most that the starts, or one level, may take however much they earn.
    pub per_level: u64,
    /// Whether it is lower than the rules ask for because of an earlier error, so that passing it proves nothing.
    pub is_brief: bool,
}

impl Budget {
    /// The budget that `rules` ask for, unless they are to get only some `brief` work.
    pub fn new(rules: &Rules, brief: Option<u64>) -> Self {
        let (asked, states) = (rules.graph.max_steps, scale(rules.graph.max_states.unwrap_or(DEFAULT_STATES)));
        let brief = brief.filter(|&brief| asked.is_none_or(|asked| brief < asked));
        let (work, per_transition) = match brief.or(asked) {
            Some(work) => (work, 0),
            None => (states * WORK_PER_STATE, WORK_PER_TRANSITION),
        };
        let per_level = asked.unwrap_or(states.max(DEFAULT_STATES) * MOST_WORK_PER_STATE);
        Self { work, per_transition, per_level, is_brief: brief.is_some() }
    }

    /// The limit on all the work, that for routes included.
    pub fn with_routes(&self) -> u64 {
        if self.per_transition == 0 { self.work } else { self.work + ROUTE_WORK }
    }
}

fn scale(max_states: u64) -> u64 {
    max_states.clamp(LEAST_SCALE, Size::MOST_NUMBERED)
}

/// The limits on the size of the graph of `rules`.
pub fn limits(rules: &Rules) -> Limits {
    let size = |states: u64| Size {
        states: states.min(Size::MOST_NUMBERED),
        transitions: (scale(states) * TRANSITIONS_PER_STATE).min(Size::MOST_NUMBERED),
        bytes: scale(states) * BYTES_PER_STATE,
    };
    let states = rules.graph.max_states.unwrap_or(DEFAULT_STATES);
    let (mut each, mut total) = (size(states), size(scale(states) * LEVELS_TOGETHER));
    if rules.graph.routes.is_some() {
        total.states = ROUTED_STATES;
        each.states = if states < ROUTED_STATES { states } else { u64::MAX };
    }
    Limits { each, total, is_of_memory: false }
}

/// The error for a `failure` on a `limit`, which is that on all levels `together` or on one.
pub fn limit_error(
    module: &Module,
    interpreter: &Interpreter<'_>,
    mut failure: Failure,
    limit: Limit,
    together: bool,
) -> Diagnostic {
    let (rules, name) = (&module.rules, &module.name.text);
    let options = rules.graph;
    if let (Some(routes), Limit::States(ROUTED_STATES), true) = (options.routes, limit, together) {
        let message = format!("`{name}` has more than the {} states that `routes` allows", grouped(ROUTED_STATES));
        return Diagnostic::error(routes, message)
            .help("remove `routes`, and find each path when it is needed, with `Search::until`");
    }
    let raised = if limit == Limit::Work {
        failure.message += &format!(" {}", count(interpreter.allowance(), "step"));
        if let Some(function) = rules.functions.iter().find(|function| has_wide_run(&function.role)) {
            failure = failure.help(format!(
                "`{}` has `[int]` or `int*` in its signature; a narrow type, such as `[0..=9; ..=4]`, takes fewer steps",
                function.name.text
            ));
        }
        let steps = attribute(GraphOptions { max_steps: Some(enough_work(rules, interpreter)), ..options });
        format!("raise the limit: write `{steps}` above `{name}`")
    } else {
        let is_direct = matches!(limit, Limit::States(_)) && !together;
        let states = options.max_states.unwrap_or(DEFAULT_STATES);
        let max_states = Some(if is_direct { states } else { scale(states) }.saturating_mul(4));
        let how = if is_direct { "raise the limit" } else { "this limit grows with `max_states`" };
        format!("{how}: write, say, `{}` above `{name}`", attribute(GraphOptions { max_states, ..options }))
    };
    failure = failure.help(raised);
    if options.routes.is_none() && options.mode.explores() {
        failure = failure.help(other_modes(rules));
    }
    diagnostic(module.name.span, failure)
}

/// The modes that explore less than that of `rules`, each with what it gives up.
fn other_modes(rules: &Rules) -> String {
    let modes = [
        (Mode::Winnable, "skips the states that `Estimate` rules out, and embeds no dead ends"),
        (Mode::Solutions, "stops at each best solution, and embeds no graph: a hint is then a search"),
        (Mode::Test, "embeds nothing, and leaves the proofs to a test that `cargo test` runs"),
        (Mode::Runtime, "embeds and proves nothing"),
    ];
    let later = modes.iter().position(|(mode, _)| *mode == rules.graph.mode).map_or(0, |place| place + 1);
    let has_claims =
        rules.assertions.iter().any(|it| it.scope == Scope::Graph && !matches!(it.claim, Claim::Solves(_)));
    let mut text = "or explore less while compiling:".to_string();
    let is_open = |mode: Mode| match mode {
        Mode::Runtime => rules.levels.is_empty(),
        _ => !mode.explores() || !rules.goals.is_empty(),
    };
    for (mode, effect) in modes[later..].iter().filter(|(mode, _)| is_open(*mode)) {
        let proviso = if mode.explores() && has_claims { ", if no assertion needs the whole graph" } else { "" };
        text += &format!("\n  `#[graph({})]` {effect}{proviso}", keyword(*mode).unwrap_or_default());
    }
    text
}

fn keyword(mode: Mode) -> Option<&'static str> {
    match mode {
        Mode::Whole => None,
        Mode::Winnable => Some("winnable"),
        Mode::Solutions => Some("solutions"),
        Mode::Test => Some("test"),
        Mode::Runtime => Some("runtime"),
    }
}

/// The error for routes that take about `needed` steps in all, where the `limit` is lower.
pub fn routes_error(module: &Module, limit: u64, needed: u64) -> Diagnostic {
    let (options, name) = (module.rules.graph, &module.name.text);
    let message = format!("working out the routes of `{name}` takes more than {}", count(limit, "step"));
    let raised = attribute(GraphOptions { max_steps: Some(rounded_up(2 * needed + ROUTE_WORK)), ..options });
    Diagnostic::error(options.routes.unwrap_or(module.name.span), message)
        .help(format!("raise the limit: write `{raised}` above `{name}`"))
}

/// The work for as many states as there can be, if they cost a few times what those so far did.
fn enough_work(rules: &Rules, interpreter: &Interpreter<'_>) -> u64 {
    let allowed = rules.graph.max_states.unwrap_or(DEFAULT_STATES).saturating_mul(1 + rules.levels.len() as u64);
    let states = allowed.min(1 << rules.state_bits().min(63));
    let per_state = interpreter.machine.work.div_ceil(interpreter.expanded.max(1));
    let routes = if rules.graph.routes.is_some() { ROUTE_WORK } else { 0 };
    let usual = DEFAULT_STATES * WORK_PER_STATE;
    rounded_up(per_state.saturating_mul(states).saturating_mul(4).max(usual).saturating_add(routes))
}

/// The next number that is one digit and then zeros, and that the rules can write.
fn rounded_up(number: u64) -> u64 {
    let number = number.clamp(1, 9 * 10u64.pow(18));
    number.next_multiple_of(10u64.pow(number.ilog10()))
}

/// The attribute that asks for `options`.
fn attribute(options: GraphOptions) -> String {
    let number = |name, number| format!("{name} = {}", grouped(number).to_string().replace(',', "_"));
    let parts = [
        keyword(options.mode).map(String::from),
        options.routes.map(|_| "routes".to_string()),
        options.max_states.map(|states| number("max_states", states)),
        options.max_steps.map(|steps| number("max_steps", steps)),
    ];
    format!("#[graph({})]", parts.into_iter().flatten().collect::<Vec<_>>().join(", "))
}

/// Whether a function takes or gives any number of `int`s, each of which fills a word.
fn has_wide_run(role: &Role) -> bool {
    let Role::Helper { arguments, results } = role else { return false };
    [arguments, results].into_iter().any(|slots| {
        let unbounded = slots.fixed.iter().filter(|ty| matches!(ty.form(), Form::Sequence(_, UNBOUNDED)));
        unbounded.chain(&slots.repeated).any(|ty| ty.element().unwrap_or(ty).atoms() == Some(&AtomType::int()))
    })
}
