solver::puzzle! {
    mod p {
        state { turn: 0..=1, row: [0..=3; 2] }
        moves { Up(0..=1) }
        start 0 (0 0);
        Try {
            Up(0) { row: (0 0) | (1 1) } = {..};
            Up(t.i @ 0 | 1) {..} = {..};
            Up(1) {..} = { turn: 0 | 1 };
            e._ = Imposs;
        }
    }
}

fn main() {}
