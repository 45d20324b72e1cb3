solver::puzzle! {
    mod p {
        type Msg = Commit | (Ready, 0..=1);
        state { queues: [[Msg; ..=2]; 2] }
        moves { Up }
        start ((Commit (Ready 2)) ());
        Try { e._ = {..}; }
    }
}

fn main() {}
