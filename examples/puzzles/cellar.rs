solver::puzzle! {
    /// Reach the stairs (`>`) before the hound (`H`) reaches you (`@`). You can push a whole row of barrels (`O`).
    /// After each of your moves the hound takes a step toward you, up or down if it can, but never round anything.
    pub mod cellar {
        grid 10 x 8;
        state { hero: Cell, hound: Cell, stairs: Cell, barrels: {Cell}, walls: {Cell}, size: Size }
        legend {
            '.' = ;
            '#' = walls;
            '>' = stairs;
            'O' = barrels;
            'H' = hound;
            '@' = hero;
            Solid = walls | barrels;
        }
        moves { Up, Down, Left, Right, Wait }
        levels "levels/cellar.txt";
        goal if state.hero == state.stairs;

        Try {
            Wait {..}                                                   = <Chase {..}>;
            s.d { along s.d: (hero) e.row @ (barrels) (!Solid !hound) } = <Chase { along: () (hero) e.row }>;
            e._                                                         = Imposs;
        }

        /// The hound's turn. A move after which it could bite is not legal.
        Chase(State) -> State {
            { hero: s.c, stairs: s.c }    = {..};
            { along s._: (hound) (hero) } = Imposs;
            { along s._: s.from @ (hound) s.to @ (!Solid) }, if <Distance s.to> < <Distance s.from>
                = { along: () (hound) };
            {..} = {..};
        }

        /// How far a cell is from the hero.
        Distance(Cell) -> int {
            s.c = [<Abs [<Row s.c> - <Row state.hero>]> + <Abs [<Column s.c> - <Column state.hero>]>];
        }

        /// Each level takes a push of two barrels at once.
        assert levels => needs step s.d { along s.d: (hero) (barrels) (barrels) };
        assert level "Kennel" => shortest == 30;
    }
}
