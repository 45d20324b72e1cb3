solver::puzzle! {
    /// Ride the knight (`N`) across a chessboard to the flag (`F`) in the far corner.
    pub mod knight {
        const SIDE = 8;

        grid SIDE x SIDE;
        state { knight: Cell, flag: Cell }
        legend { '.' = ; 'F' = flag; 'N' = knight; }
        moves { Leap(Cell) }

        start { knight: <At [SIDE - 1] 0>, flag: <At 0 [SIDE - 1]> };
        goal if state.knight == state.flag;

        Try {
            Leap(s.to) { knight: s.from },
                if <Abs [(<Row s.to> - <Row s.from>) * (<Column s.to> - <Column s.from>)]> == 2 = { knight: s.to };
            e._ = Imposs;
        }

        assert states == SIDE * SIDE;
        assert shortest == 6;
        assert solutions == 108;
    }
}
