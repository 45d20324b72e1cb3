solver::puzzle! {
    mod ring {
        symmetric type Node = 1..=3;
        state { on: [bool; Node] }
        moves { Stay }
        start (true^3);
        Try { Stay t.on = t.on; }
    }
}

fn main() {}
