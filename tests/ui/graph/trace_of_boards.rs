solver::puzzle! {
    mod ledge {
        state { at: 0..=2 }
        moves { Right }
        start 0;
        Try {
            Right s.n, if s.n < 2 = [s.n + 1];
            e._ = Imposs;
        }
        Show(State) -> [[' ' | '@' | '#'; ..=3]; 2] { s.n = ((' '^s.n '@') ("##")); }
        assert never 2;
    }
}

fn main() {}
