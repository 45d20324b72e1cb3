//! Moves, counted and listed in move order: that of their names, and then that of their arguments as one record.

use super::{MoveName, Rules, Type, Value};

/// The most moves that `Move::ALL` lists.
pub const MAX_LISTED_MOVES: u64 = 1 << 16;
/// With more moves than this, generated code works a move out from its place, and needs no list.
const FEW_MOVES: u64 = 4_096;

/// One move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Move {
    /// Its place among the entries of `moves`.
    pub name: usize,
    /// Its arguments.
    pub arguments: Vec<Value>,
}

impl MoveName {
    /// The record of its arguments.
    pub fn argument_type(&self) -> Type {
        Type::record(self.arguments.clone())
    }

    /// How many moves have this name, or `u64::MAX` if there are more.
    pub fn count(&self) -> u64 {
        self.arguments.iter().fold(1, |count, ty| count.saturating_mul(ty.count()))
    }

    /// The arguments of the move at `ordinal` among those that have this name.
    pub fn arguments_at(&self, ordinal: u64) -> Vec<Value> {
        let mut stride = self.count();
        let argument = |ty: &Type| {
            stride /= ty.count();
            ty.value_at(ordinal / stride % ty.count())
        };
        self.arguments.iter().map(argument).collect()
    }

    /// The arguments of each move that has this name, in move order.
    pub fn argument_lists(&self) -> impl Iterator<Item = Vec<Value>> + '_ {
        (0..self.count()).map(|ordinal| self.arguments_at(ordinal))
    }
}

impl Rules {
    /// How many moves there are, or `u64::MAX` if there are more.
    pub fn move_count(&self) -> u64 {
        self.moves.entries.iter().fold(0, |count, name| count.saturating_add(name.count()))
    }

    /// Whether generated code does without a list of the moves.
    pub fn is_wide(&self) -> bool {
        self.move_count() > FEW_MOVES
    }

    /// Each entry of `moves`, with the place of its first move in move order.
    pub fn move_places(&self) -> impl Iterator<Item = (&MoveName, u64)> {
        let entries = self.moves.entries.iter();
        entries.scan(0, |first, entry| Some((entry, std::mem::replace(first, entry.count().saturating_add(*first)))))
    }

    /// Every move, in move order.
    pub fn all_moves(&self) -> Vec<Move> {
        let names = self.moves.entries.iter().enumerate();
        names.flat_map(|(name, entry)| entry.argument_lists().map(move |arguments| Move { name, arguments })).collect()
    }

    /// The move at `index` in move order.
    pub fn move_at(&self, index: u64) -> Move {
        let found = self.move_places().enumerate().take_while(|&(_, (_, first))| first <= index).last();
        let (name, (entry, first)) = found.expect("there are moves");
        Move { name, arguments: entry.arguments_at(index - first) }
    }

    /// The place in move order of the move that `terms` are, as [`move_terms`](Self::move_terms) gives them.
    pub fn move_index(&self, terms: &[Value]) -> Option<u64> {
        let (name, arguments) = terms.split_first()?;
        let (entry, first) = self.move_places().find(|(entry, _)| Value::Atom(entry.symbol) == *name)?;
        match (arguments, entry.arguments.is_empty()) {
            ([], true) => Some(first),
            ([arguments], false) => Some(first + entry.argument_type().code(arguments)?),
            _ => None,
        }
    }

    /// A move as `Try` sees it: its name, then any arguments in one pair of parentheses.
    pub fn move_terms(&self, mv: &Move) -> Vec<Value> {
        let name = Value::Atom(self.moves.entries[mv.name].symbol);
        if mv.arguments.is_empty() { vec![name] } else { vec![name, Value::Sequence(mv.arguments.clone())] }
    }

    /// A move in the puzzle's notation.
    pub fn show_move(&self, mv: &Move) -> String {
        let entry = &self.moves.entries[mv.name];
        if mv.arguments.is_empty() {
            return entry.name.text.clone();
        }
        entry.name.text.clone() + &self.show_typed(&entry.argument_type(), &Value::Sequence(mv.arguments.clone()))
    }
}
