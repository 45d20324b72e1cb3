solver::puzzle! {
    mod puzzle {
        type Msg = Commit | (Ready, 0..=2);
        state { sent: {Msg} }
        moves { Send(0..=2) }
        start {};
        Try {
            Send(0) {..} = { sent: <Insert state.sent 0> };
            Send(s.r) {..} = { sent: <Remove state.sent (s.r)> };
            e._ = Imposs;
        }
    }
}

fn main() {}
