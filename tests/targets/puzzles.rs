//! The puzzles that are asked, which between them have every kind of table and of type.

include!("../../examples/puzzles/bridge.rs");
include!("../../examples/puzzles/drive.rs");
include!("../../examples/puzzles/missionaries.rs");
include!("../../examples/puzzles/sokoban.rs");
include!("../../examples/puzzles/top_spin.rs");

solver::puzzle! {
    /// Nested values that span several words, and numbers and characters that need more than a byte.
    pub mod depot {
        type Colour = Red | Green;
        type Parcel = Empty | (Weighed, -3..=300) | (Painted, Colour, [bool; ..=2]);

        state {
            balance: -5_000_000_000..=5_000_000_000,
            sign: ['é' | '→' | '🦀'; ..=3],
            belt: [Parcel; ..=3],
            shelves: [{Colour}; 2],
            sent: {Parcel; ..=3},
        }
        moves { Weigh(0..=1), Paint(Colour), Send }

        start { balance: 0, sign: ("é→🦀"), belt: (), shelves: ({} {Green}), sent: {} };
        goal { balance: 1_333_333_334, sent: {(Weighed 300) (Painted Red t._)} };

        Try {
            Weigh(s.heavy) {..}, if <Room> = { belt: (..state.belt (Weighed [s.heavy * 303 - 3])) };
            Paint(s.c) { sign: (s.x e.y) }, if <Room> = {
                sign: (e.y s.x),
                belt: (..state.belt (Painted s.c (true [s.x == '→']))),
                shelves[0]: <Insert state.shelves[0] s.c>,
            };
            Send { belt: (t.p e.rest) }, if <Len ..state.sent> < 3
                = { balance: [4_000_000_000 - state.balance * 2 / 3], belt: (e.rest), sent: {t.p ..state.sent} };
            e._ = Imposs;
        }

        Room() -> bool { = [<Len ..state.belt> + <Len ..state.sent> < 3]; }
    }

    /// Moves whose places need more than 32 bits.
    pub mod relay {
        type Id = 0..=1_000_000_000_000;
        state { net: {Id; ..=3} }
        moves { Halve(Id), Drop(Id) }
        start {5 4_294_967_301 999_999_999_999};
        goal {2};
        Try {
            Halve(s.x) {s.x e.rest}, if s.x % 2 == 1 = {[s.x / 2] e.rest};
            Drop(s.x) {s.x e.rest} = {e.rest};
            e._ = Imposs;
        }
    }
}
