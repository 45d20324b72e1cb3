solver::puzzle! {
    mod stairs {
        state { height: 0..=2 }
        moves { Up }
        start 0;
        Try {
            Up s.n, if s.n < 2 = [s.n + 1];
            e._ = Imposs;
        }
        /// The top is reached.
        assert eventually 2;
    }
}

fn main() {}
