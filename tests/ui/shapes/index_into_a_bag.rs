solver::puzzle! {
    mod puzzle {
        type Msg = Commit | (Ready, 0..=2);
        state { sent: {Msg} }
        moves { Send(0..=2) }
        start {};
        Try {
            Send(s.r) {..}, if state.sent[0] == Commit = {..};
            e._ = Imposs;
        }
    }
}

fn main() {}
