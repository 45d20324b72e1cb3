//! `for`, `any` and `all`.

use solver_model::diagnostic::Diagnostic;
use solver_model::tokens::Bracket;

use super::{Condition, Domain, Formula, FormulaKind, Parser};

impl Parser<'_> {
    /// Whether the keyword `for` comes next, and not a symbol of that name.
    pub(super) fn starts_loop(&mut self) -> bool {
        self.keyword(0) == Some("for")
            && self.peeking(|parser| {
                parser.skip_until(|at| at.is(";") || at.is("=>") || at.is(":") || at.keyword(0) == Some("in"))
                    && !parser.is(";")
            })
    }

    /// `for clauses =>`.
    pub(super) fn loop_head(&mut self) -> Option<Vec<Condition>> {
        let clauses = self.loop_clauses()?;
        if !self.eat("=>") {
            let help = match self.keyword(0) {
                Some("if" | "for") => "commas part the clauses: `for s.x in A, s.y in B, if s.x != s.y => …`",
                _ => "write `for s.x in Type => …`",
            };
            return self.expected_with("`,` or `=>`", |error| error.help(help));
        }
        Some(clauses)
    }

    fn loop_clauses(&mut self) -> Option<Vec<Condition>> {
        self.at += 1;
        let mut clauses = vec![self.loop_clause()?];
        while self.eat(",") && !self.at_end() && !self.is("=>") {
            clauses.push(self.loop_clause()?);
        }
        Some(clauses)
    }

    fn loop_clause(&mut self) -> Option<Condition> {
        if self.keyword(0) == Some("if") {
            return self.condition();
        }
        if self.starts_loop() {
            let error = Diagnostic::error(self.here(), "one `for` serves all the clauses");
            return self.fail(error.help("remove this one"));
        }
        let terms = self.until("in", Self::terms)?;
        if terms.terms.is_empty() {
            return self.expected("a pattern");
        }
        if self.eat_keyword("in") {
            return Some(Condition::Each { pattern: terms, domain: self.domain()? });
        }
        if !self.eat(":") {
            let help = "a clause is `pattern in source`, `expression: pattern` or `if formula`";
            return self.expected_with("`in` or `:`", |error| error.help(help));
        }
        Some(Condition::Match { subject: terms, pattern: self.terms()? })
    }

    /// What follows `in`.
    pub(super) fn domain(&mut self) -> Option<Domain> {
        if self.starts_contents() {
            let term = self.term()?;
            return Some(Domain::One(Formula { span: term.span, kind: FormulaKind::Term(Box::new(term)) }));
        }
        if self.bracket(0) == Some(Bracket::Round) && self.holds(|at| at.is("..=")) {
            return self.inside(Self::domain);
        }
        let low = self.bound()?;
        if self.is("|") && !self.is("||") {
            let help = "list the atoms in a bag, `in {A B}`, or name them with a `type`";
            return self.fail(Diagnostic::error(self.here(), "`in` takes no alternatives").help(help));
        }
        Some(if self.is("..") { Domain::Range(low, self.range_end()?) } else { Domain::One(low) })
    }

    pub(super) fn starts_quantifier(&self) -> bool {
        matches!(self.keyword(0), Some("any" | "all"))
            && self.bracket(1) == Some(Bracket::Round)
            && self.keyword(2) == Some("for")
    }

    /// `any(…)` or `all(…)`.
    pub(super) fn quantified(&mut self) -> Option<FormulaKind> {
        let is_all = self.keyword(0) == Some("all");
        self.at += 1;
        self.join();
        self.inside(|parser| {
            let has_test = is_all || parser.peeking(|parser| parser.skip_until(|at| at.is("=>")));
            let clauses = if has_test { parser.loop_head()? } else { parser.loop_clauses()? };
            let test = if has_test { Some(Box::new(parser.formula()?)) } else { None };
            Some(FormulaKind::Quantified { is_all, clauses, test })
        })
    }

    /// Refuses `any(…)` or `all(…)` among terms.
    pub(super) fn refuse_bare_quantifier<T>(&mut self) -> Option<T> {
        let word = self.text(self.here());
        let error = Diagnostic::error(self.here(), format!("`{word}(…)` is a formula, and cannot stand among terms"));
        self.fail(error.help(format!("write `if {word}(…)` for a condition, or `[{word}(…)]` for its truth value")))
    }
}
