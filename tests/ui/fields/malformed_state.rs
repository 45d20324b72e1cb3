solver::puzzle! {
    mod p {
        state { turn: 0..=1, row: [0..=3; 2] }
        moves { Up(0..=1) }
        start 0 (0 0);
        Try {
            Up(0) { turn: 0 row: (0 0) } = {..};
            Up(0) { turn: } = {..};
            Up(1) {..} = { turn: 1, ..old };
            Up(1) {..} = { turn: state.row.0 };
            e._ = Imposs;
        }
    }
}

fn main() {}
