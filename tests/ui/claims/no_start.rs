solver::puzzle! {
    mod p {
        state { turn: 0..=1, row: [0..=3; 2] }
        moves { Up(0..=1) }
        start for s.x in 1..=0 => s.x (0 0);
        Try { e._ = {..}; }
    }
}

fn main() {}
