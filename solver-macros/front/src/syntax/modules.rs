//! Modules and variants.

use solver_model::diagnostic::Diagnostic;
use solver_model::span::Span;
use solver_model::tokens::{Bracket, Token, TokenKind};

use super::attributes::Leading;
use super::items::keywords_as_names;
use super::{Module, Options, Parser};

const EXAMPLE: &str = "rules go in a module: `pub mod name { … }`";

impl Parser<'_> {
    pub(super) fn modules(&mut self) -> Vec<Module> {
        let mut modules = Vec::new();
        if self.at_end() {
            self.expected_with::<()>("`mod`", |error| error.help(EXAMPLE));
        }
        while !self.at_end() {
            let first = self.at;
            let leading = self.leading();
            let visibility = self.visibility();
            let module = if self.eat_keyword("mod") {
                // A name in one module hides no keyword in the next.
                let end = match self.peek(1) {
                    Some(&Token { kind: TokenKind::Open(_, close), .. }) => close as usize + 1,
                    _ => self.end,
                };
                self.keywords_as_names = keywords_as_names(&self.tokens[self.at..end]);
                self.has_field_along = super::grids::has_field_along(&self.tokens[self.at..end]);
                self.has_grid = super::grids::has_grid(&self.tokens[self.at..end]);
                self.module(first, leading)
            } else {
                self.expected_with("`mod`", |error| error.help(EXAMPLE))
            };
            match module {
                Some(module) => modules.push(Module { visibility, ..module }),
                None => self.skip_to_module(),
            }
            self.eat(";");
        }
        modules
    }

    fn skip_to_module(&mut self) {
        while self.skip_until(|at| at.is("#") || matches!(at.keyword(0), Some("pub" | "mod"))) {
            let is_module = self.peeking(|parser| {
                parser.leading();
                parser.visibility();
                (parser.keyword(0) == Some("mod"), parser.at)
            });
            match is_module {
                (true, _) => return,
                (false, after) => self.at = after.max(self.at + 1),
            }
        }
    }

    pub(super) fn visibility(&mut self) -> Option<Span> {
        let first = self.at;
        if !self.eat_keyword("pub") {
            return None;
        }
        if self.bracket(0) == Some(Bracket::Round) {
            let is_path = |ahead| self.keyword(ahead).is_some() || self.is_at(ahead, ":");
            let words = (1..).take_while(|&ahead| is_path(ahead)).count();
            let is_valid = match self.keyword(1) {
                Some("crate" | "self" | "super") => words == 1,
                word => word == Some("in") && words > 1,
            };
            if is_valid && self.peek(words + 1).is_some_and(|token| token.text == ")") {
                self.join();
                self.skip();
            }
        }
        Some(self.since(first))
    }

    /// What follows `mod` or `variant`.
    pub(super) fn module(&mut self, first: usize, mut leading: Leading) -> Option<Module> {
        let mut module = Module { name: self.name("a name for the module")?, ..Module::default() };
        let outer = (std::mem::take(&mut self.unread), self.items_end);
        let body = self.braces(|parser| {
            parser.items_end = parser.end;
            parser.attributes("#!", &mut leading);
            while !parser.at_end() {
                if !parser.eat(";") {
                    parser.item(&mut module);
                }
            }
            Some(())
        });
        module.unread = std::mem::replace(&mut self.unread, outer.0);
        self.items_end = outer.1;
        body?;
        self.scope_lints(&leading.attributes, first);
        self.refuse_first(&leading);
        if let Options { mode: Some((mode, span)), routes: Some(routes), .. } = leading.options {
            let (option, embedded) = (self.text(span), if mode.explores() { "only a part" } else { "none" });
            let error = Diagnostic::error(
                routes,
                format!("`routes` needs an embedded graph, and `{option}` embeds {embedded}"),
            );
            self.diagnostics.push(error.help("remove one of them"));
            leading.options.routes = None;
        }
        Some(Module { span: self.since(first), attributes: leading.attributes, options: leading.options, ..module })
    }

    /// Shows `Shift(0 1)` with no space, as moves print, though `L (0 1)` has one.
    pub(super) fn join_moves_to_arguments(&mut self) {
        let is_move = |token: &Token| token.word().is_some_and(|word| self.moves_with_arguments.contains(word));
        for (at, three) in self.tokens.windows(3).enumerate() {
            if three[2].text == "(" && three[0].text != "." && is_move(&three[1]) {
                self.spaced[at + 2] = false;
            }
        }
    }
}
