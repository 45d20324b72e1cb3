//! Lines in patterns, as conditions.
//!
//! `{ along s.d: (man) e.row @ (boxes) (!walls) }` becomes, in outline:
//!
//! ```text
//! { man: t.man, boxes: t.boxes, walls: t.walls },
//!     s.d in Direction,                                  which lowering unrolls, so that `step` is a constant
//!     t.man: s.anchor, if s.anchor + step in Cell,
//!     if room >= 2,                                      room: the cells from the anchor to the edge
//!     s.n in 0..=room - 2,
//!     if all(for s.i in 0..=s.n - 1 => s.anchor + (1 + s.i) * step in t.boxes),
//!     if !(s.anchor + (1 + s.n) * step in t.walls)
//! ```
//!
//! The *anchor* is a cell at a fixed distance from the first. It is a known one if there is any, else each member of
//! a layer in turn, and else each cell. All three ascend, as the first cell must.

use solver_model::diagnostic::Diagnostic;
use solver_model::rules::Operator::{GreaterOrEqual, Less};
use solver_model::rules::{
    Atom, Builtin, Clause, Condition, Domain, FieldId, Form, Part, Sort, Term, TermKind, Terms, Variable, VariableId,
};
use solver_model::span::{Name, Span};

use super::writer::{Expr, Writer};
use super::{Geometry, LayerField};
use crate::resolve::resolver::{Resolver, TERM_WORK};
use crate::resolve::terms::variables::{Context, Locals, Wanted};
use crate::syntax::{self, Line, LineCell, Path, TermKind as Written};

/// The most cells that a line may list. It bounds the depth of the formulas that place them.
const MAX_LISTED: usize = 256;

/// What a clause has matched by lines so far.
#[derive(Clone, Default)]
pub(crate) struct Lines<'a> {
    /// The conditions that the last pattern has left, which come before any others.
    pub pending: Vec<Condition>,
    /// Every line so far, with its place. One that has a mistake is missing.
    pub(super) matched: Vec<(Span, Option<Matched<'a>>)>,
    /// How many of them lie in the clause's own pattern, once that is read.
    pub(super) own: usize,
    /// The variables that say where a line matched, with that line.
    placing: Vec<(VariableId, Span)>,
}

impl Lines<'_> {
    /// Notes that the clause's own pattern ends here, and gives the conditions that it has left.
    pub fn end_pattern(&mut self) -> Vec<Condition> {
        self.own = self.matched.len();
        std::mem::take(&mut self.pending)
    }
}

#[derive(Clone)]
pub(super) struct Matched<'a> {
    pub fields: Fields,
    pub first: Expr,
    /// What the number of a cell gains with each step.
    pub step: Expr,
    pub stretches: Vec<Stretch<'a>>,
}

/// One cell of a matched line, or the cells of an e-variable.
#[derive(Clone)]
pub(super) struct Stretch<'a> {
    pub written: &'a LineCell,
    /// Its first cell.
    pub cell: Expr,
    /// How many cells an e-variable has.
    pub length: Option<Expr>,
    /// Of each of these, it takes the first layer that is there.
    pub groups: Vec<Vec<LayerField>>,
    /// For a repeated t-variable, the cell that decides which those are.
    pub origin: Option<Expr>,
}

/// The variables that hold the fields of a matched state, for those that are needed.
#[derive(Clone)]
pub(super) struct Fields(Vec<Option<Expr>>);

impl Fields {
    fn get(&mut self, field: FieldId, write: Writer, variables: &mut Vec<Variable>) -> Expr {
        self.0[field].get_or_insert_with(|| write.fresh(Sort::Term, variables)).clone()
    }

    fn holds(&self, layer: LayerField, cell: &Expr) -> Expr {
        layer.holds(self.0[layer.field].clone().expect("the layers of a line are bound"), cell)
    }

    /// Whether `layer` is taken from `cell`, which is in each of `groups`, unless it never is.
    pub fn takes(&self, groups: &[Vec<LayerField>], layer: LayerField, cell: &Expr, write: Writer) -> Option<Expr> {
        let mut ways = Vec::new();
        for group in groups {
            let Some(place) = group.iter().position(|&member| member == layer) else { continue };
            let mut tests: Vec<_> = group[..place].iter().map(|&earlier| !self.holds(earlier, cell)).collect();
            tests.extend((place + 1 < group.len()).then(|| self.holds(layer, cell)));
            if tests.is_empty() {
                return Some(write.all(tests));
            }
            ways.push(write.all(tests));
        }
        (!ways.is_empty()).then(|| write.any(ways))
    }
}

/// What a cell must be in, and must not be in.
#[derive(Clone, Default)]
struct Tests {
    groups: Vec<Vec<LayerField>>,
    excluded: Vec<LayerField>,
}

impl Tests {
    fn at(&self, cell: &Expr, fields: &Fields, write: Writer) -> Expr {
        let any = |group: &Vec<_>| write.any(group.iter().map(|&layer| fields.holds(layer, cell)).collect());
        let excluded = self.excluded.iter().map(|&layer| !fields.holds(layer, cell));
        write.all(self.groups.iter().map(any).chain(excluded).collect())
    }
}

/// The conditions of one line, as they are written.
struct Matcher<'m> {
    geometry: Geometry,
    write: Writer,
    fields: &'m mut Fields,
    conditions: &'m mut Vec<Condition>,
}

impl Matcher<'_> {
    /// A variable that has `value`.
    fn bind(&mut self, value: Expr, variables: &mut Vec<Variable>) -> Expr {
        let variable = self.write.fresh(Sort::Atom, variables);
        self.conditions.push(self.write.matching(value.term(), variable.clone().term()));
        variable
    }

    fn require(&mut self, test: Expr) {
        self.conditions.extend((!test.is_sure()).then(|| test.required()));
    }

    /// Binds the anchor, and gives it with its place in the line. `known` has the cells that variables give.
    fn anchor(&mut self, tests: &[Tests], known: &[Option<Term>], variables: &mut Vec<Variable>) -> (usize, Expr) {
        let (write, cells) = (self.write, self.geometry.cell_type());
        let anchor = write.fresh(Sort::Atom, variables);
        if let Some((place, cell)) = known.iter().enumerate().find_map(|(place, it)| Some((place, it.clone()?))) {
            let atoms = vec![(cell.span, cells.atoms().expect("cells are numbers").clone())];
            let is_cell = Term { span: cell.span, kind: TermKind::OneOf(VariableId(variables.len() - 1), atoms) };
            self.conditions.push(Writer(cell.span).matching(cell, is_cell));
            return (place, anchor);
        }
        let mut needed = Vec::new();
        for (place, tests) in tests[..known.len()].iter().enumerate() {
            needed.extend(tests.groups.iter().filter(|group| group.len() == 1).map(|group| (place, group[0])));
        }
        let Some(&(place, layer)) = needed.iter().find(|it| it.1.is_single()).or(needed.first()) else {
            if self.geometry.size.is_none() {
                self.conditions.push(write.each(&anchor, Domain::Type(cells)));
                return (0, anchor);
            }
            // The board may be far smaller than the grid.
            let [columns, rows] = self.geometry.extent(write, &mut |field| self.fields.get(field, write, variables));
            let (row, column) = (anchor, write.fresh(Sort::Atom, variables));
            self.conditions.extend([write.each(&row, write.below(rows)), write.each(&column, write.below(columns))]);
            return (0, self.bind(row * write.number(self.geometry.columns) + column, variables));
        };
        let members = self.fields.get(layer.field, write, variables);
        self.conditions.push(match layer.form {
            Form::Atom(_) => write.matching(members.term(), anchor.clone().term()),
            Form::Set => write.each(&anchor, Domain::Terms(members.contents())),
            // A loop would meet a cell once for each copy.
            _ => {
                let empty = write.term(TermKind::Bag(Vec::new()));
                let distinct = write.builtin(Builtin::Insert, vec![empty, members.contents()]);
                write.each(&anchor, Domain::Terms(distinct.contents()))
            }
        });
        (place, anchor)
    }

    /// Requires `behind` cells of the board before `anchor` and `ahead` from it on. Gives how many more lie ahead.
    fn room(&mut self, anchor: &Expr, ways: &[Expr; 4], needed: [usize; 2], variables: &mut Vec<Variable>) -> Expr {
        let (write, [behind, ahead]) = (self.write, needed);
        let [columns, rows] = self.geometry.extent(write, &mut |field| self.fields.get(field, write, variables));
        let [column, row] = self.geometry.place(write, anchor);
        if self.geometry.size.is_some() {
            self.require(column.clone().is(Less, columns.clone()));
            self.require(row.clone().is(Less, rows.clone()));
        }
        let [up, down, left, right] =
            [row.clone() + write.number(1), rows - row, column.clone() + write.number(1), columns - column];
        let toward = |rooms: [&Expr; 4]| {
            ways.iter().zip(rooms).fold(write.number(0), |sum, (way, room)| sum + way.clone() * room.clone())
        };
        if behind > 0 {
            self.require(toward([&down, &up, &right, &left]).is(GreaterOrEqual, write.number(behind + 1)));
        }
        let spare = self.bind(toward([&up, &down, &left, &right]) - write.number(ahead), variables);
        self.require(spare.clone().is(GreaterOrEqual, write.number(0)));
        spare
    }
}

impl<'a> Resolver<'a> {
    /// A whole pattern, that has a state with a line. It leaves conditions pending.
    ///
    /// What follows a line may use its variables, so that is matched in a condition too.
    pub fn lined_pattern(&mut self, written: &'a [syntax::Term], span: Span, locals: &mut Locals<'a>) -> Option<Terms> {
        let place = written.iter().position(syntax::Term::has_line)?;
        let (state, after) = (&written[place], &written[place + 1..]);
        let Written::Lined(parts, lines) = &state.kind else { return None };
        let before = self.terms(&written[..place], Context::PATTERN, locals);
        locals.wanted = Wanted::Value;
        let mut conditions = Vec::new();
        let state = self.lined_state(parts, lines, state.span, &mut conditions, locals);
        let mut terms = before.zip(state).map(|(before, state)| [before, vec![state]].concat());
        if let (Some(first), Some(last)) = (after.first(), after.last()) {
            let write = Writer(first.span.to(last.span));
            let rest = write.fresh(Sort::Run, &mut locals.variables).term();
            let pattern = match after.iter().any(syntax::Term::has_line) {
                true => self.lined_pattern(after, write.0, locals)?,
                false => write.terms(self.terms(after, Context::PATTERN, locals)?),
            };
            conditions.push(Condition::Match { subject: write.terms(vec![rest.clone()]), pattern });
            terms.as_mut()?.push(rest);
        }
        locals.lines.pending.splice(..0, conditions);
        Some(Terms { span, terms: terms? })
    }

    fn lined_state(
        &mut self,
        parts: &'a [(Path, syntax::Terms)],
        lines: &'a [Line],
        span: Span,
        conditions: &mut Vec<Condition>,
        locals: &mut Locals<'a>,
    ) -> Option<Term> {
        let (write, mut fields) = (Writer(span), Fields(vec![None; self.field_ids.len()]));
        let leading = self.state_term(&parts[..lines[0].place], span, Context::PATTERN, locals);
        let mut is_whole = true;
        for (at, line) in lines.iter().enumerate() {
            let matched = self.matched_line(line, &mut fields, conditions, locals);
            is_whole &= matched.is_some();
            locals.may_lack_variables |= matched.is_none();
            locals.lines.matched.push((line.span, matched));
            let later = &parts[line.place..lines.get(at + 1).map_or(parts.len(), |next| next.place)];
            if !later.is_empty() {
                let all = FieldId::all(fields.0.len()).map(|id| fields.get(id, write, &mut locals.variables).term());
                let subject = write.terms(all.collect());
                match self.state_term(later, span, Context::PATTERN, locals) {
                    Some(state) => {
                        conditions.push(Condition::Match { subject, pattern: write.terms(vec![write.term(state)]) })
                    }
                    None => is_whole = false,
                }
            }
        }
        let TermKind::State(mut parts) = leading.filter(|_| is_whole)? else { return None };
        for (field, variable) in FieldId::all(fields.0.len()).zip(fields.0) {
            let part = |it: Expr| Part { span, field, indexes: Vec::new(), value: write.terms(vec![it.term()]) };
            parts.extend(variable.map(part));
        }
        Some(write.term(TermKind::State(parts)))
    }

    fn matched_line(
        &mut self,
        line: &'a Line,
        fields: &mut Fields,
        conditions: &mut Vec<Condition>,
        locals: &mut Locals<'a>,
    ) -> Option<Matched<'a>> {
        let (geometry, write) = (self.geometry_for(line)?, Writer(line.span));
        let Some(direction) = &line.direction else {
            let error = Diagnostic::error(Span::token(line.span.first as usize), "this line has no direction");
            return self.fail(error.note("only a result lays a line").help("write `along s.d: …` or `along Right: …`"));
        };
        let bound_before = locals.variables.len();
        let ways = self.direction(direction, geometry, write, conditions, locals);
        let tests: Vec<_> = line.cells.iter().map(|cell| self.cell_tests(cell)).collect();
        let (ways, tests) = ways.zip(tests.into_iter().collect::<Option<Vec<_>>>())?;
        for tests in &tests {
            for layer in tests.groups.iter().flatten().chain(&tests.excluded) {
                fields.get(layer.field, write, &mut locals.variables);
            }
        }
        let mut known = Vec::new();
        for cell in line.cells.iter().take_while(|cell| !is_run(cell)) {
            known.push(match &cell.number {
                Some(name) if locals.is_bound(&name.text) => Some(self.cell_number(name, locals)?),
                _ => None,
            });
        }
        let mut matcher = Matcher { geometry, write, fields, conditions };
        let (place, anchor) = matcher.anchor(&tests, &known, &mut locals.variables);
        let singles = line.cells.iter().filter(|cell| !is_run(cell)).count();
        let [up, down, left, right] = ways.clone();
        let step = matcher.bind((down - up) * write.number(geometry.columns) + right - left, &mut locals.variables);
        let first = anchor.clone() - write.number(place) * step.clone();
        // The layers of the cells at fixed places rule out most tries, so they come before the edges of the board.
        // Once both ends are cells, lowering knows that those between are.
        let cell = |place: usize| first.clone() + write.number(place) * step.clone();
        for end in [0, known.len().saturating_sub(1)].into_iter().filter(|&end| end != place) {
            matcher.require(cell(end).among(Domain::Type(geometry.cell_type())));
        }
        for (place, (written, tests)) in line.cells[..known.len()].iter().zip(&tests).enumerate() {
            matcher.require(tests.at(&cell(place), matcher.fields, write).at(written.span));
        }
        let spare = matcher.room(&anchor, &ways, [place, singles - place], &mut locals.variables);
        let matched = Matched { fields: matcher.fields.clone(), first, step, stretches: Vec::new() };
        let matched = self.match_cells(line, &tests, spare, matched, &mut matcher, locals)?;
        let placing = locals.named().into_iter().filter(|(_, id)| id.0 >= bound_before);
        locals.lines.placing.extend(placing.map(|(_, id)| (id, line.span)));
        Some(matched)
    }

    pub(super) fn geometry_for(&mut self, line: &Line) -> Option<Geometry> {
        if self.items.grid.is_none() {
            let (what, span) = self.items.legend.map_or(("a line", line.span), |it| ("a legend", it.name.span));
            return self.without_grid(what, Span::token(span.first as usize));
        }
        if line.cells.len() > MAX_LISTED {
            let message = format!("this line lists {} cells, and the limit is {MAX_LISTED}", line.cells.len());
            return self.fail(Diagnostic::error(line.span, message).help("write `e.x @ (…)` for any number of cells"));
        }
        self.spend(line.cells.len() * line.cells.len().max(16) * TERM_WORK, line.span)?;
        self.layers(line.span).and(self.geometry(line.span))
    }

    /// Matches the direction, and gives for each of the four 1 if it is that one, and else 0.
    fn direction(
        &mut self,
        written: &'a syntax::Term,
        geometry: Geometry,
        write: Writer,
        conditions: &mut Vec<Condition>,
        locals: &mut Locals<'a>,
    ) -> Option<[Expr; 4]> {
        let (pattern, directions) = (self.term(written, Context::PATTERN, locals)?, geometry.direction_type());
        let is_wrong = match &pattern.kind {
            TermKind::Constant(values) => !matches!(&values[..], [only] if directions.holds(only)),
            TermKind::Variable(id) => locals.variables[*id].sort == Sort::Run,
            kind => matches!(kind, TermKind::Sequence(_) | TermKind::Bag(_) | TermKind::State(_)),
        };
        if is_wrong {
            let error = Diagnostic::error(written.span, format!("`{}` is not a direction", self.text(written.span)));
            return self.fail(error.help("write `Up`, `Down`, `Left` or `Right`, or a variable such as `s.d`"));
        }
        if let TermKind::Constant(values) = &pattern.kind {
            return Some(geometry.directions.map(|way| write.number(usize::from(values[0].atom() == Some(way)))));
        }
        let direction = write.fresh(Sort::Atom, &mut locals.variables);
        conditions.push(write.each(&direction, Domain::Type(directions)));
        conditions.push(Writer(written.span).matching(direction.clone().term(), pattern));
        Some(geometry.directions.map(|way: Atom| write.count(way, direction.clone())))
    }

    fn cell_tests(&mut self, cell: &LineCell) -> Option<Tests> {
        let (legend, mut tests) = (self.legend(cell.span)?, Tests::default());
        for test in cell.tests.iter().flatten() {
            let layers = self.group_layers(&test.names, &legend)?;
            if test.is_negated {
                tests.excluded.extend(layers)
            } else {
                tests.groups.push(layers)
            }
            if tests.groups.iter().any(|group| group.iter().all(|layer| tests.excluded.contains(layer))) {
                let error = Diagnostic::error(test.span, format!("no cell can match `{}`", self.text(cell.span)));
                return self.fail(error.note("its `!` rules out what it asks for").help("remove one of the two"));
            }
        }
        Some(tests)
    }

    /// The `s.c` of `s.c @ (…)`, as a pattern.
    fn cell_number(&mut self, name: &'a Name, locals: &mut Locals<'a>) -> Option<Term> {
        let kind = self.variable(Sort::Atom, &name.text, name.span, Context::PATTERN, locals)?;
        Some(Term { span: name.span, kind })
    }

    /// Binds the variables of `line`, and tests its cells from the first e-variable on. Those have `spare` cells at most.
    fn match_cells(
        &mut self,
        line: &'a Line,
        tests: &[Tests],
        mut spare: Expr,
        mut matched: Matched<'a>,
        matcher: &mut Matcher,
        locals: &mut Locals<'a>,
    ) -> Option<Matched<'a>> {
        let (write, step, mut cell) = (matcher.write, matched.step.clone(), matched.first.clone());
        for (written, tests) in line.cells.iter().zip(tests) {
            let mut stretch =
                Stretch { written, cell: cell.clone(), length: None, groups: tests.groups.clone(), origin: None };
            match &written.number {
                None => {}
                Some(Name { text, span }) if written.tests.is_none() && written.variable.is_none() => {
                    let error = Diagnostic::error(*span, format!("`s.{text}` is a cell's number, and needs its cell"));
                    return self.fail(error.help(format!("write `s.{text} @ (…)`, or `s.{text} @ ()` for any cell")));
                }
                Some(name) => {
                    let number = self.cell_number(name, locals)?;
                    matcher.conditions.push(Writer(name.span).matching(cell.clone().term(), number));
                }
            }
            if let Some((sort, name)) = &written.variable
                && let Some(earlier) = self.line_variable(*sort, name, written, &matched, locals)?
            {
                matcher.require(has_the_same(earlier, &cell, &matched.fields, write).at(written.span));
                (stretch.groups, stretch.origin) = (earlier.groups.clone(), Some(earlier.cell.clone()));
            }
            if is_run(written) {
                let [length, index] = [(); 2].map(|()| write.fresh(Sort::Atom, &mut locals.variables));
                matcher.conditions.push(write.each(&length, Domain::Range(write.number(0).0, spare.clone().0)));
                let fits = tests.at(&(cell.clone() + index.clone() * step.clone()), &matched.fields, write);
                if !fits.is_sure() {
                    matcher.require(
                        !(!fits).for_any(vec![write.each(&index, write.below(length.clone()))]).at(written.span),
                    );
                }
                (cell, spare) = (cell + length.clone() * step.clone(), spare - length.clone());
                stretch.length = Some(length);
            } else {
                if matched.stretches.iter().any(|earlier| earlier.length.is_some()) {
                    matcher.require(tests.at(&cell, &matched.fields, write).at(written.span));
                }
                cell = cell + step.clone();
            }
            matched.stretches.push(stretch);
        }
        Some(matched)
    }

    /// Binds a t- or e-variable of a line. Gives the cell that bound it, if it is repeated.
    fn line_variable<'m>(
        &mut self,
        sort: Sort,
        name: &'a Name,
        cell: &LineCell,
        matched: &'m Matched<'a>,
        locals: &mut Locals<'a>,
    ) -> Option<Option<&'m Stretch<'a>>> {
        let text = self.text(name.span);
        let error = |problem: &str| Diagnostic::error(name.span, format!("`{text}` {problem}"));
        let error = match matched.bound_by(sort, &name.text) {
            _ if name.text == "_" => return Some(None),
            Some(earlier) if sort == Sort::Term && cell.tests.is_none() => return Some(Some(earlier)),
            Some(_) if sort == Sort::Term => error("is bound by this line already")
                .help(format!("write `{text}` alone for a cell that has the same")),
            Some(_) => error("stands twice in this line").help("give each e-variable a name of its own"),
            None if locals.is_bound(&name.text) => error("has the name of a variable that is bound outside this line")
                .note("a line's `t.x` or `e.x` holds what it takes from cells, which is no value")
                .help("give it another name"),
            None if sort == Sort::Term && cell.tests.is_none() => {
                error("is not bound by this line").help(format!("say what it takes first: `{text} @ (…)`"))
            }
            None => {
                locals.bind_for_line(sort, &name.text);
                return Some(None);
            }
        };
        self.fail(error)
    }

    /// Refuses a test of where a line matched, in the `clause` after `keyword`, where it would read as "every match".
    pub fn refuse_placed_tests(&mut self, keyword: &str, clause: &Clause, locals: &Locals) -> Option<()> {
        let (mut used, bound) = (None, locals.named());
        clause.walk(&mut |term| {
            if let TermKind::Variable(id) | TermKind::OneOf(id, _) = term.kind
                && bound.iter().any(|variable| variable.1 == id)
                && locals.lines.placing.iter().any(|&(own, line)| own == id && !line.contains(term.span))
            {
                used = used.or(Some(term.span));
            }
        });
        let Some(span) = used else { return Some(()) };
        let message =
            format!("under `{keyword}`, this test of `{}` need hold for only one match of its line", self.text(span));
        let help =
            format!("say which is meant: `{keyword} if all(for {{..}}: {{ along … }} => …)`, or the same with `any`");
        self.fail(Diagnostic::error(span, message).help(help))
    }
}

impl<'a> Matched<'a> {
    /// The first cell that has this variable.
    pub fn bound_by(&self, sort: Sort, name: &str) -> Option<&Stretch<'a>> {
        let is_it = |variable: &(Sort, Name)| variable.0 == sort && variable.1.text == name && name != "_";
        self.stretches.iter().find(|stretch| stretch.written.variable.as_ref().is_some_and(is_it))
    }
}

pub(super) fn is_run(cell: &LineCell) -> bool {
    matches!(cell.variable, Some((Sort::Run, _)))
}

/// The layers in any of `groups`, each once.
pub(super) fn distinct<'g>(groups: impl IntoIterator<Item = &'g Vec<LayerField>>) -> Vec<LayerField> {
    let mut layers = Vec::new();
    for &layer in groups.into_iter().flatten() {
        layers.extend((!layers.contains(&layer)).then_some(layer));
    }
    layers
}

/// Whether `cell` has all that is taken from the `earlier` one.
fn has_the_same(earlier: &Stretch, cell: &Expr, fields: &Fields, write: Writer) -> Expr {
    let test = |layer| {
        let (is_taken, is_there) =
            (fields.takes(&earlier.groups, layer, &earlier.cell, write)?, fields.holds(layer, cell));
        Some(if is_taken.is_sure() { is_there } else { write.any(vec![!is_taken, is_there]) })
    };
    write.all(distinct(&earlier.groups).into_iter().filter_map(test).collect())
}
