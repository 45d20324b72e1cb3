solver::puzzle! {
    mod puzzle {
        type Stage = Working | Prepared;
        state { rms: [Stage; 3], on: bool }
        moves { Prepare(0..=2), Commit }
        start (Working^3) false;
        Try {
            Prepare(s.r) { rms[s.r]: Working | Commit } = { on: true };
            e._ = Imposs;
        }
    }
}

fn main() {}
