solver::puzzle! {
    mod puzzle {
        type Stage = Working | Prepared;
        state { rms: [Stage; 3], on: bool }
        moves { Prepare(0..=2), Commit }
        start (Working^3) false;
        Try {
            Commit {..} = { on: true };
            e._ = Imposs;
        }
        assert for s.r in 0..=2 => never step e._ { rms[s.r]: Commit };
    }
}

fn main() {}
