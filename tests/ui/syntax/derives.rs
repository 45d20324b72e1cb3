solver::puzzle! {
    mod p {
        #[derive(Default)]
        state { side: Side }
        #[cfg_attr(all(), derive(core::fmt::Debug, serde::Serialize))]
        moves { Up }
        #[derive(Clone)]
        type Side = L | R;
        start L;
        Try { Up s._ = R; }
    }
}

fn main() {
    p::State::default();
}
