solver::puzzle! {
    mod p {
        state { turn: 0..=1, row: [0..=3; 2] }
        moves { Up(0..=1) }
        start 0 (0 0);
        Try { e._ = {..}; }
        fair Up;
        fair Up(2);
        fair weak Up(0);
        fair Up(0), Up(1);
    }
}

fn main() {}
