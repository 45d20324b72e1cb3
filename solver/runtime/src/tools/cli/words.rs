//! Wording that the commands share.

use std::format;
use std::io::{self, Write};
use std::prelude::rust_2024::*;

use solver_core::words::grouped;

use crate::facts::Facts;

/// Says something that is not part of the output.
pub fn note(text: &str) {
    let _ = writeln!(io::stderr(), "{text}");
}

/// `1 move`, `1,024 moves`.
pub fn counted(count: u64, noun: &str) -> String {
    solver_core::words::count(count, noun).to_string()
}

/// `11 moves`, or `5 moves at a cost of 17`.
pub fn length(facts: &Facts, moves: usize, cost: u64) -> String {
    let moves = counted(moves as u64, "move");
    if facts.has_cost { format!("{moves} at a cost of {}", grouped(cost)) } else { moves }
}

/// What a person typed, with nothing in it that a terminal would obey.
pub fn printable(text: &str) -> String {
    let replace = |character: char| match character {
        _ if character.is_whitespace() => ' ',
        _ if character.is_control() => char::REPLACEMENT_CHARACTER,
        _ => character,
    };
    text.chars().map(replace).collect()
}

/// `text` as one argument in a POSIX shell.
pub fn quote_for_shell(text: &str) -> String {
    if text.contains('\'') && !text.contains(['"', '$', '`', '\\', '!']) {
        format!("\"{text}\"")
    } else {
        format!("'{}'", text.replace('\'', r"'\''"))
    }
}
