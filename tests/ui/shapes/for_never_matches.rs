solver::puzzle! {
    mod puzzle {
        type Msg = Commit | (Ready, 0..=2);
        state { sent: {Msg} }
        moves { Send(0..=2) }
        start {};
        Try {
            Send(s.r) {..}, if any(for (Ready s.r s._) in state.sent) = {..};
            e._ = Imposs;
        }
    }
}

fn main() {}
