solver::puzzle! {
    mod ring {
        symmetric type Node = A | B;
        state { token: Node }
        moves { Stay }
        start A;
        Try { Stay s.i = s.i; }
    }
}

fn main() {}
