solver::puzzle! {
    /// Sokoban with cells as plain numbers, and a `Read` and a `Show` of its own.
    #[graph(winnable)]
    pub mod sokoban {
        const W = 32;
        const H = 18;

        type Cell = 0..=W * H - 1;
        type Square = '#' | ' ' | '-' | '_' | '$' | '@' | '.' | '*' | '+';
        type Board = [[Square; ..=W]; ..=H];

        state { man: Cell, boxes: {Cell}, walls: {Cell}, targets: {Cell} }
        moves { Up, Down, Left, Right }

        levels "levels/sokoban.xsb";
        goal if state.boxes == state.targets;

        Try {
            Up    {..} = <Go [-W]>;
            Down  {..} = <Go W>;
            Left  {..} = <Go [-1]>;
            Right {..} = <Go 1>;
        }

        Go(int) -> State {
            s.d, [state.man + s.d]: s.to, if <Free s.to> = { man: s.to };
            s.d, [state.man + s.d]: s.to, state.boxes: {s.to e.rest}, if <Free [s.to + s.d]>
                = { man: s.to, boxes: {[s.to + s.d] e.rest} };
            s._ = Imposs;
        }

        Free(int) -> bool { s.c = [!(s.c in state.walls || s.c in state.boxes)]; }

        /// A box in a corner stays there. Otherwise each box needs at least the pushes to its nearest target.
        Estimate {
            {..}, if any(for s.box in state.boxes => !(s.box in state.targets) && <Walled s.box 1> && <Walled s.box W>)
                = Imposs;
            {..} = <Sum [for s.box in state.boxes => <Min [for s.to in state.targets => <Apart s.box s.to>]>]>;
        }

        Walled(Cell, int) -> bool { s.c s.d = [s.c - s.d in state.walls || s.c + s.d in state.walls]; }
        Apart(Cell, Cell) -> int { s.a s.b = [<Abs [s.a / W - s.b / W]> + <Abs [s.a % W - s.b % W]>]; }

        Read(Board) -> State {
            t.b, <Cells t.b "@+">: s.man = {
                man: s.man,
                boxes: {<Cells t.b "$*">},
                walls: {<Cells t.b "#">},
                targets: {<Cells t.b ".*+">},
            };
            t._ = Imposs;
        }

        Cells(Board, Square*) -> Cell* {
            t.b e.kinds = [for t.b: (e.above (e.left s.x e._) e._), if s.x in e.kinds => [<Len e.above> * W + <Len e.left>]];
        }

        Show(State) -> Board {
            {..} = ([for s.y in 0..=<Max ..state.walls> / W => ([for s.x in 0..=W - 1 => <Draw [s.y * W + s.x]>])]);
        }

        Draw(Cell) -> Square {
            s.c, if s.c in state.walls = '#';
            s.c, if s.c in state.boxes = <Either s.c "*$">;
            state.man                  = <Either state.man "+@">;
            s.c                        = <Either s.c ". ">;
        }

        /// The first character on a target, and the second elsewhere.
        Either(Cell, Square, Square) -> Square {
            s.c s.on s._, if s.c in state.targets = s.on;
            s._ s._ s.off                         = s.off;
        }
    }
}
