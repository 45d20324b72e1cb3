solver::puzzle! {
    mod p {
        state { n: 0..=3 }
        moves { Up }
        start 0;
        Try { Up s._ = 0; }
        type Rows = [[bool]; 2];
    }
}

fn main() {}
