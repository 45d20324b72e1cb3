solver::puzzle! {
    mod push {
        grid 3 x 1;
        state { man: Cell, boxes: {Cell}, held: 0..=3 }
        legend { '.' = ; '@' = man; '$' = boxes; held: 4; }
        moves { Left, Right }
        start 0 {1} 0;
        Try {
            s.d { along s.d: (man) () } = { along: () (man) };
            e._ = Imposs;
        }
    }
}

fn main() {
    let _ = push::START.show();
}
