solver::puzzle! {
    mod puzzle {
        state { queue: [0..=2; ..=2], n: 0..=3 }
        moves { Push(0..=2) }
        start () 0;
        Try {
            Push(s.x) {..} = { queue: <Insert state.queue s.x> };
            e._ = Imposs;
        }
    }
}

fn main() {}
