//! Whether two runs have a value in common, and whether one has all the values of the other.
//!
//! The counts of the pieces say how far each can lie from either end, and so which pieces of the other run it
//! can lie over. A piece that must have a term must fit one of those.

use std::collections::HashSet;
use std::ops::Range;
use std::rc::Rc;

use super::declared::Place;
use super::misfit::{Misfit, Problem};
use super::shape::{Length, MANY, Piece, RunShape, TermShape};
use solver_model::span::Span;

/// Fails only if no value of `found`, which is written at `span`, is a value of `expected`.
pub fn fit(found: &RunShape, expected: &RunShape, span: Span) -> Result<(), Misfit> {
    fit_contents(found, expected, true, span)
}

fn fit_contents(found: &RunShape, expected: &RunShape, ordered: bool, span: Span) -> Result<(), Misfit> {
    if expected.distinct {
        distinct(found, expected.place, span)?;
    }
    let wrong_length = || Misfit::new(span, Problem::Length { found: found.clone(), expected: expected.clone() });
    let total = found.length.meet(expected.length).ok_or_else(wrong_length)?;
    let alignment = Alignment::new(counts(found), expected, total, ordered);
    let (mut room, mut unfit) = (0, None);
    for (at, piece) in found.pieces.iter().enumerate() {
        let count = alignment.counts[at];
        if count.max <= 0 {
            continue;
        }
        match fit_piece(piece, &expected.pieces[alignment.under(at)], span) {
            Ok(()) => room += count.max,
            Err(misfit) if count.min > 0 => return Err(misfit),
            Err(misfit) => unfit = unfit.or(Some(misfit)),
        }
    }
    // A piece that cannot fit may be empty, if the others can make up the length.
    match unfit {
        Some(misfit) if room < total.min => Err(misfit),
        _ => Ok(()),
    }
}

/// Fails only if `found` is none of the `choices`.
pub fn fit_piece(found: &Piece, choices: &[Piece], around: Span) -> Result<(), Misfit> {
    let span = culprit(found, around);
    let mut inner: Option<Misfit> = None;
    for choice in choices {
        let is_tagged = matches!(&choice.shape, TermShape::Union(union) if union.ty.is_some());
        for expected in choice.shape.alternatives() {
            for given in found.shape.alternatives() {
                let misfit = match (given, expected) {
                    (TermShape::Any, _) | (_, TermShape::Any) => None,
                    (TermShape::Atom(given), TermShape::Atom(expected)) if given.meets(expected) => None,
                    _ if is_tagged && !shares_tag(given, expected) => continue,
                    (TermShape::Sequence(a), TermShape::Sequence(b)) | (TermShape::Bag(a), TermShape::Bag(b))
                        if Rc::ptr_eq(a, b) =>
                    {
                        None
                    }
                    (TermShape::Sequence(given), TermShape::Sequence(expected)) => {
                        fit_contents(given, expected, true, span).err()
                    }
                    (TermShape::Bag(given), TermShape::Bag(expected)) => {
                        fit_contents(given, expected, false, span).err()
                    }
                    _ => continue,
                };
                let Some(misfit) = misfit else { return Ok(()) };
                // What is wrong inside one alternative speaks for a union only if that one was plainly meant.
                let has_tag = || given.contents().and_then(|run| run.first()?.only()).is_some();
                let is_meant = !is_tagged || has_tag() || !misfit.problem.is_length();
                let is_closer = |other: &Misfit| {
                    (is_tagged || choice.place.is_none()) && other.problem.is_length() && !misfit.problem.is_length()
                };
                if inner.as_ref().is_none_or(is_closer) && is_meant && !matches!(found.shape, TermShape::Union(_)) {
                    inner = Some(misfit);
                }
            }
        }
    }
    Err(inner.unwrap_or_else(|| Misfit::new(span, Problem::Term { found: found.clone(), expected: choices.to_vec() })))
}

/// Whether `found` can begin with the tag of `alternative`. It can if either is no sequence.
pub fn shares_tag(found: &TermShape, alternative: &TermShape) -> bool {
    let (TermShape::Sequence(found), TermShape::Sequence(record)) = (found, alternative) else { return true };
    match (found.first(), record.first().and_then(TermShape::only)) {
        (Some(first), Some(tag)) => first.atoms().is_some_and(|atoms| atoms.holds(tag)),
        _ => true,
    }
}

/// Whether `pattern`, which must take in no value that it does not match, has all of `subject`. It is safe to miss one.
pub fn includes(pattern: &TermShape, subject: &TermShape) -> bool {
    match (pattern, subject) {
        (TermShape::Any, _) => true,
        (_, TermShape::Union(union)) => union.alternatives.iter().all(|it| includes(pattern, it)),
        (TermShape::Atom(pattern), TermShape::Atom(subject)) => pattern.includes(subject),
        (TermShape::Sequence(pattern), TermShape::Sequence(subject)) => includes_run(pattern, subject, true),
        (TermShape::Bag(pattern), TermShape::Bag(subject)) => includes_run(pattern, subject, false),
        _ => false,
    }
}

/// [`includes`], for what is inside two brackets.
pub fn includes_run(pattern: &RunShape, subject: &RunShape, ordered: bool) -> bool {
    if pattern.length.meet(subject.length) != Some(subject.length) {
        return false;
    }
    let alignment = Alignment::new(counts(pattern), subject, subject.length, ordered);
    pattern.pieces.iter().enumerate().all(|(at, piece)| {
        matches!(piece.shape, TermShape::Any)
            || alignment.counts[at].max == 0
            || subject.pieces[alignment.under(at)].iter().all(|under| includes(&piece.shape, &under.shape))
    })
}

/// The term of `piece`, unless that is written somewhere else and came here in a variable.
pub fn culprit(piece: &Piece, around: Span) -> Span {
    piece.span.filter(|span| span.to(around) == around).unwrap_or(around)
}

fn distinct(found: &RunShape, set: Option<Place>, span: Span) -> Result<(), Misfit> {
    let mut seen = HashSet::new();
    for piece in found.pieces.iter().filter(|piece| piece.count.min > 0) {
        let identity = piece.shape.value().map(Ok).or(piece.variable.map(Err));
        if identity.is_some_and(|identity| piece.count.min > 1 || !seen.insert(identity)) {
            return Err(Misfit::new(culprit(piece, span), Problem::Duplicate { found: piece.clone(), set }));
        }
    }
    Ok(())
}

pub fn counts(run: &RunShape) -> Vec<Length> {
    run.pieces.iter().map(|piece| piece.count).collect()
}

/// Narrows each count to what the others leave it of `total`.
pub fn narrow(counts: &mut [Length], total: Length) {
    let all = sum(counts);
    for count in counts {
        let (min, max) = (total.min - (all.max - count.max), total.max - (all.min - count.min));
        *count = count.meet(Length { min, max }).unwrap_or(*count);
    }
}

/// A sum that, unlike `+`, does not stop at `MANY`, so that a part can be taken out of it again.
fn sum(counts: &[Length]) -> Length {
    counts.iter().fold(Length::ZERO, |all, count| Length { min: all.min + count.min, max: all.max + count.max })
}

/// One run laid over another.
pub struct Alignment {
    /// The counts of the upper run's pieces, narrowed.
    pub counts: Vec<Length>,
    /// Where the pieces of the upper and of the lower run can lie, if that tells anything. The lower ones are left
    /// out where each is one term.
    reaches: Option<(Vec<Reach>, Option<Vec<Reach>>)>,
    lower: usize,
}

impl Alignment {
    /// Lays pieces of the given `counts` over `lower`, where both have `total` terms.
    pub fn new(mut counts: Vec<Length>, lower: &RunShape, total: Length, ordered: bool) -> Self {
        narrow(&mut counts, total);
        // A length that has stopped at `MANY` is no longer the sum of its parts.
        let reaches = (ordered && lower.pieces.len() > 1 && total.min < MANY)
            .then(|| (reaches(&counts, total), (!lower.is_flat).then(|| reaches(&self::counts(lower), total))));
        Self { counts, reaches, lower: lower.pieces.len() }
    }

    /// The lower pieces that the upper piece `at` can lie over.
    pub fn under(&self, at: usize) -> Range<usize> {
        let Some((upper, lower)) = &self.reaches else { return 0..self.lower };
        let Reach { left, right } = &upper[at];
        let Some(lower) = lower else {
            let count = self.lower as i64;
            let start = left.start.max(count - right.end).clamp(0, count);
            return start as usize..left.end.min(count - right.start).clamp(start, count) as usize;
        };
        let start = lower.partition_point(|it| it.left.end <= left.start || it.right.start >= right.end);
        let end = lower.partition_point(|it| it.left.start < left.end && it.right.end > right.start);
        start..end.max(start)
    }
}

/// The positions that a piece can cover, counted from each end.
struct Reach {
    left: Range<i64>,
    right: Range<i64>,
}

fn reaches(counts: &[Length], total: Length) -> Vec<Reach> {
    let (mut before, mut after) = (Length::ZERO, sum(counts));
    let reach = |count: &Length| {
        after = Length { min: after.min - count.min, max: after.max - count.max };
        let from = |near: Length, far: Length| {
            near.min.max(total.min - far.max - count.max)..(near.max + count.max).min(total.max - far.min)
        };
        let reach = Reach { left: from(before, after), right: from(after, before) };
        before = Length { min: before.min + count.min, max: before.max + count.max };
        reach
    };
    counts.iter().map(reach).collect()
}
