//! Lights Out, with levels and a hint button. The game has no rules and no search of its own: the levels come from
//! `puzzles/lights_out.rs`, where one that cannot be won does not compile, and a hint is one read of a table.

use std::io::{self, Write};

use reference::lights_out::{GRAPH, LEVELS, Move, SIDE, State};
use solver::Node;

fn main() -> io::Result<()> {
    let out = &mut io::stdout();
    writeln!(out, "Put out every light (#). Type a square, such as b2, to toggle it and its neighbours.")?;
    writeln!(out, "Type hint, undo or quit at any time.")?;
    for &(name, level) in LEVELS {
        let start = GRAPH.node(level).expect("every level is in the graph");
        let par = start.distance().expect("the compiler proved that every level can be won");
        writeln!(out, "\nLevel {name}, par {par}")?;
        let Some(presses) = play(start, out)? else { return Ok(()) };
        writeln!(out, "{name} solved in {presses} (par {par}).")?;
    }
    writeln!(out, "\nThat was the last level.")
}

/// How many presses the player took, unless they left.
fn play(start: Node<State>, out: &mut impl Write) -> io::Result<Option<usize>> {
    let (mut node, mut history, mut marked) = (start, Vec::new(), None);
    while !node.is_goal() {
        draw(node.state(), marked.take(), out)?;
        let Some(line) = io::stdin().lines().next().transpose()? else { return Ok(None) };
        match line.trim().to_lowercase().as_str() {
            "quit" => return Ok(None),
            "hint" => marked = node.hint(),
            "undo" => node = history.pop().unwrap_or(node),
            square => match press(square).and_then(|mv| node.step(mv)) {
                Some(next) => history.push(std::mem::replace(&mut node, next)),
                None => writeln!(out, "Type a square from a1 to {}, or hint, undo or quit.", name(LAST))?,
            },
        }
    }
    Ok(Some(history.len()))
}

const LAST: Move = Move::ALL[Move::ALL.len() - 1];

fn name(Move::Press(cell): Move) -> String {
    let (row, column) = (cell / SIDE as u8, cell % SIDE as u8);
    format!("{}{}", char::from(b'a' + column), row + 1)
}

fn press(square: &str) -> Option<Move> {
    Move::ALL.iter().copied().find(|&mv| name(mv) == square.replace(' ', ""))
}

fn draw(state: State, hint: Option<Move>, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "  {}", ('a'..).take(SIDE as usize).flat_map(|letter| [' ', letter, ' ']).collect::<String>())?;
    for (row, lights) in (0..).zip(state.show().to_string().lines()) {
        write!(out, "{} ", row + 1)?;
        for (column, light) in (0..).zip(lights.chars()) {
            let (left, right) =
                if hint == Some(Move::Press(row * SIDE as u8 + column)) { ('[', ']') } else { (' ', ' ') };
            write!(out, "{left}{light}{right}")?;
        }
        writeln!(out)?;
    }
    hint.map_or(Ok(()), |mv| writeln!(out, "Try {}.", name(mv)))
}
