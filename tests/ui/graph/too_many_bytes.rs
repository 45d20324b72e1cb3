solver::puzzle! {
    #[graph(max_states = 100_000)]
    mod counter {
        state { copies: [0..=4_000_000_000; 18] }
        moves { Up }
        start (0^18);
        Try {
            Up (s.n e._) = ([s.n + 1]^18);
        }
    }
}

fn main() {}
