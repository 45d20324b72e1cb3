//! What the docs of a module say of its puzzle.

use solver_back::explore::Solution;
use solver_model::rules::Mode;
use solver_model::words::{count, grouped, shortened};

use super::Emitter;
use super::spelling::code;

/// How many moves are shown at each end of a long solution.
const SHOWN_AT_EACH_END: usize = 25;
/// Where lines of moves are broken.
const LINE_WIDTH: usize = 80;
/// The most characters that are shown of one state or move.
const LONGEST_TERM: usize = 300;

impl Emitter<'_> {
    /// Markdown on the puzzle's size and its best solution.
    pub(super) fn summary(&self) -> String {
        let name = code(&self.module.name.text);
        let Some(explored) = self.explored else { return format!("The puzzle {name}.") };
        let moves = count(self.rules.move_count(), "move");
        let mut text =
            format!("The puzzle {name} has {moves} and a state of {}. ", count(self.rules.state_bits(), "bit"));
        let Some(graph) = &explored.graph else {
            let proved = if self.rules.graph.mode == Mode::Test { " A test proves its claims." } else { "" };
            return text + "Its graph is left to be searched at run time." + proved;
        };
        let (states, transitions) =
            (count(graph.states as u64, "state"), count(graph.transitions as u64, "transition"));
        text += &match self.rules.graph.mode {
            Mode::Winnable => format!("The part of its graph that can be won has {states} and {transitions}.\n\n"),
            Mode::Solutions => "Only its best solutions are embedded.\n\n".to_string(),
            _ => format!("Its graph has {states} and {transitions}.\n\n"),
        };
        let start = code(&shortened(self.rules.show_state(&self.rules.unpack(&explored.starts[0])), LONGEST_TERM));
        text + &match &graph.solution {
            None if self.rules.goals.is_empty() => format!("It starts at {start}, and has no goal."),
            None => format!("No goal can be reached from its start, {start}."),
            Some(solution) if solution.moves.is_empty() => format!("Its start, {start}, is a goal."),
            Some(solution) => self.show_solution(&start, solution),
        }
    }

    fn show_solution(&self, start: &str, Solution { moves, cost }: &Solution) -> String {
        let length = count(moves.len() as u64, "move");
        let cost = if *cost == moves.len() as u64 { String::new() } else { format!(" and costs {}", grouped(*cost)) };
        let lines = match moves.len().saturating_sub(2 * SHOWN_AT_EACH_END) {
            0..SHOWN_AT_EACH_END => self.lines_of(moves),
            left_out => {
                let (head, tail) = (&moves[..SHOWN_AT_EACH_END], &moves[SHOWN_AT_EACH_END + left_out..]);
                format!("{}\n… {} more …\n{}", self.lines_of(head), grouped(left_out as u64), self.lines_of(tail))
            }
        };
        // Each line begins with a move's name, so none can end the block.
        format!("From {start}, the best solution has {length}{cost}:\n\n```text\n{lines}\n```")
    }

    fn lines_of(&self, moves: &[u64]) -> String {
        let mut lines: Vec<String> = Vec::new();
        for shown in
            moves.iter().map(|&index| shortened(self.rules.show_move(&self.rules.move_at(index)), LONGEST_TERM))
        {
            match lines.last_mut() {
                Some(line) if line.chars().count() + shown.chars().count() < LINE_WIDTH => {
                    *line += &format!(" {shown}")
                }
                _ => lines.push(shown),
            }
        }
        lines.join("\n")
    }
}
