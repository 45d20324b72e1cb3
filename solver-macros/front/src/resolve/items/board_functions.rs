//! `Read` and `Show`, which are special only with their own signatures.

use solver_model::diagnostic::Diagnostic;
use solver_model::rules::{
    BoardFunction, Callee, CurrentState, Form, FunctionId, Kind, Role, TermKind, Type, UNBOUNDED, names_every_field,
};

use crate::resolve::resolver::Resolver;

impl Resolver<'_> {
    pub fn declare_board_functions(&mut self) {
        (self.rules.read, self.rules.show) = (self.board_function("Read"), self.board_function("Show"));
        if let Some(read) = &self.rules.read {
            self.refuse_current_state(read.function);
        }
    }

    fn board_function(&mut self, name: &str) -> Option<BoardFunction> {
        let Some(item) = self.items.board_function(name) else { return self.supplied_board_function(name) };
        let function = FunctionId(self.items.functions.place(name)?);
        let Role::Helper { arguments, results } = &self.rules.functions[function].role else { return None };
        let board = if name == "Read" { arguments } else { results }.fixed.first()?.clone();
        let in_sequence = |ty: &Type| ty.element().filter(|_| !ty.is_bag()).cloned();
        in_sequence(&in_sequence(&board)?).filter(|square| square.form() == Form::Atom(Kind::Character))?;
        self.mark_used(item.name.span);
        if let Form::Sequence(_, UNBOUNDED) = board.form() {
            let error = Diagnostic::error(item.name.span, format!("the board of `{name}` must be bounded"));
            return self.fail(error.help("give it a greatest number of rows: `[[Square; ..=W]; ..=H]`"));
        }
        Some(BoardFunction { function, board })
    }

    /// `Read` makes a state out of a board alone, so nothing that it calls has a caller's state to look at.
    fn refuse_current_state(&mut self, read: FunctionId) {
        let (mut pending, mut is_seen, mut uses) = (vec![read], vec![false; self.rules.functions.len()], Vec::new());
        while let Some(id) = pending.pop() {
            // Without a state, the grid's own functions take the whole grid for the board.
            let (function, is_supplied) = (&self.rules.functions[id], id.0 >= self.items.functions.list.len());
            if std::mem::replace(&mut is_seen[id], true) || is_supplied || function.state != CurrentState::Callers {
                continue;
            }
            for sentence in &function.sentences {
                let mut visit = |term: &solver_model::rules::Term, is_result: bool| match &term.kind {
                    TermKind::Call(call) => {
                        pending.extend(if let Callee::Function(id) = call.callee { Some(id) } else { None })
                    }
                    TermKind::Field(_) => uses.push((id, term.span, None)),
                    TermKind::State(parts)
                        if is_result && !names_every_field(parts, self.rules.state.entries.len()) =>
                    {
                        uses.push((id, term.span, Some(self.fields_left_out(parts, term.span))));
                    }
                    _ => {}
                };
                sentence.clause.walk(&mut |term| visit(term, false));
                sentence.result.terms.iter().for_each(|term| term.walk(&mut |term| visit(term, true)));
            }
        }
        for (id, span, error) in uses {
            let error = error.unwrap_or_else(|| self.no_state(span));
            let name = &self.rules.functions[id].name.text;
            let caller = if id == read { String::new() } else { format!(", and it calls `{name}`") };
            self.error(error.note(format!("`Read` is given only a board{caller}")));
        }
    }
}
