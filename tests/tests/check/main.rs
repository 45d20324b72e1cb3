//! The checks of shapes, types and coverage, without the passes that follow them.

mod brute_force;
mod model;
mod nested;
mod symmetry;
mod verdicts;
mod work;

use std::fmt;

use solver_compiler::diagnostic::{Diagnostic, Severity};
use solver_compiler::rules::Module;

/// An error or a warning, with the text that it underlines.
#[derive(Debug)]
struct Finding {
    line: usize,
    culprit: String,
    message: String,
    details: Vec<String>,
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "  at `{}`: {}", self.culprit, self.message)?;
        self.details.iter().try_for_each(|detail| writeln!(f, "    {detail}"))
    }
}

struct Checked {
    module: Module,
    /// Those of the earlier passes too.
    errors: Vec<Finding>,
    warnings: Vec<Finding>,
    steps: u64,
}

/// Checks a module with these `items`.
fn checked(items: &str) -> Checked {
    let mut resolved = solver_compiler::resolved(format!("mod puzzle {{ {items} }}").parse().unwrap());
    let mut diagnostics: Vec<_> = resolved.errors().cloned().collect();
    let mut module = resolved.modules.remove(0);
    let steps = std::thread::scope(|scope| {
        let check = || solver_compiler::check::check(&mut module, &resolved.source, &mut diagnostics);
        std::thread::Builder::new().stack_size(64 << 20).spawn_scoped(scope, check).unwrap().join().unwrap()
    });
    let finding = |diagnostic: &Diagnostic| Finding {
        line: resolved.origins.span(diagnostic.span).start().line,
        culprit: resolved.source.text(diagnostic.span),
        message: diagnostic.message.clone(),
        details: diagnostic.details.clone(),
    };
    let findings = |severity| diagnostics.iter().filter(|it| it.severity == severity).map(finding).collect();
    Checked { module, errors: findings(Severity::Error), warnings: findings(Severity::Warning), steps }
}
