solver::puzzle! {
    mod votes {
        state { term: [0..=2; 2], last: (0..=2, bool) }
        moves { Vote(0..=1) }
        start (0 0) (0 false);
        Try { Vote(s.i) {..} = { last: (state.term[s.i] [s.i == 0]) }; }
    }
}

fn main() {}
