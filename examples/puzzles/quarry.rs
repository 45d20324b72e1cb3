solver::puzzle! {
    /// Seen from the side: collect every gem (`*`). The miner (`@`) digs through earth (`:`), pushes a boulder (`O`)
    /// and climbs one step. Whatever has nothing under it falls.
    pub mod quarry {
        grid 10 x 6;
        state { miner: Cell, boulders: {Cell}, gems: {Cell}, earth: {Cell}, rock: {Cell}, size: Size }
        legend {
            ' ' = ;
            '#' = rock;
            ':' = earth;
            '*' = gems;
            'O' = boulders;
            '@' = miner;
            Falling = miner | boulders | gems;
            Thing = Falling | earth | rock;
        }
        moves { Left, Right, Dig }
        levels "levels/quarry.txt";
        goal { gems: {} };

        Try {
            Dig { along Down: (miner) (earth | gems) }     = { along: () (miner) };
            s.d { along s.d: (miner) (earth | gems) }      = { along: () (miner) };
            s.d { along s.d: (miner) (!Thing) }            = { along: () (miner) };
            s.d { along s.d: (miner) (boulders) (!Thing) } = { along: () (miner) (boulders) };
            s.d { along Up: (miner) s.above @ (!Thing), along s.d: s.above @ () s.step @ (!boulders !earth !rock) }
                = { miner: s.step, gems: <Remove state.gems s.step> };
            e._ = Imposs;
        }

        /// Gravity acts after each move, and on each level as it is read.
        Admiss {
            { along Down: t.thing @ (Falling) (!Thing) } = <Admiss { along: () t.thing }>;
            {..}                                         = {..};
        }
    }
}
