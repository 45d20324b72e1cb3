//! Explores a puzzle's graph at compile time: runs [`solver_analysis`] on the interpreter, turns its failures into
//! errors, and works out the tables.

mod estimates;
mod history;
mod interpreter;
mod levels;
mod limits;
mod spec;
mod unused;

pub use history::History;
pub use solver_analysis::{self as analysis, Solution};
use solver_analysis::{Culprit, Extent, Failure, Limit, Model, Options, Progress, Proof, Solved, WordStore, prove};
pub use spec::with_spec;
pub use unused::unused;

use self::history::Mistake;
use self::interpreter::Interpreter;
use self::limits::{Budget, limit_error, limits, routes_error};
use self::unused::Usage;
use crate::interpret::Machine;
use crate::plan::Site;
use crate::tables::Tables;
use solver_model::diagnostic::{Diagnostic, Severity};
use solver_model::rules::{Claim, Mode, Module, Role, Rules};
use solver_model::span::Span;

/// What running a module's rules at compile time gives.
#[derive(Clone, Debug)]
pub struct Explored {
    /// The packed starts, after `Admiss`. There is at least one.
    pub starts: Vec<Vec<u64>>,
    /// The packed levels, after `Admiss`, in the order written.
    pub levels: Vec<Vec<u64>>,
    /// What is embedded, unless the mode explores nothing.
    pub graph: Option<Embedded>,
}

/// A graph to embed, and its solutions.
#[derive(Clone, Debug, Default)]
pub struct Embedded {
    /// How many states it has: none under `#[graph(solutions)]`.
    pub states: usize,
    /// How many legal moves they have in all.
    pub transitions: usize,
    /// The best solution from the first start, if there is one.
    pub solution: Option<Solution>,
    /// The same for each level.
    pub level_solutions: Vec<Option<Solution>>,
    /// Its tables.
    pub tables: Tables,
}

/// The graph that tables were written from, and its states.
pub type KeptGraph = (Solved, WordStore);

/// Calls `visit` with a model that has no limit on its work, as generated code has none.
pub fn with_model<T>(
    rules: &Rules,
    machine: &mut Machine,
    watch: &mut dyn FnMut(&Progress),
    visit: impl FnOnce(&mut dyn Model) -> T,
) -> T {
    // Half of the range, so that sums cannot overflow.
    let budget = Budget { work: u64::MAX / 2, per_transition: 0, per_level: u64::MAX / 2, is_brief: false };
    let mut interpreter = Interpreter::new(rules, machine, budget);
    interpreter.watch = Some(watch);
    visit(&mut interpreter)
}

/// Explores one module or variant; call it on a module before its variants. Gives `None` if the module must be a
/// stub, in which case an error has been reported, here or for an earlier module.
pub fn explore(
    module: &Module,
    machine: &mut Machine,
    history: &mut History,
    diagnostics: &mut Vec<Diagnostic>,
) -> Option<Explored> {
    history.graph = None;
    let mistakes = history.inherited(module);
    let budget = Budget::new(&module.rules, history.brief_work(&mistakes));
    let interpreter = Interpreter::new(&module.rules, machine, budget);
    let mut explorer = Explorer { module, interpreter, history, diagnostics, mistakes };
    let explored = explorer.run();
    if explored.is_none() {
        explorer.history.write_off(explorer.interpreter.machine.work, budget.is_brief);
    }
    explorer.history.pass_down(module, &explorer.mistakes);
    explored
}

/// The exploration of one module.
struct Explorer<'a> {
    module: &'a Module,
    interpreter: Interpreter<'a>,
    history: &'a mut History,
    diagnostics: &'a mut Vec<Diagnostic>,
    /// What has been reported for this module or one around it.
    mistakes: Vec<Mistake>,
}

impl Explorer<'_> {
    fn run(&mut self) -> Option<Explored> {
        let rules = &self.module.rules;
        rules.starts.first()?;
        let extent = match rules.graph.mode {
            Mode::Whole => Extent::Graph,
            Mode::Winnable => Extent::Winnable,
            Mode::Solutions => Extent::Solutions,
            Mode::Test | Mode::Runtime => Extent::Roots,
        };
        let known_unsolvable = rules.goals.first().is_some_and(|goal| self.mistakes.contains(&Mistake::At(goal.span)));
        let options = Options {
            extent,
            limits: limits(rules),
            ends_at_failure: false,
            known_unsolvable,
            reports_counts: false,
            wins: None,
        };
        let states: Vec<_> = spec::roots(rules).map(|root| self.written_state(root).unwrap_or_default()).collect();
        let mut store = WordStore::new(rules.state_words());
        let Proof { failures, warnings, is_cut_short, roots, solved, parts, mut solutions, unused_moves, .. } =
            with_spec(self.module, &states, &mut |spec| prove(spec, &mut self.interpreter, &mut store, None, options));
        for mut failure in failures {
            self.explain(&mut failure, &states);
            self.report(failure);
        }
        for warning in warnings {
            let Culprit::Claim(premise) = warning.culprit else { continue };
            let span = rules.claims().nth(premise).map_or(self.module.name.span, |premise| premise.span);
            self.diagnostics.push(Diagnostic { severity: Severity::Warning, ..diagnostic(span, warning) });
        }
        if let Some(unused) = unused_moves {
            self.history.usage.push(Usage::new(self.module, self.interpreter.machine, &unused));
        }
        let roots = roots.into_iter().map(|root| root.map(Vec::from)).collect::<Option<Vec<_>>>()?;
        if is_cut_short {
            return None;
        }
        let first_level = roots.len() - rules.levels.len();
        let (solution, level_solutions) = (solutions[0].clone(), solutions.split_off(first_level));
        let mut embedded = Embedded { solution, level_solutions, ..Embedded::default() };
        if let Some(solved) = solved {
            (embedded.states, embedded.transitions) = (solved.graph.nodes(), solved.graph.targets.len());
            embedded.tables = self.tables(&solved, &store, &parts)?;
            self.history.graph = Some((solved, store));
        }
        let (starts, levels) = (roots[..rules.starts.len()].to_vec(), roots[first_level..].to_vec());
        Some(Explored { starts, levels, graph: rules.graph.mode.explores().then_some(embedded) })
    }

    fn tables(&mut self, solved: &Solved, store: &WordStore, parts: &[usize]) -> Option<Tables> {
        let (rules, graph) = (&self.module.rules, &solved.graph);
        let mut tables = Tables::new(rules, solved, store, parts);
        if rules.graph.routes.is_some() {
            let (spent, limit) = (self.interpreter.machine.work, self.interpreter.budget.with_routes());
            if let Err(needed) = tables.add_routes(graph, limit.saturating_sub(spent)) {
                self.interpreter.machine.work = limit;
                self.report_limit(routes_error(self.module, limit, spent + needed), None, true);
                return None;
            }
        }
        Some(tables)
    }

    /// Reports a failure, unless this module or one around it has had an error with the same likely cause.
    fn report(&mut self, failure: Failure) {
        if let Culprit::Limit(limit, root) = failure.culprit {
            let error = limit_error(self.module, &self.interpreter, failure, limit, root.is_none());
            let level = root.and_then(|root| self.file_line(root));
            return self.report_limit(error, level, limit == Limit::Work);
        }
        let span = culprit_span(self.module, self.interpreter.machine.sites(), &failure);
        let level = match failure.culprit {
            Culprit::Root(root) => self.file_line(root),
            Culprit::Fault(..) => failure.trace.as_ref().and_then(|trace| self.file_line(trace.root)),
            Culprit::Claim(_) | Culprit::Move(..) => failure.level,
            _ => None,
        };
        let is_new = match (failure.culprit, level) {
            (_, Some(line)) => self.is_new(Mistake::Level(span, line)),
            (Culprit::Fault(kind, _), _) => self.is_new(Mistake::Fault(kind)) && self.history.blame(span),
            _ => self.is_new(Mistake::At(span)),
        };
        if is_new {
            self.diagnostics.push(diagnostic(span, failure));
        }
    }

    /// Reports a limit, which may be that of the level at this `line` of the file.
    fn report_limit(&mut self, error: Diagnostic, line: Option<usize>, is_on_work: bool) {
        if is_on_work && self.interpreter.budget.is_brief {
            self.history.name_unexplored(self.module, self.diagnostics);
        } else if self.is_new(Mistake::Limit) | line.is_some_and(|line| self.is_new(Mistake::Level(error.span, line))) {
            self.diagnostics.push(error);
        }
    }

    /// The line of the root at this place, if it comes from a file.
    fn file_line(&self, root: usize) -> Option<usize> {
        Some(spec::roots(&self.module.rules).nth(root)?.origin.as_ref()?.line)
    }

    /// Records `mistake`, and tells whether it still needs its error.
    fn is_new(&mut self, mistake: Mistake) -> bool {
        let new = !self.mistakes.contains(&mistake);
        if new {
            self.mistakes.push(mistake);
        }
        new
    }
}

/// The tokens that a failure of `module` is blamed on. `sites` are those of its plan.
pub fn culprit_span(module: &Module, sites: &[Site], failure: &Failure) -> Span {
    let (rules, name) = (&module.rules, module.name.span);
    let function = |role| rules.function(&role).map_or(name, |place| rules.functions[place].name.span);
    match failure.culprit {
        Culprit::Claim(claim) => rules.assertions[claim].span,
        Culprit::Move(claim, place) => match &rules.assertions[claim].claim {
            Claim::Solves(moves) => moves[place].0,
            _ => rules.assertions[claim].span,
        },
        Culprit::Root(root) => spec::roots(rules).nth(root).map_or(name, |root| root.name.span),
        Culprit::Goal => rules.goals[0].span,
        Culprit::Admiss => function(Role::Admiss),
        Culprit::Estimate => function(Role::Estimate),
        Culprit::Fault(_, site) => sites[site].span,
        Culprit::Limit(..) => name,
    }
}

/// A failure as an error at `span`.
pub fn diagnostic(span: Span, failure: Failure) -> Diagnostic {
    let error = failure.notes.iter().fold(Diagnostic::error(span, failure.message), Diagnostic::note);
    failure.helps.iter().fold(error, Diagnostic::help)
}
