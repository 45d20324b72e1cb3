solver::puzzle! {
    mod puzzle {
        type Msg = Commit | (Ready, 0..=2);
        state { last: Msg, done: bool }
        moves { Send(0..=2) }
        start Commit false;
        Try {
            Send(0) {..} = { last: (Send 0) };
            Send(1) {..} = { last: (Commit 1) };
            Send(2) {..} = { last: Ready };
            e._ = Imposs;
        }
    }
}

fn main() {}
