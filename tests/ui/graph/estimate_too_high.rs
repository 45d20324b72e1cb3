solver::puzzle! {
    mod stairs {
        state { height: 0..=4 }
        moves { Up, Leap }
        start 0;
        goal 4;
        Try {
            Up s.n, if s.n < 4 = [s.n + 1];
            Leap s.n, if s.n < 3 = [s.n + 2];
            e._ = Imposs;
        }
        Estimate { s.n = [4 - s.n]; }
    }
}

fn main() {}
