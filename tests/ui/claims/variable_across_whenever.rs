solver::puzzle! {
    mod p {
        state { turn: 0..=1, row: [0..=3; 2] }
        moves { Up(0..=1) }
        start 0 (0 0);
        Try { e._ = {..}; }
        assert whenever { turn: s.t } eventually { row[0]: s.t };
        assert whenever { turn: s.u } eventually if state.turn != s.u;
    }
}

fn main() {}
