solver::puzzle! {
    mod jobs {
        state { done: [bool; 2] }
        moves { Finish(0..=1), Undo }
        start (false false);
        Try {
            Finish(s.p) {..} = { done[s.p]: true };
            Undo {..} = { done[1]: false };
        }
        /// What is done stays done.
        assert for s.p in 0..=1 => never step e._ { done[s.p]: true }, if !next.done[s.p];
        assert reachable step Undo { done[0]: false }, if next.done[0];
    }
}

fn main() {}
