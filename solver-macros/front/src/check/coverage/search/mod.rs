//! The search for values that a row is the first to match. The [parent module](super) explains it.

mod classes;

use std::collections::HashMap;
use std::rc::Rc;

use super::bags::Demands;
use super::rows::{self, Demand, Position, Test, Verdict};
use crate::check::atoms::AtomSet;
use crate::check::shape::{Length, RunShape, TermShape};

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
    /// Its next test, in [`WitnessSearch::tests`].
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

pub struct WitnessSearch<'a> {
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

type Done = Result<(), OutOfSteps>;

impl<'a> WitnessSearch<'a> {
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
}

/// The rows, parted by whether they test one position.
struct Split<'a> {
    position: Position,
    ty: &'a TermShape,
    /// What each asks there, and what is left of it after that.
    testing: Vec<(Demand<'a>, Row)>,
    others: Vec<Row>,
}
