solver::puzzle! {
    /// A knight, as two coordinates, rides from the centre of a large board to a corner. Until it nears the edge, the
    /// numbers of squares at each distance are OEIS A018842: 1, 8, 32, 68, 96, 120, 148 and so on.
    pub mod leaper {
        const REACH = 24;
        /// How far each of the eight leaps goes along one axis.
        const STRIDES = 1 2 2 1 [-1] [-2] [-2] [-1];

        type Line = -REACH..=REACH;

        state { x: Line, y: Line }
        moves { Leap(0..=7) }

        start 0 0;
        goal  REACH REACH;

        Try {
            Leap(s.way) s.x s.y, [s.x + STRIDES[s.way]] [s.y + STRIDES[(s.way + 2) % 8]]: s.to_x s.to_y,
                if s.to_x in Line && s.to_y in Line
                = s.to_x s.to_y;
            e._ = Imposs;
        }

        assert states == (2 * REACH + 1) * (2 * REACH + 1);

        /// A million squares.
        #[graph(runtime)]
        variant wide { const REACH = 500; }
    }
}
