//! A warning for a built-in that is given one bracket where its contents were meant.

use solver_model::diagnostic::Diagnostic;
use solver_model::rules::{Builtin, Sort};
use solver_model::span::Span;

use super::resolver::Resolver;
use crate::syntax::{Term, TermKind};

impl Resolver<'_> {
    /// Warns if the call at `span` takes no notice of what its last argument holds, as `<Len t.row>` does.
    pub fn warn_of_idle_call(&mut self, builtin: Builtin, arguments: &[Term], span: Span) {
        let (whole, outcome) = match (builtin, arguments) {
            (Builtin::Len, [whole]) => (whole, "is always 1"),
            (Builtin::Count, [_, whole]) => (whole, "counts nothing inside a bracket"),
            (Builtin::Reverse, [whole]) => (whole, "changes nothing"),
            _ => return,
        };
        let help = match &whole.kind {
            TermKind::Variable(Sort::Term, _) | TermKind::Field { .. } => {
                format!("pass what is inside it: `..{}`", self.text(whole.span))
            }
            TermKind::Sequence(_) | TermKind::Bag(_) => "leave out the brackets".into(),
            _ => return,
        };
        let warning = Diagnostic::warning(span, format!("`{}` {outcome}", self.text(span)));
        let note = format!("`{}` is one term, whatever it holds", self.text(whole.span));
        self.session.diagnostics.push(warning.note(note).help(help));
    }
}
