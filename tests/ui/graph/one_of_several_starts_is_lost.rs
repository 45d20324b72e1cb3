solver::puzzle! {
    mod stairs {
        state { height: 0..=4 }
        moves { Up }
        start for s.n in 0..=4 => s.n;
        goal 2;
        Try {
            Up s.n, if s.n < 4 = [s.n + 1];
            e._ = Imposs;
        }
    }
}

fn main() {}
