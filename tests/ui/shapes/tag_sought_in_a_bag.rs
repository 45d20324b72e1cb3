solver::puzzle! {
    mod puzzle {
        type Msg = Commit | (Ready, 0..=2);
        state { sent: {Msg} }
        moves { Send(0..=2) }
        start {};
        Try {
            Send(s._) {..}, if !(Ready in state.sent) = {..};
            e._ = Imposs;
        }
    }
}

fn main() {}
