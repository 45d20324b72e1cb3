solver::puzzle! {
    mod ring {
        symmetric type Node = 0..=2;
        state { queue: [Node; ..=3] }
        moves { Fill }
        start ();
        Try { Fill t._ = ([for s.i in Node => s.i]); }
    }
}

fn main() {}
