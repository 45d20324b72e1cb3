solver::puzzle! {
    mod p {
        state { n: 0..=3 }
        moves { Up, #[cfg(any())] Cheat }
        start 0;
        Try { #[cfg_attr(all(), cfg(any()))] Cheat 0 = 3; e._ = 0; }
        #[cfg_attr(test, graph(runtime))]
        variant v {}
        #[first]
        goal 0;
    }
}

fn main() {}
