//! The functions that a grid and a legend supply, written as sentences like the user's. They follow those in order.

use std::rc::Rc;

use solver_model::diagnostic::Diagnostic;
use solver_model::rules::Operator::{Equal, GreaterOrEqual, Less, LessOrEqual};
use solver_model::rules::{
    Atom, AtomType, Attributes, BoardFunction, Builtin, Call, Callee, Clause, Condition, CurrentState, Domain, FieldId,
    Form, Function, FunctionId, Kind, Role, Sentence, Slots, Sort, Term, TermKind, Type, Value, Variable,
};
use solver_model::span::{Name, Span};
use solver_model::suggest::list;

use super::legend::{Legend, character, type_of};
use super::writer::{Expr, Writer};
use super::{Geometry, LayerField};
use crate::resolve::inherit::Items;
use crate::resolve::resolver::{Resolver, TERM_WORK};

pub(super) const OF_GRID: [&str; 5] = ["Row", "Column", "At", "Next", "Cells"];
/// What `Show` calls for each cell. No rule can spell it.
const DRAW: &str = "Show a cell";
/// What `Show` draws where no entry fits.
const UNKNOWN: char = '?';

impl Items<'_> {
    /// The names of the supplied functions that none of the user's hides.
    pub fn supplied(&self) -> Vec<&'static str> {
        let mut names = if self.grid.is_some() { OF_GRID.to_vec() } else { Vec::new() };
        if self.has_characters() {
            names.extend(["Read", "Show"]);
        }
        names.retain(|name| self.functions.get(name).is_none());
        if names.contains(&"Show") {
            names.push(DRAW);
        }
        names
    }

    /// The supplied function called `name`.
    pub fn supplied_id(&self, name: &str) -> Option<FunctionId> {
        self.supplied().iter().position(|own| *own == name).map(|place| FunctionId(self.functions.list.len() + place))
    }
}

impl Resolver<'_> {
    /// The function `id`, which is not one of the user's.
    pub fn supplied_function(&mut self, id: FunctionId, user: Span) -> Option<Rc<Function>> {
        let name = self.items.supplied()[id.0 - self.items.functions.list.len()];
        if let Some(known) = self.memos.grid.functions.get(name) {
            return known.clone();
        }
        let function = self.written_function(name, user).map(Rc::new);
        self.memos.grid.functions.insert(name, function.clone());
        self.needed(function)
    }

    pub(super) fn declare_supplied_functions(&mut self) {
        for name in self.items.supplied() {
            let (id, span) = (FunctionId(self.rules.functions.len()), self.supplier(name));
            let function = self.supplied_function(id, span).map(Rc::unwrap_or_clone);
            self.rules.functions.push(function.unwrap_or_else(|| Function { broken: true, ..heading(name, span) }));
        }
    }

    /// The legend's `Read` or `Show`.
    pub fn supplied_board_function(&self, name: &str) -> Option<BoardFunction> {
        let function = self.items.supplied_id(name)?;
        let Role::Helper { arguments, results } = &self.rules.functions[function].role else { return None };
        Some(BoardFunction { function, board: if name == "Read" { arguments } else { results }.fixed[0].clone() })
    }

    pub fn is_read_of_legend(&self, id: FunctionId) -> bool {
        id.0 >= self.items.functions.list.len() && self.items.supplied_id("Read") == Some(id)
    }

    /// Why the legend's `Read` makes no state of `board`, if that is rows of characters.
    pub fn refusal_of(&mut self, board: &[Value], span: Span) -> Option<Diagnostic> {
        let [Value::Sequence(rows)] = board else { return None };
        let square = |term: &Value| char::from_u32(term.atom().filter(|it| it.kind == Kind::Character)?.value as u32);
        let rows: Option<Vec<Vec<_>>> = rows.iter().map(|row| row.contents()?.iter().map(square).collect()).collect();
        let (rows, grid) = (rows?, self.grid_facts(span)?);
        for (row, number) in rows.iter().zip(1..) {
            if let Some(stray) = row.iter().find(|&&square| grid.legend.iter().all(|entry| entry.0 != square)) {
                let error = Diagnostic::error(span, format!("this board has a stray {stray:?} in row {number}"));
                return Some(error.help("mend the row, or add the character to the legend"));
            }
        }
        let (_, refusal) = grid.facts().refusal(rows.iter().map(|row| row.iter().copied()))?;
        Some(Diagnostic::error(span, format!("this board {refusal}")).help(refusal.help()))
    }

    /// The keyword of the item that supplies the function `name`.
    fn supplier(&self, name: &str) -> Span {
        let (grid, legend) = (self.items.grid.map(|it| it.name.span), self.items.legend.map(|it| it.name.span));
        if OF_GRID.contains(&name) { grid } else { legend }.unwrap_or_default()
    }

    fn written_function(&mut self, name: &str, user: Span) -> Option<Function> {
        let (geometry, span) = (self.geometry(user)?, self.supplier(name));
        let mut body = Body { write: Writer(span), geometry, variables: Vec::new(), sentences: Vec::new() };
        let (cell, int) = (geometry.cell_type(), Type::from(AtomType::int()).named("int"));
        let slots = |fixed| Slots { fixed, repeated: None };
        let mut state = CurrentState::Callers;
        let (arguments, results) = match name {
            "Row" | "Column" => {
                let (axis, length) = if name == "Row" { (1, geometry.rows) } else { (0, geometry.columns) };
                body.coordinate(axis);
                (slots(vec![cell]), slots(vec![AtomType::numbers(0, length as i64 - 1).into()]))
            }
            "At" => {
                body.at();
                (slots(vec![int.clone(), int]), slots(vec![cell]))
            }
            "Next" => {
                body.next();
                (slots(vec![cell.clone(), geometry.direction_type()]), slots(vec![cell]))
            }
            "Cells" => {
                let any = Type::from(AtomType::in_order(Kind::Character, vec![(0, 0xD7FF), (0xE000, 0x10FFFF)]));
                body.cells();
                let arguments = Slots { fixed: vec![geometry.board_type(any.clone())], repeated: Some(any) };
                (arguments, Slots { fixed: Vec::new(), repeated: Some(cell) })
            }
            _ => {
                let (legend, layers) = (self.legend(user)?, self.layers(user)?);
                let fields: Vec<_> = self.state(user)?.entries.iter().map(|field| field.ty.clone()).collect();
                self.spend(legend.squares.len() * fields.len() * TERM_WORK, span)?;
                if name == "Read" {
                    self.require_named_fields(&legend, geometry, span)?;
                    body.read(&legend, &fields);
                    (slots(vec![geometry.board_type(self.square_type(None)?).named("Board")]), slots(fields))
                } else if name == "Show" {
                    body.show(self.items.supplied_id(DRAW)?);
                    state = CurrentState::Argument(0);
                    (slots(fields), slots(vec![geometry.board_type(self.square_type(Some(UNKNOWN))?)]))
                } else {
                    body.draw(&legend, &layers);
                    (slots(vec![cell]), slots(vec![self.square_type(Some(UNKNOWN))?]))
                }
            }
        };
        let role = Role::Helper { arguments, results };
        Some(Function { role, sentences: body.sentences, state, ..heading(name, span) })
    }

    fn require_named_fields(&mut self, legend: &Legend, geometry: Geometry, span: Span) -> Option<()> {
        let (fields, layers) = (self.items.fields(), self.layers(span)?);
        let is_unnamed = |&id: &FieldId| {
            geometry.size != Some(id)
                && legend.characters_of(id).is_empty()
                && legend.values.iter().all(|value| value.0 != id)
        };
        let unnamed: Vec<_> = FieldId::all(fields.len()).filter(is_unnamed).collect();
        let Some(&first) = unnamed.first() else { return Some(()) };
        let names: Vec<_> = unnamed.iter().map(|&id| fields[id].name.text.as_str()).collect();
        let help = match layers.iter().any(|layer| layer.field == first) {
            true => format!("give it a character, `'x' = {0};`, or a value, `{0}: …;`", names[0]),
            false => format!("give it a value: `{}: …;`", names[0]),
        };
        let error = Diagnostic::error(span, format!("the legend leaves out {}", list(&names)));
        self.fail(error.note("`Read` must give every field a value").help(help))
    }
}

fn heading(name: &str, span: Span) -> Function {
    Function {
        name: Name { text: name.into(), span },
        attributes: Attributes::default(),
        role: Role::Unknown,
        sentences: Vec::new(),
        inherited: false,
        state: CurrentState::Callers,
        broken: false,
    }
}

/// The sentences of one function, as they are written.
struct Body {
    write: Writer,
    geometry: Geometry,
    /// Those of the next sentence.
    variables: Vec<Variable>,
    sentences: Vec<Sentence>,
}

impl Body {
    fn fresh(&mut self, sort: Sort) -> Expr {
        self.write.fresh(sort, &mut self.variables)
    }

    fn sentence(&mut self, pattern: Vec<Term>, conditions: Vec<Condition>, result: Vec<Term>) {
        let (write, variables) = (self.write, std::mem::take(&mut self.variables));
        let clause = Clause { pattern: write.terms(pattern), conditions, variables };
        self.sentences.push(Sentence {
            span: write.0,
            first: false,
            reason: String::new(),
            clause,
            result: write.terms(result),
        });
    }

    fn otherwise(&mut self, result: Term) {
        let anything = self.fresh(Sort::Run);
        self.sentence(vec![anything.term()], Vec::new(), vec![result]);
    }

    fn extent(&self) -> [Expr; 2] {
        self.geometry.extent(self.write, &mut |field| self.write.expr(TermKind::Field(field)))
    }

    fn cell_at(&self, row: Expr, column: Expr) -> Expr {
        row * self.write.number(self.geometry.columns) + column
    }

    fn on_board(&self, place: [Expr; 2]) -> Vec<Condition> {
        let within =
            |(at, length): (Expr, Expr)| [at.clone().is(GreaterOrEqual, self.write.number(0)), at.is(Less, length)];
        place.into_iter().zip(self.extent()).flat_map(within).map(Expr::required).collect()
    }

    fn coordinate(&mut self, axis: usize) {
        let cell = self.fresh(Sort::Atom);
        let coordinate = self.geometry.place(self.write, &cell)[axis].clone();
        self.sentence(vec![cell.term()], Vec::new(), vec![coordinate.term()]);
    }

    fn at(&mut self) {
        let [row, column] = [(); 2].map(|()| self.fresh(Sort::Atom));
        let (conditions, cell) =
            (self.on_board([column.clone(), row.clone()]), self.cell_at(row.clone(), column.clone()));
        self.sentence(vec![row.term(), column.term()], conditions, vec![cell.term()]);
        self.otherwise(self.write.term(TermKind::Imposs));
    }

    fn next(&mut self) {
        let write = self.write;
        for (direction, (axis, sign)) in self.geometry.directions.into_iter().zip([(1, -1), (1, 1), (0, -1), (0, 1)]) {
            let (cell, stride) = (self.fresh(Sort::Atom), [1, self.geometry.columns as i64][axis]);
            let signed = |amount: i64| write.atom(Atom::number(sign * amount));
            let mut place = self.geometry.place(write, &cell);
            place[axis] = place[axis].clone() + signed(1);
            let (pattern, conditions) =
                (vec![cell.clone().term(), write.value(Value::Atom(direction))], self.on_board(place));
            self.sentence(pattern, conditions, vec![(cell + signed(stride)).term()]);
        }
        self.otherwise(write.term(TermKind::Imposs));
    }

    fn len(&self, terms: Term) -> Expr {
        self.write.builtin(Builtin::Len, vec![terms])
    }

    /// The condition `board: (e.above (e.left square e._) e._)`, and the cell of that square.
    fn find(&mut self, board: &Expr, square: Term) -> (Condition, Expr) {
        let [above, left, right, below] = [(); 4].map(|()| self.fresh(Sort::Run).term());
        let cell = self.cell_at(self.len(above.clone()), self.len(left.clone()));
        let row = self.write.term(TermKind::Sequence(vec![left, square, right]));
        (self.write.matching(board.clone().term(), self.write.term(TermKind::Sequence(vec![above, row, below]))), cell)
    }

    fn cells(&mut self) {
        let [board, characters, square] = [Sort::Term, Sort::Run, Sort::Atom].map(|sort| self.fresh(sort));
        let (found, cell) = self.find(&board, square.clone().term());
        let is_wanted = square.among(Domain::Terms(characters.clone().term())).required();
        let cells = self.write.collect(vec![found, is_wanted], cell.term());
        self.sentence(vec![board.term(), characters.term()], Vec::new(), vec![cells]);
    }

    /// The cells of `board` that have one of `characters`. Blanks fill its rows up to `width`.
    fn cells_with(&mut self, board: &Expr, width: &Expr, characters: &[char]) -> Vec<Term> {
        let (write, square) = (self.write, self.fresh(Sort::Atom));
        let (found, cell) = self.find(board, square.clone().term());
        let is_wanted = square.among(Domain::Type(type_of(characters))).required();
        let mut cells = vec![write.collect(vec![found, is_wanted], cell.term())];
        if characters.contains(&' ') {
            let [row, column] = [(); 2].map(|()| self.fresh(Sort::Atom));
            let length = self.len(board.clone().index(row.clone()).contents());
            let rows = write.each(&row, write.below(self.len(board.clone().contents())));
            let blanks = write.each(&column, Domain::Range(length.0, (width.clone() - write.number(1)).0));
            cells.push(write.collect(vec![rows, blanks], self.cell_at(row, column).term()));
        }
        cells
    }

    /// It refuses just the boards for which [`solver_core::grid::Grid::refusal`] gives a reason.
    fn read(&mut self, legend: &Legend, fields: &[Type]) {
        let (write, geometry) = (self.write, self.geometry);
        let [board, row, other] = [(); 3].map(|()| self.fresh(Sort::Term));
        let (height, width) = (self.len(board.clone().contents()), self.fresh(Sort::Atom));
        let rows = |row: &Expr| vec![write.each(row, Domain::Terms(board.clone().contents()))];
        let lengths = write.collect(rows(&row), self.len(row.contents()).term());
        let (columns, has_size) = match geometry.size {
            Some(_) => (
                write.builtin(Builtin::Max, vec![write.number(0).term(), lengths]),
                write.number(0).is(Less, width.clone()),
            ),
            None => (write.number(geometry.columns), height.clone().is(Equal, write.number(geometry.rows))),
        };
        let mut conditions = vec![write.matching(columns.term(), width.clone().term()), has_size.required()];
        if legend.squares.iter().all(|(characters, _)| !characters.contains(&' ')) {
            let is_short = self.len(other.clone().contents()).is(Less, width.clone());
            conditions.push((!is_short.for_any(rows(&other))).required());
        }
        let mut state = Vec::new();
        for (id, ty) in FieldId::all(fields.len()).zip(fields) {
            state.push(if geometry.size == Some(id) {
                write.term(TermKind::Sequence(vec![width.clone().term(), height.clone().term()]))
            } else if let Some((_, value)) = legend.values.iter().find(|value| value.0 == id) {
                write.value(value.clone())
            } else {
                let cells = self.cells_with(&board, &width, &legend.characters_of(id));
                self.layer_of(cells, ty.form(), &mut conditions)
            });
        }
        self.sentence(vec![board.term()], conditions, state);
        self.otherwise(write.term(TermKind::Imposs));
    }

    /// A layer of `form` that has `cells`. Adds the `conditions` under which there can be one.
    fn layer_of(&mut self, cells: Vec<Term>, form: Form, conditions: &mut Vec<Condition>) -> Term {
        let write = self.write;
        if let Form::Atom(_) = form {
            let only = self.fresh(Sort::Atom).term();
            conditions.push(Condition::Match { subject: write.terms(cells), pattern: write.terms(vec![only.clone()]) });
            return only;
        }
        if let Form::Bag(min, max) = form {
            let count = self.fresh(Sort::Atom);
            conditions.push(write.matching(write.builtin(Builtin::Len, cells.clone()).term(), count.clone().term()));
            conditions.push(count.clone().is(GreaterOrEqual, write.number(min as usize)).required());
            conditions.push(count.is(LessOrEqual, write.number(max as usize)).required());
        }
        write.term(TermKind::Bag(cells))
    }

    fn show(&mut self, draw: FunctionId) {
        let (write, [columns, rows]) = (self.write, self.extent());
        let [row, column] = [(); 2].map(|()| self.fresh(Sort::Atom));
        let arguments = vec![self.cell_at(row.clone(), column.clone()).term()];
        let square = write.term(TermKind::Call(Call { callee: Callee::Function(draw), arguments }));
        let list = |index, count, term| {
            write.term(TermKind::Sequence(vec![write.collect(vec![write.each(index, write.below(count))], term)]))
        };
        let board = list(&row, rows, list(&column, columns, square));
        self.sentence(vec![write.term(TermKind::State(Vec::new()))], Vec::new(), vec![board]);
    }

    fn draw(&mut self, legend: &Legend, layers: &[LayerField]) {
        let write = self.write;
        let exact = legend.squares.iter().map(|square| (square, layers));
        for ((characters, own), tested) in exact.chain(legend.squares.iter().rev().map(|it| (it, &it.1[..]))) {
            let cell = self.fresh(Sort::Atom);
            let test = |layer: &LayerField| {
                let is_there = layer.holds(write.expr(TermKind::Field(layer.field)), &cell);
                if own.contains(layer) { is_there } else { !is_there }
            };
            let fits = write.all(tested.iter().map(test).collect()).required();
            self.sentence(vec![cell.term()], vec![fits], vec![write.value(Value::Atom(character(characters[0])))]);
        }
        self.otherwise(write.value(Value::Atom(character(UNKNOWN))));
    }
}
