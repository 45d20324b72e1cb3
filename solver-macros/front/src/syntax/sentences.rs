//! Functions and their sentences.

use solver_model::attribute::docs;
use solver_model::diagnostic::Diagnostic;
use solver_model::tokens::Bracket;

use super::{Clause, Condition, Function, Parser, Sentence, Signature, Terms};

impl Parser<'_> {
    /// What follows a function's name.
    pub(super) fn function(&mut self) -> Option<Function> {
        let first = self.at;
        let signature =
            if self.bracket(0) == Some(Bracket::Round) { self.signature() } else { Some(Signature::Absent) };
        let signature = signature.unwrap_or(Signature::Unread);
        if let Signature::Unread = signature {
            while !self.is_body() {
                if self.at_end() || self.is(";") || self.starts_item() {
                    return None;
                }
                self.skip();
            }
            self.unread.push(self.since(first));
        }
        let mut function = Function { signature, sentences: Vec::new(), broken: false };
        self.braces(|parser| {
            while !parser.at_end() {
                if parser.eat(";") {
                    continue;
                }
                let first = parser.at;
                let mut leading = parser.leading();
                let takes_first = leading.first.take().is_some();
                let mut attributes = parser.plain(leading);
                parser.refuse_unknown(&mut attributes);
                let sentence = parser.sentence(takes_first, docs(parser.tokens, &attributes.passed));
                function.broken |= sentence.is_none();
                function.sentences.extend(sentence);
                parser.skip_until(|at| at.is(";"));
                parser.scope_lints(&attributes, first);
            }
            Some(function)
        })
    }

    fn sentence(&mut self, takes_first: bool, docs: String) -> Option<Sentence> {
        let first = self.at;
        let clause = self.clause()?;
        self.refuse_arrow()?;
        if !self.eat("=") {
            return self.expected_after_terms("`=`");
        }
        let result = self.terms()?;
        if self.is("=") {
            let error = Diagnostic::error(self.here(), "this sentence has a second `=`");
            return self.fail(error.help("if two sentences have run together, end the first with `;`"));
        }
        if self.keyword(0) == Some("if") {
            let help = "write a sentence for each case, with its condition before the `=`: `pattern, if … = result;`";
            return self.expected_with("`;`", |error| error.help(help));
        }
        if !self.at_end() && !self.is(";") {
            let help = "a sentence ends with `;`, its terms are parted by spaces, and conditions go before the `=`";
            return if self.is(",") {
                self.expected_with("`;`", |e| e.help(help))
            } else {
                self.expected_after_terms("`;`")
            };
        }
        Some(Sentence { span: self.since(first), first: takes_first, docs, clause, result })
    }

    pub(super) fn clause(&mut self) -> Option<Clause> {
        let pattern = self.terms()?;
        self.conditions(pattern, Vec::new())
    }

    /// The rest of a clause that has these `conditions` so far.
    pub(super) fn conditions(&mut self, pattern: Terms, mut conditions: Vec<Condition>) -> Option<Clause> {
        while self.eat(",") {
            // The comma may be a trailing one.
            if self.at_end() || self.is(";") || self.is("=") || self.is_stop() {
                break;
            }
            conditions.push(self.condition()?);
        }
        Some(Clause { pattern, conditions })
    }

    pub(super) fn condition(&mut self) -> Option<Condition> {
        if self.eat_keyword("if") {
            let formula = self.formula()?;
            if self.is(":") {
                let error = Diagnostic::error(self.here(), "a condition that matches a pattern has no `if`");
                return self.fail(error.help(format!("write `{}: …`", self.text(formula.span))));
            }
            self.refuse_single_equals(&formula)?;
            return Some(Condition::If(formula));
        }
        self.refuse_assignment()?;
        self.refuse_bare_condition()?;
        let subject = self.terms()?;
        if !self.eat(":") {
            return self.expected_after_terms("`:`");
        }
        Some(Condition::Match { subject, pattern: self.terms()? })
    }
}
