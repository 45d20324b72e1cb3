//! The first passes of the compiler behind `refal-solver`: from tokens to rules that are proved sound.
//!
//! Depend on `refal-solver`, not on this crate: its names change without notice.

pub mod check;
mod resolve;
mod syntax;

use solver_model::{attribute, diagnostic, rules, tokens};

/// Parses and resolves the tokens. Gives the outermost modules, and the code that sets the level of warnings.
pub fn read_modules(
    source: &mut tokens::Source,
    diagnostics: &mut Vec<diagnostic::Diagnostic>,
) -> (Vec<rules::Module>, Vec<attribute::LintScope>) {
    let file = syntax::parse(source, diagnostics);
    (resolve::resolve(&file.modules, source, diagnostics), file.lint_scopes)
}

/// For those who write `Admiss` as a test.
const ADMISS_HELP: &str = "`Admiss` gives the state back to accept it, and `Imposs` to refuse it";
