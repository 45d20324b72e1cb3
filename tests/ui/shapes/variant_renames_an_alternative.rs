solver::puzzle! {
    mod puzzle {
        type Stage = Idle | Raised | Failed;
        state { stage: Stage }
        moves { Reset }
        start Raised;
        Try {
            Reset Raised | Failed = Idle;
            e._ = Imposs;
        }
        variant soft { type Stage = Idle | Raised | Paused; }
    }
}

fn main() {}
