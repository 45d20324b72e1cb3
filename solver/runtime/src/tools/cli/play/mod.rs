//! `play`.

mod entry;

use std::format;
use std::io::{self, BufRead, IsTerminal, Write};
use std::ops::ControlFlow;
use std::prelude::rust_2024::*;

use console::{Alignment, Term, measure_text_width, pad_str, style};
use entry::{Command, Entry};

use super::Exit;
use super::answer::{AT_GOAL, Answer, Query, board_or_text, distance_left, doubt, is_event, write_steps};
use super::failure::Failure;
use super::why::why;
use super::words::{counted, length};
use crate::check::many_tries;
use crate::facts::Facts;
use crate::puzzle::Prospect;
use crate::search::budget::Budget;
use crate::text::is_space;
use crate::tools::view::{Move, Path, State, View};
use crate::{NoSolution, Refusal};

/// The most moves that are listed unasked.
const LISTED: usize = 40;

const HELP: &str = "\
Type a move's number or its name. Case and brackets do not matter, and the
beginning of a name will do. Moves spelt as in the list may share a line.
  hint     the next best move
  undo     take back the last move
  restart  take back every move
  moves    list every legal move
  why X    say what the rules make of the move X
  solve    show the best solution from here
  quit     leave, as the end of input does";

struct Game<'a> {
    view: &'a dyn View,
    facts: &'static Facts,
    query: &'a Query,
    /// Each move made, the state that it led to, and the cost so far.
    history: Vec<(Move, State, u64)>,
    /// Whether the best solution has been out of reach, so that any will do.
    is_hard: bool,
    out: &'a mut dyn Write,
}

pub fn play(view: &dyn View, query: &Query, out: &mut dyn Write) -> Result<Exit, Failure> {
    if let Some(why) = many_tries(view.facts()).filter(|_| !is_listable(view.facts())) {
        return Err(Failure::new(format!("the moves cannot be listed, because {why}")));
    }
    let mut game = Game { view, facts: view.facts(), query, history: Vec::new(), is_hard: false, out };
    writeln!(game.out, "Playing {}. Type a move or its number, or hint, undo, help or quit.", game.facts.name)?;
    if view.is_goal(&query.from)? {
        writeln!(game.out, "You start at a goal: the game ends when you come to one again.")?;
    }
    game.show(LISTED)?;
    while let Some(text) = game.ask()? {
        for line in text.split('\r').map(|line| line.trim_matches(is_space)).filter(|line| !line.is_empty()) {
            let made = game.history.len();
            if game.respond(line)?.is_break() {
                return Ok(Exit::Done);
            }
            if game.history.len() != made {
                game.show(LISTED)?;
            }
        }
    }
    Ok(Exit::Done)
}

/// Whether the moves of one state fit a search's whole budget.
fn is_listable(facts: &Facts) -> bool {
    Budget::DEFAULT.expansions_for(facts) > 0
}

/// The move that `text` means in `state`, as a player would type it; or else a complaint.
pub fn one_move(view: &dyn View, state: &State, text: &str) -> Result<Move, String> {
    if let Ok(mv) = view.parse_move(text) {
        return Ok(mv);
    }
    let mut legal = Vec::new();
    // The move that is asked about may be the one at fault.
    if is_listable(view.facts()) {
        _ = view.legal_moves(state, &mut legal);
    }
    entry::one(view, &legal, text)
}

impl Game<'_> {
    fn state(&self) -> &State {
        self.history.last().map_or(&self.query.from, |(_, state, _)| state)
    }

    fn cost(&self) -> u64 {
        self.history.last().map_or(0, |&(_, _, cost)| cost)
    }

    /// The next line, or `None` at the end of input.
    fn ask(&mut self) -> io::Result<Option<String>> {
        let (mut line, is_typed) = (Vec::new(), io::stdin().is_terminal());
        if is_typed {
            write!(self.out, "> ")?;
        }
        self.out.flush()?;
        if io::stdin().lock().read_until(b'\n', &mut line)? == 0 {
            return write!(self.out, "{}", if is_typed { "\n" } else { "" }).map(|()| None);
        }
        Ok(Some(String::from_utf8_lossy(&line).into_owned()))
    }

    /// Does what `line` says. Breaks if that ends the game.
    fn respond(&mut self, line: &str) -> Result<ControlFlow<()>, Failure> {
        match entry::read(self.view, &self.view.successors(self.state())?, line) {
            Ok(Entry::Moves(moves)) => return self.make(&moves),
            Ok(Entry::Why(mv)) => why(self.view, &self.state().clone(), mv, self.out)?,
            Ok(Entry::Command(command)) => match command {
                Command::Hint => self.advise(Self::hint)?,
                Command::Solve => self.advise(Self::solution)?,
                Command::Undo => self.take_back(1)?,
                Command::Restart => self.take_back(usize::MAX)?,
                Command::Moves => self.show(usize::MAX)?,
                Command::Help => writeln!(self.out, "{HELP}")?,
                Command::Quit => return Ok(ControlFlow::Break(())),
            },
            Err(complaint) => writeln!(self.out, "{}", style(complaint).yellow())?,
        }
        Ok(ControlFlow::Continue(()))
    }

    /// Shows the state and the first `most` of its legal moves.
    fn show(&mut self, most: usize) -> Result<(), Failure> {
        writeln!(self.out, "\n{}", style(board_or_text(self.view, self.state())).bold())?;
        let legal = self.view.successors(self.state())?;
        let name = |mv| self.view.show_move(mv) + if is_event(self.view, mv) { " (event)" } else { "" };
        let names: Vec<String> = legal.iter().take(most).map(|&(mv, _)| name(mv)).collect();
        let digits = names.len().to_string().len();
        let width = names.iter().map(|name| measure_text_width(name)).max().unwrap_or(0);
        let columns = (usize::from(Term::stdout().size().1) / (digits + width + 4)).max(1);
        for (number, name) in (1..).zip(&names) {
            write!(self.out, "  {} ", style(format!("{number:digits$}.")).cyan())?;
            if number % columns == 0 || number == names.len() {
                writeln!(self.out, "{name}")?;
            } else {
                write!(self.out, "{}", pad_str(name, width, Alignment::Left, None))?;
            }
        }
        if legal.is_empty() {
            writeln!(self.out, "No move is legal here. Type undo, restart or quit.")?;
        } else if legal.len() > names.len() {
            writeln!(self.out, "  and {} more, which `moves` lists", legal.len() - names.len())?;
        }
        Ok(())
    }

    /// Makes moves up to the first that is not legal. Breaks if one wins.
    fn make(&mut self, moves: &[Move]) -> Result<ControlFlow<()>, Failure> {
        for &mv in moves {
            let name = self.view.show_move(mv);
            match self.view.step(self.state(), mv) {
                Ok(next) => self.history.push((mv, next, self.cost() + u64::from(self.view.cost(self.state(), mv)?))),
                Err(Refusal::Fault(fault)) => return Err(fault.into()),
                Err(refusal) => {
                    writeln!(self.out, "{}", style(format!("{name} is not legal: {refusal}.")).yellow())?;
                    break;
                }
            }
            writeln!(self.out, "Move {}: {name}", self.history.len())?;
            if self.view.is_goal(self.state())? {
                return Ok(ControlFlow::Break(self.congratulate()?));
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    fn congratulate(&mut self) -> io::Result<()> {
        let (moves, cost) = (self.history.len(), self.cost());
        let solved = style(format!("Solved in {}.", length(self.facts, moves, cost))).green().bold();
        let is_embedded = self.view.look_up(&self.query.from) != Prospect::Unknown;
        let verdict = match is_embedded.then(|| self.query.answer(self.view).path) {
            Some(Ok(best)) if (best.cost, best.steps.len()) == (cost, moves) => " Nobody can do better.".to_string(),
            Some(Ok(best)) if !best.steps.is_empty() => {
                format!(" It can be done in {}.", length(self.facts, best.steps.len(), best.cost))
            }
            _ => String::new(),
        };
        writeln!(self.out, "\n{}\n{solved}{verdict}", style(board_or_text(self.view, self.state())).bold())
    }

    fn take_back(&mut self, count: usize) -> io::Result<()> {
        match *self.history.split_off(self.history.len().saturating_sub(count)) {
            [] => writeln!(self.out, "There is no move to take back."),
            [(mv, ..)] => writeln!(self.out, "Took back {}.", self.view.show_move(mv)),
            ref moves => writeln!(self.out, "Took back {} moves.", moves.len()),
        }
    }

    /// Lets `tell` speak of the best solution from here, or else of any, or says why there is none to speak of.
    fn advise(&mut self, tell: impl FnOnce(&mut Self, &Path) -> io::Result<()>) -> Result<(), Failure> {
        let answer = if self.has_left_winnable_states() {
            Answer { path: Err(NoSolution::Unsolvable), search: None, trusts_estimate: self.facts.embeds_estimated() }
        } else {
            let (is_any, is_patient) = (self.is_hard || !self.view.has_own_estimate(), !self.is_hard);
            let query = Query { from: self.state().clone(), is_any, is_patient, ..self.query.clone() };
            let mut answer = query.answer(self.view);
            if !is_any && matches!(answer.path, Err(NoSolution::OverBudget)) {
                answer = Query { is_any: true, is_patient: false, ..query }.answer(self.view);
            }
            self.is_hard |= answer.path.as_ref().is_ok_and(|path| path.lower_bound.is_some());
            answer
        };
        match answer.proved() {
            Ok(Some(path)) if path.steps.is_empty() => writeln!(self.out, "{AT_GOAL}"),
            Ok(Some(path)) => tell(self, path),
            Ok(None) => match self.moves_to_undo() {
                Some(moves) => {
                    let proviso = if answer.trusts_estimate { " That is so if `Estimate` is right." } else { "" };
                    writeln!(self.out, "This is a dead end. Undo {} to leave it.{proviso}", counted(moves, "move"))
                }
                None => writeln!(self.out, "{}", answer.no_solution(self.view, self.state())),
            },
            Err(Failure::Explained { message, .. }) if matches!(answer.path, Err(NoSolution::OverBudget)) => {
                writeln!(self.out, "No solution turned up: {message}.")
            }
            Err(failure) => return Err(failure),
        }?;
        Ok(())
    }

    fn solution(&mut self, path: &Path) -> io::Result<()> {
        write_steps(self.view, path, self.out)?;
        path.lower_bound.iter().try_for_each(|_| writeln!(self.out, "{}", doubt(self.facts, path).trim_start()))
    }

    fn hint(&mut self, path: &Path) -> io::Result<()> {
        let (mv, _) = path.steps[0];
        let verb = if is_event(self.view, mv) { "Wait for" } else { "Try" };
        writeln!(self.out, "{verb} {}: {}", style(self.view.show_move(mv)).bold(), distance_left(self.facts, path))
    }

    /// Whether the game began in the tables and is no longer in them, which only leave out dead ends.
    fn has_left_winnable_states(&self) -> bool {
        let is_embedded = |state| self.view.look_up(state) != Prospect::Unknown;
        is_embedded(&self.query.from) && !is_embedded(self.state())
    }

    /// How many moves back the game could still be won, if the tables tell.
    fn moves_to_undo(&self) -> Option<u64> {
        let mut states = self.history.iter().rev().map(|(_, state, _)| state).chain([&self.query.from]);
        states.position(|state| matches!(self.view.look_up(state), Prospect::Winnable { .. })).map(|moves| moves as u64)
    }
}
