solver::puzzle! {
    mod push {
        grid 3 x 2;
        state { man: Cell, boxes: {Cell} }
        legend { '.' = ; '@' = man; '$' = boxes; }
        moves { Left, Right }
        start <Read (("@$.") (".."))>;
        Try {
            s.d { along s.d: (man) () } = { along: () (man) };
            e._ = Imposs;
        }
    }
}

fn main() {
    let _ = push::START;
}
