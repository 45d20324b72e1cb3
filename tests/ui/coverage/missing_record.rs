solver::puzzle! {
    mod puzzle {
        type Msg = Commit | (Ready, 0..=2);
        state { last: Msg }
        moves { Go }
        start Commit;
        Try {
            Go t.m, <Urgency t.m>: 1 = Commit;
            e._ = Imposs;
        }
        Urgency(Msg) -> 0..=1 {
            Commit = 1;
            (Ready 1 | 2) = 0;
        }
    }
}

fn main() {}
