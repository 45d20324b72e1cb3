solver::puzzle! {
    #[graph(max_steps = 120_000_000)]
    mod counter {
        state { n: 0..=99_999 }
        moves { Up }
        start 0;
        Try { Up s.n = [(s.n + <Last s.n^60 1>) % 100_000]; }
        Last(int, int*) -> int {
            s.x = s.x;
            s._ e.rest = <Last e.rest>;
        }
    }
}

fn main() {}
