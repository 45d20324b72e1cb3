//! A program written for the 15-puzzle alone: IDA* on three additive tables, each of five tiles and the gap.

/// The tiles of each table.
const GROUPS: [[u8; 5]; 3] = [[1, 2, 3, 4, 5], [6, 7, 8, 9, 10], [11, 12, 13, 14, 15]];

fn neighbours(cell: usize) -> impl Iterator<Item = usize> {
    let (up, left) = ((cell >= 4).then(|| cell - 4), (!cell.is_multiple_of(4)).then(|| cell - 1));
    [up, left, (cell % 4 < 3).then(|| cell + 1), (cell < 12).then(|| cell + 4)].into_iter().flatten()
}

/// An index is four bits for the gap's cell, and then four for that of each tile.
fn table(tiles: &[u8]) -> Vec<u8> {
    let mut table = vec![u8::MAX; 1 << (4 * (tiles.len() + 1))];
    let goal = tiles.iter().zip(1..).fold(0, |index, (&tile, place)| index | u32::from(tile) << (4 * place));
    let (mut layer, mut next, mut depth) = (vec![goal], Vec::new(), 0);
    table[goal as usize] = 0;
    while !layer.is_empty() {
        while let Some(index) = layer.pop() {
            if table[index as usize] != depth {
                continue;
            }
            let gap = (index & 15) as usize;
            for cell in neighbours(gap) {
                let mut hit = 0;
                for place in 1..=tiles.len() {
                    if (index >> (4 * place) & 15) as usize == cell {
                        hit = place;
                    }
                }
                let swap = (gap ^ cell) as u32;
                if hit == 0 {
                    let moved = index ^ swap;
                    if table[moved as usize] > depth {
                        table[moved as usize] = depth;
                        layer.push(moved);
                    }
                } else {
                    let moved = index ^ swap ^ (swap << (4 * hit));
                    if table[moved as usize] > depth + 1 {
                        table[moved as usize] = depth + 1;
                        next.push(moved);
                    }
                }
            }
        }
        std::mem::swap(&mut layer, &mut next);
        depth += 1;
    }
    table
}

struct Search<'a> {
    tables: &'a [Vec<u8>],
    /// For each tile, its table and its shift in that table's index.
    places: [(usize, u32); 16],
    board: [u8; 16],
    indexes: [u32; 4],
}

impl Search<'_> {
    fn estimate(&self, gap: usize) -> u32 {
        self.tables.iter().zip(self.indexes).map(|(table, index)| u32::from(table[index as usize | gap])).sum()
    }

    fn solves_within(&mut self, gap: usize, previous: usize, moves: u32) -> bool {
        for cell in neighbours(gap) {
            if cell == previous {
                continue;
            }
            let tile = self.board[cell];
            let (table, shift) = self.places[usize::from(tile)];
            let swap = ((gap ^ cell) as u32) << shift;
            self.indexes[table] ^= swap;
            let estimate = self.estimate(cell);
            if estimate < moves {
                if estimate == 0 && cell == 0 {
                    return true;
                }
                self.board[gap] = tile;
                if self.solves_within(cell, gap, moves - 1) {
                    return true;
                }
                self.board[cell] = tile;
            }
            self.indexes[table] ^= swap;
        }
        false
    }
}

/// The fewest moves for each board, none of which may be solved already.
pub fn fewest_moves(boards: &[[u8; 16]]) -> Vec<u64> {
    let tables: Vec<_> = GROUPS.iter().map(|tiles| table(tiles)).collect();
    let mut places = [(0, 0); 16];
    for (table, tiles) in GROUPS.iter().enumerate() {
        tiles.iter().zip(1..).for_each(|(&tile, place)| places[usize::from(tile)] = (table, 4 * place));
    }
    let solve = |&board: &[u8; 16]| {
        let mut search = Search { tables: &tables, places, board, indexes: [0; 4] };
        for (cell, &tile) in (0..).zip(&board).filter(|(_, tile)| **tile != 0) {
            let (table, shift) = places[usize::from(tile)];
            search.indexes[table] |= cell << shift;
        }
        let gap = board.iter().position(|&tile| tile == 0).expect("a board has a gap");
        let mut bound = search.estimate(gap);
        while !search.solves_within(gap, usize::MAX, bound) {
            bound += 2;
        }
        bound.into()
    };
    boards.iter().map(solve).collect()
}
