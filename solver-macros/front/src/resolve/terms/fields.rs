//! Fields by name.

use std::collections::HashSet;

use solver_model::diagnostic::Diagnostic;
use solver_model::rules::{self, FieldId, Formula, FormulaKind, Part, Term, TermKind, names_every_field};
use solver_model::span::{Name, Span};
use solver_model::suggest::{list, nearest};

use super::variables::{Context, Locals, Purpose, StateAccess, Within};
use crate::resolve::resolver::{Resolver, TERM_WORK};
use crate::syntax::{Path, Terms};

impl<'a> Resolver<'a> {
    pub fn field_id(&self, name: &str) -> Option<FieldId> {
        self.field_ids.get(name).copied()
    }

    pub fn named_field(&mut self, Name { text, span }: &Name) -> Option<FieldId> {
        self.field_id(text).or_else(|| {
            let names: Vec<_> = self.items.fields().iter().map(|field| field.name.text.as_str()).collect();
            let is_whole = self.items.state.is_some_and(|state| !state.body.broken);
            let error = Diagnostic::error(*span, format!("unknown field `{text}`"));
            self.unknown(&format!(".{text}"), |_| is_whole.then(|| error.suggest_among(text, "fields", &names)))
        })
    }

    fn path(&mut self, path: &'a Path, locals: &mut Locals<'a>) -> Option<(FieldId, Vec<Formula>)> {
        let field = self.named_field(&path.field);
        let indexes: Vec<_> = path.indexes.iter().map(|index| self.number_formula(index, locals)).collect();
        let (field, indexes) = field.zip(indexes.into_iter().collect::<Option<Vec<_>>>())?;
        let declared = self.rules.state.entries.get(field.0).filter(|field| !field.broken);
        if !indexes.is_empty() && declared.is_some_and(|field| field.ty.atoms().is_some()) {
            let name = &path.field.text;
            let error = Diagnostic::error(path.span, format!("the field `{name}` is one atom, and takes no index"));
            let help = format!("if a formula is to follow it, write `[state.{name}] […]`");
            return self
                .fail(error.note("square brackets after a field are always an index, even after a space").help(help));
        }
        Some((field, indexes))
    }

    /// `state.x[i]` or `next.x[i]`.
    pub fn field_term(
        &mut self,
        is_next: bool,
        path: &'a Path,
        span: Span,
        locals: &mut Locals<'a>,
    ) -> Option<TermKind> {
        let (field, indexes) = self.path(path, locals)?;
        if is_next && locals.state != StateAccess::Step {
            let error = Diagnostic::error(span, "only a claim about steps has a `next` state");
            let help = format!("write `state.{}`, or a claim such as `assert never step …`", path.field.text);
            return self.fail(error.help(help));
        }
        if locals.state == StateAccess::None {
            return self.fail(self.no_state(span));
        }
        let kind = if is_next { TermKind::NextField(field) } else { TermKind::Field(field) };
        let mut term = Term { span: Span { last: path.field.span.last, ..span }, kind };
        for index in indexes {
            let span = Span { last: index.span.last + 1, ..span };
            let contents = Term { span: term.span, kind: TermKind::Contents(Box::new(term)) };
            let kind = FormulaKind::Index(Box::new(contents), Box::new(index));
            term = Term { span, kind: TermKind::Formula(Formula { span, kind }) };
        }
        Some(term.kind)
    }

    /// `next` alone: the state of which each field `x` is `next.x`.
    pub fn next_state(&mut self, span: Span, locals: &Locals<'a>) -> Option<TermKind> {
        if locals.state != StateAccess::Step {
            let error = Diagnostic::error(span, "only a claim about steps has a `next` state");
            return self.fail(error.help("write `{..}` for this state, or a claim such as `assert never step …`"));
        }
        self.spend(self.field_ids.len() * TERM_WORK, span)?;
        let part = |field| {
            let value = rules::Terms { span, terms: vec![Term { span, kind: TermKind::NextField(field) }] };
            Part { span, field, indexes: Vec::new(), value }
        };
        Some(TermKind::State(FieldId::all(self.field_ids.len()).map(part).collect()))
    }

    pub fn no_state(&self, span: Span) -> Diagnostic {
        Diagnostic::error(span, format!("there is no current state for `{}` to read", self.text(span)))
            .note("only `Try`, `Admiss`, `Cost`, `Estimate`, goals, claims and the functions that they call have one")
            .help("use a const or an argument; a function with a `State` argument reads that")
    }

    /// `{ x: …, y[i]: … }`.
    pub fn state_term(
        &mut self,
        written: &'a [(Path, Terms)],
        span: Span,
        context: Context,
        locals: &mut Locals<'a>,
    ) -> Option<TermKind> {
        let inner = Context { within: Within::Order, ..context };
        let part = |(path, value): &'a (Path, Terms)| {
            self.refuse_misspelt_line(&path.field, locals)?;
            let ((field, indexes), value) = self.path(path, locals).zip(self.side(value, inner, locals))?;
            Some(Part { span: path.span, field, indexes, value })
        };
        let parts: Vec<_> = written.iter().map(part).collect();
        let parts = parts
            .into_iter()
            .collect::<Option<Vec<_>>>()
            .filter(|_| self.items.state.is_some_and(|it| !it.body.broken))?;
        let is_pattern = context.purpose == Purpose::Pattern;
        self.refuse_overlap(&parts, is_pattern)?;
        if context.within == Within::Bag {
            let error = Diagnostic::error(span, "a state cannot stand in a bag");
            return self.fail(
                error
                    .note("these braces name the fields of a state")
                    .help("a record is written `(a b)`, with no names"),
            );
        }
        if !is_pattern && locals.state == StateAccess::None && !names_every_field(&parts, self.field_ids.len()) {
            return self.fail(self.fields_left_out(&parts, span));
        }
        Some(TermKind::State(parts))
    }

    /// Refuses an unknown field that is meant as `along`, whose cells would be taken for values.
    fn refuse_misspelt_line(&mut self, Name { text, span }: &Name, locals: &mut Locals<'a>) -> Option<()> {
        let names = self.items.fields().iter().map(|field| field.name.text.as_str()).chain(["along"]);
        if self.items.grid.is_none()
            || self.field_id(text).is_some()
            || self.field_id("along").is_some()
            || nearest(text, names) != Some("along")
        {
            return Some(());
        }
        locals.may_lack_variables = true;
        self.fail(Diagnostic::error(*span, format!("unknown field `{text}`")).suggest("along"))
    }

    /// Refuses a part that is given twice and, in an expression, one that surely lies within another.
    fn refuse_overlap(&mut self, parts: &[Part], is_pattern: bool) -> Option<()> {
        let (mut given, mut around) = (HashSet::new(), HashSet::new());
        for part in parts {
            let index = |index: &Formula| match index.kind {
                FormulaKind::Constant(atom) => atom.value.to_string(),
                _ => self.source.text(index.span),
            };
            let path: Vec<_> = part.indexes.iter().map(index).collect();
            let mut outer = (0..path.len()).map(|len| (part.field, path[..len].to_vec()));
            let (text, key) = (self.text(part.span), (part.field, path.clone()));
            // Two consts may be equal in only one variant, where the sentence need never apply.
            let is_sure = !self.is_inherited(part.span);
            if is_sure && given.contains(&key) {
                let error = Diagnostic::error(part.span, format!("`{text}` is given twice"));
                return self.fail(error.help("remove one of them"));
            }
            if is_sure && !is_pattern && (around.contains(&key) || outer.clone().any(|outer| given.contains(&outer))) {
                let error = Diagnostic::error(part.span, format!("`{text}` overlaps an earlier part"));
                return self.fail(error.help("replace either the whole, or its parts"));
            }
            around.extend(&mut outer);
            given.insert(key);
        }
        Some(())
    }

    /// The error for `parts` that are not a whole state, where there is no current one.
    pub fn fields_left_out(&self, parts: &[Part], span: Span) -> Diagnostic {
        let is_named =
            |name: &&str| parts.iter().any(|part| Some(part.field) == self.field_id(name) && part.indexes.is_empty());
        let fields = self.items.fields().iter().map(|field| field.name.text.as_str());
        let missing: Vec<_> = fields.filter(|name| !is_named(name)).collect();
        let noun = if missing.len() == 1 { "field" } else { "fields" };
        Diagnostic::error(span, format!("this state leaves out the {noun} {}", list(&missing)))
            .note("there is no current state here to take the rest from")
            .help(format!("give every field a value: `{}: …`", missing.first().unwrap_or(&"x")))
    }
}
