solver::puzzle! {
    mod puzzle {
        type Msg = Commit | (Ready, 0..=2);
        state { sent: {Msg} }
        moves { Go }
        start {};
        Try {
            Go {..}, if <Busy state.sent> = {Commit};
            e._ = Imposs;
        }
        Busy({Msg}) -> bool {
            {} = false;
            {Commit e._} = true;
            {(Ready 0 | 1) e._} = true;
        }
    }
}

fn main() {}
