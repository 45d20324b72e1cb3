solver::puzzle! {
    #[deny(unused)]
    mod door {
        state { at: Shut | Asked | Open, n: 0..=1 }
        moves { Tick }
        start Shut 0;
        Try { Tick s.a s.n = s.a [1 - s.n]; }
        assert whenever { at: Asked } eventually { at: Open };
        assert always if all(for s.i in 1..=0 => state.n == s.i);
    }
}

fn main() {}
