solver::puzzle! {
    mod p {
        state { turn: 0..=1, row: [0..=3; 2] }
        moves { Up(0..=1) }
        start 0 (0 0);
        Try {
            Up(s._) {..}, if any(for s.x in state.row => s.x < 2) = { turn: s.x };
            e._ = Imposs;
        }
    }
}

fn main() {}
