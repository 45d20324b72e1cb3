//! Fields by name: reading, matching and replacing the parts of a state.

use solver_model::rules::{Atom, FieldId, Part, names_every_field};
use solver_model::span::Span;

use super::matching::{Frame, Then, in_pattern};
use super::rope::{Leaf, Rope};
use super::{Evaluated, Evaluator, NODE_WORK, NoValue, fault};

impl Evaluator<'_, '_> {
    pub(super) fn field(&mut self, id: FieldId, span: Span, frame: &Frame) -> Evaluated<Rope> {
        match &frame.state {
            Some(state) => self.slice(state, id.0, id.0 + 1, span),
            None => match self.resolver.whole_size(id, span) {
                Some(size) => Ok(Rope::of_values(&[size])),
                None => Err(NoValue::Fault(Box::new(self.resolver.no_state(span)))),
            },
        }
    }

    /// The way to `part` in `state`, and the term that is there.
    fn locate(&mut self, state: &Rope, part: &Part, frame: &Frame) -> Evaluated<(Vec<usize>, Leaf)> {
        let (mut path, mut leaf) = (vec![part.field.0], state.get(part.field.0).ok_or(NoValue::Reported)?.clone());
        for index in &part.indexes {
            let terms = if let Leaf::Sequence(terms) = leaf { terms } else { Rope::default() };
            let (at, inner) = self.indexed(&terms, index, frame)?;
            path.push(at);
            leaf = inner.clone();
        }
        Ok((path, leaf))
    }

    pub(super) fn match_parts(
        &mut self,
        parts: &[Part],
        state: &Rope,
        then: &Then,
        span: Span,
        frame: &mut Frame,
    ) -> Evaluated<bool> {
        let [part, rest @ ..] = parts else { return self.proceed(*then, span, frame) };
        let Some((_, leaf)) = in_pattern(self.locate(state, part, frame))? else { return Ok(false) };
        self.proceed(Then::Terms(&part.value.terms, &leaf.into(), 0, &Then::Parts(rest, state, then)), part.span, frame)
    }

    pub(super) fn replace_parts(&mut self, parts: &[Part], span: Span, frame: &Frame) -> Evaluated<Rope> {
        let fields = self.resolver.field_ids.len();
        let old = match &frame.state {
            Some(state) => state.clone(),
            None if names_every_field(parts, fields) => Rope::from(Leaf::Atom(Atom::number(0))).repeat(fields),
            None => return Err(NoValue::Fault(Box::new(self.resolver.fields_left_out(parts, span)))),
        };
        let (mut new, mut paths) = (old.clone(), Vec::<Vec<usize>>::new());
        for part in parts {
            // The value is worked out before the indexes are checked, so its `Imposs` comes before their fault.
            let located = match self.locate(&old, part, frame) {
                outside @ Err(NoValue::Outside(_)) => outside,
                located => Ok(located?),
            };
            let (value, (path, _)) = (self.terms(&part.value.terms, frame)?, located?);
            self.spend(paths.len() + 4 * NODE_WORK * path.len() * usize::from(old.height()), part.span)?;
            if paths.iter().any(|other| other.starts_with(&path) || path.starts_with(other)) {
                return fault(part.span, format!("`{}` overlaps an earlier part", self.resolver.text(part.span)));
            }
            new = replaced(&new, &path, self.only_term(&value, part.value.span)?);
            paths.push(path);
            let state = self.resolver.state(span).filter(|state| !state.broken).ok_or(NoValue::Reported)?;
            let (field, value) = (&state.entries[part.field], new.get(part.field.0).ok_or(NoValue::Reported)?);
            let Some(typed) = self.typed(&field.ty, value, span)? else {
                return Err(NoValue::Fault(Box::new(self.resolver.misfit_of_field(
                    field,
                    &value.value(),
                    "this",
                    part.value.span,
                ))));
            };
            new = new.with(part.field.0, typed);
        }
        Ok(new)
    }
}

fn replaced(terms: &Rope, path: &[usize], leaf: Leaf) -> Rope {
    let inner = match (terms.get(path[0]), &path[1..]) {
        (Some(Leaf::Sequence(inner)), rest @ [_, ..]) => Leaf::Sequence(replaced(inner, rest, leaf)),
        _ => leaf,
    };
    terms.with(path[0], inner)
}
