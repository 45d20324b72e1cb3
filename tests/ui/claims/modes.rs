solver::puzzle! {
    mod p {
        state { n: 0..=3 }
        moves { Up }
        start 0;
        Try { Up s._ = 0; }
        #[graph(test, runtime)]
        variant both {}
        #[graph(winnable)]
        variant aimless {}
        #[graph(test, routes)]
        variant routed {}
    }
}

fn main() {}
