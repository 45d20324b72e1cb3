//! Reads what a player types.
//!
//! A line is, in this order: moves as the rules spell them; a number from the list; a command; a move in any case and
//! with any punctuation; the beginning of a move's name; a command's initial. So a puzzle's own moves are always
//! within reach, and a `:` before a command keeps that within reach too.

use std::prelude::rust_2024::*;
use std::{format, vec};

use crate::tools::cli::failure::point_at;
use crate::tools::view::{Move, State, View};

/// The most moves that a complaint lists.
const LISTED: usize = 6;
/// Of more moves than this, only those that are legal are compared with what was typed.
const COMPARED: u64 = 1 << 16;

pub enum Entry {
    Moves(Vec<Move>),
    Command(Command),
    Why(Move),
}

#[derive(Clone, Copy)]
pub enum Command {
    Hint,
    Undo,
    Restart,
    Moves,
    Solve,
    Help,
    Quit,
}

/// The meaning of `line`, where the moves on offer are `legal`; or else a complaint.
pub fn read(view: &dyn View, legal: &[(Move, State)], line: &str) -> Result<Entry, String> {
    let error = match view.parse_move(line) {
        Ok(mv) => return Ok(Entry::Moves(vec![mv])),
        Err(error) => error,
    };
    if let Some(moves) = several(view, line) {
        return Ok(Entry::Moves(moves));
    }
    if let Ok(number) = line.trim_end_matches(['.', ')']).parse::<i128>() {
        let chosen = usize::try_from(number).ok().and_then(|number| legal.get(number.checked_sub(1)?));
        return chosen.map(|&(mv, _)| Entry::Moves(vec![mv])).ok_or_else(|| match legal.len() {
            0 => "No move is legal here.".to_string(),
            last => format!("There is no move {number}: the list goes from 1 to {last}."),
        });
    }
    let word = line.trim_start_matches([':', '/']).to_lowercase();
    if word.split_whitespace().next() == Some("why") {
        let (_, mv) = line.split_once(char::is_whitespace).ok_or("Type `why` and a move.")?;
        return one(view, legal, mv.trim()).map(Entry::Why);
    }
    if let Some(command) = command(&word) {
        return Ok(Entry::Command(command));
    }
    match *resembling(view, legal, line) {
        [mv] => Ok(Entry::Moves(vec![mv])),
        [] => initial(&word).map(Entry::Command).ok_or_else(|| {
            let mut shown = legal.iter().map(|&(mv, _)| view.show_move(mv));
            // The parser blames a name in another case, which is no mistake here.
            if let Some(like) = shown.find(|mv| error.range().start == 0 && words(mv).first() == words(line).first()) {
                return format!("That move has other arguments, as in {like}.");
            }
            let (line, marks) = point_at(line, &error);
            format!("That is not a move: {error}\n  {line}\n  {marks}\nType a move's number, or `help`.")
        }),
        ref moves => {
            let names: Vec<String> = moves.iter().take(LISTED).map(|&mv| view.show_move(mv)).collect();
            Err(format!(
                "That could be {}{}.",
                names.join(" or "),
                if moves.len() > LISTED { " or others" } else { "" }
            ))
        }
    }
}

/// The same for text that must be one move.
pub fn one(view: &dyn View, legal: &[(Move, State)], text: &str) -> Result<Move, String> {
    match (read(view, legal, text), view.parse_move(text)) {
        (Ok(Entry::Moves(moves)), _) if moves.len() == 1 => Ok(moves[0]),
        (Err(complaint), _) if !resembling(view, legal, text).is_empty() => Err(complaint),
        (_, parsed) => parsed.map_err(|error| {
            let (line, marks) = point_at(text, &error);
            format!("{error}\n  {line}\n  {marks}")
        }),
    }
}

fn command(word: &str) -> Option<Command> {
    Some(match word {
        "hint" => Command::Hint,
        "undo" => Command::Undo,
        "restart" => Command::Restart,
        "moves" => Command::Moves,
        "solve" => Command::Solve,
        "help" | "?" => Command::Help,
        "quit" => Command::Quit,
        _ => return None,
    })
}

/// Short and other names of commands, which give way to moves.
fn initial(word: &str) -> Option<Command> {
    Some(match word {
        "h" => Command::Hint,
        "u" | "back" => Command::Undo,
        "q" | "exit" => Command::Quit,
        _ => return None,
    })
}

/// Moves side by side, as `assert solves` lists them. Each ends where the parser finds more than a move.
fn several(view: &dyn View, mut text: &str) -> Option<Vec<Move>> {
    let mut moves = Vec::new();
    while !text.is_empty() {
        let end = view.parse_move(text).map_or_else(|error| error.range().start, |_| text.len());
        moves.push(view.parse_move(&text[..end]).ok()?);
        text = &text[end..];
    }
    Some(moves)
}

/// The moves that are `line` but for case and punctuation or, failing those, whose names begin as its first word does.
fn resembling(view: &dyn View, legal: &[(Move, State)], line: &str) -> Vec<Move> {
    let typed = words(line);
    let Some((name, arguments)) = typed.split_first() else { return Vec::new() };
    let (mut same, mut begun) = (Vec::new(), Vec::new());
    let all = view.facts().moves;
    let candidates: Vec<_> = if all <= COMPARED { (0..all).collect() } else { legal.iter().map(|it| it.0).collect() };
    for mv in candidates {
        match words(&view.show_move(mv)).split_first() {
            Some((its_name, its_arguments)) if its_arguments == arguments && its_name.starts_with(name) => {
                if its_name == name { &mut same } else { &mut begun }.push(mv);
            }
            _ => (),
        }
    }
    if same.is_empty() { begun } else { same }
}

fn words(text: &str) -> Vec<String> {
    let is_gap = |character: char| character.is_whitespace() || "()[]{},'\"‘’“”".contains(character);
    text.split(is_gap).filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
}
