solver::puzzle! {
    mod ring {
        #[symmetric]
        type Node = 0..=2;
        state { token: Node }
        moves { Pass(Node) }
        start 0;
        Try { #[atomic] Pass(s.to) s._ = s.to; }
    }
}

fn main() {}
