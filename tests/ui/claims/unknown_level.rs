solver::puzzle! {
    mod line {
        state { n: 0..=5 }
        moves { Up, Leap }
        start 0;
        goal 5;
        Try { Up s.n, if s.n < 5 = [s.n + 1]; Leap 1 = 4; e._ = Imposs; }
        level Near = 3;
        assert level Neer => shortest == 2;
        assert level 1 => shortest == 2;
        assert level "Near" => shortest == 2;
        assert level Near shortest == 2;

        variant plain { assert levels => never 9; }
    }
}

fn main() {}
