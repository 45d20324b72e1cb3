//! Says which means some rules allow, and what in them rules out the others.

use core::fmt::{self, Display, Formatter};
use core::marker::PhantomData;
use std::format;
use std::string::{String, ToString};

use solver_core::derivation::{Effects, ONLY_MOVES, Obstacle};

use super::linear;
use super::means::{TRIALS, has_pieces, learn};
use super::pattern_database::Unlearnt;
use crate::facts::{Stages, known};
use crate::{Puzzle, Solver};

impl<S: Puzzle> Solver<S> {
    /// The means that these rules allow, and the line of the rules that rules out each of the others.
    ///
    /// What cannot be known while compiling is learnt from the start, when this is displayed.
    ///
    /// ```
    #[doc = include_str!("../search/example.rs")]
    /// println!("{}", solver::Solver::<frog::State>::new().explain());
    /// ```
    pub fn explain(&self) -> impl Display + use<S> {
        Explanation::<S>(PhantomData)
    }
}

struct Explanation<S>(PhantomData<S>);

#[inline]
fn words(obstacle: Option<Obstacle<'_>>) -> String {
    obstacle.map_or_else(
        String::new,
        |Obstacle { reason, line }| if line == 0 { reason.to_string() } else { format!("line {line}: {reason}") },
    )
}

/// What a means does here, or why it does not apply.
type Verdict = Result<&'static str, String>;

impl<S: Puzzle> Explanation<S> {
    fn algebra(start: S) -> Verdict {
        if known!(S, |facts| matches!(facts.derivation.effects, Effects::InPlace)) {
            let refusal = "a move does more than add fixed numbers, or there are too many goals";
            return linear::solve(start, 0)
                .map(|_| "moves flip fixed bits, or add fixed numbers")
                .ok_or(refusal.into());
        }
        Err(S::facts().derivation.obstacles[1]
            .map_or("moves carry atoms from place to place".into(), |it| words(Some(it))))
    }

    /// The line of the sentence that makes the move at `mv` from `state`, if the sentences are at hand.
    fn line_of(state: &[u64], mv: u64) -> Option<u32> {
        let Stages { sentences, passes } = S::facts().stages?;
        let applies = |&place: &usize| passes(state, mv, place, sentences[place].stages.len() - 1) == Ok(true);
        (0..sentences.len()).find(applies).map(|place| sentences[place].line)
    }

    /// The verdicts on pattern databases and on subgroups.
    fn pieces(start: S) -> [Verdict; 2] {
        let [cells, effects, _] = S::facts().derivation.obstacles.map(words);
        let learnt =
            if known!(S, |facts| has_pieces(facts)) { Some(learn(start, TRIALS[TRIALS.len() - 1])) } else { None };
        let refusal = match learnt {
            Some(Ok(domain)) if domain.controls() == 1 => {
                return [Ok("moves only carry pieces, or twist them too"), Ok("moves do the same in every state")];
            }
            Some(Ok(domain)) => {
                let refusal = format!("what a move does depends on the state, in {} ways", domain.controls());
                return [Ok("moves only carry pieces"), Err(refusal)];
            }
            Some(Err(Unlearnt::Lossy(state, mv))) => {
                let reason = format!("`{}` drops, copies or makes a piece", S::move_at(mv));
                words(Some(Obstacle { reason: &reason, line: Self::line_of(&state, mv).unwrap_or(0) }))
            }
            Some(Err(Unlearnt::Unfit)) => "a move faults or cannot be undone, or pieces or goals are too many".into(),
            Some(Err(Unlearnt::TooLarge)) => "what the rules look at, beside the pieces, takes too many values".into(),
            None => cells,
        };
        let refusal = if effects.is_empty() || effects == refusal || effects == ONLY_MOVES {
            refusal
        } else {
            format!("{refusal}\nnor are the effects fixed: {effects}")
        };
        [Err(refusal), Err("as for pattern databases".into())]
    }
}

impl<S: Puzzle> Display for Explanation<S> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let facts = S::facts();
        if !facts.has_goal {
            return write!(f, "`{}` has no goal, so there is nothing to solve", facts.name);
        }
        let mut words_of_start = <S::Words as crate::puzzle::Words>::ZERO;
        S::with_spec(|spec| words_of_start.as_mut()[..facts.words()].copy_from_slice(spec.roots[0].state));
        let start = S::from_words(words_of_start);
        let [databases, subgroups] = Self::pieces(start);
        let unguided = words(facts.derivation.obstacles[2]);
        let by_novelty = format!("by novelty alone\n{unguided}");
        let rows = [
            ("embedded graph", facts.graph.map(|_| "a look-up for its states").ok_or("`#[graph]` embeds none".into())),
            ("linear algebra", Self::algebra(start)),
            ("pattern databases", databases),
            ("A*", facts.has_estimate.then_some("on `Estimate`").ok_or("the rules have no `Estimate`".into())),
            ("plain search", Ok("for any rules")),
            ("subgroups", subgroups),
            ("guided search", Ok(if unguided.is_empty() { "by how near a state is to a goal" } else { &by_novelty })),
        ];
        for (place, (name, verdict)) in rows.into_iter().enumerate() {
            let heading = match place {
                0 => "For the best solution:",
                5 => "\nFor any solution, also:",
                _ => "",
            };
            let (answer, reason) = verdict.map_or_else(|reason| ("no", reason), |reason| ("yes", reason.into()));
            write!(f, "{heading}\n  {name:18} {answer:4} {}", reason.replace('\n', &format!("\n{:26}", "")))?;
        }
        Ok(())
    }
}
