solver::puzzle! {
    mod push {
        grid 3 x 1;
        state { man: Cell, boxes: {Cell} }
        moves { Go(Cell, Direction) }
        start 0 {1};
        Try {
            Go(s.d s.c) { along s.d: s.c @ (man) () } = { along: () (man) };
            e._ = Imposs;
        }
    }
}

fn main() {
    let _ = push::START;
}
