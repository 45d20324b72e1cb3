solver::puzzle! {
    mod p {
        state { n: 0..=3 }
        moves { Up }
        start 0;
        Try {
            Up s.n if s.n > 2 = 0;
            Up s.n, s.n > 1 = 0;
            Up _ = 0;
        }
    }
}

fn main() {}
