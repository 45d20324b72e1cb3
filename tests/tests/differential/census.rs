//! Counts what the random tables really exercise, so that the tests cannot go vacuous.

use std::collections::{BTreeMap, BTreeSet};

use solver_compiler::rules::{Form, Rules};
use solver_compiler::span::Span;
use solver_core::layout::Packing;

/// Each construct, as the `Debug` text of a sentence shows it.
const CONSTRUCTS: &str = "sort: Atom|sort: Term|sort: Run|kind: Sequence(|kind: Bag(|Repeat {|kind: Formula(|Range(|\
    kind: Imposs|Match {|If(|Function(|(Len)|(Count)|(Sum)|(Min)|(Max)|(Abs)|(Reverse)|Negate(|Not(|In(|(Add,|\
    (Subtract,|(Multiply,|(Divide,|(Remainder,|(Equal,|(NotEqual,|(Less,|(LessOrEqual,|(Greater,|(GreaterOrEqual,|\
    (And,|(Or,|kind: Symbol|kind: Character|kind: Number";

const FIELDS: [&str; 6] = ["atom", "fixed sequence", "bounded sequence", "listed bag", "counted bag", "set"];

#[derive(Debug, Default)]
pub struct Census(BTreeMap<String, u64>);

impl Census {
    pub fn add(&mut self, what: impl Into<String>) {
        *self.0.entry(what.into()).or_default() += 1;
    }

    /// Takes note of what `other` has met, and tells whether any of that is new.
    pub fn learn(&mut self, other: Self) -> bool {
        let known = self.0.len();
        self.0.extend(other.0);
        self.0.len() > known
    }

    pub fn count(&self, what: &str) -> u64 {
        self.0.get(what).copied().unwrap_or(0)
    }

    /// Counts a table's fields, and the constructs in those of its sentences that `applied`.
    pub fn add_table(&mut self, rules: &Rules, applied: &BTreeSet<Span>) {
        self.add("tables");
        for sentence in rules.functions.iter().flat_map(|function| &function.sentences) {
            self.add("sentences");
            if applied.contains(&sentence.span) {
                self.add("sentences that applied");
                let shown = format!("{sentence:?}");
                CONSTRUCTS.split('|').filter(|construct| shown.contains(construct)).for_each(|found| self.add(found));
            }
        }
        for field in &rules.state.entries {
            let place = match (field.ty.form(), field.ty.packing().map(|it| it.packing)) {
                (Form::Atom(_) | Form::Record(_) | Form::Union(_), _) => 0,
                (Form::Sequence(min, max), _) => 1 + usize::from(min < max),
                (Form::Bag { .. }, Some(Packing::Listed { .. })) => 3,
                (Form::Bag(..), _) => 4,
                (Form::Set, _) => 5,
            };
            self.add(format!("{}{}", if field.ty.bits() > 64 { "wide " } else { "" }, FIELDS[place]));
        }
    }

    pub fn assert_at_least(&self, what: &str, floor: u64) {
        assert!(self.count(what) >= floor, "fewer than {floor} of `{what}` in {self:#?}");
    }

    /// Every construct has applied, and every packing has been met in one word and in several.
    pub fn assert_complete(&self, floor: u64) {
        CONSTRUCTS.split('|').chain(FIELDS).for_each(|what| self.assert_at_least(what, floor));
        FIELDS[1..].iter().for_each(|what| self.assert_at_least(&format!("wide {what}"), 1));
    }
}
