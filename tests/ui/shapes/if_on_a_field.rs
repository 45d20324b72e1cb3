solver::puzzle! {
    mod puzzle {
        type Stage = Working | Prepared;
        state { rms: [Stage; 3], on: bool }
        moves { Prepare(0..=2), Commit }
        start (Working^3) false;
        Try {
            Prepare(s.r) {..}, if state.on && !state.rms[s.r] = { on: false };
            e._ = Imposs;
        }
    }
}

fn main() {}
