solver::puzzle! {
    mod p {
        state { n: 0..=3 }
        moves { Up }
        start 0;
        Try {
            Up s.n = [(s.n > 1) + 1];
        }
    }
}

fn main() {}
