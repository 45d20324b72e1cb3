solver::puzzle! {
    /// Place a queen in each row so that none attacks another. The list holds their columns, latest first.
    pub mod queens {
        const N = 8;

        type Column = 1..=N;

        state { queens: [Column; ..=N] }
        moves { Place(Column) }

        start ();
        goal  (e._^N);

        Try {
            Place(s.col) (e.queens), if !(s.col in e.queens),
                if !any(for e.queens: e.nearer s.other e._ => <Abs [s.other - s.col]> == <Len e.nearer> + 1)
                = (s.col e.queens);
            e._ = Imposs;
        }

        // OEIS A000170.
        assert goals == 92;
        assert solutions == 92;

        variant six { const N = 6; assert goals == 4; }
        variant three { const N = 3; assert unsolvable; }
    }
}
