//! Atoms from one type to another. An atom keeps the code that it was read with until another is needed.

use solver_model::rules::{Atom, AtomType, Kind};
use solver_model::sorting::sort_by_key;

use super::items::{Coded, Item, Shape, of_kind};
use crate::lower::Lowerer;
use crate::lower::builder::linear::{Bounds, Linear};
use crate::lower::control::{Flow, Then};
use crate::plan::Comparison::{Ge, Gt, Le, Lt};
use crate::plan::{Exit, MapId, Opcode, Operand, Piece, recode};

/// The least and the greatest value in a type.
pub fn hull(ty: &AtomType) -> Bounds {
    let ranges = ty.ranges.iter().map(|&(low, high)| Bounds::new(low, high));
    ranges.reduce(Bounds::hull).expect("a type has atoms")
}

/// The least and the greatest code in a type.
pub fn codes(ty: &AtomType) -> Bounds {
    if ty.layout().is_raw() { hull(ty) } else { Bounds::new(0, ty.layout().count() - 1) }
}

/// The map from a type's values to its codes.
fn encoding(ty: &AtomType) -> Vec<Piece> {
    let (raw, mut next) = (ty.layout().is_raw(), 0i64);
    let piece = |&(low, high): &(i64, i64)| {
        let shift = if raw { 0 } else { next.wrapping_sub(low) };
        next = high.wrapping_add(shift).wrapping_add(1);
        Piece { low, high, shift }
    };
    let mut pieces: Vec<_> = ty.ranges.iter().map(piece).collect();
    sort_by_key(&mut pieces, |piece| piece.low);
    pieces
}

/// The map from the codes of `from`, or from values, to the codes of `to`, for those within `reach`.
fn translation(from: Option<&AtomType>, to: &AtomType, reach: Bounds) -> Vec<Piece> {
    let values = vec![Piece { low: i64::MIN, high: i64::MAX, shift: 0 }];
    let (targets, mut pieces) = (encoding(to), Vec::new());
    for source in from.map_or(values, encoding) {
        let first = targets.partition_point(|target| target.high < source.low);
        for target in targets[first..].iter().take_while(|target| target.low <= source.high) {
            let code = |value: i64| i128::from(value.wrapping_add(source.shift));
            let low = code(source.low.max(target.low)).max(reach.low);
            let high = code(source.high.min(target.high)).min(reach.high);
            if low <= high {
                pieces.push(Piece {
                    low: low as i64,
                    high: high as i64,
                    shift: target.shift.wrapping_sub(source.shift),
                });
            }
        }
    }
    sort_by_key(&mut pieces, |piece| piece.low);
    pieces.dedup_by(|next, kept| {
        let joins = kept.shift == next.shift && kept.high + 1 == next.low;
        kept.high = if joins { next.high } else { kept.high };
        joins
    });
    pieces
}

/// Whether a map has a piece for every number within `reach`.
fn covers(map: &[Piece], reach: Bounds) -> bool {
    map.iter().map(|piece| i128::from(piece.high) - i128::from(piece.low) + 1).sum::<i128>() > reach.high - reach.low
}

/// A type that holds the atoms of `ranges`, by rising value. Numbers take their gaps too, which saves recoding them.
pub fn covering(kind: Kind, ranges: Vec<(i64, i64)>) -> AtomType {
    let ty = AtomType::ascending(kind, if ranges.is_empty() { vec![(0, 0)] } else { ranges });
    if kind == Kind::Number { AtomType::numbers(ty.ranges[0].0, ty.ranges[ty.ranges.len() - 1].1) } else { ty }
}

/// Whether every atom of `inner` is in `outer`.
pub fn is_subtype(inner: &AtomType, outer: &AtomType) -> bool {
    let size = |map: Vec<Piece>| map.iter().map(|piece| u128::from(piece.high.abs_diff(piece.low)) + 1).sum::<u128>();
    inner == outer
        || inner.kind == outer.kind && size(translation(Some(inner), outer, Bounds::WORD)) == size(encoding(inner))
}

/// Whether the atoms that two types share come in the same order in both.
pub fn orders_agree(a: &AtomType, b: &AtomType) -> bool {
    translation(Some(a), b, Bounds::WORD).is_sorted_by_key(|piece| piece.low.wrapping_add(piece.shift))
}

/// The number within `piece`, through it.
fn shifted(number: &Linear, piece: Piece) -> Linear {
    number.plus(i128::from(piece.low.wrapping_add(piece.shift)) - i128::from(piece.low))
}

impl Lowerer<'_> {
    /// The atom of `ty` that has `code`.
    pub(super) fn decoded(&mut self, code: Linear, ty: &AtomType) -> Coded {
        self.code.scope.narrow(&code, codes(ty));
        match ty.ranges[..] {
            [(low, _)] => Coded { kind: ty.kind, code: code.plus(i128::from(low) - codes(ty).low), coding: None },
            _ => Coded { kind: ty.kind, code, coding: Some(ty.clone()) },
        }
    }

    pub(crate) fn known_atom(&self, atom: &Coded) -> Option<Atom> {
        let code = self.code.known(&atom.code)?;
        let value = atom.coding.as_ref().map_or(code as i64, |ty| ty.layout().value(code as u64));
        Some(Atom { kind: atom.kind, value })
    }

    /// The bounds of an atom's code, and the map from there to the codes of `ty`.
    fn map_to(&mut self, atom: &Coded, ty: &AtomType) -> (Bounds, Vec<Piece>) {
        let reach = self.code.scope.bounds(&atom.code).meet(atom.coding.as_ref().map_or(Bounds::WORD, codes));
        if atom.kind != ty.kind {
            return (reach, Vec::new());
        }
        if atom.coding.as_ref() == Some(ty) {
            return (reach, vec![Piece { low: reach.low as i64, high: reach.high as i64, shift: 0 }]);
        }
        if let Some(known) = self.known_atom(atom) {
            let low = reach.low as i64;
            let piece = |code: u64| Piece { low, high: low, shift: (code as i64).wrapping_sub(low) };
            return (reach, ty.layout().code(known.value).map(piece).into_iter().collect());
        }
        self.code.steps += ty.ranges.len() as u64 / 4;
        (reach, translation(atom.coding.as_ref(), ty, reach))
    }

    fn through(&mut self, map: Vec<Piece>, number: &Linear, otherwise: i64, bounds: Bounds) -> Linear {
        if let Some(number) = self.code.known(number) {
            return Linear::of(recode(&map, number as i64).unwrap_or(otherwise));
        }
        let (map, number) = (self.maps.place(&mut self.plan.maps, map), self.code.word_of(number));
        let bounds = bounds.hull(Bounds::new(otherwise, otherwise));
        self.code.op(Opcode::Recode(MapId(map)), &[number, Operand::Const(otherwise as u64)], bounds).into()
    }

    /// The code in `ty` of an atom that is known to be of it.
    pub(crate) fn code(&mut self, atom: &Coded, ty: &AtomType) -> Linear {
        let (_, map) = self.map_to(atom, ty);
        let bounds = codes(ty);
        let code = match map[..] {
            [piece] => shifted(&atom.code, piece),
            _ => self.through(map, &atom.code, -1, bounds),
        };
        self.code.scope.narrow(&code, bounds);
        code
    }

    /// The code of an atom in `ty`, of the same kind, or else a number that is not one of its codes.
    pub(super) fn code_or_spare(&mut self, atom: &Coded, ty: &AtomType) -> Linear {
        if ty.layout().is_raw() {
            return self.value(atom);
        }
        let (reach, map) = self.map_to(atom, ty);
        if covers(&map, reach) {
            return self.code(atom, ty);
        }
        self.through(map, &atom.code, ty.layout().count() as i64, codes(ty))
    }

    pub(crate) fn value(&mut self, atom: &Coded) -> Linear {
        let Some(ty) = &atom.coding else { return atom.code.clone() };
        let every = AtomType { kind: atom.kind, ..AtomType::int() };
        let (_, map) = self.map_to(atom, &every);
        match map[..] {
            [piece] => shifted(&atom.code, piece),
            _ => self.through(map, &atom.code, hull(ty).low as i64, hull(ty)),
        }
    }

    /// Whether an atom is known to be of `ty`.
    pub(super) fn is_of(&mut self, atom: &Coded, ty: &AtomType) -> bool {
        let (reach, map) = self.map_to(atom, ty);
        covers(&map, reach)
    }
}

impl<'a> Lowerer<'a> {
    /// Leaves by `otherwise` unless an atom is of `ty`.
    pub(crate) fn require_of(&mut self, atom: &Coded, ty: &AtomType, otherwise: Then<'_, 'a>) -> Flow {
        let (reach, map) = self.map_to(atom, ty);
        let (Some(first), Some(last)) = (map.first(), map.last()) else { return otherwise(self).map(drop) };
        if covers(&map, reach) {
            return Ok(());
        }
        if map.len() > 2 && !ty.layout().is_raw() {
            let code = self.through(map, &atom.code, -1, codes(ty));
            return self.case(&code, Lt, &Linear::of(0), otherwise);
        }
        self.code.scope.narrow(&atom.code, reach);
        self.case(&atom.code, Lt, &Linear::of(first.low), otherwise)?;
        self.case(&atom.code, Gt, &Linear::of(last.high), otherwise)?;
        for pair in map.windows(2).filter(|pair| pair[0].high + 1 < pair[1].low) {
            self.block("inside", &mut |this, label| {
                this.case(&atom.code, Le, &Linear::of(pair[0].high), &mut |this| this.exit(Exit::Break(label)))?;
                this.case(&atom.code, Ge, &Linear::of(pair[1].low), &mut |this| this.exit(Exit::Break(label)))?;
                otherwise(this).map(drop)
            })?;
        }
        Ok(())
    }

    /// Two numbers that are equal exactly when two atoms are.
    pub(crate) fn comparable(&mut self, a: &Coded, b: &Coded) -> [Linear; 2] {
        match (&a.coding, &b.coding) {
            _ if a.kind != b.kind => [Linear::of(0), Linear::of(1)],
            (left, right) if left == right => [a.code.clone(), b.code.clone()],
            (Some(ty), _) if self.known_atom(b).is_some() => [a.code.clone(), self.code_or_spare(b, ty)],
            (_, Some(ty)) if self.known_atom(a).is_some() => [self.code_or_spare(a, ty), b.code.clone()],
            _ => [self.value(a), self.value(b)],
        }
    }

    /// A type that holds every atom of `kind` that may be among `items`: that of a run among them, if one will do.
    pub(crate) fn type_holding(&mut self, items: &[Item], kind: Kind) -> AtomType {
        let (mut ranges, mut offered) = (Vec::new(), Vec::new());
        self.possible_atoms(items, kind, &mut ranges, &mut offered);
        let atoms = of_kind(items, Some(kind));
        let holds_all = |ty: &AtomType| atoms.len() == items.len() && self.all_of(&atoms, &ty.clone().into());
        offered.into_iter().find(holds_all).unwrap_or_else(|| covering(kind, ranges))
    }

    fn possible_atoms(&self, items: &[Item], kind: Kind, ranges: &mut Vec<(i64, i64)>, offered: &mut Vec<AtomType>) {
        for item in items {
            let ty = match &item.shape {
                Shape::Copies { items, .. } => {
                    self.possible_atoms(items, kind, ranges, offered);
                    continue;
                }
                _ if item.kind() != Some(kind) => continue,
                Shape::Atom(atom) => {
                    let bounds = self.code.scope.bounds(&atom.code).meet(Bounds::WORD);
                    match (self.known_atom(atom), &atom.coding) {
                        (Some(known), _) => ranges.push((known.value, known.value)),
                        (None, Some(ty)) => ranges.extend(ty.ranges.iter()),
                        (None, None) => ranges.push((bounds.low as i64, bounds.high as i64)),
                    }
                    continue;
                }
                Shape::Run(run) => run.row.element.atoms(),
                Shape::Multiset(multiset) => multiset.element.atoms(),
                Shape::Sequence(_) | Shape::Union(_) | Shape::Bag { .. } => None,
            };
            let Some(ty) = ty else { continue };
            ranges.extend(ty.ranges.iter());
            offered.push(ty.clone());
        }
    }
}
