solver::puzzle! {
    mod push {
        grid 3 x 1;
        state { man: Cell, boxes: {Cell} }
        moves { Left, Right }
        legend { Solid = man | boxes; }
        start 0 {1};
        assert always if state.man in Solid;
        Try {
            s.d { along s.d: (man) () } = { along: () (man) };
            e._ = Imposs;
        }
    }
}

fn main() {
    let _ = push::START;
}
