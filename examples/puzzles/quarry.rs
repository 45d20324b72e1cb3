solver::puzzle! {
    /// Seen from the side: collect every gem (`*`). The miner (`@`) digs through earth (`:`), pushes a boulder (`O`)
    /// and climbs one step. Whatever has nothing under it falls.
    pub mod quarry {
        const W = 10;
        const H = 6;

        type Falling = '@' | 'O' | '*';
        type Square = ' ' | '#' | ':' | Falling;
        type Map = [[Square; W]; ..=H];

        state { map: Map }
        moves { Left, Right, Dig }

        levels "levels/quarry.txt";
        goal if !any(for t.row in state.map => '*' in t.row);

        Try {
            Left  {..} = <Walk <Miner state.map> [-1] {..}>;
            Right {..} = <Walk <Miner state.map> 1 {..}>;
            Dig   {..}, <Miner state.map>: s.y s.x, {..}: { map[s.y + 1][s.x]: ':' | '*' }
                = { map[s.y][s.x]: ' ', map[s.y + 1][s.x]: '@' };
            e._ = Imposs;
        }

        Walk(int, int, int, State) -> State {
            s.y s.x s.d { map[s.y][s.x + s.d]: ' ' | ':' | '*' }
                = { map[s.y][s.x]: ' ', map[s.y][s.x + s.d]: '@' };
            s.y s.x s.d { map[s.y][s.x + s.d]: 'O', map[s.y][s.x + 2 * s.d]: ' ' }
                = { map[s.y][s.x]: ' ', map[s.y][s.x + s.d]: '@', map[s.y][s.x + 2 * s.d]: 'O' };
            s.y s.x s.d { map[s.y - 1][s.x]: ' ', map[s.y - 1][s.x + s.d]: ' ' | '*' }
                = { map[s.y][s.x]: ' ', map[s.y - 1][s.x + s.d]: '@' };
            e._ = Imposs;
        }

        /// The row and the column of each miner.
        Miner(Map) -> int* {
            t.map = [for t.map: (e.above (e.left '@' e._) e._) => <Len e.above> <Len e.left>];
        }

        /// Gravity acts after each move, and on each level as it is read.
        Admiss { t.map = <Settle t.map>; }

        Settle(Map) -> Map {
            (e.above (e.1 s.x @ Falling e.2) (e.3^<Len e.1> ' ' e.4) e.below)
                = <Settle (e.above (e.1 ' ' e.2) (e.3 s.x e.4) e.below)>;
            t.map = t.map;
        }

        Read(Map) -> State {
            t.map, <Miner t.map>: s._ s._ = t.map;
            t._                           = Imposs;
        }

        Show(State) -> Map { t.map = t.map; }
    }
}
