//! Grids, legends and lines, which are sugar over sets of numbers and end here.
//!
//! `grid` and `legend` supply types and functions, which the user's own of the same names hide. A line in a pattern
//! becomes conditions, and a laid one becomes new values for its layers. Only [`rules::Grid`] tells later passes of
//! any of it, for reading and drawing boards.

mod functions;
mod laying;
mod legend;
mod lines;
mod writer;

use std::collections::HashMap;
use std::rc::Rc;

use solver_core::grid::{Argument, Layer};
use solver_model::diagnostic::Diagnostic;
use solver_model::rules::{self, Atom, AtomType, Domain, FieldId, Form, Function, Kind, Operator, Type, TypeItem};
use solver_model::span::{Name, Span};
use solver_model::words::grouped;

pub(super) use self::lines::Lines;
use self::writer::{Expr, Writer};
use super::inherit::Items;
use super::resolver::{Memo, ResolvedType, Resolver};
use crate::syntax::{self, TypeKind};

pub(super) const DIRECTIONS: [&str; 4] = ["Up", "Down", "Left", "Right"];
const MAX_CELLS: i64 = 1 << 24;
/// The same for a grid whose boards a legend reads and draws.
const MAX_DRAWN_CELLS: i64 = 1 << 16;

/// What has been worked out of the grid and the legend.
#[derive(Default)]
pub(super) struct GridMemos {
    geometry: Memo<Geometry>,
    legend: Memo<Rc<legend::Legend>>,
    functions: HashMap<&'static str, Option<Rc<Function>>>,
    /// The last call that the legend's `Read` refused, and why.
    pub refusal: Option<Diagnostic>,
}

/// The shape of the grid.
#[derive(Clone, Copy)]
struct Geometry {
    columns: usize,
    rows: usize,
    /// The field of the type `Size`.
    size: Option<FieldId>,
    /// The symbols of [`DIRECTIONS`].
    directions: [Atom; 4],
}

impl Geometry {
    fn cell_type(self) -> Type {
        Type::from(AtomType::numbers(0, (self.columns * self.rows) as i64 - 1)).named("Cell")
    }

    fn direction_type(self) -> Type {
        let symbols = self.directions.map(|atom| (atom.value, atom.value));
        Type::from(AtomType::in_order(Kind::Symbol, symbols.into())).named("Direction")
    }

    /// Rows of `square` that fit in the grid.
    fn board_type(self, square: Type) -> Type {
        let row = Type::collection(Form::Sequence(0, self.columns as u32), square);
        Type::collection(Form::Sequence(0, self.rows as u32), row)
    }

    /// The board's columns and rows, given how to read a field.
    fn extent(self, write: Writer, field: &mut dyn FnMut(FieldId) -> Expr) -> [Expr; 2] {
        match self.size.map(field) {
            Some(size) => [size.clone().index(write.number(0)), size.index(write.number(1))],
            None => [write.number(self.columns), write.number(self.rows)],
        }
    }

    /// The column and the row of `cell`.
    fn place(self, write: Writer, cell: &Expr) -> [Expr; 2] {
        [cell.clone() % write.number(self.columns), cell.clone() / write.number(self.columns)]
    }
}

/// A field that is a cell, or a bag or set of cells.
#[derive(Clone, Copy, PartialEq, Eq)]
struct LayerField {
    field: FieldId,
    form: Form,
}

impl LayerField {
    fn is_single(self) -> bool {
        matches!(self.form, Form::Atom(_))
    }

    /// Whether `cell` is in this layer, whose field has `value`.
    fn holds(self, value: Expr, cell: &Expr) -> Expr {
        match self.is_single() {
            true => cell.clone().is(Operator::Equal, value),
            false => cell.clone().among(Domain::Terms(value.contents())),
        }
    }
}

impl<'a> Items<'a> {
    /// Whether `name` is that of a type which the grid or the legend supplies.
    pub fn is_grid_type(&self, name: &str) -> bool {
        let is_supplied = match name {
            "Cell" | "Direction" | "Size" => self.grid.is_some(),
            _ => name == "Board" && self.has_characters(),
        };
        is_supplied && self.types.get(name).is_none() && self.consts.get(name).is_none()
    }

    /// Whether there is a legend that has characters, or may have.
    pub fn has_characters(&self) -> bool {
        let is_square = |entry: &syntax::LegendEntry| matches!(entry, syntax::LegendEntry::Square(..));
        self.legend.is_some_and(|item| item.body.as_ref().is_none_or(|entries| entries.iter().any(is_square)))
    }

    /// `ty`, or what it is another name for, unless that name is `stop`.
    fn unaliased(&self, mut ty: &'a syntax::Type, stop: &str) -> &'a syntax::Type {
        for _ in &self.types.list {
            match ty.name().filter(|&name| name != stop).and_then(|name| self.types.get(name)?.body.as_ref()) {
                Some(inner) => ty = inner,
                None => break,
            }
        }
        ty
    }

    fn is_declared_as(&self, ty: &'a syntax::Type, name: &str) -> bool {
        self.unaliased(ty, name).name() == Some(name)
    }
}

impl Resolver<'_> {
    /// The type called `name`, if the grid or the legend supplies it. The inner `None` follows a mistake.
    pub fn grid_type(&mut self, name: &str, user: Span) -> Option<Option<ResolvedType>> {
        let make = |this: &mut Self| {
            let geometry = this.geometry(user)?;
            let lengths = [geometry.columns, geometry.rows].map(|most| AtomType::numbers(1, most as i64).into());
            let (ty, depth) = match name {
                "Cell" => (geometry.cell_type(), 0),
                "Direction" => (geometry.direction_type(), 0),
                "Size" => (Type::record(lengths.into()), 1),
                _ => (geometry.board_type(this.square_type(None)?), 2),
            };
            Some(ResolvedType { ty: ty.named(name), unbounded: false, depth })
        };
        self.items.is_grid_type(name).then(|| make(self))
    }

    fn geometry(&mut self, user: Span) -> Option<Geometry> {
        let item = self.needed(self.items.grid)?;
        let work = |this: &mut Self| {
            let grid = item.body.as_ref()?;
            let (columns, rows) =
                this.side_length(&grid.columns, "columns").zip(this.side_length(&grid.rows, "rows"))?;
            let (most, kind) =
                if this.items.has_characters() { (MAX_DRAWN_CELLS, " with a legend") } else { (MAX_CELLS, "") };
            if columns.saturating_mul(rows) > most {
                let message =
                    format!("this grid is {columns} x {rows}, and the limit{kind} is {} cells", grouped(most as u64));
                return this.fail(Diagnostic::error(grid.columns.span.to(grid.rows.span), message));
            }
            let directions = DIRECTIONS.map(|name| this.symbols[name].atom);
            Some(Geometry { columns: columns as usize, rows: rows as usize, size: this.size_field()?, directions })
        };
        self.demand(&item.name, user, |memos| &mut memos.grid.geometry, work)
    }

    fn size_field(&mut self) -> Option<Option<FieldId>> {
        let items = self.items;
        let is_size = |ty| items.is_grid_type("Size") && items.is_declared_as(ty, "Size");
        let mut sizes = items.fields().iter().filter(|field| field.body.as_ref().is_some_and(is_size));
        match (sizes.next(), sizes.next()) {
            (Some(first), Some(second)) => {
                let error = Diagnostic::error(second.name.span, "a state has only one field of the type `Size`");
                let note = format!("`{}` says how large the board is", first.name.text);
                self.fail(error.note(note).help("for another pair of numbers, write a record: `(1..=9, 1..=9)`"))
            }
            (first, _) => Some(first.and_then(|field| self.field_id(&field.name.text))),
        }
    }

    /// What the field `id` stands for where there is no current state, if it is the board's size.
    pub fn whole_size(&mut self, id: FieldId, user: Span) -> Option<rules::Value> {
        let geometry = self.items.grid.and_then(|_| self.geometry(user)).filter(|it| it.size == Some(id))?;
        Some(rules::whole_size(geometry.columns, geometry.rows))
    }

    /// The fields that are layers. The user's own `Cell` makes them too, if it has the same numbers.
    fn layers(&mut self, user: Span) -> Option<Vec<LayerField>> {
        let (items, cell) = (self.items, self.geometry(user)?.cell_type());
        let state = self.state(user).filter(|state| !state.broken)?;
        let mut layers = Vec::new();
        for ((field, entry), written) in FieldId::all(state.entries.len()).zip(&state.entries).zip(items.fields()) {
            let (written, ty) = match &items.unaliased(written.body.as_ref()?, "Cell").kind {
                TypeKind::Bag(member, _) => (&**member, entry.ty.element()?),
                _ => (written.body.as_ref()?, &entry.ty),
            };
            if items.is_declared_as(written, "Cell") && *ty == cell {
                layers.push(LayerField { field, form: entry.ty.form() });
            }
        }
        Some(layers)
    }

    /// The layer called `name`. Where it stands, the `groups` could too.
    fn layer(&mut self, Name { text, span }: &Name, groups: &[&str]) -> Option<LayerField> {
        let (layers, field) = (self.layers(*span)?, self.field_id(text));
        if let Some(&layer) = layers.iter().find(|layer| Some(layer.field) == field) {
            return Some(layer);
        }
        let (fields, hidden) = (self.items.fields(), !self.items.is_grid_type("Cell"));
        let error = match field {
            Some(field) => {
                let error = Diagnostic::error(*span, format!("the field `{text}` is not a layer"))
                    .note(format!("it is declared as `{}`", self.text(fields[field].body.as_ref()?.span)));
                let error = if hidden { error.note("this module's own `Cell` hides that of the grid") } else { error };
                error.help("a layer is a field that is declared as a `Cell`, or as a bag or set of `Cell`")
            }
            None if self.items.excused.contains(text) => return self.needed(None),
            None => {
                let names = layers.iter().map(|layer| fields[layer.field].name.text.as_str());
                let names: Vec<_> = names.chain(groups.iter().copied()).collect();
                Diagnostic::error(*span, format!("unknown layer `{text}`")).suggest_among(text, "layers", &names)
            }
        };
        self.unknown(&format!(".{text}"), |_| Some(error))
    }

    /// The error for `what`, which stands at `span` in rules that have no grid.
    fn without_grid<T>(&mut self, what: &str, span: Span) -> Option<T> {
        let error = Diagnostic::error(span, format!("{what} needs a grid")).help(DECLARE_A_GRID);
        self.unknown(DECLARE_A_GRID, |this| (!this.items.damaged).then_some(error))
    }

    /// Reports the unknown type or function `name`, if all that is missing is the item that supplies it.
    pub fn refuse_gridless(&mut self, name: &str) -> Option<()> {
        let is_of_grid = ["Cell", "Direction", "Size"].contains(&name) || functions::OF_GRID.contains(&name);
        match self.items.legend {
            None if self.items.damaged && (is_of_grid || ["Board", "Read", "Show"].contains(&name)) => {
                self.needed(None)
            }
            _ if !is_of_grid || self.items.grid.is_some() => Some(()),
            Some(legend) => self.without_grid("a legend", legend.name.span),
            None => Some(()),
        }
    }

    /// Adds the supplied functions after the user's, and the facts of the grid.
    pub fn declare_grid(&mut self) {
        if let (None, Some(legend)) = (self.items.grid, self.items.legend) {
            self.without_grid::<()>("a legend", legend.name.span);
        }
        self.declare_supplied_functions();
        let Some(item) = self.items.grid else { return };
        let Some(geometry) = self.geometry(item.name.span) else { return };
        let ty = geometry.direction_type();
        if self.items.is_grid_type("Direction") {
            let name = Name { text: "Direction".into(), span: item.name.span };
            self.rules.types.push(TypeItem { name, attributes: rules::Attributes::default(), ty: ty.clone() });
        }
        self.rules.member_types.push(ty);
        let facts = self.grid_facts(item.name.span);
        self.rules.grid = self.needed(facts);
    }

    fn grid_facts(&mut self, user: Span) -> Option<rules::Grid> {
        let (items, geometry) = (self.items, self.geometry(user)?);
        let Geometry { columns, rows, size, .. } = geometry;
        let layer = |LayerField { field, form }| match form {
            Form::Bag(min, max) => Layer { field: field.0, min: min as usize, max: max as usize },
            Form::Set => Layer { field: field.0, min: 0, max: columns * rows },
            _ => Layer { field: field.0, min: 1, max: 1 },
        };
        let (layers, mut legend) = (self.layers(user)?.into_iter().map(layer).collect(), Vec::new());
        for (characters, layers) in &self.legend(user)?.squares {
            for &character in characters {
                legend.extend(layers.iter().map(|layer| (character, Some(layer.field.0))));
                legend.extend(layers.is_empty().then_some((character, None)));
            }
        }
        let mut arguments = Vec::new();
        for (name, (written, entry)) in items.move_entries().zip(&self.rules.moves.entries).enumerate() {
            for (place, (written, ty)) in written.body.iter().flatten().zip(&entry.arguments).enumerate() {
                let is_cell = items.is_declared_as(written, "Cell") && *ty == geometry.cell_type();
                if is_cell || items.is_declared_as(written, "Direction") && *ty == geometry.direction_type() {
                    arguments.push(Argument { name, place, is_cell });
                }
            }
        }
        Some(rules::Grid { columns, rows, size, layers, legend, arguments, reads: items.supplied().contains(&"Read") })
    }
}

impl<'a> Resolver<'a> {
    fn side_length(&mut self, formula: &'a syntax::Formula, what: &str) -> Option<i64> {
        let length = self.number(formula, &format!("a number of {what}"))?;
        if length > 0 {
            return Some(length);
        }
        let error = Diagnostic::error(formula.span, format!("a grid cannot have {length} {what}"));
        self.fail(error.note("it has at least one column and one row"))
    }
}

const DECLARE_A_GRID: &str = "declare its columns and rows: `grid 8 x 6;`";
