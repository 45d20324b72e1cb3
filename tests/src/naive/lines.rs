//! Lines, as the manual tells them: cell by cell, on a board of rows and columns.
//!
//! It has its own form of a line, and shares nothing with the compiler, which makes conditions of them.

use std::collections::BTreeMap;

/// The steps down and to the right of `Up`, `Down`, `Left` and `Right`.
const STEPS: [(isize, isize); 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];

/// A state that has only layers.
#[derive(Clone, Debug, PartialEq)]
pub struct Board {
    /// The columns of the grid, by which cells are numbered.
    pub stride: usize,
    /// The columns and the rows of the board.
    pub size: (usize, usize),
    /// The cells of each layer, ascending, once for each copy.
    pub layers: Vec<Vec<usize>>,
    /// The layers that are one cell.
    pub singles: Vec<usize>,
}

/// What a bracket asks of a cell.
#[derive(Clone, Debug, Default)]
pub struct Tests {
    /// It is in a layer of each of these.
    pub groups: Vec<Vec<usize>>,
    /// It is in no layer of these.
    pub excluded: Vec<Vec<usize>>,
}

/// One of the cells of a pattern. Each sort of variable is numbered apart.
#[derive(Clone, Debug)]
pub enum Cell {
    /// `(…)`.
    Plain(Tests),
    /// `s.c @ (…)`.
    Numbered(usize, Tests),
    /// `t.x @ (…)`.
    Named(usize, Tests),
    /// `t.x` again.
    Same(usize),
    /// `e.x @ (…)`.
    Run(usize, Tests),
}

/// One of the cells of a laid line.
#[derive(Clone, Debug)]
pub enum Laid {
    /// `(…)`.
    Layers(Vec<usize>),
    /// `t.x`.
    Named(usize),
    /// `e.x`.
    Run(usize),
}

/// One way in which a line matches.
#[derive(Clone, Debug, Default)]
pub struct Match {
    /// The place of its direction among the four.
    pub direction: usize,
    /// The value of each s-variable.
    pub numbers: BTreeMap<usize, usize>,
    /// The cells from its first to the edge.
    ray: Vec<usize>,
    /// The layers that it takes from each of its cells.
    taken: Vec<Vec<usize>>,
    named: BTreeMap<usize, Vec<usize>>,
    runs: BTreeMap<usize, Vec<Vec<usize>>>,
}

impl Board {
    fn has(&self, layer: usize, cell: usize) -> bool {
        self.layers[layer].contains(&cell)
    }

    /// What `tests` take from `cell`, if it passes them.
    fn take(&self, tests: &Tests, cell: usize) -> Option<Vec<usize>> {
        let first_there = |group: &Vec<usize>| group.iter().copied().find(|&layer| self.has(layer, cell));
        let mut taken = tests.groups.iter().map(first_there).collect::<Option<Vec<_>>>()?;
        taken.sort_unstable();
        taken.dedup();
        tests.excluded.iter().all(|group| first_there(group).is_none()).then_some(taken)
    }

    /// Every match of `cells` in one of `directions`, in order, where the s-variables of `numbers` are bound.
    pub fn matches(&self, directions: &[usize], cells: &[Cell], numbers: &BTreeMap<usize, usize>) -> Vec<Match> {
        let ((columns, rows), mut found) = (self.size, Vec::new());
        for direction in (0..4).filter(|direction| directions.contains(direction)) {
            let (down, right) = STEPS[direction];
            let next = |&(row, column): &(usize, usize)| {
                let (row, column) = (row.checked_add_signed(down)?, column.checked_add_signed(right)?);
                (row < rows && column < columns).then_some((row, column))
            };
            for first in (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column))) {
                let ray = std::iter::successors(Some(first), next).map(|(row, column)| row * self.stride + column);
                let begun = Match { direction, numbers: numbers.clone(), ray: ray.collect(), ..Match::default() };
                self.extend(begun, cells, &mut found);
            }
        }
        found
    }

    fn extend(&self, mut so_far: Match, cells: &[Cell], found: &mut Vec<Match>) {
        let Some((cell, later)) = cells.split_first() else { return found.push(so_far) };
        if let Cell::Run(name, _) = cell {
            so_far.runs.entry(*name).or_default();
            self.extend(so_far.clone(), later, found);
        }
        let Some(&here) = so_far.ray.get(so_far.taken.len()) else { return };
        let taken = match cell {
            Cell::Plain(tests) | Cell::Named(_, tests) | Cell::Run(_, tests) => self.take(tests, here),
            Cell::Numbered(name, tests) => {
                self.take(tests, here).filter(|_| *so_far.numbers.entry(*name).or_insert(here) == here)
            }
            Cell::Same(name) => Some(so_far.named[name].clone()).filter(|it| it.iter().all(|&it| self.has(it, here))),
        };
        let Some(taken) = taken else { return };
        so_far.taken.push(taken.clone());
        match cell {
            Cell::Run(name, _) => {
                so_far.runs.entry(*name).or_default().push(taken);
                return self.extend(so_far, cells, found);
            }
            Cell::Named(name, _) => drop(so_far.named.insert(*name, taken)),
            _ => {}
        }
        self.extend(so_far, later, found);
    }

    /// The board once `laid` is in the place of what was `matched`.
    #[must_use]
    pub fn lay(&self, matched: &Match, laid: &[Laid]) -> Self {
        let mut board = self.clone();
        for (layers, cell) in matched.taken.iter().zip(&matched.ray) {
            for &layer in layers {
                let place = board.layers[layer].iter().position(|member| member == cell).expect("it was there");
                board.layers[layer].remove(place);
            }
        }
        let put = laid.iter().flat_map(|laid| match laid {
            Laid::Layers(layers) => vec![layers.clone()],
            Laid::Named(name) => vec![matched.named[name].clone()],
            Laid::Run(name) => matched.runs[name].clone(),
        });
        for (layers, &cell) in put.zip(&matched.ray) {
            for layer in layers {
                if self.singles.contains(&layer) {
                    board.layers[layer].clear();
                }
                if let Err(place) = board.layers[layer].binary_search(&cell) {
                    board.layers[layer].insert(place, cell);
                }
            }
        }
        board
    }
}
