//! Symmetric types, and what becomes of a value when their numbers are permuted.

use std::sync::Arc;

use super::{Atom, Claim, Clause, Form, Rules, Type, Value, VariableId};
use crate::span::Span;

/// A type that is declared `symmetric`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Symmetric {
    /// Its name.
    pub name: Arc<str>,
    /// How many values it has.
    pub count: usize,
}

/// One way of an `assert for`, in which each variable that may hold a number is still a variable.
#[derive(Clone, Debug)]
pub struct OpenClaim {
    /// The clauses of the `for`, with no pattern. Its variables are the first of each test of the claim.
    pub head: Clause,
    /// The value of each of its named variables.
    pub values: Vec<(VariableId, Vec<Value>)>,
    /// The claim.
    pub claim: Claim,
}

/// A `fair` item.
#[derive(Clone, Debug)]
pub struct FairPatterns {
    /// Its tokens.
    pub span: Span,
    /// Its patterns, each of a move.
    pub patterns: Vec<Clause>,
}

impl Symmetric {
    /// Two permutations of which every other is a product: a swap and a rotation.
    pub fn generators(&self) -> [Vec<usize>; 2] {
        let swapped = |code| if code < 2 && self.count > 1 { 1 - code } else { code };
        [(0..self.count).map(swapped).collect(), (0..self.count).map(|code| (code + 1) % self.count).collect()]
    }
}

impl Type {
    /// `value`, which is of this type, when each value of `symmetric` is replaced: `images` has the new code for each.
    pub fn permuted(&self, value: &Value, symmetric: &Symmetric, images: &[usize]) -> Value {
        let is_own = self.symmetric() == Some(symmetric);
        let terms = match (value, self.atoms()) {
            (Value::Atom(atom), Some(atoms)) if is_own => {
                let first = atoms.ranges[0].0;
                return Value::Atom(Atom::number(first + images[(atom.value - first) as usize] as i64));
            }
            (Value::Atom(_), _) => return value.clone(),
            (Value::Sequence(terms) | Value::Bag(terms), _) => terms,
        };
        if let Form::Union(_) = self.form() {
            let alternative = self.members().iter().find(|alternative| Some(alternative.tag()) == value.tag());
            return alternative.expect("the value is of the type").permuted(value, symmetric, images);
        }
        let mut permuted = terms.clone();
        for (place, term) in terms.iter().enumerate() {
            let member = &self.members()[place % self.members().len()];
            permuted[if is_own { images[place] } else { place }] = member.permuted(term, symmetric, images);
        }
        if self.is_bag() { Value::bag(permuted) } else { Value::Sequence(permuted) }
    }
}

impl Rules {
    /// The counts and the marks of the analysis's `Symmetry`, if the state has a symmetric type.
    pub fn symmetry_marks(&self) -> Option<(Vec<u16>, Vec<u8>)> {
        let (mut types, mut marks) = (Vec::<&Symmetric>::new(), Vec::new());
        self.state.entries.iter().find(|field| field.ty.has_symmetric())?;
        for field in &self.state.entries {
            field.ty.walk(&mut |ty| {
                types.extend(ty.symmetric().filter(|own| !types.contains(own)));
                marks.push(types.iter().position(|&known| Some(known) == ty.symmetric()).map_or(0, |place| place + 1));
            });
        }
        let marks = marks.into_iter().map(|mark| mark.try_into().ok()).collect::<Option<_>>()?;
        Some((types.iter().map(|symmetric| symmetric.count as u16).collect(), marks))
    }

    /// The types that are declared `symmetric`.
    pub fn symmetric_types(&self) -> Vec<&Symmetric> {
        let declared = self.types.iter().filter_map(|item| item.ty.symmetric().filter(|it| *it.name == item.name.text));
        declared.collect()
    }
}
