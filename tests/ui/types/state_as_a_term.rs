solver::puzzle! {
    mod p {
        state { n: 0..=3 }
        moves { Up }
        start 0;
        Try { Up s._ = 0; }
        Many(State*) -> int { e._ = 0; }
        Pair((int, State)) -> int { e._ = 0; }
    }
}

fn main() {}
