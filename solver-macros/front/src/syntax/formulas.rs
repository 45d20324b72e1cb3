//! Formulas, with Rust's precedence.

use solver_model::diagnostic::Diagnostic;
use solver_model::rules::Operator;
use solver_model::span::Span;
use solver_model::tokens::{Bracket, TokenKind};

use super::{Formula, FormulaKind, Parser, Term, TermKind};

/// How many operators one formula may have. With the limits on brackets and calls, it bounds every tree's depth.
const MAX_OPERATORS: usize = 512;

pub(super) const COMPARISON: u8 = 3;
const SUM: u8 = 4;

/// Each operator's spelling and precedence. No spelling comes after one that begins it.
const OPERATORS: [(&str, Operator, u8); 13] = [
    ("||", Operator::Or, 1),
    ("&&", Operator::And, 2),
    ("==", Operator::Equal, COMPARISON),
    ("!=", Operator::NotEqual, COMPARISON),
    ("<=", Operator::LessOrEqual, COMPARISON),
    (">=", Operator::GreaterOrEqual, COMPARISON),
    ("<", Operator::Less, COMPARISON),
    (">", Operator::Greater, COMPARISON),
    ("+", Operator::Add, SUM),
    ("-", Operator::Subtract, SUM),
    ("*", Operator::Multiply, 5),
    ("/", Operator::Divide, 5),
    ("%", Operator::Remainder, 5),
];

impl Parser<'_> {
    pub(super) fn formula(&mut self) -> Option<Formula> {
        let formula = self.counting(|parser| parser.binary(0))?;
        self.refuse_foreign_operator()?;
        Some(formula)
    }

    /// A formula with no comparison outside parentheses.
    pub(super) fn bound(&mut self) -> Option<Formula> {
        self.counting(|parser| parser.binary(SUM))
    }

    /// `..=` and the bound after it.
    pub(super) fn range_end(&mut self) -> Option<Formula> {
        if self.eat("..=") {
            return self.bound();
        }
        let first = self.at;
        let is_exclusive = !self.eat("...") && self.eat("..");
        let error = Diagnostic::error(self.since(first), "a range is written with `..=`, and includes its end");
        let help = match self.peeking(Self::bound).map(|end| self.text(end.span)) {
            Some(end) if is_exclusive => format!("write `..={end}` or, to leave {end} out, `..={end} - 1`"),
            Some(end) => format!("write `..={end}`"),
            None => "give it an end, such as `..=9`".into(),
        };
        self.fail(error.help(help))
    }

    /// The binary operator that comes next.
    pub(super) fn operator(&self) -> Option<(&'static str, Operator, u8)> {
        let Some(&TokenKind::Punctuation(mark)) = self.kind() else { return None };
        OPERATORS.into_iter().find(|(marks, ..)| marks.starts_with(mark) && self.is(marks) && !self.is("->"))
    }

    /// Parses with a fresh count of operators, unless this is inside a formula already.
    pub(super) fn counting<T>(&mut self, parse: impl FnOnce(&mut Self) -> T) -> T {
        let outermost = self.operators == 0;
        self.operators = self.operators.max(1);
        let parsed = parse(self);
        if outermost {
            self.operators = 0;
        }
        parsed
    }

    fn count_operator(&mut self) -> Option<()> {
        if self.operators > MAX_OPERATORS {
            let error = Diagnostic::error(self.here(), format!("a formula has more than {MAX_OPERATORS} operators"));
            return self.fail(error.help("split it into several consts or conditions"));
        }
        self.operators += 1;
        Some(())
    }

    /// Operands joined by operators of precedence `least` or more.
    fn binary(&mut self, least: u8) -> Option<Formula> {
        let first = self.at;
        let mut left = self.unary()?;
        let mut compared = false;
        loop {
            let operator = self.operator().filter(|_| !self.is_star_of_slot());
            let precedence = match operator {
                Some((_, _, precedence)) => precedence,
                None if self.keyword(0) == Some("in") => COMPARISON,
                None => return Some(left),
            };
            if precedence < least {
                return Some(left);
            }
            if compared && precedence == COMPARISON {
                let error = Diagnostic::error(self.here(), "comparisons cannot be chained");
                return self.fail(error.help("join two with `&&`: `a < b && b < c`"));
            }
            compared = precedence == COMPARISON;
            self.count_operator()?;
            let kind = if let Some((marks, operator, _)) = operator {
                self.eat(marks);
                FormulaKind::Binary(operator, Box::new(left), Box::new(self.binary(precedence + 1)?))
            } else {
                self.at += 1;
                FormulaKind::In(Box::new(left), Box::new(self.domain()?))
            };
            left = Formula { span: self.since(first), kind };
        }
    }

    /// Whether the next token is the `*` of `T*`.
    fn is_star_of_slot(&self) -> bool {
        let closes_signature = self.peek(1).is_none() && self.tokens.get(self.end).is_some_and(|end| end.text == ")");
        self.is("*") && (closes_signature || self.is_at(1, ",") || self.bracket(1) == Some(Bracket::Curly))
    }

    fn unary(&mut self) -> Option<Formula> {
        let first = self.at;
        let wrap = match self.kind() {
            Some(TokenKind::Punctuation('-')) => FormulaKind::Negate,
            Some(TokenKind::Punctuation('!')) => FormulaKind::Not,
            _ => return self.refuse_not().and_then(|()| self.indexed()),
        };
        self.count_operator()?;
        self.at += 1;
        self.join();
        let operand = self.unary()?;
        Some(Formula { span: self.since(first), kind: wrap(Box::new(operand)) })
    }

    /// An operand, and any indexes after it.
    fn indexed(&mut self) -> Option<Formula> {
        let (first, mut formula) = (self.at, self.operand("a value")?);
        while self.starts_index() {
            let kind = FormulaKind::Index(Box::new(formula), Box::new(self.index()?));
            formula = Formula { span: self.since(first), kind };
        }
        Some(formula)
    }

    pub(super) fn index(&mut self) -> Option<Formula> {
        self.count_operator()?;
        self.join();
        self.inside(|parser| {
            let index = parser.formula()?;
            let help = match parser.kind() {
                Some(TokenKind::Punctuation(',')) => "each index has its own brackets: `x[i][j]`",
                Some(TokenKind::Punctuation('.')) => {
                    "an index takes one term; take several with a pattern: `(e._^s.from e.some^s.count e._)`"
                }
                _ => return Some(index),
            };
            parser.expected_with("`]`", |error| error.help(help))
        })
    }

    /// A formula with no operator outside brackets.
    pub(super) fn operand(&mut self, what: &str) -> Option<Formula> {
        let first = self.at;
        let kind = match self.kind() {
            Some(TokenKind::Open(Bracket::Square, _)) => match self.inside(Self::computed)? {
                TermKind::Formula(formula) => formula.kind,
                kind => FormulaKind::Term(Box::new(Term { span: self.since(first), kind })),
            },
            Some(TokenKind::Open(Bracket::Round | Bracket::Fragment, _)) => self.inside(Self::grouped)?.kind,
            _ if self.starts_quantifier() => self.quantified()?,
            Some(TokenKind::Punctuation(mark)) if *mark != '<' => return self.expected(what),
            None => return self.expected(what),
            _ if self.starts_item_after_operator() => {
                let last = Span::token(self.at - 1);
                return self.fail(Diagnostic::error(last, format!("expected {what} after `{}`", self.text(last))));
            }
            _ => FormulaKind::Term(Box::new(self.term()?)),
        };
        Some(Formula { span: self.since(first), kind })
    }

    /// What parentheses hold in a formula.
    fn grouped(&mut self) -> Option<Formula> {
        let open = self.at - 1;
        let formula = if self.at_end() { None } else { Some(self.formula()?) };
        let goes_on = self.is(",") || self.kind().is_some_and(|kind| !matches!(kind, TokenKind::Punctuation(_)));
        if formula.is_some() && !goes_on {
            return formula;
        }
        let span = Span::token(open).to(Span::token(self.end));
        let help = match &*self.tokens[open - 1].text {
            "in" => "list the terms in a bag: `in {A B}`".into(),
            _ if self.tokens.get(self.end + 1).is_some_and(|next| next.text == "in") => {
                format!("look for it with a pattern: `any(for {} in …)`", self.text(span))
            }
            _ => format!("match it in a condition, `…: {}`, or name it with a `const`", self.text(span)),
        };
        self.fail(Diagnostic::error(span, "in a formula, parentheses only group, and make no sequence").help(help))
    }

    /// Whether a half-typed formula stops here, at the keyword of the next item.
    fn starts_item_after_operator(&mut self) -> bool {
        self.keyword(0).is_some_and(|word| super::items::KEYWORDS.contains(&word)) && self.starts_item()
    }
}
