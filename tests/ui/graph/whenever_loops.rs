solver::puzzle! {
    mod line {
        state { sent: bool, arrived: bool }
        moves { Send, Receive }
        events { Lose }
        start false false;
        Try {
            Send false false = true false;
            Receive true s._ = false true;
            Lose true s.a = false s.a;
            e._ = Imposs;
        }
        fair Send;
        fair Receive;
        assert whenever { sent: true } eventually { arrived: true };
    }
}

fn main() {}
