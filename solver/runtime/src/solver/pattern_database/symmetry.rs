//! Finds symmetries, such as the diagonal of a square board or the turns of a ring.
//!
//! A symmetry takes every edge to an edge and every goal to a goal. So it takes a solution to one as dear, and a lower
//! bound for the image of a board holds for the board too: each database can be looked up once more, for nothing.

use std::collections::HashMap;
use std::vec::Vec;

use super::automaton::{NONE, identity, members};
use super::database::Abstraction;
use super::goals::Goal;

/// The most cells that are tried as images, and the most whole maps that are checked.
const MAX_TRIES: (usize, usize) = (1 << 16, 64);

/// The image of each cell, of each piece that a goal wants, and of each control.
pub struct Symmetry<const N: usize> {
    pub cells: [u8; N],
    pub pieces: [u8; N],
    pub controls: Vec<u32>,
}

impl<const N: usize> Abstraction<'_, N> {
    /// The identity, and then some other symmetries.
    pub fn symmetries(&self) -> Vec<Symmetry<N>> {
        let identity = identity();
        let controls = (0..self.automaton.slots.len() as u32).collect();
        let mut found = std::vec![Symmetry { cells: identity, pieces: identity, controls }];

        // A symmetry keeps how many edges shift a piece from one cell to another, which leaves few maps to check.
        let mut traffic = std::vec![[0u32; N]; N];
        for &(from, to) in self.automaton.edges.iter().flat_map(|edge| &edge.shifts) {
            traffic[usize::from(from)][usize::from(to)] += 1;
        }
        let busy: Vec<usize> = (0..N).filter(|&cell| traffic[cell] != [0; N]).collect();
        let controls: HashMap<u128, u32> = self.automaton.slots.iter().copied().zip(0..).collect();
        let (mut pending, mut tries, mut checks) = (std::vec![(0, identity)], 0, 0);
        while let Some((mapped, cells)) = pending.pop().filter(|_| tries < MAX_TRIES.0 && checks < MAX_TRIES.1) {
            let Some(&cell) = busy.get(mapped) else {
                found.extend((cells != identity).then(|| self.symmetry(cells, &controls)).flatten());
                checks += 1;
                continue;
            };
            for &image in busy.iter().rev() {
                let agrees = |&other: &usize| {
                    let its = usize::from(cells[other]);
                    its != image
                        && (traffic[cell][other], traffic[other][cell]) == (traffic[image][its], traffic[its][image])
                };
                if busy[..mapped].iter().all(agrees) {
                    let mut cells = cells;
                    cells[cell] = image as u8;
                    pending.push((mapped + 1, cells));
                }
            }
            tries += busy.len();
        }
        found
    }

    /// The symmetry that permutes the cells so, if there is one. `by_slots` gives a control for each set of slots.
    fn symmetry(&self, cells: [u8; N], by_slots: &HashMap<u128, u32>) -> Option<Symmetry<N>> {
        let Self { automaton, pieces, goals } = *self;
        let carry = |contents: &[u8; N], images: &[u8; N]| {
            let mut carried = [NONE; N];
            for (&cell, &content) in cells.iter().zip(contents).filter(|(_, content)| **content != NONE) {
                carried[usize::from(cell)] = Some(images[usize::from(content)]).filter(|&image| image != NONE)?;
            }
            Some(carried)
        };
        let control =
            |&slots: &u128| by_slots.get(&members(slots).fold(0, |set, cell| set | 1 << cells[cell])).copied();
        let controls: Vec<u32> = automaton.slots.iter().map(control).collect::<Option<_>>()?;
        for edge in &automaton.edges {
            let (to, source) = (controls[edge.to as usize], carry(&edge.source, &cells)?);
            let mut images = automaton.leaving(controls[edge.from as usize]);
            images.find(|image| (image.to, image.cost, image.source) == (to, edge.cost, source))?;
        }

        // The first goal shows which kind stands in for which, and so which piece for which.
        let first = goals.first()?;
        let image = goals.iter().find(|goal| goal.control == controls[first.control as usize])?;
        let (counts, mut images, mut taken) = (pieces.spare(&[NONE; N]), [NONE; N], 0u128);
        for (&kind, &cell) in first.wanted.iter().zip(&cells).filter(|(kind, _)| **kind != NONE) {
            let (kind, other) = (usize::from(kind), image.wanted[usize::from(cell)]);
            if images[kind] == NONE {
                (counts.get(usize::from(other)) == Some(&counts[kind]) && taken >> other & 1 == 0).then_some(())?;
                (0..counts[kind]).for_each(|place| images[kind + usize::from(place)] = other + place);
                taken |= 1 << other;
            }
        }
        for goal in goals {
            let image = Goal { control: controls[goal.control as usize], wanted: carry(&goal.wanted, &images)? };
            goals.binary_search(&image).ok()?;
        }
        Some(Symmetry { cells, pieces: images, controls })
    }
}
