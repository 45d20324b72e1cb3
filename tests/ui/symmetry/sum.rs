solver::puzzle! {
    mod ring {
        symmetric type Node = 0..=2;
        state { token: Node }
        moves { Pass }
        start 0;
        Try { Pass s.i = [(s.i + 1) % 3]; }
    }
}

fn main() {}
