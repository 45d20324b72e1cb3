solver::puzzle! {
    #[graph(winnable)]
    mod stairs {
        state { height: 0..=4 }
        moves { Up }
        start 0;
        goal 4;
        Try {
            Up s.n, if s.n < 4 = [s.n + 1];
            e._ = Imposs;
        }
        Estimate { 2 = Imposs; s._ = 0; }
    }
}

fn main() {}
