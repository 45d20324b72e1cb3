//! Laid lines, as new values for the layers that they take or put.
//!
//! A bag or set becomes `<Insert <Remove state.layer TAKEN> PUT>`. A `Cell` field moves to where it is put.

use solver_model::diagnostic::Diagnostic;
use solver_model::rules::{Builtin, Condition, Part, Sort, Term, TermKind, Variable};
use solver_model::span::Span;
use solver_model::words::count;

use super::LayerField;
use super::lines::{Matched, Stretch, distinct, is_run};
use super::writer::{Expr, Writer};
use crate::resolve::resolver::Resolver;
use crate::resolve::terms::variables::{Context, Locals, Purpose};
use crate::syntax::{Line, LineCell, Path, Terms};

/// What one of a laid line's cells or e-variables puts there.
struct Put<'m, 'a> {
    span: Span,
    cell: Expr,
    /// The layers of a bracket.
    layers: Vec<LayerField>,
    /// What bound a variable.
    source: Option<&'m Stretch<'a>>,
}

impl Put<'_, '_> {
    fn may_put(&self, layer: LayerField) -> bool {
        self.layers.contains(&layer) || self.source.is_some_and(|source| may_take(source, layer))
    }
}

fn may_take(stretch: &Stretch, layer: LayerField) -> bool {
    stretch.groups.iter().any(|group| group.contains(&layer))
}

impl<'a> Resolver<'a> {
    /// A state with `lines` that is not a term of a whole pattern, so that they are to be laid.
    pub fn laid_state(
        &mut self,
        (parts, lines): (&'a [(Path, Terms)], &'a [Line]),
        span: Span,
        context: Context,
        locals: &mut Locals<'a>,
    ) -> Option<TermKind> {
        let line = &lines[0];
        let head = Span::token(line.span.first as usize);
        self.geometry_for(line)?;
        let error = match (&locals.lines.matched[..locals.lines.own], &line.direction) {
            _ if context.purpose == Purpose::Pattern => {
                locals.may_lack_variables = true;
                Diagnostic::error(head, "a state with a line cannot stand inside brackets")
                    .help("match the fields with an e-variable, and the line in a condition: `e.x: { along … }`")
            }
            (_, Some(direction)) => {
                Diagnostic::error(direction.span, "a line is laid in the direction that it matched")
                    .help("remove the direction: `along: …`")
            }
            _ if lines.len() > 1 => Diagnostic::error(lines[1].span, "this state lays its line twice")
                .help("put all that it lays in one line"),
            ([], _) if locals.may_lack_variables => return self.needed(None),
            ([], _) => Diagnostic::error(head, "there is no line to lay")
                .note("`along:` lays the line that the sentence's own pattern matched, and not one in a condition")
                .help("match one there: `{ along s.d: … }`"),
            ([(_, matched)], _) => {
                let matched = matched.clone();
                let named = self.state_term(parts, span, context, locals);
                let (TermKind::State(named), matched) = named.zip(matched)? else { return None };
                return self.lay(line, &matched, named, &mut locals.variables).map(TermKind::State);
            }
            (matched, _) => Diagnostic::error(head, format!("there are {} lines that this could lay", matched.len()))
                .help("keep that one in the pattern, and match the others in a condition: `{..}: { along … }`"),
        };
        self.fail(error)
    }

    /// Adds the layers that `line` changes to the `parts` that are replaced by name.
    fn lay(
        &mut self,
        line: &'a Line,
        matched: &Matched<'a>,
        mut parts: Vec<Part>,
        variables: &mut Vec<Variable>,
    ) -> Option<Vec<Part>> {
        let (write, puts) = (Writer(line.span), self.puts(line, matched)?);
        self.require_same_shape(line, matched)?;
        let taken = matched.stretches.iter().flat_map(|stretch| &stretch.groups);
        for layer in distinct(taken.chain(puts.iter().map(|put| &put.layers))) {
            if let Some(part) = parts.iter().find(|part| part.field == layer.field) {
                let message = format!("`{}` is both laid and replaced by name", self.text(part.span));
                let error =
                    Diagnostic::error(part.span, message).note("the line takes it from a cell, or puts it in one");
                return self.fail(error.help("change it in one way: a function can go on from the laid state"));
            }
            let mut layer = Laying { layer, matched, write, variables };
            let value = match layer.layer.is_single() {
                true => self.require_one_put(line, layer.layer, matched, &puts).map(|()| layer.moved(&puts))?,
                false => layer.edited(&puts),
            };
            let (field, value) = (layer.layer.field, write.terms(vec![value]));
            parts.push(Part { span: line.span, field, indexes: Vec::new(), value });
        }
        Some(parts)
    }

    fn puts<'m>(&mut self, line: &'a Line, matched: &'m Matched<'a>) -> Option<Vec<Put<'m, 'a>>> {
        let (mut puts, mut cell) = (Vec::new(), matched.first.clone());
        for written in &line.cells {
            let (source, layers) = (self.source_of(written, matched)?, self.laid_layers(written)?);
            let length = source.and_then(|source| source.length.clone());
            puts.push(Put { span: written.span, cell: cell.clone(), layers, source });
            cell = cell + matched.step.clone() * length.unwrap_or_else(|| Writer(line.span).number(1));
        }
        Some(puts)
    }

    /// What bound the variable of a laid `cell`, if it has one.
    fn source_of<'m>(&mut self, cell: &LineCell, matched: &'m Matched<'a>) -> Option<Option<&'m Stretch<'a>>> {
        let number = cell.number.as_ref().map(|name| (Sort::Atom, name));
        let Some((sort, name)) = number.or(cell.variable.as_ref().map(|it| (it.0, &it.1))) else { return Some(None) };
        let text = self.text(name.span);
        let error = |problem: &str| Diagnostic::error(name.span, format!("`{text}` {problem}"));
        let error = match matched.bound_by(sort, &name.text) {
            _ if sort == Sort::Atom => error("is a cell's number, and cannot be laid")
                .help("write the layers to put there, or take them with `t.x @ (…)` and lay `t.x`"),
            _ if cell.tests.is_some() => {
                error("takes no `@` where it is laid").help(format!("write `{text}` alone, to put what it took"))
            }
            Some(source) => return Some(Some(source)),
            None if name.text == "_" => error("cannot be laid").help(match sort {
                Sort::Run => "name it, here and in the pattern: `e.x`",
                _ => "write `()` to put nothing in a cell",
            }),
            None => {
                error("is not bound by the line that was matched").note(format!("that is `{}`", self.spelt(matched)))
            }
        };
        self.fail(error)
    }

    fn spelt(&self, matched: &Matched) -> String {
        let spans = matched.stretches.iter().map(|stretch| stretch.written.span);
        self.text(spans.reduce(Span::to).unwrap_or_default())
    }

    fn laid_layers(&mut self, cell: &LineCell) -> Option<Vec<LayerField>> {
        let (legend, mut layers) = (self.legend(cell.span)?, Vec::new());
        for test in cell.tests.iter().flatten() {
            let named = self.group_layers(&test.names, &legend)?;
            if test.is_negated {
                let error = Diagnostic::error(test.span, "a laid line cannot have a `!`");
                return self.fail(error.help("remove it: what the pattern takes, and is not written again, is gone"));
            } else if test.names.len() > 1 || self.field_id(&test.names[0].text).is_none() {
                let error =
                    Diagnostic::error(test.span, format!("the group `{}` cannot be laid", self.text(test.span)));
                let help = format!("name one layer, or match `t.x @ ({})` and lay `t.x`", self.text(test.span));
                return self.fail(error.note("that would not say which of its layers to put").help(help));
            }
            layers.extend(named);
        }
        Some(layers)
    }

    fn require_same_shape(&mut self, line: &Line, matched: &Matched) -> Option<()> {
        let written: Vec<_> = matched.stretches.iter().map(|stretch| stretch.written).collect();
        let note = format!("the line that was matched is `{}`", self.spelt(matched));
        for run in written.iter().filter(|cell| is_run(cell)) {
            let name = &run.variable.as_ref()?.1;
            let is_it =
                |cell: &&LineCell| is_run(cell) && cell.variable.as_ref().is_some_and(|it| it.1.text == name.text);
            let (mut uses, text) = (line.cells.iter().filter(is_it), self.text(name.span));
            let error = match (uses.next(), uses.next()) {
                (Some(_), None) => continue,
                (_, Some(second)) => Diagnostic::error(second.span, format!("`{text}` is laid twice")),
                _ if name.text == "_" => {
                    let error = Diagnostic::error(name.span, "a line that is laid cannot have `e._`");
                    return self.fail(error.help("name it, and write it in the laid line too"));
                }
                _ => Diagnostic::error(line.span, format!("this laid line lacks `{text}`")),
            };
            return self.fail(error.note(note).help("lay each e-variable once, so that the line keeps its length"));
        }
        let laid = line.cells.iter().filter(|cell| !is_run(cell)).count();
        let singles = written.iter().filter(|cell| !is_run(cell)).count();
        if laid == singles {
            return Some(());
        }
        let message = format!("this lays {}, but its pattern matched {singles}", count(laid as u64, "single cell"));
        self.fail(Diagnostic::error(line.span, message).note(note).help("lay as many; `()` puts nothing in a cell"))
    }

    /// Refuses a line that could leave a `Cell` field in no cell, or in two.
    fn require_one_put(&mut self, line: &Line, layer: LayerField, matched: &Matched, puts: &[Put]) -> Option<()> {
        let name = &self.items.fields()[layer.field].name.text;
        let note = format!("`{name}` is a `Cell`, so it is always in just one");
        let puts: Vec<_> = puts.iter().filter(|put| put.may_put(layer)).collect();
        // Two variables may both put it, since at most one of their cells had it.
        let clash = |a: &Put, b: &Put| a.source.zip(b.source).is_none_or(|(a, b)| std::ptr::eq(a, b));
        if let Some(at) = (0..puts.len()).find(|&at| puts[..at].iter().any(|earlier| clash(earlier, puts[at]))) {
            let error = Diagnostic::error(puts[at].span, format!("`{name}` is put twice")).note(note);
            return self.fail(error.help("put it once or, for any number of them, make it a set: `{Cell}`"));
        }
        let is_put = |taker: &Stretch| puts.iter().any(|put| put.source.is_none_or(|it| std::ptr::eq(it, taker)));
        let lost = matched.stretches.iter().find(|it| may_take(it, layer) && it.origin.is_none() && !is_put(it));
        let Some(lost) = lost else { return Some(()) };
        let taker = self.text(lost.written.span);
        let help = match &lost.written.variable {
            Some((_, own)) if own.text != "_" => {
                format!("lay `{}` in the cell where it is to be, even if it stays", self.text(own.span))
            }
            _ if lost.groups.contains(&vec![layer]) => {
                format!("write `({name})` in the cell where it is to be, even if it stays")
            }
            _ => "take the group with a variable, `t.x @ (…)`, and lay `t.x`".into(),
        };
        let error = Diagnostic::error(line.span, format!("`{name}` is taken by `{taker}`, and not put"));
        self.fail(error.note(note).help(help))
    }
}

/// The new value of one layer, as it is written.
struct Laying<'l, 'a> {
    layer: LayerField,
    matched: &'l Matched<'a>,
    write: Writer,
    variables: &'l mut Vec<Variable>,
}

impl Laying<'_, '_> {
    fn old(&self) -> Expr {
        self.write.expr(TermKind::Field(self.layer.field))
    }

    /// The clauses that go through the cells from which `source` takes the layer, and their places from `first` on.
    fn taken(&mut self, source: &Stretch, first: &Expr) -> Option<(Vec<Condition>, Expr)> {
        let (write, mut clauses, mut offset) = (self.write, Vec::new(), self.write.number(0));
        if let Some(length) = &source.length {
            let index = write.fresh(Sort::Atom, self.variables);
            clauses.push(write.each(&index, write.below(length.clone())));
            offset = index * self.matched.step.clone();
        }
        let decider = source.origin.as_ref().unwrap_or(&source.cell).clone() + offset.clone();
        let is_taken = self.matched.fields.takes(&source.groups, self.layer, &decider, write)?;
        clauses.extend((!is_taken.is_sure()).then(|| is_taken.required()));
        Some((clauses, first.clone() + offset))
    }

    /// The same for the cells in which `put` puts the layer.
    fn put(&mut self, put: &Put) -> Option<(Vec<Condition>, Expr)> {
        match put.source {
            Some(source) => self.taken(source, &put.cell),
            None => put.layers.contains(&self.layer).then(|| (Vec::new(), put.cell.clone())),
        }
    }

    /// A `Cell` field. At most one of the `puts` comes about, so their distances can be added up.
    fn moved(&mut self, puts: &[Put]) -> Term {
        let (write, mut distances) = (self.write, vec![self.old().term()]);
        for put in puts {
            match self.put(put) {
                Some((clauses, cell)) if clauses.is_empty() => return cell.term(),
                Some((clauses, cell)) => distances.push(write.collect(clauses, (cell - self.old()).term())),
                None => {}
            }
        }
        write.builtin(Builtin::Sum, distances).term()
    }

    fn edited(&mut self, puts: &[Put]) -> Term {
        let (write, matched) = (self.write, self.matched);
        let taken: Vec<_> = matched.stretches.iter().filter_map(|it| self.taken(it, &it.cell)).collect();
        let put: Vec<_> = puts.iter().filter_map(|put| self.put(put)).collect();
        let mut value = self.old().term();
        for (builtin, cells) in [(Builtin::Remove, taken), (Builtin::Insert, put)] {
            if !cells.is_empty() {
                let cells = cells.into_iter().map(|(clauses, cell)| write.collect(clauses, cell.term()));
                value = write.builtin(builtin, [value].into_iter().chain(cells).collect()).term();
            }
        }
        value
    }
}
