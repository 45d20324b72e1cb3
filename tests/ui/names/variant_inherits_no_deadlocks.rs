solver::puzzle! {
    mod p {
        const N = 3;
        state { n: 0..=3 }
        moves { Up }
        start 0;
        Try { Up s.n, if s.n <= N = [(s.n + 1) % 4]; e._ = Imposs; }
        assert deadlocks == 0;
        variant stuck { const N = 1; }
        variant counted { const N = 1; assert deadlocks == 1; }
        #[drop_invariants]
        variant excused { const N = 1; }
    }
}

fn main() {}
