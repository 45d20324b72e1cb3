//! The first passes of the compiler behind `refal-solver`: from tokens to rules that are proved sound.
//!
//! Depend on `refal-solver`, not on this crate: its names change without notice.

pub mod check;
mod resolve;
mod syntax;

use solver_model::attribute::LintScope;
use solver_model::diagnostic::Diagnostic;
use solver_model::rules::Module;
use solver_model::tokens::Source;

/// Parses and resolves the tokens. Gives the outermost modules, and the code that sets the level of warnings.
pub fn read_modules(source: &mut Source, diagnostics: &mut Vec<Diagnostic>) -> (Vec<Module>, Vec<LintScope>) {
    let file = syntax::parse(source, diagnostics);
    (resolve::resolve(&file.modules, source, diagnostics), file.lint_scopes)
}

/// For those who write `Admiss` as a test.
const ADMISS_HELP: &str = "`Admiss` gives the state back to accept it, and `Imposs` to refuse it";
/// For those who write a step where only a state can be tested.
const STEP_HELP: &str = "only `never`, `always`, `reachable` and `needs` take `step`, which follows that word";
