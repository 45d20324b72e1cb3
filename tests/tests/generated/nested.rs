//! Records, unions, `bool` and collections inside collections, in Rust and as text.

use solver::{Bag, Misfit, Puzzle, Sequence};

use crate::text::refusals;
use crate::{assert_moves_agree, assert_round_trip, states};
use post::{Colour, Log, Move, Msg, START, State};

solver::puzzle! {
    /// A field and a move of every kind of compound type.
    #[graph(runtime)]
    pub mod post {
        pub const OPEN = true;
        pub const CORNERS = (0 0) (0 2) (2 2);
        pub const GRID = ((1 2) () (3));
        pub const FIRST = (Ready 2);

        type Colour = Red | Green;
        type Msg = Commit | (Ready, 0..=2) | Abort | (Paint, Colour, [bool; ..=2]);

        state {
            open: bool,
            at: (0..=2, 'a'..='c', Colour),
            tubes: [['R' | 'G'; ..=3]; 2],
            queue: [Msg; ..=2],
            sent: {Msg},
            pairs: {(0..=3, bool); ..=3},
            log: [Idle | (Busy, {0..=2}); 2],
        }
        moves { Send(Msg), Go((0..=1, bool)), Load([{Colour}; ..=2]), Flip(bool) }

        start { open: false, at: (0 'a' Red), tubes: (("RG") ()), queue: (), sent: {}, pairs: {}, log: (Idle Idle) };

        Try {
            Send(t.m) {..}, if <Len ..state.queue> < 2 = { queue: (..state.queue t.m), sent: <Insert state.sent t.m> };
            Go((s.n s.b)) {..}, if <Len ..state.pairs> < 3
                = { pairs: {(s.n s.b) ..state.pairs}, at[0]: s.n, log[s.n]: (Busy {s.n 2}) };
            Flip(s.b) { tubes: ((s.x e.1) (e.2)) } = { open: s.b, tubes: ((e.1) (s.x e.2)) };
            e._ = Imposs;
        }
    }
}

const TEXT: &str = concat!(
    r#"true (2 'c' Green) (("G") ("RRG")) (Abort (Paint Red (true false))) {Commit (Ready 0) (Ready 2) Abort} "#,
    "{(0 true) (3 false) (3 false)} (Idle (Busy {0 2}))"
);

fn build(at: u8, sent: &[Msg]) -> Result<State, solver::InvalidState> {
    let tubes = [['G'].into(), ['R', 'R', 'G'].into()];
    let queue = [Msg::Abort, Msg::Paint(Colour::Red, [true, false].into())];
    let (pairs, log) = ([(3, false), (0, true), (3, false)], [Log::Idle, Log::Busy([2, 0].into())]);
    State::new(true, (at, 'c', Colour::Green), tubes, &queue, sent, &pairs, log)
}

fn state() -> State {
    build(2, &[Msg::Abort, Msg::Ready(2), Msg::Commit, Msg::Ready(0)]).unwrap()
}

#[test]
fn readers_give_back_what_new_took() {
    let state = state();
    let (at, tubes): ((u8, char, Colour), [Sequence<char, 3>; 2]) = (state.at(), state.tubes());
    assert_eq!((state.open(), at, &*tubes[1]), (true, (2, 'c', Colour::Green), &['R', 'R', 'G'][..]));
    let (sent, pairs): (Bag<Msg, 19>, Bag<(u8, bool), 3>) = (state.sent(), state.pairs());
    assert_eq!(*sent, [Msg::Commit, Msg::Ready(0), Msg::Ready(2), Msg::Abort]);
    assert_eq!(*pairs, [(0, true), (3, false), (3, false)]);
    assert_eq!(state.log(), [Log::Idle, Log::Busy([0, 2].into())]);
    for s in states::<State>() {
        assert_eq!(State::new(s.open(), s.at(), s.tubes(), &s.queue(), &s.sent(), &s.pairs(), s.log()), Ok(s));
    }
}

#[test]
fn new_checks_what_is_inside() {
    let refusal = |at, sent| build(at, sent).map_err(|error| (error.field(), error.kind(), error.to_string()));
    let expected = |field, kind, cause| Err((field, kind, format!("field `{field}`: {cause}")));
    assert_eq!(refusal(3, &[]), expected("at", Misfit::Outside, "expected `0..=2`, found `3`"));
    assert_eq!(refusal(0, &[Msg::Ready(7)]), expected("sent", Misfit::Outside, "expected `0..=2`, found `7`"));
    let twice = refusal(0, &[Msg::Ready(1); 2]).unwrap_err();
    assert_eq!((twice.0, twice.1), ("sent", Misfit::Duplicate));
}

#[test]
fn the_text_form_is_pinned() {
    assert_eq!((state().to_string().as_str(), TEXT.parse()), (TEXT, Ok(state())));
    let named =
        r#"{ open: false, at: (0 'a' Red), tubes: (("RG") ()), queue: (), sent: {}, pairs: {}, log: (Idle Idle) }"#;
    assert_eq!((format!("{START:#}").as_str(), named.parse()), (named, Ok(START)));
    let pinned = [
        (Move::Send(Msg::Commit), "Send(Commit)"),
        (Move::Send(Msg::Paint(Colour::Green, [].into())), "Send((Paint Green ()))"),
        (Move::Go((1, true)), "Go((1 true))"),
        (Move::Load([[Colour::Green, Colour::Red].into(), [].into()].into()), "Load(({Red Green} {}))"),
        (Move::Flip(false), "Flip(false)"),
    ];
    for (mv, text) in pinned {
        assert_eq!((mv.to_string().as_str(), text.parse()), (text, Ok(mv)));
    }
    assert_eq!(format!("{} {:>8}|", Msg::Ready(2), Msg::Abort), "(Ready 2)    Abort|");
    assert_eq!(serde_json::to_value(state()).unwrap(), TEXT);
}

#[test]
fn text_reads_back_in_either_form() {
    for state in states::<State>() {
        assert_round_trip(state);
        assert_eq!(format!("{state:#}").parse(), Ok(state));
    }
    let shuffled =
        "{log:(Idle,Idle) pairs:{},sent : {},\r\n queue:(), tubes:(('R','G'),()), at:(0,'a',Red), open:false,}";
    assert_eq!(shuffled.parse(), Ok(START));
    assert_eq!("Send(Ready(2))".parse(), Ok(Move::Send(Msg::Ready(2))));
}

#[test]
fn errors_name_the_part() {
    let rest = "(() ()) () {} {} (Idle Idle)";
    let states = refusals::<State>(&[
        &format!("True (0 'a' Red) {rest}"),
        &format!("true (0 'a') {rest}"),
        &format!("true (0 'a' Red Red) {rest}"),
        &format!("true 0 'a' Red {rest}"),
        r#"true (0 'a' Red) (("RGRG") ()) () {} {} (Idle Idle)"#,
        r#"true (0 'a' Red) ("RG") () {} {} (Idle Idle)"#,
        "true (0 'a' Red) (() ()) (Ready) {} {} (Idle Idle)",
        "true (0 'a' Red) (() ()) ((Commit 1)) {} {} (Idle Idle)",
        "true (0 'a' Red) (() ()) () {(Ready 1) (Ready 1)} {} (Idle Idle)",
        "{ open: true }",
        "{ open: true, open: false }",
        "{ opne: true }",
        "{ open: true, at (0 'a' Red) }",
        "{ open: true",
    ]);
    let moves = refusals::<Move>(&["Send((Ready 3))", "Send(Ready)", "Go(1 true)", "Load(({Red Red}))"]);
    insta::assert_snapshot!([states, moves].join("\n"));
}

#[test]
fn moves_go_in_the_order_of_their_values() {
    assert_moves_agree::<State>();
    let texts: Vec<_> = State::MOVES.iter().map(Move::to_string).collect();
    let first = ["Commit", "(Ready 0)", "(Ready 1)", "(Ready 2)", "Abort", "(Paint Red ())", "(Paint Red (false))"];
    assert_eq!(texts[..7], first.map(|message| format!("Send({message})")));
    assert_eq!(texts[19..24], ["Go((0 false))", "Go((0 true))", "Go((1 false))", "Go((1 true))", "Load(())"]);
    assert!(matches!(START.step(Move::Send(Msg::Ready(3))), Err(solver::Refusal::Fault(_))));
}

#[test]
fn it_all_works_in_consts() {
    const NEXT: State = match START.step(Move::Send(Msg::Ready(1))) {
        Ok(next) => next,
        Err(_) => START,
    };
    const SENT: Msg = NEXT.sent().as_slice()[0];
    assert_eq!(SENT, Msg::Ready(1));
}

#[test]
fn a_public_const_may_be_any_value() {
    assert_eq!((post::OPEN, post::FIRST), (true, Msg::Ready(2)));
    assert_eq!(post::CORNERS, [[0, 0], [0, 2], [2, 2]]);
    assert_eq!(post::GRID.map(|row| row.len()), [2, 0, 1]);
}
