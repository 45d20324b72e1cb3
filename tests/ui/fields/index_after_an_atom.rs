solver::puzzle! {
    mod p {
        state { turn: 0..=1, row: [0..=3; 2] }
        moves { Up(0..=1) }
        start 0 (0 0);
        Try {
            Up(s.i) {..} = <Id state.turn [s.i + 1]>;
            e._ = Imposs;
        }
        Id(int, int) -> State { e._ = {..}; }
    }
}

fn main() {}
