//! The search for values that a row is the first to match. The [parent module](super) explains it.

use std::collections::HashMap;
use std::rc::Rc;

use super::bags::{self, Demands};
use super::rows::{self, Demand, Position, Test, Verdict};
use crate::check::atoms::{AtomSet, Key};
use crate::check::shape::{Length, RunShape, TermShape};
use solver_model::sorting::sort;

/// The most positions that one proof follows at once, which bounds its stack. No state has a third as many.
const MAX_DEPTH: usize = 13_000;

/// What a search is for.
#[derive(Clone, Copy)]
pub enum Question {
    /// Which sentences are never first.
    Shadowed,
    /// Where the last row is first, in at most so many places.
    Gaps(usize),
}

pub struct OutOfSteps;

/// The values that were taken at one position.
#[derive(Clone, Debug)]
pub enum Class {
    Atoms(AtomSet),
    /// This alternative of a union. Another class at the same position may follow.
    Alternative(usize),
    /// A sequence's length, a bag's size, or the copies of a member in a bag.
    Count(Length),
}

/// Values of type `ty` that no counted sentence matches.
pub struct Gap {
    pub ty: TermShape,
    /// The classes, in the order of their positions. Any value will do at any other position.
    pub classes: Vec<(Position, Class)>,
}

/// What is left of a pattern.
#[derive(Clone, Copy)]
struct Row {
    sentence: usize,
    /// Its next test, in [`Search::tests`].
    next: Option<usize>,
    /// Whether it is wanted in this branch.
    wanted: bool,
    /// Whether its sentence surely matches what it passes.
    counted: bool,
}

/// What the copies chosen so far leave possible in the bag that is being split.
#[derive(Clone, Copy, Default)]
struct Room {
    /// The least and the greatest size of its class.
    size: (i128, i128),
    /// The most copies of one member.
    each: i128,
    /// The fewest and the most members that it can have.
    least: i128,
    most: i128,
    /// The most that it can have with no copy of any named member that is still to come.
    spare: i128,
}

pub struct Search<'a> {
    question: Question,
    /// Whether each sentence surely matches what its row passes. Without this, all are taken to.
    counted: Option<&'a [bool]>,
    /// The sentences that were not counted after all, because a bag in them has too many ways to match.
    pub too_wide: Vec<usize>,
    /// What each pattern of a bag asks of each type of bag.
    demands: HashMap<(*const RunShape, *const RunShape), Rc<Demands>>,
    /// Whether each is still sought.
    pub wanted: Vec<bool>,
    pub gaps: Vec<Gap>,
    pub steps: u64,
    limit: u64,
    /// Each test with the one after it. Rows share their tails, so that passing a test copies nothing.
    tests: Vec<(Test<'a>, Option<usize>)>,
    argument: &'a TermShape,
    chosen: Vec<(Position, Class)>,
}

/// The atoms from one to another.
type Range = (Key, Key);

type Done = Result<(), OutOfSteps>;

impl<'a> Search<'a> {
    pub fn new(question: Question, rows: usize, counted: Option<&'a [bool]>, limit: u64) -> Self {
        Self {
            question,
            counted,
            too_wide: Vec::new(),
            demands: HashMap::new(),
            wanted: (1..=rows).map(|row| (row == rows) == matches!(question, Question::Gaps(_))).collect(),
            gaps: Vec::new(),
            steps: 0,
            limit,
            tests: Vec::new(),
            argument: &TermShape::Any,
            chosen: Vec::new(),
        }
    }

    fn is_counted(&self, sentence: usize) -> bool {
        self.counted.is_none_or(|counted| counted[sentence])
    }

    /// Searches the values of `argument`.
    pub fn run(&mut self, patterns: &'a [TermShape], argument: &'a TermShape) -> Done {
        let is_catch_all =
            |(at, pattern)| self.is_counted(at) && matches!(rows::verdict(pattern, argument), Verdict::Always);
        let mut sentences = patterns.iter().enumerate().rev().skip(1);
        if matches!(self.question, Question::Gaps(_)) && sentences.any(is_catch_all) {
            return Ok(());
        }
        self.argument = argument;
        self.tests.clear();
        let mut rows = Vec::new();
        for (sentence, pattern) in patterns.iter().enumerate() {
            let row = Row { sentence, next: None, wanted: true, counted: self.is_counted(sentence) };
            rows.extend(self.asking(row, rows::verdict(pattern, argument), Position::ROOT, argument));
        }
        self.search(rows, Room::default())
    }

    fn spend(&mut self, steps: usize) -> Done {
        self.steps += steps as u64;
        if self.steps > self.limit || self.chosen.len() > MAX_DEPTH { Err(OutOfSteps) } else { Ok(()) }
    }

    fn is_wanted(&self, row: &Row) -> bool {
        row.wanted && self.wanted[row.sentence]
    }

    /// `row`, with `tests` before its own.
    fn with(&mut self, mut row: Row, tests: &[Test<'a>]) -> Row {
        for test in tests.iter().rev() {
            self.tests.push((*test, row.next));
            row.next = Some(self.tests.len() - 1);
        }
        row
    }

    /// `row`, after the test that `verdict` calls for, unless it cannot pass.
    fn asking(&mut self, row: Row, verdict: Verdict<'a>, position: Position, ty: &'a TermShape) -> Option<Row> {
        match verdict {
            Verdict::Always => Some(row),
            Verdict::If(demand) => Some(self.with(row, &[Test { position, demand, ty }])),
            Verdict::Never => None,
        }
    }

    fn search(&mut self, mut rows: Vec<Row>, room: Room) -> Done {
        self.spend(rows.len() + 1)?;
        self.prune(&mut rows);
        let mut first: Option<Test<'a>> = None;
        for row in &rows {
            let Some(next) = row.next else { continue };
            let test = &self.tests[next].0;
            if first.as_ref().is_none_or(|first| test.position.precedes(first.position)) {
                first = Some(*test);
            }
        }
        let Some(Test { position, demand, ty }) = first else { return Ok(()) };
        let (mut testing, mut others) = (Vec::new(), Vec::new());
        for row in rows {
            match row.next.map(|next| &self.tests[next]) {
                Some(&(test, next)) if test.position == position => testing.push((test.demand, Row { next, ..row })),
                _ => others.push(row),
            }
        }
        let split = Split { position, ty, testing, others };
        match (demand, ty) {
            (Demand::Copies(_), _) => self.split_copies(&split, room),
            (_, TermShape::Atom(atoms)) => self.split_atom(&split, atoms),
            (_, TermShape::Sequence(contents) | TermShape::Bag(contents)) => self.split_bracket(&split, contents),
            (_, TermShape::Union(union)) => self.split_union(&split, &union.alternatives),
            (_, TermShape::Any) => Ok(()),
        }
    }

    /// Notes the rows that are first with no test left, and removes those that can no longer matter.
    fn prune(&mut self, rows: &mut Vec<Row>) {
        let (mut kept, mut through_last_wanted, mut is_first) = (0, 0, true);
        for at in 0..rows.len() {
            let row = rows[at];
            if is_first && row.next.is_none() && self.is_wanted(&row) {
                self.found(row.sentence);
            } else if self.is_wanted(&row) || row.counted {
                rows[kept] = row;
                kept += 1;
                through_last_wanted = if self.is_wanted(&row) { kept } else { through_last_wanted };
            }
            if row.counted {
                is_first = false;
                if row.next.is_none() {
                    break;
                }
            }
        }
        rows.truncate(through_last_wanted);
    }

    fn found(&mut self, sentence: usize) {
        self.wanted[sentence] = match self.question {
            Question::Shadowed => false,
            Question::Gaps(most) => {
                self.gaps.push(Gap { ty: self.argument.clone(), classes: self.chosen.clone() });
                self.gaps.len() < most
            }
        };
    }

    /// Follows one class, which the rows `passed` pass. The other rows go along, and stay wanted if `for_others`.
    fn follow(&mut self, split: &Split<'a>, class: Class, passed: &[Row], for_others: bool, room: Room) -> Done {
        self.spend(passed.len() + 1)?;
        let mut others = &split.others[..];
        if !for_others {
            let Some(last) = passed.iter().rfind(|row| self.is_wanted(row)) else { return Ok(()) };
            others = &others[..others.partition_point(|row| row.sentence < last.sentence)];
        }
        let (mut rows, mut at) = (Vec::with_capacity(passed.len() + others.len()), 0);
        for other in others {
            while at < passed.len() && passed[at].sentence < other.sentence {
                rows.push(passed[at]);
                at += 1;
            }
            rows.push(Row { wanted: other.wanted && for_others, ..*other });
        }
        rows.extend_from_slice(&passed[at..]);
        self.chosen.push((split.position, class));
        let done = self.search(rows, room);
        self.chosen.pop();
        done
    }

    fn split_atom(&mut self, split: &Split<'a>, atoms: &AtomSet) -> Done {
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
    fn atom_classes(&mut self, named: &[(Range, usize)]) -> Result<Vec<(Vec<Range>, Vec<usize>)>, OutOfSteps> {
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

    fn split_union(&mut self, split: &Split<'a>, alternatives: &'a [TermShape]) -> Done {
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

    fn split_bracket(&mut self, split: &Split<'a>, ty: &'a RunShape) -> Done {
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

    fn split_copies(&mut self, split: &Split<'a>, room: Room) -> Done {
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

/// The rows, parted by whether they test one position.
struct Split<'a> {
    position: Position,
    ty: &'a TermShape,
    /// What each asks there, and what is left of it after that.
    testing: Vec<(Demand<'a>, Row)>,
    others: Vec<Row>,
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
