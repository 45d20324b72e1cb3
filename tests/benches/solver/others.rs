//! Puzzles that `solve_any` was not tuned on.

solver::puzzle! {
    /// Turn over the top of the stack, until it is in order with the burnt sides down.
    #[graph(runtime)]
    pub mod burnt_pancakes {
        const N = 20;
        state { stack: [-N..=-1 | 1..=N; N] }
        moves { Flip(1..=N) }
        start ([1..=N]);
        goal  ([1..=N]);
        Try {
            Flip(s.n) (e.top^s.n e.rest) = ([for s.x in (<Reverse e.top>) => [-s.x]] e.rest);
            e._                          = Imposs;
        }
    }

    /// Top-Spin as it is sold: slide the ring either way, or turn the four tokens on the wheel.
    #[graph(runtime)]
    pub mod top_spin {
        state { ring: [1..=20; 20] }
        moves { Left, Right, Spin }
        start ([1..=20]);
        goal  ([1..=20]);
        Try {
            Left  (s.a e.1)       = (e.1 s.a);
            Right (e.1 s.a)       = (s.a e.1);
            Spin  (e.wheel^4 e.1) = (<Reverse e.wheel> e.1);
        }
    }

    /// Pour single balls onto their own colour, or anywhere while a tube is low, until no tube is mixed.
    #[graph(runtime)]
    pub mod ball_sort {
        type Tube = [1..=8; ..=4];
        state { tubes: [Tube; 10] }
        moves { Pour(0..=9, 0..=9) }
        start ((1 5 2 7) (3 8 1 4) (6 2 7 5) (4 1 8 3) (7 6 3 2) (8 4 5 6) (2 7 6 1) (5 3 4 8) () ());
        goal if all(for t.tube in state.tubes => <IsDone t.tube>);
        Try {
            Pour(s.a s.b) { tubes[s.a]: (s.x e.r), tubes[s.b]: (e.t) }, if s.a != s.b && <Len e.t> < 4
                && (<Len e.t> < 2 || e.t[0] == s.x) = { tubes[s.a]: (e.r), tubes[s.b]: (s.x e.t) };
            e._ = Imposs;
        }
        IsDone(Tube) -> bool { () = true; (s.x s.x s.x s.x) = true; t._ = false; }
    }

    /// A van with room for two takes each parcel to its own street on a ring road.
    #[graph(runtime)]
    pub mod deliveries {
        const VAN = 12;
        type Parcel = 0..=15;
        state { van: 0..=11, at: [0..=VAN; 16] }
        moves { Drive(-1 | 1), Load(Parcel), Unload(Parcel) }
        start 0 ([for s.p in Parcel => [(7 * s.p + 3) % 12]]);
        goal { at: ([for s.p in Parcel => [s.p % 12]]) };
        Try {
            Drive(s.by) {..} = { van: [(state.van + s.by + 12) % 12] };
            Load(s.p) { at[s.p]: state.van }, if <Count VAN ..state.at> < 2 = { at[s.p]: VAN };
            Unload(s.p) { at[s.p]: VAN } = { at[s.p]: state.van };
            e._ = Imposs;
        }
    }

    /// Two teams of knights change sides.
    #[graph(runtime)]
    pub mod knights {
        type Cell = 0..=35;
        state { white: {Cell}, black: {Cell} }
        moves { Leap(Cell, Cell) }
        start {[0..=11]} {[24..=35]};
        goal  {[24..=35]} {[0..=11]};
        Try {
            Leap(s.a s.b) {s.a e.w} t.black, if <IsFree s.a s.b> = {s.b e.w} t.black;
            Leap(s.a s.b) t.white {s.a e.k}, if <IsFree s.a s.b> = t.white {s.b e.k};
            e._ = Imposs;
        }
        IsFree(Cell, Cell) -> bool {
            s.a s.b = [<Abs [(s.a / 6 - s.b / 6) * (s.a % 6 - s.b % 6)]> == 2 && !(s.b in state.white || s.b in state.black)];
        }
    }
}
