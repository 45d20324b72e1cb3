//! A syntax tree to [`Rules`]: each variant gets all that it inherits, and every name and const is worked out.
//!
//! A variant resolves its inherited items afresh, so that they follow the consts and types that it replaces. As in
//! the parser, a method that gives `None` has reported why, or depends on something whose mistake was reported.

mod claims;
mod consts;
mod evaluate;
mod formulas;
mod functions;
mod idle_calls;
mod inherit;
mod lists;
mod names;
mod reached;
mod scope;
mod terms;
mod types;
mod unused;
mod variables;

use std::collections::HashSet;

use inherit::Items;
use scope::{Legacy, Scope};

use crate::diagnostic::{Diagnostic, Severity};
use crate::rules::Module;
use crate::span::Span;
use crate::syntax;
use crate::tokens::Source;

/// What all the modules of one macro call share.
#[derive(Default)]
struct Session {
    diagnostics: Vec<Diagnostic>,
    /// The work done so far, which also bounds the memory taken.
    work: u64,
    /// The errors given so far, so that variants do not repeat them.
    given: HashSet<(Span, String)>,
    /// The unknown names reported so far in one module and its variants.
    unknown: HashSet<String>,
    uses: unused::Uses,
}

/// Resolves `modules` and their variants.
pub fn resolve(modules: &[syntax::Module], source: &Source, diagnostics: &mut Vec<Diagnostic>) -> Vec<Module> {
    let mut session = Session::default();
    let mut resolved = Vec::new();
    for module in inherit::distinct(modules, |module| &module.name, "module", &mut session.diagnostics) {
        session.unknown.clear();
        let reported = session.diagnostics.len();
        let root = resolve_module(module, &Items::default(), &Legacy::default(), source, &mut session);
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
    legacy: &Legacy,
    source: &Source,
    session: &mut Session,
) -> Module {
    let items = inherited.with(module, source, &mut session.diagnostics);
    let (rules, legacy) = Scope::new(module, &items, legacy, source, session).rules();
    let mut variants = Vec::new();
    for variant in inherit::distinct(&module.variants, |variant| &variant.name, "variant", &mut session.diagnostics) {
        if session.work <= scope::MAX_WORK {
            variants.push(resolve_module(variant, &items, &legacy, source, session));
        }
    }
    let attributes = module.attributes.clone();
    Module { name: module.name.clone(), visibility: module.visibility, attributes, rules, variants }
}

/// Whether every assertion could be read, so that all uses of a name are known.
fn is_read(module: &syntax::Module) -> bool {
    module.assertions.iter().all(Option::is_some) && module.variants.iter().all(is_read)
}

fn is_sound(module: &Module) -> bool {
    !module.rules.broken && module.variants.iter().all(is_sound)
}
