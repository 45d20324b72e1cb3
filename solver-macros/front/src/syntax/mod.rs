//! Tokens to a syntax tree.
//!
//! A method that gives `None` has reported why. Its caller skips to the end of the sentence, entry or item, and the
//! tree records what was lost, so that later passes stay quiet about it.

mod attributes;
mod claims;
mod cursor;
mod derives;
mod fields;
mod foreign_formulas;
mod foreign_syntax;
mod formulas;
mod grids;
mod items;
mod loops;
mod mentions;
mod modules;
mod sentences;
mod terms;
mod tree;
mod types;

use std::collections::HashSet;

pub use grids::{Grid, LegendEntry, Line, LineCell};
pub use mentions::Mentions;
pub use tree::*;

use solver_model::attribute::LintScope;
use solver_model::diagnostic::Diagnostic;
use solver_model::span::Span;
use solver_model::tokens::Source;

/// The whole input of the macro.
#[derive(Debug)]
pub struct File {
    pub modules: Vec<Module>,
    pub lint_scopes: Vec<LintScope>,
}

/// Parses `source`, and settles the spacing that it is shown with.
pub fn parse(source: &mut Source, diagnostics: &mut Vec<Diagnostic>) -> File {
    let mut parser = Parser {
        tokens: &source.tokens,
        spaced: &mut source.spaced,
        diagnostics,
        at: 0,
        end: source.tokens.len(),
        items_end: 0,
        stop: None,
        calls: 0,
        operators: 0,
        is_peeking: false,
        said: HashSet::new(),
        keywords_as_names: HashSet::new(),
        has_field_along: false,
        has_grid: false,
        moves_with_arguments: HashSet::new(),
        unread: Vec::new(),
        lint_scopes: Vec::new(),
    };
    let modules = parser.modules();
    parser.join_moves_to_arguments();
    File { modules, lint_scopes: parser.lint_scopes }
}

struct Parser<'a> {
    tokens: &'a [solver_model::tokens::Token],
    spaced: &'a mut [bool],
    diagnostics: &'a mut Vec<Diagnostic>,
    /// The next token.
    at: usize,
    /// The end of the innermost bracket.
    end: usize,
    /// The end of the innermost module. While it is also `end`, the next item may begin at any token.
    items_end: usize,
    /// A token that ends terms for now, and the end of the bracket in which it does.
    stop: Option<(&'static str, usize)>,
    /// How many calls are open.
    calls: usize,
    /// How many operators the outermost formula has so far.
    operators: usize,
    /// Whether all that is read and reported will be forgotten.
    is_peeking: bool,
    /// The messages that are given only once.
    said: HashSet<String>,
    keywords_as_names: HashSet<&'a str>,
    has_field_along: bool,
    has_grid: bool,
    moves_with_arguments: HashSet<String>,
    /// [`Module::unread`] for the innermost module.
    unread: Vec<Span>,
    lint_scopes: Vec<LintScope>,
}
