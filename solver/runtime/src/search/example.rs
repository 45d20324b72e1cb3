solver::puzzle! {
    /// A frog crosses to stone 4. A step costs 1; a leap goes twice as far, but costs 3.
    mod frog {
        state { stone: 0..=4 }
        moves { Step, Leap }
        start 0;
        goal  4;
        Try {
            Step s.n, if s.n < 4 = [s.n + 1];
            Leap s.n, if s.n < 3 = [s.n + 2];
            e._                  = Imposs;
        }
        Cost { Step s._ = 1; Leap s._ = 3; }
    }
}
