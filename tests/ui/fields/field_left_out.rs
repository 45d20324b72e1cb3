solver::puzzle! {
    mod p {
        state { turn: 0..=1, row: [0..=3; 2] }
        moves { Up(0..=1) }
        start { turn: 0 };
        Try { e._ = {..}; }
    }
}

fn main() {}
