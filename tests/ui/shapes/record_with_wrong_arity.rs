solver::puzzle! {
    mod puzzle {
        type Msg = Commit | (Ready, 0..=2);
        state { last: Msg, done: bool }
        moves { Send(0..=2) }
        start Commit false;
        Try {
            Send(s.r) { last: (Ready s._ s._) } = {..};
            Send(s.r) {..} = { last: (Ready) };
            e._ = Imposs;
        }
    }
}

fn main() {}
