solver::puzzle! {
    mod unfound {
        state { n: 0..=3 }
        moves { Set(0..=99_999) }
        start 0;
        Try { Set(s.x) s._ = [s.x % 4]; }
    }

    mod crowded {
        state { ids: {0..=999} }
        moves { Pair(0..=999, 0..=999) }
        start {[0..=299]};
        Try { Pair(s.a s.b) t.ids, if s.a in t.ids && s.b in t.ids = t.ids; e._ = Imposs; }
    }
}

fn main() {}
