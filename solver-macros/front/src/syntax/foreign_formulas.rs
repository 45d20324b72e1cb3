//! What people write in formulas and conditions out of habit from other languages.

use solver_model::diagnostic::Diagnostic;
use solver_model::rules::Operator;
use solver_model::span::Span;
use solver_model::tokens::Bracket;

use super::{Formula, FormulaKind, Parser};

pub(super) const IMPLIES_HELP: &str = "there is no operator for \"implies\": write `!a || b`";

impl Parser<'_> {
    /// Refuses what would go on with a formula elsewhere, but does not here.
    pub(super) fn refuse_foreign_operator(&mut self) -> Option<()> {
        let before = self.tokens[self.at - 1].text.as_str();
        if matches!(before, "any" | "all" | "exists" | "forall") && self.bracket(0) == Some(Bracket::Round) {
            return self.refuse_foreign_quantifier(before);
        }
        let follows_name = self.tokens[self.at - 1].word().is_some();
        let help = match (self.keyword(0), self.bracket(0)) {
            (Some("and"), _) => "write `&&`",
            (Some("or"), _) => "write `||`",
            (Some("implies"), _) => IMPLIES_HELP,
            (Some("mod"), _) => "write `%`",
            (Some("not"), _) => "write `!(s.x in Type)` or `a != b`",
            (Some("as"), _) => "there are no casts: write a function that gives each atom its number",
            (_, Some(Bracket::Round)) if follows_name => "a call is written `<Name arguments>`, as in `<Abs s.n>`",
            _ if self.is("&") || self.is("|") => "write `&&` or `||` between truth values; no operator works on bits",
            _ if self.is("^") => "`^` repeats a term; a formula has no powers, and no operator works on bits",
            _ if self.is(".") && !self.is("..") => "there are no methods: a call is written `<Len e.x>` or `<Abs s.n>`",
            _ => return Some(()),
        };
        self.expected_with("an operator", |error| error.help(help))
    }

    /// Refuses `all(s.x in A => …)` and `forall(…)`, whose first `word` has been read.
    fn refuse_foreign_quantifier(&mut self, word: &str) -> Option<()> {
        let (span, open, has_for) = (Span::token(self.at - 1), self.at, self.keyword(1) == Some("for"));
        let meant = if matches!(word, "any" | "exists") { "any" } else { "all" };
        let is_loop = self.holds(|at| at.keyword(0) == Some("in"));
        self.skip();
        let inside = if is_loop { self.text(self.since(open + 1)) } else { "s.x in Type => formula)".into() };
        let message = if word == meant { format!("`{word}` needs `for`") } else { format!("there is no `{word}`") };
        let keyword = if has_for && is_loop { "" } else { "for " };
        self.fail(Diagnostic::error(span, message).help(format!("write `{meant}({keyword}{inside}`")))
    }

    /// Refuses the word `not` before an operand.
    pub(super) fn refuse_not(&mut self) -> Option<()> {
        let precedes_operand = self.keyword(1).is_some_and(|next| next != "in")
            || self.bracket(1).is_some()
            || self.is_at(1, "<") && self.keyword(2).is_some();
        if self.keyword(0) != Some("not") || !precedes_operand {
            return Some(());
        }
        self.expected_with("a value", |error| error.help("write `!( … )`"))
    }

    /// Refuses the `=` of `if s.a = s.b`, where `formula` has been read up to it.
    pub(super) fn refuse_single_equals(&mut self, formula: &Formula) -> Option<()> {
        let is_in_sentence = self.end != self.items_end;
        if !self.is("=") || self.is("=>") || !lacks_comparison(formula) || is_in_sentence && !self.has_later_equals() {
            return Some(());
        }
        self.expected_with("a comparison", |error| error.help("to compare, write `==`"))
    }

    /// Refuses `let s.x = …` and `s.x = …` as a condition.
    pub(super) fn refuse_assignment(&mut self) -> Option<()> {
        let first = self.at;
        let assignment = self.peeking(|parser| {
            let has_let = parser.eat_keyword("let");
            let variable = parser.starts_variable(0).then(|| parser.term())??.span;
            let assigns = parser.is("=") && !parser.is("==") && (has_let || parser.has_later_equals());
            assigns.then(|| (parser.since(first).to(parser.here()), parser.text(variable)))
        });
        let Some((span, name)) = assignment else { return Some(()) };
        let error = Diagnostic::error(span, "a condition cannot assign");
        self.fail(error.help(format!("name a value by matching it: `expression: {name}`")))
    }

    /// Whether the sentence has another `=` after the next token.
    fn has_later_equals(&mut self) -> bool {
        self.peeking(|parser| {
            parser.at += 1;
            parser.skip_until(|at| at.is("=") || at.is(";")) && parser.is("=")
        })
    }
}

/// Whether what `formula` ends with, after any `&&` or `||`, looks like the left side of a comparison.
fn lacks_comparison(formula: &Formula) -> bool {
    use Operator::{Add, And, Divide, Multiply, Or, Remainder, Subtract};
    match &formula.kind {
        FormulaKind::Binary(And | Or, _, right) => lacks_comparison(right),
        FormulaKind::Binary(operator, ..) => matches!(operator, Add | Subtract | Multiply | Divide | Remainder),
        FormulaKind::Term(_) | FormulaKind::Negate(_) | FormulaKind::Index(..) => true,
        FormulaKind::Not(_) | FormulaKind::In(..) | FormulaKind::Quantified { .. } => false,
    }
}
