solver::puzzle! {
    mod ring {
        symmetric type Node = 0..=2;
        state { on: [bool; Node] }
        moves { Clear }
        start (true^3);
        Try { Clear (true e._) = (false^3); e._ = Imposs; }
    }
}

fn main() {}
