//! Puzzles with false claims, for `Check`. They are left out of this crate's own tests, where theirs would fail.

solver::puzzle! {
    /// A state breaks a `never`.
    #[graph(test)]
    pub mod overflow {
        state { level: 0..=40, pumps: 0..=3 }
        moves { Fill, Add }
        start 0 0;
        Try {
            Fill s.l s.p, if s.l + s.p <= 40 = [s.l + s.p] s.p;
            Add s.l s.p, if s.p < 3          = s.l [s.p + 1];
            e._                              = Imposs;
        }
        /// The tank is never full.
        assert never 40 s._;
    }

    /// A step breaks a `never step`, for one value of a `for`.
    #[graph(test)]
    pub mod relapse {
        state { done: [bool; 2] }
        moves { Finish(0..=1), Undo }
        start (false false);
        Try {
            Finish(s.p) {..} = { done[s.p]: true };
            Undo {..}        = { done[1]: false };
        }
        assert for s.p in 0..=1 => never step e._ { done[s.p]: true }, if !next.done[s.p];
    }

    /// A fair run loses the message for ever.
    #[graph(test)]
    pub mod lossy {
        state { sent: bool, arrived: bool }
        moves { Send, Receive }
        events { Lose }
        start false false;
        Try {
            Send false false = true false;
            Receive true s._ = false true;
            Lose true s.a    = false s.a;
            e._              = Imposs;
        }
        fair Send;
        fair Receive;
        assert whenever { sent: true } eventually { arrived: true };
    }

    /// Nothing forbids a pause.
    #[graph(test)]
    pub mod idle {
        state { n: 0..=2 }
        moves { Up }
        start for s.n in 0..=1 => s.n;
        Try { Up s.n, if s.n < 2 = [s.n + 1]; e._ = Imposs; }
        Show(State) -> [[' ' | '@' | '#'; ..=3]; 2] { s.n = ((' '^s.n '@') ("###")); }
        assert eventually always 2;
    }

    /// It stops where it should not, and a level cannot be won.
    #[graph(test)]
    pub mod stuck {
        state { n: 0..=9 }
        moves { Up }
        start 0;
        level Past = 5;
        goal 3;
        Try { Up s.n, if s.n < 9 = [s.n + 1]; e._ = Imposs; }
        assert deadlocks == 0;
    }

    /// The rules fault.
    #[graph(test)]
    pub mod faulty {
        state { n: 0..=3 }
        moves { Up }
        start 0;
        Try { Up s.n = [s.n + 1]; }
    }

    /// The rules fault in the very state that breaks a claim, before another claim is finished.
    #[graph(test)]
    pub mod lock {
        state { inside: 0..=2 }
        moves { Enter }
        start 0;
        Try { Enter s.n = [s.n + 1]; }
        assert never { inside: 2 };
        assert for s.n in 0..=1 => reachable s.n;
        assert deadlocks == 0;
    }

    /// Each level breaks a claim of its own.
    #[graph(test)]
    pub mod stairs {
        state { n: 0..=9 }
        moves { Up }
        start 0;
        level Low = 2;
        level High = 7;
        goal 9;
        Try { Up s.n, if s.n < 9 = [s.n + 1]; e._ = Imposs; }
        assert level Low => never 4;
        assert levels => needs 5;
    }

    /// A flaw lies far from the start of a graph that no check could finish.
    #[graph(test)]
    pub mod endless {
        state { dials: [0..=99; 8] }
        moves { Turn(0..=7), Back(0..=7) }
        start (0^8);
        Try {
            Turn(s.i) { dials[s.i]: s.n }, if s.n < 99 = { dials[s.i]: [s.n + 1] };
            Back(s.i) { dials[s.i]: s.n }, if s.n > 0  = { dials[s.i]: [s.n - 1] };
            e._                                        = Imposs;
        }
        assert never { dials[2]: 30, dials[5]: 2 };
    }

    /// A flaw lies deep in a wide graph.
    #[graph(test)]
    pub mod wide {
        state { a: 0..=65_535 }
        moves { Flip(0..=15) }
        start 0;
        Try { Flip(s.b) s.a, <Power s.b>: s.p, if s.a / s.p % 2 == 0 = [s.a + s.p]; e._ = Imposs; }
        Power(int) -> int { 0 = 1; s.b = [2 * <Power [s.b - 1]>]; }
        assert never 54_321;
        assert never 64_001;
    }
}
