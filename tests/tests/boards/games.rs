//! The two games, against their rules written again in Rust.

use pathfinding::prelude::bfs;
use reference::{quarry, sokoban};

type Rows = Vec<Vec<char>>;

fn rows(board: impl ToString) -> Rows {
    board.to_string().lines().map(|row| row.chars().collect()).collect()
}

fn find(rows: &Rows, kinds: &str) -> Option<(usize, usize)> {
    rows.iter().enumerate().find_map(|(y, row)| Some((y, row.iter().position(|&it| kinds.contains(it))?)))
}

fn fewest_moves(level: &Rows, successors: fn(&Rows) -> Vec<Rows>, unfinished: &str) -> usize {
    bfs(level, successors, |rows| find(rows, unfinished).is_none()).unwrap().len() - 1
}

fn pushes(rows: &Rows) -> Vec<Rows> {
    let (y, x) = find(rows, "@+").unwrap();
    let push = |(down, right): (isize, isize)| {
        let at = |steps: isize| (y.wrapping_add_signed(down * steps), x.wrapping_add_signed(right * steps));
        let is = |steps, kinds: &str| kinds.contains(rows[at(steps).0][at(steps).1]);
        let mut next = rows.clone();
        let mut put = |steps, on, off| next[at(steps).0][at(steps).1] = if is(steps, ".*+") { on } else { off };
        match () {
            () if is(1, "$*") && is(2, " .") => put(2, '*', '$'),
            () if is(1, " .") => (),
            () => return None,
        }
        put(0, '.', ' ');
        put(1, '+', '@');
        Some(next)
    };
    [(-1, 0), (1, 0), (0, -1), (0, 1)].into_iter().filter_map(push).collect()
}

fn digs(rows: &Rows) -> Vec<Rows> {
    let (y, x) = find(rows, "@").unwrap();
    let is = |y: usize, x: usize, kinds: &str| rows.get(y).is_some_and(|row| kinds.contains(row[x]));
    let walk = |to: usize, beyond: usize| match () {
        () if is(y, to, " :*") => Some(vec![(y, to, '@')]),
        () if is(y, to, "O") && is(y, beyond, " ") => Some(vec![(y, to, '@'), (y, beyond, 'O')]),
        () => (y > 0 && is(y - 1, x, " ") && is(y - 1, to, " *")).then(|| vec![(y - 1, to, '@')]),
    };
    let moves = [walk(x - 1, x.wrapping_sub(2)), walk(x + 1, x + 2), is(y + 1, x, ":*").then(|| vec![(y + 1, x, '@')])];
    let settled = |changes: Vec<(usize, usize, char)>| {
        let mut next = rows.clone();
        changes.into_iter().chain([(y, x, ' ')]).for_each(|(y, x, square)| next[y][x] = square);
        for (y, x) in (0..rows.len()).flat_map(|_| 1..rows.len()).flat_map(|y| (0..rows[0].len()).map(move |x| (y, x)))
        {
            if next[y][x] == ' ' && "@O*".contains(next[y - 1][x]) {
                next[y][x] = std::mem::replace(&mut next[y - 1][x], ' ');
            }
        }
        next
    };
    moves.into_iter().flatten().map(settled).collect()
}

#[test]
fn sokoban_is_solved_in_the_fewest_moves_by_its_hints() {
    for (&(name, level), solution) in sokoban::LEVELS.iter().zip(sokoban::SOLUTIONS) {
        assert_eq!(solution.len(), fewest_moves(&rows(level.show()), pushes, "$"), "level {name}");
        let end = solution.iter().fold(level, |state, &mv| {
            assert_eq!(sokoban::GRAPH.node(state).unwrap().hint(), Some(mv));
            state.step(mv).unwrap()
        });
        assert_eq!(end.is_goal(), Ok(true));
    }
}

#[test]
fn the_quarry_has_the_right_moves_in_every_state() {
    for node in quarry::GRAPH.nodes() {
        let successors: Vec<_> = node.edges().map(|(_, next)| rows(next.state().show())).collect();
        assert_eq!(successors, digs(&rows(node.state().show())), "\n{}", node.state().show());
    }
    for (&(name, level), solution) in quarry::LEVELS.iter().zip(quarry::SOLUTIONS) {
        assert_eq!(solution.len(), fewest_moves(&rows(level.show()), digs, "*"), "level {name}");
    }
}
