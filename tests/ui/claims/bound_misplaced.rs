solver::puzzle! {
    mod embedded {
        state { n: 0..=5 }
        moves { Up, Leap }
        start 0;
        goal 5;
        Try { Up s.n, if s.n < 5 = [s.n + 1]; Leap 1 = 4; e._ = Imposs; }
        bound if state.n < 9;
    }

    #[graph(test)]
    mod tested {
        state { n: 0..=5 }
        moves { Up, Leap }
        start 0;
        goal 5;
        Try { Up s.n, if s.n < 5 = [s.n + 1]; Leap 1 = 4; e._ = Imposs; }
        bound if state.n > 0;
        assert shortest == 3;

        variant small { start 1; }
    }
}

fn main() {}
