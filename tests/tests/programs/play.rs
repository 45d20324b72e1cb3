//! `play`.

use crate::process::{Ran, example};

fn play(args: &[&str], input: impl AsRef<[u8]>) -> Ran {
    example("puzzles", &[&args[..1], &["play"], &args[1..]].concat(), input).ending(0)
}

#[test]
fn a_game_is_won_by_names_and_numbers() {
    let ran = play(&["missionaries"], "1\nc\nCC C, MM MC\nmm\nC\ncc\nM\nMC\nMC\n");
    let ran = ran.prints(&["  1. CC  2. MC  3. C\n", "Move 1: CC", "Move 11: MC", "Solved in 11 moves. Nobody"]);
    assert!(!ran.out.contains("Move 12"));
    let slow = "pair 1 10\nsolo 1\npair 1 5\nsolo 1\npair(1,2)";
    play(&["bridge"], slow).prints(&["Solved in 5 moves at a cost of 19. It can be done in 5 moves at a cost of 17."]);
}

#[test]
fn lines_may_be_typed_in_any_way() {
    let clean = play(&["hanoi"], "Shift(0 1)\nhint\nundo\n").out;
    for typed in
        ["\u{feff}Shift(0 1)\r\n\r\n HINT \r\n\tUndo", "shift 0, 1\nh\nu\nq\n2\n", "s 0 1\n:hint\nback\n", "1.\rh\ru"]
    {
        assert_eq!(play(&["hanoi"], typed).out, clean, "{typed:?}");
    }
    play(&["river"], "row mc\n").prints(&["Move 1: Row({\"MC\"})"]);
}

#[test]
fn a_mistake_is_explained_and_the_game_goes_on() {
    play(&["missionaries"], b"9\n0\nMM\nCC M C\nMX\n\xff\nundo\nundo\n").prints(&[
        "no move 9: the list goes from 1 to 3",
        "no move 0",
        "MM is not legal: the resulting state is not admissible",
        "Move 1: CC\nM is not legal",
        "not a move",
        "\n  MX\n  ^^\n",
        "not a move",
        "Took back CC.",
        "no move to take back",
    ]);
}

#[test]
fn hints_lead_out_of_dead_ends() {
    play(&["queens"], "Place(0) Place(10) Place(20)\nhint\nundo\nundo\nhint\nsolve\nrestart\n").prints(&[
        "This is a dead end. Undo 2 moves",
        "Try Place(12): 7 moves left",
        "Place(59)",
        "Took back Place(0).",
    ]);
    play(&["queens.three"], "2\n1\nhint\n").prints(&["No move is legal here", "No move is legal here", "no solution"]);
    play(&["jtag"], "h\nhint\n").prints(&["Move 1: High", "has no goal"]);
}

#[test]
fn a_hint_says_when_it_may_not_be_the_best() {
    let board = ["sliding.fifteen", "--from", "(14 1 9 6 4 8 12 5 7 2 3 0 10 11 13 15)", "--max-states", "20000"];
    play(&board, "hint\n").prints(&["Try ", "That may not be the best, which takes at least"]);
}

#[test]
fn any_state_of_any_graph_can_be_played() {
    play(&["lights_out", "--level", "Cross"], "hint\npress 5\n").prints(&["Try Press(5)", "Solved in 1 move."]);
    play(&["pancakes.nine"], "flip 3\nhint\nflip 3\n").prints(&["start at a goal", "Try Flip(3)", "Solved in 2"]);
    play(&["leaper.wide", "--max-states", "10"], "hint\n1\n").prints(&[
        "spent its budget",
        "limit of 10 expansions",
        "Move 1",
    ]);
}

#[test]
fn moves_and_commands_do_not_hide_each_other() {
    let ran = example("awkward", &["play"], "Undo\nundo\nu\nwrite 語\nunder\n").ending(0);
    ran.prints(&["Move 1: Undo", "Took back Undo", "could be Undo or Under", "Move 1: Write('語')", "Move 2: Under"]);
    example("awkward", &["play", "--from", "2 ()"], "Fall\n").fails_with(&["the rules went wrong"]);
}
