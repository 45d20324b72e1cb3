solver::puzzle! {
    mod net {
        state { sent: {0..=9} }
        moves { Send }
        start {1};
        Try { Send t.sent = <Insert t.sent 9>; }
        assert always { sent: {s.m e._} }, if s.m < 5;
    }
}

fn main() {}
