//! A built-in that is given one bracket where its contents were meant.

use solver_model::diagnostic::Diagnostic;
use solver_model::rules::{Builtin, Sort, Type};
use solver_model::span::Span;

use super::variables::Locals;
use crate::resolve::resolver::Resolver;
use crate::syntax::{Path, Term, TermKind};

impl Resolver<'_> {
    /// Warns if the call at `span` takes no notice of what its last argument holds, as `<Len t.row>` does.
    /// An assertion would then hold unchecked, so there it is an error.
    pub fn warn_of_idle_call(&mut self, builtin: Builtin, arguments: &[Term], span: Span, locals: &Locals) {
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
        let message = format!("`{}` {outcome}", self.text(span));
        let note = format!("`{}` is one term, whatever it holds", self.text(whole.span));
        // `Count` may be meant to compare two brackets.
        let counts_brackets = arguments.len() > 1
            && matches!(
                arguments[0].kind,
                TermKind::Variable(Sort::Term, _) | TermKind::Sequence(_) | TermKind::Bag(_)
            );
        let is_slip =
            if let TermKind::Field { path, .. } = &whole.kind { self.is_collection(path) } else { !counts_brackets };
        if locals.is_claim && is_slip {
            self.error(Diagnostic::error(span, message).note(note).help(help));
        } else {
            self.session.diagnostics.push(Diagnostic::warning(span, message).note(note).help(help));
        }
    }

    /// Whether `path` is known to lead to a sequence or a bag.
    fn is_collection(&self, path: &Path) -> bool {
        let field = self.field_id(&path.field.text).and_then(|id| self.rules.state.entries.get(id.0));
        let part = field.and_then(|field| path.indexes.iter().try_fold(&field.ty, |ty, _| ty.element()));
        part.and_then(Type::element).is_some()
    }
}
