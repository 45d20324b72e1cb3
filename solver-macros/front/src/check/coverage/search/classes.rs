//! Splits the values at one position into classes that no row can tell apart.

use std::collections::HashMap;
use std::rc::Rc;

use solver_model::sorting::sort;

use super::{Class, Done, OutOfSteps, Room, Row, Split, WitnessSearch};
use crate::check::atoms::{AtomSet, Key};
use crate::check::coverage::bags;
use crate::check::coverage::rows::{self, Demand, Position, Test, Verdict};
use crate::check::shape::{Length, RunShape, TermShape};

/// The atoms from one to another.
type Range = (Key, Key);
/// Some atoms, and the rows that name them all.
type AtomClass = (Vec<Range>, Vec<usize>);

impl<'a> WitnessSearch<'a> {
    pub(super) fn split_atom(&mut self, split: &Split<'a>, atoms: &AtomSet) -> Done {
        let mut named = Vec::new();
        for (row, (demand, _)) in split.testing.iter().enumerate() {
            if let Demand::Atoms(asked) = demand {
                named.extend(asked.meet(atoms).iter().flat_map(AtomSet::ranges).map(|&range| (range, row)));
            }
        }
        let others = atoms.without(&AtomSet::union(named.iter().map(|&(range, _)| range).collect()));
        let all_named = others.is_none();
        if let Some(others) = others {
            self.follow(split, Class::Atoms(others), &[], true, Room::default())?;
        }
        for (class, rows) in self.atom_classes(&named)? {
            let passed: Vec<_> = rows.into_iter().map(|row| split.testing[row].1).collect();
            self.follow(split, Class::Atoms(AtomSet::union(class)), &passed, all_named, Room::default())?;
        }
        Ok(())
    }

    /// Parts the ranges that rows have `named` into classes, each with the rows that name it.
    fn atom_classes(&mut self, named: &[(Range, usize)]) -> Result<Vec<AtomClass>, OutOfSteps> {
        let mut cuts: Vec<_> = named.iter().flat_map(|&((low, high), _)| [low, high + 1]).collect();
        sort(&mut cuts);
        cuts.dedup();
        let mut rows_from = vec![Vec::new(); cuts.len()];
        for &((low, high), row) in named {
            let stretches = cuts.partition_point(|&cut| cut < low)..cuts.partition_point(|&cut| cut <= high);
            self.spend(stretches.len() - 1)?;
            rows_from[stretches].iter_mut().for_each(|rows| rows.push(row));
        }
        let (mut classes, mut class_of) = (Vec::new(), HashMap::new());
        for (ends, rows) in cuts.windows(2).zip(&rows_from).filter(|(_, rows)| !rows.is_empty()) {
            let class = *class_of.entry(rows).or_insert_with(|| {
                classes.push((Vec::new(), rows.clone()));
                classes.len() - 1
            });
            classes[class].0.push((ends[0], ends[1] - 1));
        }
        Ok(classes)
    }

    pub(super) fn split_union(&mut self, split: &Split<'a>, alternatives: &'a [TermShape]) -> Done {
        let mark = self.tests.len();
        let mut classes = Vec::new();
        for ty in alternatives {
            self.spend(split.testing.len())?;
            let (mut passed, mut named) = (Vec::new(), Vec::new());
            for &(demand, row) in &split.testing {
                let Demand::Alternative(pattern) = demand else { continue };
                passed.extend(self.asking(row, rows::verdict(pattern, ty), split.position, ty));
                named.extend(pattern.atoms().iter().flat_map(AtomSet::ranges));
            }
            let has_unnamed = |atoms: AtomSet| named.is_empty() || !AtomSet::union(named).includes(&atoms);
            classes.push((passed.is_empty() || ty.atoms().is_some_and(has_unnamed), passed));
        }
        let untested = classes.iter().position(|&(has_untested, _)| has_untested);
        for at in untested.into_iter().chain((0..classes.len()).filter(|&at| Some(at) != untested)) {
            let for_others = untested.is_none_or(|untested| untested == at);
            self.follow(split, Class::Alternative(at), &classes[at].1, for_others, Room::default())?;
        }
        self.tests.truncate(mark);
        Ok(())
    }

    pub(super) fn split_bracket(&mut self, split: &Split<'a>, ty: &'a RunShape) -> Done {
        let mut patterns = Vec::new();
        for (demand, row) in &split.testing {
            if let Demand::Contents(pattern) = demand {
                patterns.push((*pattern, *row));
            }
        }
        let is_bag = matches!(split.ty, TermShape::Bag(_));
        let apart = if is_bag { 0 } else { lengths_apart(&patterns, ty) };
        let bounds = patterns.iter().flat_map(|(pattern, _)| [pattern.length.min, pattern.length.max + 1]);
        let short = ty.length.min..apart.min(ty.length.max) + 1;
        self.spend(short.size_hint().0)?;
        let mut for_others = true;
        for class in classes(ty.length, bounds.chain(short).collect()) {
            self.spend(patterns.len())?;
            let mark = self.tests.len();
            let (mut passed, mut named) = (Vec::new(), Vec::new());
            for &(pattern, row) in patterns.iter().filter(|(pattern, _)| pattern.length.holds(class.min)) {
                if is_bag {
                    self.bag_rows(pattern, row, split, ty, &mut passed, &mut named);
                } else if let Some(tests) = self.sequence_tests(pattern, split.position, ty, class.min)? {
                    passed.push(self.with(row, &tests));
                }
            }
            self.spend(named.len())?;
            self.follow(
                split,
                Class::Count(class),
                &passed,
                for_others,
                if is_bag { Room::new(ty, class, named) } else { Room::default() },
            )?;
            self.tests.truncate(mark);
            for_others &= !passed.is_empty();
        }
        Ok(())
    }

    /// Adds to `passed` a row for each way in which the bag `ty` can match `pattern`, and the members to `named`.
    fn bag_rows(
        &mut self,
        pattern: &RunShape,
        mut row: Row,
        split: &Split<'a>,
        ty: &RunShape,
        passed: &mut Vec<Row>,
        named: &mut Vec<Key>,
    ) {
        let is_counted = self.is_counted(row.sentence);
        let demands = self.demands.entry((pattern, ty)).or_insert_with(|| {
            let demands = bags::demands(pattern, ty, is_counted);
            self.too_wide.extend((is_counted && !demands.is_exact).then_some(row.sentence));
            Rc::new(demands)
        });
        let demands = Rc::clone(demands);
        row.counted &= demands.is_exact || self.counted.is_none();
        for way in &demands.ways {
            let test = |&(member, copies)| Test {
                position: split.position.inside(member),
                demand: Demand::Copies(copies),
                ty: split.ty,
            };
            passed.push(self.with(row, &way.iter().map(test).collect::<Vec<_>>()));
            named.extend(way.iter().map(|&(member, _)| member));
        }
    }

    /// What `pattern` asks of a sequence of `length` terms, unless it can match none.
    fn sequence_tests(
        &mut self,
        pattern: &'a RunShape,
        position: Position,
        ty: &'a RunShape,
        length: i64,
    ) -> Result<Option<Vec<Test<'a>>>, OutOfSteps> {
        let mut tests = Vec::new();
        for (at, piece) in rows::placed(pattern, length) {
            self.spend(1)?;
            let ty = &rows::slot(ty, at).shape;
            match rows::verdict(&piece.shape, ty) {
                Verdict::Always => {}
                Verdict::Never => return Ok(None),
                Verdict::If(demand) => tests.push(Test { position: position.inside(at.into()), demand, ty }),
            }
        }
        Ok(Some(tests))
    }

    pub(super) fn split_copies(&mut self, split: &Split<'a>, room: Room) -> Done {
        let asked = |demand: &Demand| if let Demand::Copies(copies) = *demand { copies } else { 0 };
        let bounds = split.testing.iter().map(|(demand, _)| asked(demand)).collect();
        let mut for_others = true;
        for class in classes(Length::between(0, room.each), bounds) {
            self.spend(split.testing.len())?;
            let (min, max) = (i128::from(class.min), i128::from(class.max));
            let room =
                Room { least: room.least + min, most: room.most - room.each + max, spare: room.spare + max, ..room };
            if room.least <= room.size.1 && room.most >= room.size.0 {
                let passed = split.testing.iter().filter(|(demand, _)| asked(demand) <= class.min);
                let passed: Vec<_> = passed.map(|(_, row)| *row).collect();
                self.follow(split, Class::Count(class), &passed, for_others, room)?;
                // Fewer copies here could force more of another member, unless there is enough else to fill the bag.
                for_others &= !(passed.is_empty() && room.spare >= room.size.0);
            }
        }
        Ok(())
    }
}

impl Room {
    fn new(ty: &RunShape, size: Length, mut named: Vec<Key>) -> Self {
        let atoms = bags::members(ty);
        sort(&mut named);
        named.dedup();
        let each = if ty.distinct { 1 } else { size.max.into() };
        let (most, spare) = (atoms.count() * each, (atoms.count() - named.len() as i128) * each);
        Self { size: (size.min.into(), size.max.into()), each, least: 0, most, spare }
    }
}

/// The length from which no test from the back can meet a test from the front, or a slot with a type of its own.
fn lengths_apart(patterns: &[(&RunShape, Row)], ty: &RunShape) -> i64 {
    let (mut front, mut back) = (ty.pieces.len() as i64 - 1, 0);
    for (pattern, _) in patterns.iter().filter(|(pattern, _)| !pattern.length.is_fixed()) {
        let reach = rows::reach(pattern);
        (front, back) = (front.max(reach.0), back.max(reach.1));
    }
    if front > 0 && back > 0 { front + back } else { 0 }
}

/// Cuts `whole` before each of `bounds`.
fn classes(whole: Length, mut bounds: Vec<i64>) -> Vec<Length> {
    bounds.retain(|&bound| whole.holds(bound));
    bounds.extend([whole.min, whole.max + 1]);
    sort(&mut bounds);
    bounds.dedup();
    bounds.windows(2).map(|pair| Length { min: pair[0], max: pair[1] - 1 }).collect()
}
