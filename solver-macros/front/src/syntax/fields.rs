//! Fields by name: `state.x[i]` and `{ x: …, y[i]: … }`.

use solver_model::diagnostic::Diagnostic;
use solver_model::span::{Name, Span};
use solver_model::tokens::{Bracket, Token};

use super::{Parser, Path, TermKind};

impl Parser<'_> {
    pub(super) fn starts_field(&self) -> bool {
        matches!(self.keyword(0), Some("state" | "next")) && self.starts_variable(0)
    }

    pub(super) fn field_term(&mut self) -> Option<TermKind> {
        let is_next = self.keyword(0) == Some("next");
        self.at += 2;
        Some(TermKind::Field { is_next, path: self.path()? })
    }

    fn path(&mut self) -> Option<Path> {
        let first = self.at;
        let Some(text) = self.peek(0).and_then(Token::word) else { return self.expected("a field's name") };
        let (field, mut indexes) = (Name { text: text.into(), span: self.here() }, Vec::new());
        self.at += 1;
        self.counting(|parser| {
            while parser.starts_index() {
                indexes.push(parser.index()?);
            }
            Some(())
        })?;
        if self.is(".") && !self.is("..") {
            let help = "a member is taken by its place, `state.x[0]`, and a call is written `<Len ..state.x>`";
            return self.fail(Diagnostic::error(self.here(), "a field has no named members or methods").help(help));
        }
        Some(Path { span: self.since(first), field, indexes })
    }

    /// Whether square brackets come next that hold neither a range nor a loop.
    pub(super) fn starts_index(&mut self) -> bool {
        self.bracket(0) == Some(Bracket::Square) && !self.holds(|at| at.is("..=") || at.is("=>"))
    }

    /// What `{ }` holds among terms: the parts of a state, or else a bag's members.
    pub(super) fn braced(&mut self) -> Option<TermKind> {
        self.refuse_foreign_part()?;
        if !self.is_rest() && !self.is("..,") && !self.starts_part() && !self.starts_line() {
            return self.contents().map(TermKind::Bag);
        }
        let (mut parts, mut lines) = (Vec::new(), Vec::new());
        while !self.at_end() && !self.is_rest() {
            if self.is("..") {
                let error = Diagnostic::error(self.here().to(Span::token(self.at + 1)), "`..` comes last, and alone");
                return self.fail(error.note("the fields that are not named are always those of the current state"));
            }
            if self.starts_line() {
                lines.push(self.line(parts.len())?);
                self.eat(",");
                continue;
            }
            self.refuse_foreign_part()?;
            let path = self.path()?;
            if !self.eat(":") {
                let help = format!("give it a pattern or a value: `{}: …`", self.text(path.span));
                return self.expected_with("`:`", |error| error.help(help));
            }
            let value = self.terms()?;
            if value.terms.is_empty() {
                return self.expected(&format!("a term for `{}`", self.text(path.span)));
            }
            if !self.at_end() && !self.eat(",") {
                return match self.is(":") || self.is(";") {
                    true => self.expected_with("`,`", |error| error.help("commas part the fields of a state")),
                    false => self.expected_after_terms("`,` or `}`"),
                };
            }
            parts.push((path, value));
        }
        self.at = self.end;
        Some(if lines.is_empty() { TermKind::State(parts) } else { TermKind::Lined(parts, lines) })
    }

    /// Refuses `{ state.x: … }`, `{ x = … }` and a condition inside the braces.
    fn refuse_foreign_part(&mut self) -> Option<()> {
        let Some(word) = self.keyword(0) else { return Some(()) };
        if self.starts_field() && self.peeking(|parser| parser.term().is_some() && parser.is(":")) {
            let error = Diagnostic::error(self.here(), "in braces, a field has its bare name");
            return self.fail(error.help(format!("remove `{word}.`")));
        }
        if word == "if" && !self.is_at(1, ":") {
            return self
                .expected_with("a field's name", |error| error.help("a condition follows the braces: `{ … }, if …`"));
        }
        if self.is_at(1, "=") && !self.peeking(|parser| parser.skip_until(|at| at.is(";"))) {
            self.at += 1;
            return self.expected_with("`:`", |error| error.help(format!("a field is given as `{word}: …`")));
        }
        Some(())
    }

    /// Whether all that is left in the bracket is `..`.
    fn is_rest(&self) -> bool {
        self.is("..") && self.peek(2 + usize::from(self.is_at(2, ","))).is_none()
    }

    fn starts_part(&mut self) -> bool {
        self.keyword(0).is_some()
            && self.peeking(|parser| {
                parser.at += 1;
                parser.skip_until(|at| at.bracket(0) != Some(Bracket::Square));
                parser.is(":") && !parser.is("::")
            })
    }
}
