solver::puzzle! {
    mod p {
        state { n: 0..=3 }
        moves { Up }
        start 0;
        Try { Up s._ = 0; }
        type Members = {[0..=255; 9]; ..=2};
        type Union = Nothing | (Some, int);
    }
}

fn main() {}
