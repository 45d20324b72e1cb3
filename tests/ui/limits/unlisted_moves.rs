solver::puzzle! {
    #[graph(runtime)]
    mod p {
        state { n: 0..=99_999 }
        moves { Say(0..=99_999) }
        start 0;
        Try { Say(s.n) s.n = s.n; e._ = Imposs; }
    }
}

fn main() {
    let _ = p::Move::ALL;
}
