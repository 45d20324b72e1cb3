solver::puzzle! {
    #[graph(max_steps = 120_000_000)]
    mod counter {
        state { n: 0..=999 }
        moves { Up }
        start 0;
        Try {
            Up s.n = [(s.n + <Slowly 100_000>) % 1000];
        }
        Slowly(int) -> int {
            0 = 1;
            s.n = <Slowly [s.n - 1]>;
        }
    }
}

fn main() {}
