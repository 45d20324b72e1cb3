solver::puzzle! {
    /// Triangular peg solitaire: jump a peg over its neighbour, which leaves the board, until one is left.
    /// The triangle is the lower left half of a square.
    pub mod pegs {
        const SIDE = 5;

        type Way = East | West | South | North | SouthEast | NorthWest;

        grid SIDE x SIDE;
        state { pegs: {Cell} }
        legend { '.' = ; 'o' = pegs; }
        moves { Jump(Cell, Way) }

        start {[for s.c in Cell, if s.c > 0 && <Column s.c> <= <Row s.c> => s.c]};
        goal  {s._};

        Try {
            Jump(s.from s.way) {..}, <Beyond s.from s.way>: s.over, <Beyond s.over s.way>: s.to,
                if <Column s.from> <= <Row s.from>, state.pegs: {s.from s.over e.rest}, if !(s.to in e.rest)
                = {s.to e.rest};
            e._ = Imposs;
        }

        /// The next hole in that way.
        Beyond(Cell, Way) -> Cell {
            s.c s.way, <Offset s.way>: s.down s.right, if <Column s.c> + s.right <= <Row s.c> + s.down
                = <At [<Row s.c> + s.down] [<Column s.c> + s.right]>;
            e._ = Imposs;
        }

        Offset(Way) -> int, int {
            East      = 0 1;
            West      = 0 [-1];
            South     = 1 0;
            North     = [-1] 0;
            SouthEast = 1 1;
            NorthWest = [-1] [-1];
        }

        /// The legend would draw the whole square.
        Show(State) -> Board {
            {..} = ([for s.row in 0..=SIDE - 1 => ([for s.column in 0..=s.row => <Hole <At s.row s.column>>])]);
        }

        Hole(Cell) -> '.' | 'o' { s.c, if s.c in state.pegs = 'o'; s._ = '.'; }

        // The widely published count for a game that starts with a corner empty.
        assert solutions == 29_760;

        /// Twenty-one holes.
        #[graph(runtime)]
        variant six { const SIDE = 6; }
    }
}
