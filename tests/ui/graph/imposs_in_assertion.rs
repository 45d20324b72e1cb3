solver::puzzle! {
    mod counter {
        state { n: 0..=3 }
        moves { Up }
        start 0;

        Try { Up s.n, if s.n < 3 = [s.n + 1]; e._ = Imposs; }
        Limit(0..=3) -> int { s.n, if s.n < 2 = 4; e._ = Imposs; }

        assert never s.n, if <Limit s.n> == 0 || s.n == 3;
    }
}

fn main() {}
