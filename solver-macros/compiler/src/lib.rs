//! The compiler behind `solver::puzzle!`, as a plain library so that tests can run it.
//!
//! This crate reads tokens, runs the passes and emits Rust. The passes lie in two crates that know nothing of each
//! other, nor of `proc_macro`, so that a user's first build compiles them side by side.
//!
//! Depend on `refal-solver`, not on this crate: its names change without notice.

extern crate proc_macro;

pub mod emit;
mod report;
pub mod tokens;

pub use solver_back::{derive, explore, interpret, lower, permutation, plan, tables};
pub use solver_front::check;

use solver_model::attribute::LintScope;
use solver_model::stack::with_stack;
pub use solver_model::{diagnostic, rules, span};

use proc_macro2::{TokenStream, TokenTree};

use derive::Derived;
use diagnostic::{Diagnostic, Severity};
use emit::Host;
use explore::{Explored, History};
use interpret::Machine;
use plan::Plan;
use rules::Module;
use span::Span;
use tokens::{Origins, Source, TokenKind};

/// The stack of the thread that runs the passes: enough for what their limits allow, and more for a long input,
/// since they recurse on each term of a pattern.
const STACK_BYTES: usize = 96 << 20;
const STACK_BYTES_PER_TOKEN: usize = 4 << 10;

/// Expands `$crate; rules`, as the `puzzle!` wrapper passes them.
pub fn expand(input: TokenStream) -> TokenStream {
    expand_after(Passes::All, input)
}

/// The same after other `passes`.
pub fn expand_after(passes: Passes, input: TokenStream) -> TokenStream {
    let mut trees = input.into_iter();
    let is_path = |tree: &TokenTree| !matches!(tree, TokenTree::Punct(mark) if mark.as_char() == ';');
    let krate = trees.by_ref().take_while(is_path).collect();
    Compilation::new(tokens::read(trees.collect()), passes, |_| ()).emit(&krate)
}

/// How far to compile.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Passes {
    /// Until names are resolved.
    Resolve,
    /// Until the rules are proved sound.
    Front,
    /// Every pass but the last.
    All,
    /// Those, and the sentences of `Try` in stages, which only a command line reads.
    WithStages,
}

/// Reads `rules`, and stops once their names are resolved.
pub fn resolved(rules: TokenStream) -> Compilation {
    Compilation::new(tokens::read(rules), Passes::Resolve, |_| ())
}

/// Runs every pass but the last on `rules`. `adjust` may change each outermost module before it is checked.
pub fn compile(rules: TokenStream, adjust: fn(&mut Module)) -> Compilation {
    Compilation::new(tokens::read(rules), Passes::All, adjust)
}

/// Lowers, explores and derives from `module`, and then its variants.
fn build(
    module: &Module,
    source: &Source,
    passes: Passes,
    history: &mut History,
    diagnostics: &mut Vec<Diagnostic>,
) -> Built {
    let rules = &module.rules;
    let lowered = (!rules.broken).then(|| lower::lower(rules, source));
    let plan = lowered.and_then(|lowered| lowered.map_err(|error| diagnostics.push(error)).ok());
    let explored =
        plan.as_ref().and_then(|plan| explore::explore(module, &mut Machine::new(plan, rules), history, diagnostics));
    let derived = plan.as_ref().zip(explored.as_ref());
    let derived = derived.and_then(|(plan, explored)| derive::derive(rules, plan, &explored.starts[0], source));
    let variants = module.variants.iter().map(|variant| build(variant, source, passes, history, diagnostics)).collect();
    let staged = explored.as_ref().filter(|_| passes == Passes::WithStages).and_then(|_| lower::staged(rules, source));
    Built { plan, explored, derived, staged, variants }
}

/// All that the passes made of one macro call.
pub struct Compilation {
    /// The user's tokens.
    pub source: Source,
    /// Where they came from.
    pub origins: Origins,
    /// The outermost modules.
    pub modules: Vec<Module>,
    /// What each of them was compiled to.
    pub built: Vec<Built>,
    /// The errors and warnings, in source order.
    pub diagnostics: Vec<Diagnostic>,
    /// The code that sets the level of warnings, in source order.
    pub lint_scopes: Vec<LintScope>,
}

/// What one module or variant was compiled to. A part is missing only after an error.
pub struct Built {
    /// Its rules, lowered.
    pub plan: Option<Plan>,
    /// What running them gave.
    pub explored: Option<Explored>,
    /// What is proved of them for `Solver`, if they have a goal.
    pub derived: Option<Derived>,
    /// The sentences of `Try` in stages, if those were asked for.
    pub staged: Option<lower::Staged>,
    /// The same for each of its variants.
    pub variants: Vec<Built>,
}

impl Built {
    fn is_whole(&self) -> bool {
        self.explored.is_some() && self.variants.iter().all(Self::is_whole)
    }
}

impl Compilation {
    /// Runs some `passes` on tokens that have been read, on a thread with a large stack.
    pub fn new((mut source, origins): (Source, Origins), passes: Passes, adjust: fn(&mut Module)) -> Self {
        let mut diagnostics = Vec::new();
        let stack = source.tokens().len().saturating_mul(STACK_BYTES_PER_TOKEN).min(1 << 30) + STACK_BYTES;
        let run = || {
            let spaced_indexes = report::spaced_indexes(&source);
            let (mut modules, mut lint_scopes) = solver_front::read_modules(&mut source, &mut diagnostics);
            let (mut built, mut history) = (Vec::new(), History::default());
            for module in modules.iter_mut().filter(|_| passes != Passes::Resolve) {
                adjust(module);
                check::check(module, &source, &mut diagnostics);
                emit::check_names(module, &source, &mut diagnostics);
                if passes >= Passes::All {
                    built.push(build(module, &source, passes, &mut history, &mut diagnostics));
                    explore::unused(module, &history, &mut diagnostics);
                }
            }
            report::explain_indexes(&mut diagnostics, &spaced_indexes, &source);
            report::tidy(&mut diagnostics, &mut lint_scopes, &source);
            (modules, built, lint_scopes)
        };
        let (modules, built, lint_scopes) = with_stack(stack, run).unwrap_or_else(|error| {
            let message = format!("cannot start a thread with a stack of {} MiB: {error}", stack >> 20);
            diagnostics.push(Diagnostic::error(Span::default(), message));
            Default::default()
        });
        Self { source, origins, modules, built, diagnostics, lint_scopes }
    }

    /// The errors, in source order.
    pub fn errors(&self) -> impl Iterator<Item = &Diagnostic> {
        self.diagnostics.iter().filter(|diagnostic| diagnostic.severity == Severity::Error)
    }

    /// The macro's output: the diagnostics, and then the modules. `krate` is the path of the runtime.
    pub fn emit(&self, krate: &TokenStream) -> TokenStream {
        let reported = |error: &Diagnostic| report::error(error, &self.origins);
        let mut output = report::warnings(&self.diagnostics, &self.lint_scopes, &self.source, &self.origins);
        let mut errors = self.errors().peekable();
        for (module, built) in self.modules.iter().zip(&self.built) {
            let end = match self.source.tokens()[module.name.span.last as usize + 1].kind {
                TokenKind::Open(_, close) => close,
                _ => module.name.span.last,
            };
            let mut own: Vec<_> = std::iter::from_fn(|| errors.next_if(|error| error.span.first <= end)).collect();
            // The module's stubs report one error. A `cfg` could take that away with them, so it is then repeated.
            let is_sure = !self.lint_scopes.iter().any(|scope| {
                scope.span.contains(module.name.span)
                    && scope.attributes.iter().any(|meta| meta.name(self.source.tokens()) == "cfg")
            });
            let error =
                own.pop_if(|_| is_sure).or(self.errors().next().filter(|_| !built.is_whole() || !own.is_empty()));
            let error = error.map(reported);
            let host = Host { krate, source: &self.source, origins: &self.origins, error: error.as_ref() };
            output.extend(own.into_iter().map(reported).chain([emit_module(host, module, built, false)]));
        }
        output.extend(errors.map(reported));
        output
    }
}

fn emit_module(host: Host<'_>, module: &Module, built: &Built, is_variant: bool) -> TokenStream {
    let functions = built.plan.as_ref().map(|plan| emit::code::rule_functions(plan, &module.rules));
    let variants = module.variants.iter().zip(&built.variants);
    let variants = variants.map(|(variant, built)| emit_module(host, variant, built, true)).collect();
    emit::module(host, module, is_variant, functions.as_ref(), built, variants)
}
