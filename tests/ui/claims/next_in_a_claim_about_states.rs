solver::puzzle! {
    mod line {
        state { n: 0..=5 }
        moves { Up, Leap }
        start 0;
        goal 5;
        Try { Up s.n, if s.n < 5 = [s.n + 1]; Leap 1 = 4; e._ = Imposs; }
        Done(State) -> bool { s.n = [s.n == 5]; }
        assert never if <Done next>;
    }
}

fn main() {}
