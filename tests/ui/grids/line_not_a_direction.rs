solver::puzzle! {
    mod push {
        grid 3 x 1;
        state { man: Cell, boxes: {Cell} }
        moves { Left, Right, Wait }
        start 0 {1};
        Try {
            Wait { along Wait: (man) () } = { along: () (man) };
            e._ = Imposs;
        }
    }
}

fn main() {
    let _ = push::START;
}
