solver::puzzle! {
    mod push {
        grid 3 x 1;
        state { man: Cell, boxes: {Cell} }
        moves { Left, Right }
        start 0 {1};
        Try {
            s.d { along s.d: (man) s.c @ e.row @ (boxes) } = { along: e.row (man) };
            e._ = Imposs;
        }
    }
}

fn main() {
    let _ = push::START;
}
