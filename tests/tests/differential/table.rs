//! Source text to rules, by the compiler's own passes.

use std::rc::Rc;

use solver_compiler::diagnostic::{Diagnostic, Severity};
use solver_compiler::rules::{Module, Rules};
use solver_compiler::span::Span;
use solver_compiler::tokens::{Origins, Source};
use solver_compiler::{Compilation, check, resolved};

/// One module, resolved.
#[derive(Clone)]
pub struct Table {
    pub source: Rc<Source>,
    origins: Rc<Origins>,
    pub module: Module,
    pub diagnostics: Vec<Diagnostic>,
}

impl Table {
    pub fn resolve(text: &str) -> Self {
        let tokens = text.parse().unwrap_or_else(|error| panic!("{error} in\n{text}"));
        let Compilation { source, origins, mut modules, diagnostics, .. } = resolved(tokens);
        Self { source: source.into(), origins: origins.into(), module: modules.remove(0), diagnostics }
    }

    pub fn checked(mut self) -> Self {
        check::check(&mut self.module, &self.source, &mut self.diagnostics);
        self
    }

    /// A module that must have no error.
    pub fn sound(text: &str) -> Self {
        let table = Self::resolve(text).checked();
        assert_eq!(table.errors().next(), None, "in\n{text}");
        table
    }

    pub fn rules(&self) -> &Rules {
        &self.module.rules
    }

    pub fn errors(&self) -> impl Iterator<Item = &Diagnostic> {
        self.diagnostics.iter().filter(|diagnostic| diagnostic.severity == Severity::Error)
    }

    pub fn line(&self, span: Span) -> usize {
        self.origins.span(span).start().line
    }
}
