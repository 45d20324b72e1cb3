solver::puzzle! {
    mod p {
        state { turn: 0..=1, row: [0..=3; 2] }
        moves { Up(0..=1) }
        start 0 (0 0);
        Try {
            Up(s.i) {..}, if any(for s.i in state.row) = {..};
            e._ = Imposs;
        }
    }
}

fn main() {}
