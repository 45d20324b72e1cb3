solver::puzzle! {
    /// Peterson's protocol lets two processes share a lock with only reads and writes. Each raises its flag, gives
    /// the turn to the other, and waits until the other's flag is down or the turn comes back.
    pub mod peterson {
        /// 1 gives the turn away, and 0 keeps it.
        const POLITE = 1;

        type Process = 0..=1;
        type Stage = Idle | Raised | Waiting | Inside;

        state { stages: [Stage; 2], turn: Process }
        moves { Raise(Process), SetTurn(Process), Enter(Process), Leave(Process) }

        start { stages: (Idle Idle), turn: 0 };

        Try {
            Raise(s.me)   { stages[s.me]: Idle }   = { stages[s.me]: Raised };
            SetTurn(s.me) { stages[s.me]: Raised } = { stages[s.me]: Waiting, turn: [(s.me + POLITE) % 2] };
            Enter(s.me)   { stages[s.me]: Waiting }, if state.turn == s.me || state.stages[1 - s.me] == Idle
                                                   = { stages[s.me]: Inside };
            Leave(s.me)   { stages[s.me]: Inside } = { stages[s.me]: Idle };
            e._                                    = Imposs;
        }

        /// A process need not ask for the lock, but once it has, it keeps going.
        fair SetTurn(s.p) | Enter(s.p) | Leave(s.p);

        assert never { stages: (Inside Inside) };
        assert reachable { stages: (Inside Waiting) };
        assert reachable { stages: (Waiting Inside) };
        assert deadlocks == 0;
        /// No process starves.
        assert for s.p in Process => whenever { stages[s.p]: Raised } eventually { stages[s.p]: Inside };

        /// Each process keeps the turn. This compiles only because it gives up the claims above.
        #[drop_invariants]
        variant greedy {
            const POLITE = 0;
            assert reachable { stages: (Inside Inside) };
        }
    }
}
