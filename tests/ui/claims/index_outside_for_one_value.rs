solver::puzzle! {
    mod procs {
        state { pc: [Idle | Crashed; 2] }
        moves { Crash }
        start (Idle Idle);
        Try { Crash {..} = { pc[0]: Crashed }; }
        assert for s.p in 1..=2 => never { pc[s.p]: Crashed };
    }
}

fn main() {}
