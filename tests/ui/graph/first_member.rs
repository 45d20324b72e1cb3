solver::puzzle! {
    mod network {
        state { messages: {1..=2}, first: 0..=2 }
        moves { Send, Deliver }
        start {} 0;

        Try {
            Send {} 0              = {1 2} 0;
            Deliver {s.m e.rest} 0 = {e.rest} s.m;
            e._                    = Imposs;
        }

        assert never t._ 2;
    }
}

fn main() {}
