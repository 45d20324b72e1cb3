//! Measures of how far a state is from a goal, learnt from random walks.
//!
//! Where the goals are a few ways, each *wants* some facts. A want may *need* others: it cannot be met while they are
//! not, as a block cannot be put on one that has yet to move. And facts are *linked* where a move turns one into the
//! other, which gives each piece a distance from its home. Any other goal is measured by its diagram.

use std::collections::{HashMap, HashSet, VecDeque, hash_map::Entry};
use std::vec::Vec;

use solver_core::bits;
use solver_core::leaves::{Leaf, Role};

use super::facts::{self, Fact, Facts, is_member, locate};
use super::{Prints, Runner};
use crate::solver::goal::{Goals, Way};
use crate::solver::random::Random;
use crate::{NoSolution, Puzzle};

/// The most ways that are measured one by one, and the most wants whose order is learnt.
const MAX_WAYS: usize = 16;
const MAX_ORDERED: usize = 128;
/// The most steps of the two walks, and the most work for each.
const WALKS: [(usize, u64); 2] = [(512, 1_000_000), (8192, 20_000_000)];
/// A field of no more bits is taken to vary, even if no walk changes it.
const SMALL_FIELD: u64 = 32;
/// A want needs another only if it was met so often, and the other would have changed so often by chance.
const EVIDENCE: (u64, u64) = (12, 20);
/// Greater distances count as this.
const FARTHEST: u8 = 250;

/// How far a state is from a goal.
#[derive(Clone, Copy, Default)]
pub struct Measures {
    /// How many wants are not met with all that they need, and how many members or lanes are in excess.
    pub unmet: u32,
    /// The same, and how far each piece is from its home.
    pub distance: u32,
}

/// What one fact means to one way.
#[derive(Clone, Default)]
struct Bearing {
    /// The want that it is.
    want: Option<u32>,
    /// If it is in excess, one more than its distance from any want.
    excess: u32,
    /// The want for its code, if no other has that code.
    home: Option<u32>,
    /// How far it is from some wants.
    distances: Vec<(u32, u8)>,
}

struct Target {
    wants: Vec<Fact>,
    /// Each want that needs another, with that other, before any pair in which it is the other.
    needs: Vec<(usize, usize)>,
    bearings: Vec<Bearing>,
    /// The distance of each want if no fact bears on it, or 0 if it is not measured.
    farthest: Vec<u8>,
}

pub struct Guide<S> {
    goals: Goals<S>,
    vary: Vec<bool>,
    pub facts: Facts<S>,
    targets: Vec<Target>,
    /// Whether [`breaks`](Self::breaks) means anything.
    pub has_breaks: bool,
    /// Whether a walk ran out of moves.
    pub runs_out: bool,
    /// The facts of the state that was last measured.
    pub latest: Vec<Fact>,
    unmet: Vec<bool>,
    distances: Vec<u8>,
    places: Vec<usize>,
    scratch: Vec<[u32; 3]>,
}

/// A piece, or where one is. There are two views: a code or a member of a set goes from leaf to leaf, or a leaf goes from
/// code to code.
type End = (usize, u64);

/// In each view, from where to where moves have taken pieces.
type Links = [HashSet<(End, End)>; 2];

impl<S: Puzzle> Guide<S> {
    /// Learns from walks that begin at the start. Gives `runner` landmarks, if most moves leave the goal's leaves alone.
    pub fn learn(runner: &mut Runner<'_, S>) -> Result<Self, NoSolution> {
        let (goals, start, mut steps, mut runs_out) = (Goals::new(), runner.start, Vec::new(), false);
        walk(runner, WALKS[0], &mut |from, all, _| {
            runs_out |= all.is_empty();
            steps.extend(all.first().into_iter().chain(all.last()).map(|&to| (from, to)));
            None
        })?;
        let (leaves, fields) = (&goals.leaves, facts::fields::<S>(&goals.leaves));
        let mut changed = std::vec![0; S::facts().words()];
        for (a, b) in &steps {
            changed
                .iter_mut()
                .enumerate()
                .for_each(|(word, all)| *all |= a.to_words().as_ref()[word] ^ b.to_words().as_ref()[word]);
        }
        let mut vary = Vec::new();
        for field in fields.chunk_by(|a, b| a == b).map(|field| &leaves[field[0]..][..field.len()]) {
            let is_small = field.iter().map(|leaf| leaf.width).sum::<u64>() <= SMALL_FIELD;
            let changes = field.iter().any(|leaf| bits::get(&changed, leaf.at, leaf.width) != 0);
            vary.extend(field.iter().map(|_| (changes, changes || is_small)));
        }
        let (changes, mut vary): (Vec<bool>, Vec<bool>) = vary.into_iter().unzip();
        let mut ways = goals.ways(start, &changes, &|_| true, MAX_WAYS);
        if ways.as_ref().is_some_and(Vec::is_empty) {
            goals.tested().for_each(|leaf| vary[leaf] = true);
            ways = goals.ways(start, &vary, &|_| true, MAX_WAYS);
        }

        let mut landmarks = std::vec![0; changed.len()];
        goals.tested().for_each(|leaf| bits::put(&mut landmarks, leaves[leaf].at, leaves[leaf].width, u64::MAX));
        let keeps = |(a, b): &&(S, S)| {
            (0..changed.len()).all(|at| (a.to_words().as_ref()[at] ^ b.to_words().as_ref()[at]) & landmarks[at] == 0)
        };
        if goals.size() > 0 && 2 * steps.iter().filter(keeps).count() > steps.len() {
            runner.landmarks = Some(landmarks);
            if !runner.leap(start, &mut Prints::default(), &mut Vec::new())? {
                runner.landmarks = None;
            }
        }

        let facts = Facts::new(leaves, &vary, start, &steps);
        let targets = ways.iter().flatten().map(|way| Target::new(way, leaves, &facts)).collect();
        let (latest, unmet, distances, places, scratch) = Default::default();
        let mut guide = Self {
            goals,
            vary,
            facts,
            targets,
            has_breaks: false,
            runs_out,
            latest,
            unmet,
            distances,
            places,
            scratch,
        };
        if !guide.targets.is_empty() {
            guide.study(runner)?;
        }
        Ok(guide)
    }

    /// Learns the links, and the order of the first way's wants, from a walk that likes to meet those.
    fn study(&mut self, runner: &mut Runner<'_, S>) -> Result<(), NoSolution> {
        let (Self { goals, facts, targets, .. }, mut links) = (&mut *self, Links::default());
        let (leaves, target) = (&goals.leaves, &targets[0]);
        let count = if target.wants.len() <= MAX_ORDERED { target.wants.len() } else { 0 };
        let mut want_at = std::vec![0u128; leaves.len()];
        (0..count).for_each(|want| want_at[facts.meanings[target.wants[want] as usize].0] = 1 << want);
        // For each want: how often it was met; how many steps were seen with it met, and how many changed its leaf; and
        // the wants whose leaves changed while it was met.
        let (mut episodes, mut held, mut changes) = (std::vec![0; count], std::vec![0; count], std::vec![0; count]);
        let (mut disturbed, mut total, mut last) = (std::vec![0u128; count], 0, 0);
        let (mut before, mut after, mut marks) = (Vec::new(), Vec::new(), std::vec![0u8; facts.meanings.len()]);
        let (mut gone, mut come, mut moved, mut linked) = (Vec::new(), Vec::new(), HashMap::<End, u64>::new(), 0);
        let members = |set: u128| (0..count).filter(move |want| set >> want & 1 == 1);
        let met = |own: &[Fact]| {
            let wants = own.iter().filter_map(|&fact| target.bearings[fact as usize].want).filter(|_| count > 0);
            wants.fold(0u128, |set, want| set | 1 << want)
        };
        walk(runner, WALKS[1], &mut |from, all, random| {
            facts.of(from.to_words().as_ref(), &mut before);
            before.iter().for_each(|&fact| marks[fact as usize] = 1);
            let (holding, mut touched, mut better) = (met(&before), 0, Vec::new());
            for (place, to) in all.iter().enumerate() {
                facts.of(to.to_words().as_ref(), &mut after);
                come.clear();
                gone.clear();
                come.extend(after.iter().filter(|&&fact| marks[fact as usize] == 0));
                after.iter().for_each(|&fact| marks[fact as usize] *= 2);
                gone.extend(before.iter().filter(|&&fact| marks[fact as usize] == 1));
                after.iter().for_each(|&fact| marks[fact as usize] /= 2);
                let changed = come
                    .iter()
                    .chain(&gone)
                    .fold(0, |set, &fact: &Fact| set | want_at[facts.meanings[fact as usize].0]);
                members(changed).for_each(|want| changes[want] += 1);
                touched |= changed;
                better.extend((met(&come) != 0).then_some(place));
                if random.below(all.len()) < 4 {
                    link(&gone, &come, leaves, facts, &mut links);
                    come.iter().for_each(|&fact| *moved.entry(ends(fact, leaves, facts)[0].1).or_default() += 1);
                    linked += 1;
                }
            }
            members(holding).for_each(|want| {
                (held[want], disturbed[want]) = (held[want] + all.len() as u64, disturbed[want] | touched)
            });
            members(holding & !last).for_each(|want| episodes[want] += 1);
            before.iter().for_each(|&fact| marks[fact as usize] = 0);
            (total, last) = (total + all.len() as u64, holding);
            better.get(random.below(4 * better.len())).copied()
        })?;

        let needs = |want: usize, other: usize| {
            episodes[want] >= EVIDENCE.0
                && disturbed[want] >> other & 1 == 0
                && held[want] * changes[other] >= EVIDENCE.1 * total
        };
        let pairs = (0..count).flat_map(|want| (0..count).map(move |other| (want, other)));
        targets[0]
            .needs
            .extend(pairs.filter(|&(want, other)| want != other && needs(want, other) && !needs(other, want)));
        let sources = links.map(|links| {
            let mut sources: HashMap<_, Vec<_>> = HashMap::new();
            links.into_iter().for_each(|(from, to)| sources.entry(to).or_default().push(from));
            sources
        });
        // A piece that every move shifts, such as a gap, comes home by itself, and only blurs the measures.
        let is_restless = |piece: End| piece.1 != u64::MAX && moved.get(&piece) == Some(&linked);
        targets.iter_mut().for_each(|target| target.finish(&sources, &is_restless, leaves, facts));
        self.has_breaks = targets[0].bearings.iter().filter(|it| it.want.is_some() && it.want == it.home).count() > 4;
        Ok(())
    }

    /// Measures `state`, and adds that work to `work`.
    pub fn measure(&mut self, state: S, work: &mut u64) -> Measures {
        self.facts.of(state.to_words().as_ref(), &mut self.latest);
        *work += 20 + self.facts.price();
        if self.targets.is_empty() {
            *work += 4 * self.goals.size() as u64;
            let unmet = self.goals.distance(state, &self.vary, &mut self.scratch);
            return Measures { unmet, distance: unmet };
        }
        let mut least = Measures { unmet: u32::MAX, distance: u32::MAX };
        for target in &self.targets {
            let (wants, mut excess, mut astray) = (target.wants.len(), 0, 0);
            self.distances.clone_from(&target.farthest);
            self.unmet.clear();
            self.unmet.extend(target.farthest.iter().map(|&farthest| farthest > 0));
            for bearing in self.latest.iter().map(|&fact| &target.bearings[fact as usize]) {
                bearing.want.inspect(|&want| self.unmet[want as usize] = false);
                (excess, astray) = (excess + u32::from(bearing.excess > 0), astray + bearing.excess);
                for &(want, distance) in &bearing.distances {
                    self.distances[want as usize] = distance.min(self.distances[want as usize]);
                }
                *work += 4 + bearing.distances.len() as u64;
            }
            target.needs.iter().for_each(|&(want, other)| self.unmet[want] |= self.unmet[other]);
            *work += (target.needs.len() + wants) as u64;
            let unmet = self.unmet.iter().filter(|&&unmet| unmet).count() as u32;
            let distances = self.distances.iter().zip(&self.unmet);
            let distance: u32 = distances.map(|(&distance, &unmet)| u32::from(distance.max(unmet.into()))).sum();
            (least.unmet, least.distance) = (least.unmet.min(unmet + excess), least.distance.min(distance + astray));
        }
        least
    }

    /// Mostly, how many pieces lack the neighbour that they have in the goal, in the state that last gave `measures`.
    pub fn breaks(&mut self, measures: Measures) -> u32 {
        let (target, meanings) = (&self.targets[0], &self.facts.meanings);
        self.places.clear();
        self.places.extend(target.wants.iter().map(|&want| meanings[want as usize].0));
        for &fact in &self.latest {
            target.bearings[fact as usize].home.inspect(|&want| self.places[want as usize] = meanings[fact as usize].0);
        }
        let breaks = self.places.windows(2).filter(|pair| pair[0].abs_diff(pair[1]) != 1).count();
        (breaks * target.wants.len()) as u32 + measures.unmet
    }
}

/// Shows each state of a random walk, with those that it leads to. `visit` may choose among them.
fn walk<S: Puzzle>(
    runner: &mut Runner<'_, S>,
    (length, work): (usize, u64),
    visit: &mut impl FnMut(S, &[S], &mut Random) -> Option<usize>,
) -> Result<(), NoSolution> {
    let (mut random, mut state, mut steps, end) = (Random::default(), runner.start, Vec::new(), runner.work + work);
    // A small budget is better spent on the search.
    for turn in 0..length.min((runner.meter.max_expansions / 16).try_into().unwrap_or(length)) {
        runner.expand(state, &mut steps)?;
        let all: Vec<S> = steps.drain(..).map(|step| step.to).collect();
        let choice = visit(state, &all, &mut random).unwrap_or(random.below(all.len()));
        state = all.get(choice).copied().filter(|_| turn % 1024 != 1023).unwrap_or(runner.start);
        if runner.work > end {
            break;
        }
    }
    Ok(())
}

/// In each view, where a fact says that a piece is, and which.
fn ends<S>(fact: Fact, leaves: &[Leaf], facts: &Facts<S>) -> [(End, End); 2] {
    let (leaf, code) = facts.meanings[fact as usize];
    let piece = if leaves[leaf].role == Role::Copies {
        (facts.fields[leaf], u64::MAX)
    } else if facts.has_pieces[facts.fields[leaf]] {
        (leaves[leaf].count as usize, code)
    } else {
        (!facts.fields[leaf], code)
    };
    [((leaf, 0), piece), ((facts.fields[leaf], code), (leaf, 0))]
}

/// Links the facts that one move took away to those that it made.
fn link<S>(gone: &[Fact], come: &[Fact], leaves: &[Leaf], facts: &Facts<S>, links: &mut Links) {
    for (view, links) in links.iter_mut().enumerate() {
        for (from, piece) in gone.iter().map(|&fact| ends(fact, leaves, facts)[view]) {
            let alike = || come.iter().map(|&fact| ends(fact, leaves, facts)[view]).filter(|end| end.1 == piece);
            if alike().nth(2).is_none() {
                links.extend(alike().map(|(to, _)| (from, to)));
            }
        }
    }
}

impl Target {
    fn new<S: Puzzle>(way: &Way, leaves: &[Leaf], facts: &Facts<S>) -> Self {
        let (mut words, mut mask) = (std::vec![0; S::facts().words()], std::vec![0; S::facts().words()]);
        for &(leaf, code) in way {
            bits::put(&mut words, leaves[leaf].at, leaves[leaf].width, code);
            bits::put(&mut mask, leaves[leaf].at, leaves[leaf].width, u64::MAX);
        }
        let (mut wants, mut needs, mut bearings) =
            (Vec::new(), Vec::new(), std::vec![Bearing::default(); facts.meanings.len()]);
        let (is_set, mut last_lane) = (|at| bits::get(&mask, at, 1) == 1, None);
        for (place, leaf) in leaves.iter().enumerate().filter(|(_, leaf)| leaf.role != Role::Length) {
            let length = if let Role::Lane { length, .. } = leaf.role { Some(length.0) } else { None };
            let at = locate(leaf, length.is_some() && facts.is_from_end(leaf), &words);
            if !length.is_none_or(is_set) || !at.is_none_or(is_set) {
                continue;
            }
            let wanted = at.map(|at| bits::get(&words, at, leaf.width));
            let own =
                (facts.firsts[place] as usize..bearings.len()).take_while(|&fact| facts.meanings[fact].0 == place);
            for fact in own.filter(|&fact| facts.meanings[fact].1 > 0 || leaf.role != Role::Copies) {
                if wanted.map(|code| code % facts::MAX_CODES) != Some(facts.meanings[fact].1) {
                    bearings[fact].excess =
                        u32::from(length.is_some() || wanted == Some(0) && leaf.role == Role::Copies);
                    continue;
                }
                // A stack is filled from its fixed end.
                needs.extend((length.is_some() && last_lane == length).then(|| (wants.len(), wants.len() - 1)));
                (bearings[fact].want, last_lane) = (Some(wants.len() as u32), length);
                wants.push(fact as Fact);
            }
        }
        Self { wants, needs, bearings, farthest: Vec::new() }
    }

    /// Puts the needs in order, without their cycles, and finds the distances along links, given by their `sources`.
    fn finish<S>(
        &mut self,
        sources: &[HashMap<End, Vec<End>>; 2],
        is_restless: &dyn Fn(End) -> bool,
        leaves: &[Leaf],
        facts: &Facts<S>,
    ) {
        let ends = |fact: usize| ends(fact as Fact, leaves, facts);
        let mut pieces = [HashMap::<End, Vec<usize>>::new(), HashMap::new()];
        for (view, pieces) in pieces.iter_mut().enumerate() {
            (0..self.bearings.len()).for_each(|fact| pieces.entry(ends(fact)[view].1).or_default().push(fact));
        }
        for (want, own) in self.wants.iter().map(|&fact| ends(fact as usize)).enumerate() {
            let is_sole = self.wants.iter().filter(|&&fact| ends(fact as usize)[0].1 == own[0].1).count() == 1;
            pieces[0][&own[0].1]
                .iter()
                .filter(|_| is_sole)
                .for_each(|&fact| self.bearings[fact].home = Some(want as u32));
            if is_sole && self.wants.len() > 2 && is_restless(own[0].1) {
                self.farthest.push(0);
                continue;
            }
            // The view in which the piece can be farther from home tells more.
            let views = [0, 1].map(|view| distances_to(own[view].0, &sources[view]));
            let farthest = [0, 1].map(|view| views[view].values().max().map_or(0, |most| most + 1));
            let view = usize::from(farthest[1] > farthest[0] || farthest[1] == farthest[0] && own[0].1.1 != u64::MAX);
            self.farthest.push(farthest[view]);
            for &fact in &pieces[view][&own[view].1] {
                self.bearings[fact]
                    .distances
                    .extend(views[view].get(&ends(fact)[view].0).map(|&distance| (want as u32, distance)));
            }
        }
        let astray = self.farthest.iter().max().map_or(0, |&most| u32::from(most));
        for (bearing, &(leaf, _)) in self.bearings.iter_mut().zip(&facts.meanings) {
            if bearing.excess > 0 && is_member(&leaves[leaf]) {
                bearing.excess += bearing.distances.iter().map(|it| u32::from(it.1)).min().unwrap_or(astray);
            }
        }

        let mut waiting = core::mem::take(&mut self.needs);
        waiting.retain(|need| self.farthest[need.0] > 0);
        loop {
            let blocked: HashSet<usize> = waiting.iter().map(|need| need.0).collect();
            let (ready, rest): (Vec<_>, Vec<_>) = waiting.into_iter().partition(|need| !blocked.contains(&need.1));
            if ready.is_empty() {
                return;
            }
            self.needs.extend(ready);
            waiting = rest;
        }
    }
}

/// How many links lead to `home` from each end that any do.
#[inline]
fn distances_to(home: End, sources: &HashMap<End, Vec<End>>) -> HashMap<End, u8> {
    let (mut distances, mut queue) = (HashMap::from([(home, 0)]), VecDeque::from([(home, 0u8)]));
    while let Some((end, distance)) = queue.pop_front() {
        for &source in sources.get(&end).into_iter().flatten() {
            if let Entry::Vacant(entry) = distances.entry(source) {
                queue.push_back((source, *entry.insert(FARTHEST.min(distance + 1))));
            }
        }
    }
    distances
}
