//! Patterns and expressions, which are written alike.

use solver_model::diagnostic::Diagnostic;
use solver_model::rules::Sort;
use solver_model::suggest::nearest;
use solver_model::tokens::{Bracket, MAX_NESTING, Token, TokenKind};

use super::{Formula, FormulaKind, Parser, Term, TermKind, Terms};

impl Parser<'_> {
    /// Terms side by side, up to whatever cannot go on with them.
    pub(super) fn terms(&mut self) -> Option<Terms> {
        let first = self.at;
        let mut terms: Vec<Term> = Vec::new();
        while !self.ends_terms() {
            if matches!(self.kind(), Some(TokenKind::Punctuation(mark)) if *mark != '<') && !self.starts_contents() {
                return self.refuse_mark(terms.last().map(|term| term.span));
            }
            terms.push(self.alternatives()?);
        }
        Some(Terms { span: self.since(first), terms })
    }

    fn ends_terms(&mut self) -> bool {
        match self.kind() {
            None | Some(TokenKind::Punctuation(';' | ',' | '=' | ':' | '>')) => true,
            _ => self.is("->") || self.keyword(0) == Some("if") || self.is_stop() || self.starts_item(),
        }
    }

    pub(super) fn is_stop(&self) -> bool {
        self.stop.is_some_and(|(stop, end)| end == self.end && self.peek(0).is_some_and(|token| token.text == stop))
    }

    /// Parses while the token `stop`, outside any further brackets, ends terms.
    pub(super) fn until<T>(&mut self, stop: &'static str, parse: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.stop.replace((stop, self.end));
        let parsed = parse(self);
        self.stop = outer;
        parsed
    }

    /// One term, or `A | B`, or `s.x @ A | B`.
    pub(super) fn alternatives(&mut self) -> Option<Term> {
        let first = self.at;
        let (mut variable, mut term) = (None, self.repeated_term()?);
        if self.eat("@") {
            variable = Some(Box::new(std::mem::replace(&mut term, self.later_alternative()?)));
        }
        let has_more = |parser: &Self| parser.is("|") && !parser.is("||") && !parser.is_stop();
        if variable.is_none() && !has_more(self) {
            return Some(term);
        }
        let mut alternatives = vec![term];
        while has_more(self) {
            self.at += 1;
            alternatives.push(self.later_alternative()?);
        }
        Some(Term { span: self.since(first), kind: TermKind::OneOf(variable, alternatives) })
    }

    /// What follows `@` or `|`, where Rust would take a bare range or a negative number.
    fn later_alternative(&mut self) -> Option<Term> {
        if self.is("-") {
            return self.refuse_mark(None);
        }
        let term = self.repeated_term()?;
        if self.is("..=") { self.refuse_mark(Some(term.span)) } else { Some(term) }
    }

    /// Whether `..term` comes next, and not a range or Rust's rest pattern.
    pub(super) fn starts_contents(&self) -> bool {
        self.is("..") && (self.keyword(2).is_some() || self.is_at(2, "<") || self.bracket(2) == Some(Bracket::Square))
    }

    fn repeated_term(&mut self) -> Option<Term> {
        let first = self.at;
        let term = self.term()?;
        if !self.eat("^") {
            return Some(term);
        }
        if self.is("-") || self.bracket(0) == Some(Bracket::Round) {
            return self.expected_with("a count", |error| error.help("a formula goes in square brackets: `^[N - 1]`"));
        }
        let count = self.counting(|parser| parser.operand("a count after `^`"))?;
        if self.is("^") {
            let error = Diagnostic::error(self.here(), "a term takes only one `^`");
            return self.fail(error.help("multiply the counts: `^[a * b]`"));
        }
        Some(Term { span: self.since(first), kind: TermKind::Repeat(Box::new(term), count) })
    }

    pub(super) fn term(&mut self) -> Option<Term> {
        let first = self.at;
        self.refuse_bare_line()?;
        let kind = match self.kind() {
            Some(TokenKind::Number(number)) => self.passing(TermKind::Number(*number)),
            Some(TokenKind::Character(character)) => self.passing(TermKind::Text(character.to_string())),
            Some(TokenKind::Text(text)) => self.passing(TermKind::Text(text.clone())),
            Some(TokenKind::Word) if self.starts_field() => self.field_term()?,
            Some(TokenKind::Word) if self.starts_quantifier() => return self.refuse_bare_quantifier(),
            Some(TokenKind::Word) if self.starts_variable(0) => self.variable()?,
            Some(TokenKind::Word) if self.keyword(0) == Some("_") => return self.refuse_mark(None),
            Some(TokenKind::Word) if self.is_at(1, "::") => return self.refuse_path(),
            Some(TokenKind::Word) => TermKind::Name(self.name("a term")?.text),
            Some(TokenKind::Open(Bracket::Round, _)) => TermKind::Sequence(self.inside(Self::contents)?),
            Some(TokenKind::Open(Bracket::Curly, _)) => self.inside(Self::braced)?,
            Some(TokenKind::Open(..)) => self.inside(Self::computed)?,
            Some(TokenKind::Punctuation('<')) => self.call()?,
            _ if self.starts_contents() => {
                self.spaced[first] = !matches!(self.tokens[first - 1].kind, TokenKind::Open(..));
                self.eat("..");
                TermKind::Contents(Box::new(self.counting(Self::opened_term)?))
            }
            _ => return self.expected("a term"),
        };
        Some(Term { span: self.since(first), kind })
    }

    /// What follows `..`. Square brackets that touch it are an index.
    fn opened_term(&mut self) -> Option<Term> {
        let (first, mut term) = (self.at, self.term()?);
        while self.starts_index() && !self.spaced[self.at] {
            let list = Formula { span: term.span, kind: FormulaKind::Term(Box::new(term)) };
            let kind = FormulaKind::Index(Box::new(list), Box::new(self.index()?));
            let span = self.since(first);
            term = Term { span, kind: TermKind::Formula(Formula { span, kind }) };
        }
        Some(term)
    }

    fn passing(&mut self, kind: TermKind) -> TermKind {
        self.at += 1;
        kind
    }

    pub(super) fn contents(&mut self) -> Option<Vec<Term>> {
        let terms = self.terms()?.terms;
        if self.at_end() {
            Some(terms)
        } else {
            self.expected_after_terms(&format!("`{}`", self.tokens[self.end].text))
        }
    }

    /// What `[ ]` holds: a formula, a range or a loop.
    pub(super) fn computed(&mut self) -> Option<TermKind> {
        if self.starts_loop() {
            let clauses = self.loop_head()?;
            return Some(TermKind::For(clauses, self.contents()?));
        }
        let help = "square brackets hold a formula or a range; a sequence is written `(1 2 3)`";
        if self.at_end() {
            return self.expected_with("a formula", |error| error.help(help));
        }
        let low = self.formula()?;
        let kind = if self.is("..") { TermKind::Range(low, self.range_end()?) } else { TermKind::Formula(low) };
        if self.at_end() { Some(kind) } else { self.expected_with("an operator or `]`", |error| error.help(help)) }
    }

    /// Whether a word and one `.` lie `ahead` of the next token.
    pub(super) fn starts_variable(&self, ahead: usize) -> bool {
        self.keyword(ahead).is_some() && self.is_at(ahead + 1, ".") && !self.is_at(ahead + 1, "..")
    }

    fn variable(&mut self) -> Option<TermKind> {
        let first = self.at;
        let sort = match self.keyword(0) {
            Some("s") => Sort::Atom,
            Some("t") => Sort::Term,
            Some("e") => Sort::Run,
            _ => {
                let error = Diagnostic::error(self.here(), "a variable begins with `s.`, `t.` or `e.`")
                    .note("`s.x` is one atom, `t.x` one term, and `e.x` any number of terms");
                let word = self.keyword(0).unwrap_or_default();
                let is_state = matches!(word, "self" | "this" | "old") || nearest(word, ["state"]).is_some();
                return self.fail(if is_state { error.help("a field is read as `state.name`") } else { error });
            }
        };
        self.at += 2;
        let name = match self.peek(0) {
            Some(Token { kind: TokenKind::Number(_), text }) => Some(text.as_str()),
            token => token.and_then(Token::word),
        };
        let Some(name) = name else { return self.refuse_variable_name(first) };
        Some(self.passing(TermKind::Variable(sort, name.into())))
    }

    fn call(&mut self) -> Option<TermKind> {
        let first = self.here();
        self.at += 1;
        self.join();
        self.refuse_operator_call(first)?;
        let name = self.name("a function's name after `<`")?;
        if self.calls == MAX_NESTING {
            let error = Diagnostic::error(first.to(name.span), format!("calls nest more than {MAX_NESTING} deep"));
            return self.fail(error.note(format!("this one is at depth {}", MAX_NESTING + 1)));
        }
        self.calls += 1;
        let arguments = self.terms();
        self.calls -= 1;
        let arguments = arguments?.terms;
        if self.is(",") && self.peeking(Self::closes_call_later) {
            return self.expected_after_terms("`>`");
        }
        self.join();
        if !self.eat(">") {
            let error = Diagnostic::error(first.to(name.span), format!("this call of `{}` is not closed", name.text));
            return self.fail(error.help("add `>` after its last argument"));
        }
        Some(TermKind::Call(name, arguments))
    }

    fn closes_call_later(&mut self) -> bool {
        self.skip_until(|at| ["<", ">", "=", ";", ":"].iter().any(|mark| at.is(mark)) || at.keyword(0) == Some("if"));
        self.is(">")
    }
}
