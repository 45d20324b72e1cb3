//! A syntax tree to [`Rules`]: each variant gets all that it inherits, and every name and const is worked out.
//!
//! A variant resolves its inherited items afresh, so that they follow the consts and types that it replaces. As in
//! the parser, a method that gives `None` has reported why, or depends on something whose mistake was reported.

mod evaluate;
mod grid;
mod inherit;
mod items;
mod names;
mod reached;
mod resolver;
mod terms;
mod types;
mod unused;

use solver_model::attribute::docs;
use solver_model::diagnostic::{Diagnostic, Severity};
use solver_model::rules::{Attributes, Module, Rules};
use solver_model::span::Span;
use solver_model::suggest::{list, nearest};
use solver_model::tokens::Source;

use crate::syntax;
use inherit::Items;
pub(crate) use resolver::cut;
use resolver::{Parent, Resolver, Session, TERM_WORK};

/// Resolves `modules` and their variants.
pub fn resolve(modules: &[syntax::Module], source: &Source, diagnostics: &mut Vec<Diagnostic>) -> Vec<Module> {
    let mut session = Session::default();
    let mut resolved = Vec::new();
    for module in inherit::distinct(modules, |module| &module.name, "module", &mut session.diagnostics) {
        session.unknown.clear();
        let reported = session.diagnostics.len();
        let root = resolve_module(module, &Items::default(), &Parent::default(), "", source, &mut session);
        if is_sound(&root)
            && is_read(module)
            && session.diagnostics[reported..].iter().all(|it| it.severity != Severity::Error)
        {
            session.uses.report(module, source, &mut session.diagnostics);
        }
        resolved.push(root);
    }
    diagnostics.append(&mut session.diagnostics);
    resolved
}

fn resolve_module<'a>(
    module: &'a syntax::Module,
    inherited: &Items<'a>,
    parent: &Parent,
    outer_docs: &str,
    source: &Source,
    session: &mut Session,
) -> Module {
    let items = inherited.with(module, source, &mut session.diagnostics);
    let (rules, parent) = Resolver::new(module, &items, parent, source, session).rules();
    let docs_of = |attributes: &Attributes| docs(source.tokens(), &attributes.passed);
    let docs = format!("{outer_docs}\n\n{}", docs_of(&module.attributes)).trim().to_string();
    let mut goal_texts = Vec::new();
    for goal in items.goals {
        let test = Span { first: goal.name.span.last + 1, last: goal.span.last - 1 };
        goal_texts.push([docs_of(&goal.attributes), source.text(test)]);
    }
    let mut variants = Vec::new();
    for variant in inherit::distinct(&module.variants, |variant| &variant.name, "variant", &mut session.diagnostics) {
        if session.work <= resolver::MAX_WORK {
            variants.push(resolve_module(variant, &items, &parent, &docs, source, session));
        }
    }
    let attributes = module.attributes.clone();
    Module { name: module.name.clone(), visibility: module.visibility, attributes, docs, goal_texts, rules, variants }
}

impl Resolver<'_> {
    /// Resolves everything.
    fn rules(mut self) -> (Rules, Parent) {
        self.spend(self.items.count() * 4 * TERM_WORK, self.module.name.span);
        self.require_items();
        self.declare_symbols();
        self.declare_types();
        self.declare_consts();
        self.declare_limits();
        self.declare_starts();
        self.declare_goals();
        self.declare_assertions(false);
        self.declare_fairness();
        self.declare_fair_patterns();
        self.declare_functions();
        self.declare_grid();
        self.declare_board_functions();
        self.declare_level_file();
        self.declare_assertions(true);
        let assertions =
            self.rules.assertions.iter().filter(|assertion| items::claims::forbids_deadlocks(&assertion.claim));
        let parent = Parent {
            forbids_deadlocks: assertions.map(|assertion| assertion.span).collect(),
            path: self.parent.path.iter().chain([&self.module.name.text]).cloned().collect(),
            symbols: self.rules.symbols.iter().cloned().collect(),
            mistakes: &self.mistakes | &self.parent.mistakes,
        };
        (self.rules, parent)
    }

    fn require_items(&mut self) {
        let items = self.items;
        let has_try = items.functions.get("Try").is_some();
        let required = [
            (items.state.is_some(), "state", "`state { field: type, … }` says what a state is made of"),
            (items.moves.or(items.events).is_some(), "moves", "`moves { A, B, … }` lists the moves"),
            (!items.starts.is_empty() || items.level_file.is_some(), "start", "`start …;` gives a value to each field"),
            (has_try, "Try", "`Try { move state = next state; … }` says what each move does"),
        ];
        let misspelt_try = items.functions.list.iter().any(|function| {
            matches!(function.body.signature, syntax::Signature::Absent)
                && nearest(&function.name.text, ["Try"]).is_some()
        });
        let absent: Vec<_> = required.into_iter().filter(|&(present, ..)| !present).collect();
        self.rules.broken |= !absent.is_empty();
        // A variant lacks what its parent lacks, unless its own levels have replaced the file that gave the start.
        let is_new = |item| self.parent.path.is_empty() || item == "start" && items.has_lost_file;
        let absent = absent.into_iter().filter(|&(_, item, _)| is_new(item) && (item != "Try" || !misspelt_try));
        let absent: Vec<_> = absent.collect();
        if !absent.is_empty() && !self.module.damaged {
            let names = list(&absent.iter().map(|&(_, item, _)| item).collect::<Vec<_>>());
            let name = &self.module.name;
            let mut error = Diagnostic::error(name.span, format!("`{}` is missing {names}", name.text));
            if items.has_lost_file {
                error = error.note("it has levels of its own, so it does not inherit the file that gave the start");
            }
            self.error(absent.iter().fold(error, |error, (.., help)| error.help(help)));
        }
    }
}

/// Whether every assertion could be read, so that all uses of a name are known.
fn is_read(module: &syntax::Module) -> bool {
    module.assertions.iter().all(Option::is_some) && module.variants.iter().all(is_read)
}

fn is_sound(module: &Module) -> bool {
    !module.rules.broken && module.variants.iter().all(is_sound)
}
