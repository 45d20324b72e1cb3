solver::puzzle! {
    mod puzzle {
        type Msg = Commit | (Ready, 0..=2);
        state { sent: {Msg} }
        moves { Send(0..=2) }
        start {};
        Try {
            Send(s.r) {..} = { sent: <Insert state.sent Ready(s.r)> };
            e._ = Imposs;
        }
    }
}

fn main() {}
