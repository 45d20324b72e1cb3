//! What is known of a value: enough to tell what becomes of it when the numbers of a symmetric type are permuted.

use std::rc::Rc;

use solver_model::rules::{AtomType, Form, Kind, Symmetric, Type, Value};
use solver_model::span::Span;

use super::errors::Clash;

/// One kind of term.
#[derive(Clone)]
pub struct Shape {
    pub source: Source,
    /// The tokens that gave it. A declared place has none.
    pub span: Option<Span>,
    /// Whether a permutation may change it.
    pub varies: bool,
}

#[derive(Clone)]
pub enum Source {
    Known(Value),
    Declared(Type),
    Sequence(Rc<[Item]>),
    Bag(Rc<Item>),
}

/// The outermost level of a shape that is no union.
pub enum View<'s> {
    Atom(AtomType),
    Node(&'s Symmetric),
    Sequence(Vec<Item>),
    Bag(Item),
}

/// Some terms side by side, each of which has one of `shapes`.
#[derive(Clone)]
pub struct Item {
    pub shapes: Vec<Shape>,
    pub count: Count,
    /// The tokens that gave it.
    pub span: Option<Span>,
}

/// How many terms an item has, and how a permutation moves them.
#[derive(Clone, PartialEq, Eq)]
pub enum Count {
    One,
    /// Any number, which keep their places.
    Many,
    /// Any number of copies of one term.
    Copies,
    /// One for each value of the type, which goes where that value goes.
    PerNode(Symmetric),
    /// Any number, which change places in some way.
    Unordered,
}

impl Shape {
    pub fn new(source: Source, span: Option<Span>) -> Self {
        let varies = match &source {
            Source::Known(_) => false,
            Source::Declared(ty) => ty.has_symmetric(),
            Source::Sequence(items) => items.iter().any(Item::varies),
            Source::Bag(member) => member.shapes.iter().any(|shape| shape.varies),
        };
        Self { source, span, varies }
    }

    pub fn view(&self) -> View<'_> {
        let known = |value: &Value| Item::one(Source::Known(value.clone()), self.span);
        let ty = match &self.source {
            Source::Known(Value::Atom(atom)) => return View::Atom(AtomType::only(*atom)),
            Source::Known(Value::Sequence(terms)) => return View::Sequence(terms.iter().map(known).collect()),
            Source::Known(Value::Bag(terms)) => return View::Bag(any_of(&terms.iter().map(known).collect::<Vec<_>>())),
            Source::Sequence(items) => return View::Sequence(items.to_vec()),
            Source::Bag(member) => return View::Bag((**member).clone()),
            Source::Declared(ty) => ty,
        };
        let member = |ty: &Type| Item::typed(ty, self.span);
        match (ty.form(), ty.atoms(), ty.symmetric()) {
            (_, Some(_), Some(symmetric)) => View::Node(symmetric),
            (_, Some(atoms), None) => View::Atom(atoms.clone()),
            (Form::Sequence(..), _, index) => View::Sequence(vec![
                member(&ty.members()[0]).counted(index.cloned().map_or(Count::Many, Count::PerNode)),
            ]),
            (Form::Bag(..) | Form::Set, ..) => View::Bag(member(&ty.members()[0])),
            _ => View::Sequence(ty.members().iter().map(member).collect()),
        }
    }

    pub fn is_atom(&self) -> bool {
        matches!(self.view(), View::Atom(_) | View::Node(_))
    }

    /// The first symmetric type that has a part in it.
    pub fn symmetric(&self) -> Option<Symmetric> {
        match self.view() {
            View::Atom(_) => None,
            View::Node(symmetric) => Some(symmetric.clone()),
            View::Sequence(items) => items.iter().find_map(Item::symmetric),
            View::Bag(member) => member.symmetric(),
        }
    }
}

impl Item {
    pub fn one(source: Source, span: Option<Span>) -> Self {
        Self { shapes: vec![Shape::new(source, span)], count: Count::One, span }
    }

    /// One term of type `ty`, with a shape for each alternative of a union.
    pub fn typed(ty: &Type, span: Option<Span>) -> Self {
        let types = if let Form::Union(_) = ty.form() { ty.members() } else { std::slice::from_ref(ty) };
        let shapes = types.iter().map(|ty| Shape::new(Source::Declared(ty.clone()), span)).collect();
        Self { shapes, count: Count::One, span }
    }

    pub fn counted(self, count: Count) -> Self {
        Self { count, ..self }
    }

    /// The same, as the tokens at `span` give it.
    pub fn at(mut self, span: Span) -> Self {
        self.shapes.iter_mut().for_each(|shape| shape.span = Some(span));
        Self { span: Some(span), ..self }
    }

    pub fn is_one(&self) -> bool {
        self.count == Count::One
    }

    /// Whether a permutation may move its terms.
    pub fn is_shuffled(&self) -> bool {
        matches!(self.count, Count::PerNode(_) | Count::Unordered)
    }

    pub fn varies(&self) -> bool {
        self.is_shuffled() || self.shapes.iter().any(|shape| shape.varies)
    }

    pub fn symmetric(&self) -> Option<Symmetric> {
        match &self.count {
            Count::PerNode(symmetric) => Some(symmetric.clone()),
            _ => self.shapes.iter().filter(|shape| shape.varies).find_map(Shape::symmetric),
        }
    }

    pub fn known(&self) -> Option<&Value> {
        match &self.shapes[..] {
            [Shape { source: Source::Known(value), .. }] if self.is_one() => Some(value),
            _ => None,
        }
    }

    /// Whether no term of this is one of `other`, as their plain atoms show.
    pub fn excludes(&self, other: &Self) -> bool {
        let differ = |left: &Shape, right: &Shape| match (left.view(), right.view()) {
            (View::Atom(left), View::Atom(right)) => {
                let overlaps = |&(low, high): &(i64, i64)| right.ranges.iter().any(|it| it.0 <= high && low <= it.1);
                left.kind != right.kind || !left.ranges.iter().any(overlaps)
            }
            _ => left.is_atom() != right.is_atom(),
        };
        self.shapes.iter().all(|left| other.shapes.iter().all(|right| differ(left, right)))
    }
}

/// Any one of the terms of `items`.
pub fn any_of(items: &[Item]) -> Item {
    let mut shapes = Vec::<Shape>::new();
    for shape in items.iter().flat_map(|item| &item.shapes) {
        let is_same = |other: &Shape| match (&shape.source, &other.source) {
            (Source::Known(left), Source::Known(right)) => left == right,
            (Source::Sequence(left), Source::Sequence(right)) => Rc::ptr_eq(left, right),
            (Source::Bag(left), Source::Bag(right)) => Rc::ptr_eq(left, right),
            (Source::Declared(left), Source::Declared(right)) => left.is(right),
            _ => false,
        };
        // Looking only a little way back keeps a long const from taking quadratic time.
        if !shapes.iter().rev().take(16).any(is_same) {
            shapes.push(shape.clone());
        }
    }
    let span = items.iter().find(|item| item.is_shuffled()).or(items.first()).and_then(|item| item.span);
    Item { shapes, count: Count::One, span }
}

/// Any number of the terms of `items`.
pub fn run_of(items: &[Item]) -> Item {
    any_of(items).counted(if items.iter().any(Item::is_shuffled) { Count::Unordered } else { Count::Many })
}

/// Terms that are either `left` or `right`.
pub fn either(left: Vec<Item>, right: Vec<Item>) -> Vec<Item> {
    if left.len() != right.len() || left.iter().zip(&right).any(|(left, right)| left.count != right.count) {
        return vec![run_of(&[left, right].concat())];
    }
    let join = |(left, right): (Item, Item)| any_of(&[left.clone(), right]).counted(left.count);
    left.into_iter().zip(right).map(join).collect()
}

/// Requires that no permutation changes whether a term of `left` equals one of `right`. The same makes it safe to store
/// one where the other is declared.
pub fn agree(left: &Item, right: &Item) -> Result<(), Clash> {
    for left in &left.shapes {
        for right in right.shapes.iter().filter(|right| left.varies || right.varies) {
            if is_fixed_constant(left, right) || is_fixed_constant(right, left) {
                continue;
            }
            match (left.view(), right.view()) {
                (View::Node(first), View::Node(second)) if first != second => {
                    return Err(Clash::Types(first.clone(), second.clone(), left.span.or(right.span)));
                }
                (View::Node(node), View::Atom(atoms)) if atoms.kind == Kind::Number => {
                    return Err(Clash::Number(node.clone(), left.span, right.span));
                }
                (View::Atom(atoms), View::Node(node)) if atoms.kind == Kind::Number => {
                    return Err(Clash::Number(node.clone(), right.span, left.span));
                }
                (View::Sequence(first), View::Sequence(second)) => {
                    agree_in_order(&first, &second).map_err(|clash| clash.within(left.span.or(right.span)))?
                }
                (View::Bag(first), View::Bag(second)) => agree(&first, &second)?,
                _ => {}
            }
        }
    }
    Ok(())
}

/// Whether `constant` is a bracket of the type `declared` that every permutation leaves alone, as the set of all nodes.
fn is_fixed_constant(constant: &Shape, declared: &Shape) -> bool {
    let (Source::Known(value), Source::Declared(ty)) = (&constant.source, &declared.source) else { return false };
    let mut is_fixed = value.contents().is_some() && ty.holds(value);
    ty.walk(&mut |part| {
        for symmetric in part.symmetric().into_iter() {
            is_fixed = is_fixed && symmetric.generators().iter().all(|it| ty.permuted(value, symmetric, it) == *value);
        }
    });
    is_fixed
}

/// [`agree`] for terms side by side.
pub fn agree_in_order(mut left: &[Item], mut right: &[Item]) -> Result<(), Clash> {
    for (one, other) in [(left, right), (right, left)] {
        let Some(shuffled) = one.iter().find(|item| item.is_shuffled()) else { continue };
        let is_safe = match (one, other) {
            (_, [only]) if matches!(only.count, Count::One | Count::Copies) => true,
            ([one], [other]) => one.count == other.count && one.count != Count::Unordered,
            _ => other.iter().all(|item| item.known().is_some() && item.known() == other[0].known()),
        };
        if !is_safe {
            return Err(Clash::Order(shuffled.clone(), other.iter().filter_map(|item| item.span).reduce(Span::to)));
        }
        return agree(&any_of(left), &any_of(right));
    }
    let mut pairs = Vec::new();
    while let ([first, later @ ..], [other, others @ ..]) = (left, right)
        && first.is_one()
        && other.is_one()
    {
        pairs.push((first, other));
        (left, right) = (later, others);
    }
    while let ([earlier @ .., last], [others @ .., other]) = (left, right)
        && last.is_one()
        && other.is_one()
    {
        pairs.push((last, other));
        (left, right) = (earlier, others);
    }
    let is_too_long = |one: &[Item], other: &[Item]| other.is_empty() && one.iter().any(Item::is_one);
    if is_too_long(left, right) || is_too_long(right, left) || pairs.iter().any(|(left, right)| left.excludes(right)) {
        return Ok(());
    }
    pairs.iter().try_for_each(|(left, right)| agree(left, right))?;
    agree(&any_of(left), &any_of(right))
}
