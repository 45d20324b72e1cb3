solver::puzzle! {
    mod p {
        state { turn: 0..=1, row: [0..=3; 2] }
        moves { Up(0..=1) }
        start 0 (0 0);
        Try {
            Up(0) { trun: 0 } = {..};
            Up(1) {..} = { turn: state.column };
            e._ = Imposs;
        }
    }
}

fn main() {}
