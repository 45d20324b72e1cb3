solver::puzzle! {
    mod paxos {
        type Acceptor = 0..=11;
        state { promised: [0..=1; 12], msgs: {(Prepare, Acceptor) | (Promise, Acceptor)} }
        moves { Answer(0..=1) }
        start (0^12) {[for s.a in Acceptor => (Prepare s.a)]};
        Try {
            Answer(s.a) { msgs: {(Prepare s.a) e.rest} } = { promised[s.a]: 1, msgs: {(Promise s.a) e.rest} };
            e._ = Imposs;
        }
        assert never { promised: (1 1 e._) };
    }
}

fn main() {}
