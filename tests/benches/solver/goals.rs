//! The puzzles of the table of goals.

solver::puzzle! {
    /// Rubik's cube as stickers, in the half-turn metric. No state needs more than 20 moves.
    #[graph(runtime)]
    pub mod cube {
        type Face = U | R | F | D | L | B;
        type Sticker = 'w' | 'r' | 'g' | 'y' | 'o' | 'b';
        const SOLVED = ('w'^8 'r'^8 'g'^8 'y'^8 'o'^8 'b'^8);
        state { stickers: [Sticker; 48] }
        moves { Turn(Face, 1..=3) }
        start SOLVED;
        goal SOLVED;

        Try { Turn(s.f s.n) t.c = <Times s.n <Perm s.f> t.c>; }

        Times(0..=3, [0..=47; 48], [Sticker; 48]) -> [Sticker; 48] {
            0 t._ t.c = t.c;
            s.n t.p t.c = <Times [s.n - 1] t.p ([for s.i in t.p => [t.c[s.i]]])>;
        }
        Perm(Face) -> [0..=47; 48] {
            U = (2 4 7 1 6 0 3 5 8 9 10 11 12 42 44 47 16 17 15 19 14 21 22 13 24 25 26 27 28 29 30 31 32 33 34 35 36 18 20 23 40 41 39 43 38 45 46 37);
            R = (0 1 2 3 4 23 22 21 13 11 8 14 9 15 12 10 16 17 18 19 20 29 30 31 24 25 26 27 28 47 46 45 32 33 34 35 36 37 38 39 40 41 42 43 44 5 6 7);
            F = (0 1 34 3 36 5 6 39 8 9 7 11 4 13 14 2 21 19 16 22 17 23 20 18 24 25 10 27 12 29 30 15 32 33 31 35 28 37 38 26 40 41 42 43 44 45 46 47);
            D = (0 1 2 3 4 5 6 7 21 19 16 11 12 13 14 15 32 17 18 33 20 34 22 23 29 27 24 30 25 31 28 26 45 43 40 35 36 37 38 39 8 41 42 9 44 10 46 47);
            L = (40 41 42 3 4 5 6 7 8 9 10 11 12 13 14 15 2 1 0 19 20 21 22 23 16 17 18 27 28 29 30 31 34 36 39 33 38 32 35 37 26 25 24 43 44 45 46 47);
            B = (13 1 2 11 4 8 6 7 24 9 10 27 12 29 14 15 16 17 18 19 20 21 22 23 37 25 26 35 28 32 30 31 0 33 34 3 36 5 38 39 42 44 47 41 46 40 43 45);
        }
    }
}

solver::puzzle! {
    /// The same cube as corners and edges with their twists, after Kociemba's model.
    #[graph(runtime)]
    pub mod cube_pieces {
        type Face = U | R | F | D | L | B;
        state { cp: [0..=7; 8], co: [0..=2; 8], ep: [0..=11; 12], eo: [0..=1; 12] }
        moves { Turn(Face, 1..=3) }
        start ([0..=7]) (0^8) ([0..=11]) (0^12);
        goal  ([0..=7]) (0^8) ([0..=11]) (0^12);
        Try { Turn(s.f s.n) e.s = <Times s.n s.f e.s>; }
        Times(0..=3, Face, State) -> State {
            0 s._ e.s = e.s;
            s.n s.f t.cp t.co t.ep t.eo, <Def s.f>: t.a t.b t.c t.d = <Times [s.n - 1] s.f
                ([for s.i in t.a => [t.cp[s.i]]])
                ([for s.i in 0..=7 => [(t.co[t.a[s.i]] + t.b[s.i]) % 3]])
                ([for s.i in t.c => [t.ep[s.i]]])
                ([for s.i in 0..=11 => [(t.eo[t.c[s.i]] + t.d[s.i]) % 2]])>;
        }
        Def(Face) -> State {
            U = (3 0 1 2 4 5 6 7) (0^8) (3 0 1 2 4 5 6 7 8 9 10 11) (0^12);
            R = (4 1 2 0 7 5 6 3) (2 0 0 1 1 0 0 2) (8 1 2 3 11 5 6 7 4 9 10 0) (0^12);
            F = (1 5 2 3 0 4 6 7) (1 2 0 0 2 1 0 0) (0 9 2 3 4 8 6 7 1 5 10 11) (0 1 0 0 0 1 0 0 1 1 0 0);
            D = (0 1 2 3 5 6 7 4) (0^8) (0 1 2 3 5 6 7 4 8 9 10 11) (0^12);
            L = (0 2 6 3 4 1 5 7) (0 1 2 0 0 2 1 0) (0 1 10 3 4 5 9 7 8 2 6 11) (0^12);
            B = (0 1 3 7 4 5 2 6) (0 0 1 2 0 0 2 1) (0 1 2 11 4 5 6 10 8 9 3 7) (0 0 0 1 0 0 0 1 0 0 1 1);
        }
    }
}

solver::puzzle! {
    /// The 24-puzzle. The start is one of Korf and Taylor's, and takes 95 moves.
    #[graph(runtime)]
    pub mod tiles24 {
        const W = 5;
        state { board: [0..=24; 25] }
        moves { Up, Down, Left, Right }
        start (14 5 9 2 18 8 23 19 12 17 15 0 10 20 4 6 11 21 1 7 24 3 16 22 13);
        goal  ([0..=24]);
        Try {
            Up    (e.1 s.x e.2^[W - 1] 0 e.3)                 = (e.1 0 e.2 s.x e.3);
            Down  (e.1 0 e.2^[W - 1] s.x e.3)                 = (e.1 s.x e.2 0 e.3);
            Left  (e.1 s.x 0 e.2), if (<Len e.1> + 1) % W > 0 = (e.1 0 s.x e.2);
            Right (e.1 0 s.x e.2), if (<Len e.1> + 1) % W > 0 = (e.1 s.x 0 e.2);
            e._                                               = Imposs;
        }
    }
}

solver::puzzle! {
    /// Blocks world: on[b] is what block b stands on; N is the table.
    #[graph(runtime)]
    pub mod blocks {
        const N = 12;
        state { on: [0..=N; N] }
        moves { Put(0..=N - 1, 0..=N) }
        start (5 12 7 0 12 9 3 11 2 1 8 4);
        goal  ([1..=N]);
        Try {
            Put(s.b s.to) t.on, if s.b != s.to && t.on[s.b] != s.to && !(s.b in t.on) && (s.to == N || !(s.to in t.on)) = { on[s.b]: s.to };
            e._ = Imposs;
        }

        /// Solve it from random towers.
        #[graph(runtime)]
        variant twenty { const N = 20; start (N^N); }
    }
}

solver::puzzle! {
    /// English peg solitaire: jump a peg over its neighbour, until one is left in the centre. That takes 31 jumps.
    #[graph(runtime)]
    pub mod solitaire {
        grid 7 x 7;
        state { pegs: {Cell}, frame: {Cell} }
        legend { '.' = ; 'o' = pegs; '#' = frame; }
        moves { Jump(Cell, Direction) }

        start <Read (("##ooo##") ("##ooo##") ("ooooooo") ("ooo.ooo") ("ooooooo") ("##ooo##") ("##ooo##"))>;
        goal { pegs: {<At 3 3>} };

        Try {
            Jump(s.c s.d) { along s.d: s.c @ (pegs) (pegs) (!pegs !frame) } = { along: () () (pegs) };
            e._ = Imposs;
        }
    }
}

solver::puzzle! {
    /// Fourteen discs on four pegs take 113 moves.
    #[graph(runtime)]
    pub mod hanoi4 {
        const N = 14;
        type Peg = 0..=3;
        state { pegs: [[1..=N; ..=N]; 4] }
        moves { Shift(Peg, Peg) }
        start (([1..=N]) () () ());
        goal  (() () () ([1..=N]));
        Try {
            Shift(s.a s.b) { pegs[s.a]: (s.d e.r), pegs[s.b]: (e.t) }, if s.a != s.b && (<Len e.t> == 0 || s.d < e.t[0])
                = { pegs[s.a]: (e.r), pegs[s.b]: (s.d e.t) };
            e._ = Imposs;
        }
    }
}

solver::puzzle! {
    /// Pressing a light toggles it and its neighbours; turn them all off. From all lit, that takes 15 presses.
    #[graph(runtime)]
    pub mod lights_out {
        const SIDE = 5;
        grid SIDE x SIDE;
        state { lit: {Cell} }
        legend { '.' = ; '*' = lit; }
        moves { Press(Cell) }

        start {[for s.c in Cell => s.c]};
        goal {};

        Try {
            Press(s.c) {..}, {s.c [for s.d in Direction, <Next s.c s.d>: s.beside => s.beside]}: t.cross
                = {[for s.x in Cell, if (s.x in state.lit) != (s.x in t.cross) => s.x]};
            e._ = Imposs;
        }

        /// 33 presses.
        #[graph(runtime)]
        variant seven { const SIDE = 7; }
    }
}
