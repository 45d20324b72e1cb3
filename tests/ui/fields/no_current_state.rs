solver::puzzle! {
    mod p {
        state { turn: 0..=1, row: [0..=3; 2] }
        moves { Up(0..=1) }
        start state.turn (0 0);
        level Late = <Turn> (0 0);
        Turn() -> int { = state.turn; }
        Try { e._ = {..}; }
    }
}

fn main() {}
