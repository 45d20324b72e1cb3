//! A pack of levels whose walls ride in the state, under each mode.

solver::puzzle! {
    pub mod whole {
        const W = 32;
        type Cell = 0..=W * 8 - 1;
        type Square = '#' | '.' | '@' | '>' | 'v';
        type Board = [[Square; ..=W]; ..=8];

        state { at: Cell, lit: bool, walls: {Cell}, pits: {Cell}, exits: {Cell} }
        moves { Up, Down, Left, Right, Switch }
        levels "tests/graph/packs/mazes.txt";
        goal if state.at in state.exits;

        Try {
            s._ {..}, if state.at in state.pits = Imposs;
            Up {..}     = <Go [state.at - W]>;
            Down {..}   = <Go [state.at + W]>;
            Left {..}   = <Go [state.at - 1]>;
            Right {..}  = <Go [state.at + 1]>;
            Switch {..} = { lit: [!state.lit] };
        }
        Go(int) -> State { s.to, if s.to in state.walls = Imposs; s.to = { at: s.to }; }

        Estimate {
            {..}, if state.at in state.pits = Imposs;
            {..} = <Min [for s.exit in state.exits => <Abs [s.exit % W - state.at % W]>]>;
        }

        Read(Board) -> State {
            t.b, <Cells t.b '@'>: s.at
                = { at: s.at, lit: false, walls: {<Cells t.b '#'>}, pits: {<Cells t.b 'v'>}, exits: {<Cells t.b '>'>} };
            t._ = Imposs;
        }
        Cells(Board, Square) -> Cell* {
            t.b s.x = [for t.b: (e.above (e.left s.x e._) e._) => [<Len e.above> * W + <Len e.left>]];
        }

        #[graph(winnable)]
        variant winnable {}
        #[graph(solutions)]
        variant solutions {}
        #[graph(test)]
        variant tested {}
    }
}
