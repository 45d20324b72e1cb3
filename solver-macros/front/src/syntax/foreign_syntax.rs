//! What people write out of habit from Refal-5 or Rust, answered with the spelling to use.

use solver_model::diagnostic::Diagnostic;
use solver_model::span::{Name, Span};
use solver_model::suggest::nearest;
use solver_model::tokens::{Bracket, TokenKind};

use super::items::KEYWORDS;
use super::{FormulaKind, Parser, TermKind};

const NO_OUTSIDE: &str = "rules cannot see what lies outside their module: declare a `const` or a `type` here";

impl Parser<'_> {
    /// Reads the rest of a name such as `No-eat`, and goes on as if it had been `NoEat`.
    pub(super) fn with_hyphens(&mut self, mut name: Name) -> Name {
        let mut written = name.text.clone();
        // Inside a formula, a hyphen is a minus.
        while (self.operators == 0 || self.tokens[name.span.first as usize - 1].text == "<")
            && self.is("-")
            && !KEYWORDS.contains(&written.as_str())
            && !self.starts_variable(1)
            && let Some(part) = self.keyword(1).filter(|part| part.contains(char::is_lowercase))
        {
            written = format!("{written}-{part}");
            name.text.extend(part.chars().take(1).flat_map(char::to_uppercase).chain(part.chars().skip(1)));
            name.span = name.span.to(Span::token(self.at + 1));
            self.at += 2;
        }
        if written != name.text {
            let error = Diagnostic::error(name.span, format!("a name cannot have a hyphen, as `{written}` does"));
            self.say_once(error.help(format!("write `{}` wherever it stands", name.text)));
        }
        name
    }

    /// Refuses what begins neither with a keyword nor as a function does.
    pub(super) fn refuse_foreign_item(&mut self) -> Option<()> {
        let word = self.keyword(0).unwrap_or_default();
        let meant = nearest(word, KEYWORDS.into_iter().chain(["grid", "legend", "symmetric"]));
        let is_function = !word.is_empty()
            && self.peeking(|parser| {
                parser.name("");
                match parser.bracket(0) {
                    Some(Bracket::Round) => {
                        parser.skip();
                        meant.is_none() || parser.is("->")
                    }
                    Some(Bracket::Curly) if meant == Some("legend") => false,
                    Some(Bracket::Curly) => {
                        !matches!(meant, Some("state" | "moves" | "events")) || parser.holds(|at| at.is(";"))
                    }
                    _ => matches!(parser.kind(), Some(TokenKind::Invalid(_))),
                }
            });
        if is_function {
            return Some(());
        }
        let help = match (word, meant) {
            _ if self.is("*") => "a comment begins with `//`".into(),
            _ if self.is("$") => "there is no `$ENTRY` or `$EXTRN`: every function of the module can be called".into(),
            ("strong" | "weak" | "fairness", _) => "write `fair Move;` or `fair strong Move;`".into(),
            ("invariant", _) => "write `assert always if …;`".into(),
            ("constraint" | "CONSTRAINT" | "bounds", _) => "write `bound if …;`".into(),
            ("symmetry" | "SYMMETRY" | "scalarset", _) => "write `symmetric type Node = 0..=N - 1;`".into(),
            ("init", _) => "write `start …;`".into(),
            ("fn", _) => "a function has no `fn`: write `Name(types) -> types { sentences }`".into(),
            ("let" | "static", _) => "write `const NAME = …;`".into(),
            ("enum", _) => "write `type Name = A | B;`".into(),
            ("struct", _) => "write `state { field: type, … }`".into(),
            ("mod", _) => "a module inside a puzzle is a `variant`".into(),
            ("use", _) => NO_OUTSIDE.into(),
            _ if self.has_grid && matches!(self.kind(), Some(TokenKind::Character(_))) => "a square's entry goes inside `legend { … }`".into(),
            (_, None) if self.has_grid && self.is_at(1, "=") => "a group goes inside `legend { … }`; a const begins with `const`, and a type with `type`".into(),
            (_, Some(meant)) => format!("did you mean `{meant}`?"),
            _ => {
                "an item is a function, or begins with `const`, `type`, `grid`, `legend`, `state`, `moves`, `events`, `start`, `level`, \
                  `levels`, `goal`, `fair`, `bound`, `assert` or `variant`"
                    .into()
            }
        };
        self.expected_with::<()>("an item", |error| error.help(help));
        // What follows the keyword of another language would look like an item of ours.
        if self.keyword(0).is_some() && self.keyword(1).is_some_and(|next| !KEYWORDS.contains(&next)) {
            self.at += 2;
        }
        None
    }

    /// Refuses `Side::Left` and `super::SIZE`.
    pub(super) fn refuse_path<T>(&mut self) -> Option<T> {
        let (first, is_type) = (self.at, self.keyword(0).is_some_and(|word| word.starts_with(char::is_uppercase)));
        while self.is_at(1, "::") && self.keyword(3).is_some() {
            self.at += 3;
        }
        let last = self.text(self.here());
        self.at += 1;
        let help = if is_type { format!("a symbol is written alone: `{last}`") } else { NO_OUTSIDE.into() };
        self.fail(Diagnostic::error(self.since(first), "expected a name, found a path").help(help))
    }

    /// Refuses `start = …` and `goal: …`.
    pub(super) fn no_equals(&mut self) -> Option<()> {
        if !self.is("=") && !self.is(":") {
            return Some(());
        }
        let mark = self.text(self.here());
        self.expected_with("a state", |error| error.help(format!("remove the `{mark}`")))
    }

    pub(super) fn refuse_arrow(&mut self) -> Option<()> {
        let first = self.at;
        let Some(arrow) = ["=>", "->"].into_iter().find(|arrow| self.eat(arrow)) else { return Some(()) };
        let error = Diagnostic::error(self.since(first), format!("expected `=`, found `{arrow}`"));
        self.fail(error.help("a sentence is written `pattern = result;`"))
    }

    /// Reports that terms stop at something other than `what`.
    pub(super) fn expected_after_terms<T>(&mut self, what: &str) -> Option<T> {
        let help = if self.is(",") {
            "terms are parted by spaces, not by commas"
        } else if self.keyword(0) == Some("if") {
            "a condition follows a pattern and a comma: `pattern, if …`"
        } else if self.is("=>") && self.end == self.items_end {
            super::foreign_formulas::IMPLIES_HELP
        } else if self.is("==") || self.is(">") {
            "a comparison goes in a condition, `pattern, if a > b`, or gives a `bool` in square brackets, `[a > b]`"
        } else if self.is(";") && what == "`=`" {
            "a sentence is written `pattern = result;`"
        } else if self.is("=") && what == "`}`" {
            "braces among terms are a bag, and hold no sentences: write each case as a sentence or a goal of its own"
        } else if self.is("=") && self.end == self.items_end {
            "only the sentences of a function have a result after `=`"
        } else if self.is(":") && what == "`}`" && self.has_grid && self.bracket(1) == Some(Bracket::Round) {
            "a field is given as `name: …`, and a line as `along s.d: …`"
        } else if self.is(":") && what == "`}`" {
            "braces hold either a bag's members, or fields by name: `{ x: …, y: … }`"
        } else {
            return self.expected(what);
        };
        self.expected_with(what, |error| error.help(help))
    }

    /// Refuses a condition that has neither `if` nor `:`.
    pub(super) fn refuse_bare_condition(&mut self) -> Option<()> {
        let has_colon = self.peeking(|parser| {
            parser.skip_until(|at| at.is(":") || at.is(",") || at.is(";"));
            parser.is(":")
        });
        if has_colon {
            return Some(());
        }
        let Some(formula) = self.peeking(Self::formula) else { return Some(()) };
        let text = self.text(formula.span);
        let (span, help) = match &formula.kind {
            FormulaKind::Term(term) if matches!(term.kind, TermKind::Call(..)) => {
                (formula.span, format!("write `if {text}` for a `bool`, or say what it must give: `{text}: pattern`"))
            }
            FormulaKind::Term(term) if matches!(term.kind, TermKind::Field { .. }) => {
                (formula.span, format!("write `if {text}` for a `bool`, or match it: `{text}: pattern`"))
            }
            FormulaKind::Term(_) => (Span::token(self.at - 1), "terms are parted by spaces, not by commas".into()),
            _ => (formula.span, format!("write `if {text}`")),
        };
        self.fail(Diagnostic::error(span, "expected a condition: `if formula` or `expression: pattern`").help(help))
    }

    /// Refuses punctuation among terms, of which the one before it lies at `before`.
    pub(super) fn refuse_mark<T>(&mut self, before: Option<Span>) -> Option<T> {
        // Advice is found by reading ahead, which may meet the same mistake again.
        if !self.is_peeking
            && let Some(error) = self.bare_operator(before)
        {
            return self.fail(error);
        }
        let help = if self.is("..") || self.keyword(0) == Some("_") {
            "write `s._` for any atom, `t._` for any term, or `e._` for any number of terms"
        } else if self.is("|") {
            "one `|` stands between alternatives: `A | B`"
        } else if self.is("&") {
            "conditions are parted by commas"
        } else if self.is("'") {
            "single quotes hold one character; several go in double quotes"
        } else {
            return self.expected("a term");
        };
        self.expected_with("a term", |error| error.help(help))
    }

    /// The error for `s.n + 1`, `-5` or `1..=5` outside square brackets.
    fn bare_operator(&mut self, before: Option<Span>) -> Option<Diagnostic> {
        let at = self.here();
        let mut formula_from = |first: Span| {
            let span = self.peeking(|parser| {
                parser.at = first.first as usize;
                let low = parser.bound()?.span;
                Some(if parser.is("..") { low.to(parser.range_end()?.span) } else { low })
            });
            span.filter(|span| span.last > at.last).map(|span| (span, self.text(span)))
        };
        let joined = before.and_then(&mut formula_from);
        let (span, help) = match (joined, formula_from(at)) {
            (Some((span, joined)), Some((_, alone))) => (
                span,
                format!(
                    "write `[{}]` or, for a negative number, `[{alone}]`",
                    joined.replacen(" -", " - ", 1).replace("  ", " ")
                ),
            ),
            (Some((span, text)), None) | (None, Some((span, text))) => {
                let is_alternative = matches!(&*self.tokens[span.first as usize - 1].text, "@" | "|");
                let help = match &self.tokens[span.first as usize].kind {
                    _ if is_alternative || !text.contains("..=") => format!("write `[{text}]`"),
                    TokenKind::Character(_) => format!("to match any one of them, write `s._ @ [{text}]`"),
                    _ => format!("write `[{text}]` for them all in a row, or `s._ @ [{text}]` to match any one"),
                };
                (span, help)
            }
            (None, None) => return None,
        };
        Some(Diagnostic::error(span, "a formula or a range among terms needs square brackets").help(help))
    }

    /// Refuses `<+ s.n 1>` and `s.a < s.b`, just after the `<` at `open`.
    pub(super) fn refuse_operator_call(&mut self, open: Span) -> Option<()> {
        if self.starts_variable(0) || self.is("=") || matches!(self.kind(), Some(TokenKind::Number(_))) {
            let error = Diagnostic::error(open, "expected a function's name after `<`");
            return self.fail(error.help("a comparison goes in a condition: `pattern, if a < b`"));
        }
        let Some(mark) = ["+", "-", "*", "/", "%"].into_iter().find(|mark| self.is(mark)) else { return Some(()) };
        let operands = self.peeking(|parser| {
            parser.at += 1;
            // Only the outermost is explained, which also bounds the recursion.
            let mut operand = || if parser.is("<") { None } else { parser.term().map(|term| parser.text(term.span)) };
            operand().zip(operand())
        });
        let (left, right) = operands.unwrap_or(("a".into(), "b".into()));
        let error = Diagnostic::error(open.to(self.here()), format!("`{mark}` is an operator, not a function"));
        self.fail(error.help(format!("write `[{left} {mark} {right}]`")))
    }

    /// The `error` of the next token, with better advice if that has swallowed the start of a variable: `"MM"e.1`.
    pub(super) fn with_whole_variable(&self, error: &Diagnostic) -> Diagnostic {
        let text = &self.tokens[self.at].text;
        match text.strip_suffix(['s', 't', 'e']).zip(self.peek(2)) {
            Some((literal, name)) if self.is_at(1, ".") && !literal.ends_with(char::is_alphabetic) => {
                let help =
                    format!("put a space before the variable: `{literal} {}.{}`", &text[literal.len()..], name.text);
                Diagnostic::error(error.span, &error.message).help(help)
            }
            _ => error.clone(),
        }
    }

    /// Refuses what follows the `.` of the variable that begins at `first`.
    pub(super) fn refuse_variable_name<T>(&mut self, first: usize) -> Option<T> {
        let text = self.peek(0).map_or("", |token| &token.text);
        let quote = text.find(['"', '\'', '#']).filter(|_| text.starts_with(char::is_alphabetic));
        let Some((name, literal)) = quote.map(|at| text.split_at(at)) else {
            return self.expected("a variable's name");
        };
        let error = Diagnostic::error(self.here(), format!("Rust reads `{text}` as one token"));
        let sort = self.text(Span::token(first));
        self.fail(error.help(format!("put a space after the variable: `{sort}.{name} {literal}`")))
    }
}
