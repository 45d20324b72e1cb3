solver::puzzle! {
    mod p {
        state { turn: 0..=1, row: [0..=3; 2] }
        moves { Up(0..=1) }
        start 0 (0 0);
        Try {
            Up(0) { turn: 0, turn: 1 } = {..};
            Up(s.i) {..} = { row: (0 0), row[s.i]: 1 };
            e._ = Imposs;
        }
    }
}

fn main() {}
