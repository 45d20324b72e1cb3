solver::puzzle! {
    /// Place a queen in each row, from the top down, so that none attacks another.
    pub mod queens {
        const N = 8;

        grid N x N;
        state { queens: {Cell} }
        legend { '.' = ; 'Q' = queens; }
        moves { Place(Cell) }

        start {};
        goal if <Len ..state.queens> == N;

        Try {
            Place(s.c) {e.queens}, if <Row s.c> == <Len e.queens>,
                if !any(for s.queen in e.queens => <Attacks s.queen s.c>)
                = {s.c e.queens};
            e._ = Imposs;
        }

        Attacks(Cell, Cell) -> bool {
            s.a s.b, <Abs [<Column s.a> - <Column s.b>]>: s.apart = [s.apart == 0 || s.apart == <Row s.b> - <Row s.a>];
        }

        // OEIS A000170.
        assert goals == 92;
        assert solutions == 92;

        variant six { const N = 6; assert goals == 4; }
        variant three { const N = 3; assert unsolvable; }
    }
}
