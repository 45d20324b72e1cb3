//! Makes at run time what generated code holds in consts. It is leaked, since the runtime takes it to be `'static`.

use solver_compiler::explore::analysis::{FairGroup, MovePattern, Store, Symmetry, bound_among};
use solver_compiler::explore::{Explored, KeptGraph, with_spec};
use solver_compiler::interpret::Machine;
use solver_compiler::lower::Staged;
use solver_compiler::plan::Plan;
use solver_compiler::rules::{Mode, Module, Type};
use solver_compiler::span::Span;
use solver_compiler::tables::Tables;
use solver_model::words::count;
use solver_runtime::__private::boards::BoardType;
use solver_runtime::__private::derivation::Derivation;
use solver_runtime::__private::generated::{MoveName, Owner, Part};
use solver_runtime::__private::rules::stages::Sentence;
use solver_runtime::__private::{Facts, GraphFacts, Prospect, Stages};

use crate::interpreted;

/// One module, ready to run.
pub struct Loaded {
    pub module: &'static Module,
    pub plan: &'static Plan,
    pub facts: Facts,
    pub move_names: &'static [MoveName],
    /// The starts and the levels, as the analysis lists them.
    pub roots: Vec<Vec<u64>>,
    /// The machine that each thread makes copies of.
    pub machine: Machine,
    /// The same for the sentences in stages.
    pub staged: Option<Machine>,
    explored: Explored,
    graph: Option<KeptGraph>,
}

fn leak<T>(items: impl IntoIterator<Item = T>) -> &'static [T] {
    Vec::from_iter(items).leak()
}

impl Loaded {
    pub fn new(module: &'static Module, plan: &'static Plan, explored: Explored, graph: Option<KeptGraph>) -> Self {
        let rules = &module.rules;
        let symbols = leak(rules.symbols.iter().map(String::as_str));
        let part = |owner, ty: &'static Type| Part { owner, layout: ty.layout(), symbols };
        let fields = rules.state.entries.iter().zip(rules.field_places());
        let fields = leak(fields.map(|(field, (ty, at))| part(Owner::Field(&field.name.text, at), ty)));
        let move_names = leak(rules.move_places().map(|(entry, first)| {
            let arguments = entry.arguments.iter().zip(1..);
            let arguments = leak(arguments.map(|(ty, place)| part(Owner::Argument(&entry.name.text, place), ty)));
            MoveName { name: &entry.name.text, first, arguments }
        }));
        let embedded = explored.graph.as_ref().filter(|embedded| embedded.states > 0);
        let grid = rules.grid.as_ref().map(|grid| &*Box::leak(Box::new(grid.facts())));
        let legend = grid.filter(|_| rules.grid.as_ref().is_some_and(|grid| grid.reads));
        let read_type = rules.read.as_ref().map(|read| BoardType::new(read.board.layout()).with_legend(legend));
        let facts = with_spec(module, &[], &mut |spec| Facts {
            name: &module.name.text,
            docs: &module.docs,
            goals: leak(module.goal_texts.iter().map(|[docs, test]| [docs.as_str(), test])),
            bits: rules.state_bits() as u32,
            fields,
            moves: spec.moves,
            least_tries: solver_compiler::lower::count_tries(rules).0,
            most_tries: spec.most_tries,
            first_event: spec.first_event,
            fairness: leak(spec.fairness.iter().map(fair_group)),
            has_goal: spec.has_goal,
            has_levels: !rules.levels.is_empty(),
            has_cost: spec.has_cost,
            has_estimate: spec.has_estimate,
            read_type: read_type.map(|ty| &*Box::leak(Box::new(ty))),
            grid,
            derivation: Derivation::NONE,
            symmetry: spec.symmetry.map(|Symmetry { counts, marks, .. }| {
                let fields = leak(fields.iter().map(|field| field.layout));
                &*Box::leak(Box::new(Symmetry { counts: leak(counts.to_vec()), fields, marks: leak(marks.to_vec()) }))
            }),
            bound: bound_among(spec.claims),
            max_states: rules.graph.max_states.filter(|_| rules.graph.mode == Mode::Test),
            stages: None,
            graph: embedded.map(|embedded| GraphFacts {
                states: embedded.states,
                transitions: embedded.transitions,
                is_winnable_only: rules.graph.mode == Mode::Winnable,
                tables: table_sizes(&embedded.tables),
            }),
        });
        let own_starts = rules.starts.iter().zip(&explored.starts).filter(|(start, _)| start.origin.is_none());
        let roots = own_starts.map(|(_, state)| state).chain(&explored.levels).cloned().collect();
        Self {
            module,
            plan,
            facts,
            move_names,
            roots,
            machine: Machine::new(plan, rules),
            staged: None,
            explored,
            graph,
        }
    }

    /// Lets commands ask about the sentences of `Try`. `line` gives the line of some tokens.
    pub fn add_stages(&mut self, Staged { plan, sentences }: &'static Staged, line: &dyn Fn(Span) -> u32) {
        let sentences = leak(sentences.iter().map(|sentence| {
            let stages = leak(sentence.stages.iter().map(|(text, subject)| (text.as_str(), *subject)));
            Sentence { line: line(sentence.span), text: &sentence.text, refuses: sentence.refuses, stages }
        }));
        self.facts.stages = Some(Stages { sentences, passes: interpreted::passes });
        self.staged = Some(Machine::new(plan, &self.module.rules));
    }

    /// What the embedded graph would say of `state`.
    pub fn prospect(&self, state: &[u64]) -> Prospect {
        let node = |(solved, store): &KeptGraph| Some(Prospect::of_node(solved, store.find(state)? as usize));
        self.graph.as_ref().and_then(node).unwrap_or(Prospect::Unknown)
    }

    /// The best solution from `state`, or that there is none, if that would be embedded.
    pub fn solution(&self, state: &[u64]) -> Option<Option<Vec<u64>>> {
        if let Some((solved, store)) = &self.graph {
            return Some(solved.solution(store.find(state)? as usize).map(|solution| solution.moves));
        }
        let (Explored { starts, levels, .. }, embedded) = (&self.explored, self.explored.graph.as_ref()?);
        let mut known =
            [(&starts[0], &embedded.solution)].into_iter().chain(levels.iter().zip(&embedded.level_solutions));
        known.find_map(|(root, solution)| Some(Some(solution.as_ref().filter(|_| root == state)?.moves.clone())))
    }

    /// What is true of a module that the macro would accept.
    pub fn verdict(&self) -> String {
        let rules = &self.module.rules;
        let mut verdict = match rules.assertions.len() as u64 {
            0 => "There is no claim to prove, and no fault was met".into(),
            1 => "The claim holds".into(),
            claims => format!("All {} hold", count(claims, "claim")),
        };
        if let Some(GraphFacts { states, transitions, is_winnable_only, .. }) = self.facts.graph {
            let states = count(states as u64, if is_winnable_only { "winnable state" } else { "state" });
            verdict += &format!(": {states}, {}", count(transitions as u64, "transition"));
        }
        let won = self.explored.graph.iter().flat_map(|embedded| &embedded.level_solutions).flatten().count();
        match won {
            0 => verdict + ".",
            _ if won == rules.levels.len() => verdict + ". Every level can be won.",
            _ => format!("{verdict}. {won} of {} can be won.", count(rules.levels.len() as u64, "level")),
        }
    }
}

fn fair_group(group: &FairGroup<'_>) -> FairGroup<'static> {
    let pattern = |it: &MovePattern<'_>| MovePattern { digits: leak(it.digits.to_vec()), first: it.first };
    FairGroup {
        strong: group.strong,
        moves: leak(group.moves.to_vec()),
        patterns: leak(group.patterns.iter().map(pattern)),
    }
}

/// As `Graph::table_sizes`.
fn table_sizes(tables: &Tables) -> &'static [(&'static str, usize)] {
    const COLUMNS: [(&str, &[&str]); 8] = [
        ("states", &["STATES", "TEMPLATES"]),
        ("lookup", &["BUCKETS", "DIAGRAM"]),
        ("hints", &["HINTS"]),
        ("solutions", &["NEXT"]),
        ("distances", &["DISTANCES"]),
        ("edges", &["EDGE_STARTS", "EDGE_MOVES", "EDGE_TARGETS"]),
        ("costs", &["EDGE_COSTS"]),
        ("routes", &["ROUTE_MOVES"]),
    ];
    leak(COLUMNS.map(|(table, names)| {
        let columns = tables.columns.iter().filter(|(name, column)| column.width > 0 && names.contains(name));
        (table, columns.map(|(_, column)| column.bytes.len()).sum())
    }))
}
