solver::puzzle! {
    mod puzzle {
        type Msg = Commit | (Ready, 0..=2);
        state { sent: {Msg} }
        moves { Send(0..=2) }
        start {};
        Try {
            Send(s._) {..}, ..state.sent: t._ e.rest = { sent: {e.rest} };
            e._ = Imposs;
        }
    }
}

fn main() {}
