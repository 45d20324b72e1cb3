solver::puzzle! {
    mod ring {
        symmetric type Node = 0..=2;
        state { token: Node }
        moves { Reset }
        start 0;
        Try { Reset s._ = 0; }
    }
}

fn main() {}
