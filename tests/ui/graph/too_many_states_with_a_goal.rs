solver::puzzle! {
    #[graph(max_states = 3)]
    mod dial {
        state { at: 0..=9 }
        moves { Tick }
        start 0;
        goal 1;
        Try { Tick s.n = [(s.n + 1) % 10]; }
    }
}

fn main() {}
