solver::puzzle! {
    mod ring {
        symmetric type Node = 0..=2;
        state { waiting: {Node} }
        moves { Serve }
        start {0 1};
        Try { Serve {s._ e.rest} = {e.rest}; e._ = Imposs; }
    }
}

fn main() {}
