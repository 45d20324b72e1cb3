//! Functions, their sentences, and claims.

use super::{Assertion, Claim, Clause, Condition, Function, Parser, Sentence, Signature};
use crate::diagnostic::Diagnostic;
use crate::rules::{Figure, Operator, Quantifier};
use crate::tokens::Bracket;

const FIGURES: [(&str, Figure); 8] = [
    ("states", Figure::States),
    ("transitions", Figure::Transitions),
    ("goals", Figure::Goals),
    ("shortest", Figure::Shortest),
    ("solutions", Figure::Solutions),
    ("depth", Figure::Depth),
    ("dead_ends", Figure::DeadEnds),
    ("deadlocks", Figure::Deadlocks),
];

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
                let attributes = parser.plain(leading);
                let sentence = parser.sentence(takes_first);
                function.broken |= sentence.is_none();
                function.sentences.extend(sentence);
                parser.skip_until(|at| at.is(";"));
                parser.scope_lints(&attributes, first);
            }
            Some(function)
        })
    }

    fn sentence(&mut self, takes_first: bool) -> Option<Sentence> {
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
        Some(Sentence { span: self.since(first), first: takes_first, clause, result })
    }

    pub(super) fn clause(&mut self) -> Option<Clause> {
        let pattern = self.terms()?;
        let mut conditions = Vec::new();
        while self.eat(",") {
            // The comma may be a trailing one.
            if self.at_end() || self.is(";") || self.is("=") {
                break;
            }
            conditions.push(self.condition()?);
        }
        Some(Clause { pattern, conditions })
    }

    fn condition(&mut self) -> Option<Condition> {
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

    /// What follows `assert`.
    pub(super) fn assertion(&mut self) -> Option<Assertion> {
        let first = self.at;
        if self.is("!") || self.bracket(0) == Some(Bracket::Round) {
            return self.expected_with("a claim", |error| error.help("write it bare: `assert states == 16;`"));
        }
        let keyword = self.name("a claim, such as `states == 16`")?;
        let claim = match &*keyword.text {
            "never" => Claim::States(Quantifier::Never, self.clause()?),
            "always" => Claim::States(Quantifier::Always, self.clause()?),
            "reachable" => Claim::States(Quantifier::Reachable, self.clause()?),
            "solves" => Claim::Solves(self.terms()?),
            "unsolvable" => Claim::Unsolvable,
            word => {
                let Some(&(_, figure)) = FIGURES.iter().find(|(name, _)| *name == word) else {
                    let others = ["never", "always", "reachable", "solves", "unsolvable"];
                    let claims: Vec<_> = FIGURES.iter().map(|(name, _)| *name).chain(others).collect();
                    let error = Diagnostic::error(keyword.span, format!("unknown claim `{word}`"));
                    return self.fail(match word {
                        "solvable" => error.help("remove it: a puzzle with a goal compiles only if it can be solved"),
                        _ => error.suggest_among(word, "claims", &claims),
                    });
                };
                Claim::Figure(figure, self.comparison(word)?, self.formula()?)
            }
        };
        Some(Assertion { keyword, span: self.since(first), claim })
    }

    fn comparison(&mut self, figure: &str) -> Option<Operator> {
        match self.operator() {
            Some((marks, operator, super::formulas::COMPARISON)) => self.eat(marks).then_some(operator),
            _ => self.expected_with("a comparison", |error| error.help(format!("write `{figure} == …`, for example"))),
        }
    }
}
