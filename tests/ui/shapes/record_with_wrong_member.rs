solver::puzzle! {
    mod puzzle {
        type Msg = Commit | (Ready, 0..=2);
        state { last: Msg, done: bool }
        moves { Send(0..=2) }
        start Commit false;
        Try {
            Send(s._) {..} = { last: (Ready true) };
            e._ = Imposs;
        }
    }
}

fn main() {}
