solver::puzzle! {
    mod p {
        state { n: 0..=3 }
        moves { Up }
        start 0;
        Try { Up s._ = 0; }
        type Twice = Ready | (Ready, bool);
        type Number = Idle | (0..=3, bool);
        type Untagged = (Busy, bool) | 0..=3;
        type Alone = (Waiting, bool);
    }
}

fn main() {}
