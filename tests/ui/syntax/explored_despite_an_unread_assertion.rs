solver::puzzle! {
    mod p {
        state { n: 0..=3 }
        moves { Up }
        start 0;
        Try { Up s._ = 0; }
        goal 3;
        assert states = 1;
    }
}

fn main() {}
