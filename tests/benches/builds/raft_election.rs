solver::puzzle! {
    /// A request has room for two log positions, so there are nine million moves, and few are ever legal.
    #[graph(test)]
    pub mod raft_election {
        const N = 3;
        const TERMS = 2;
        const LOG = 577;

        symmetric type Server = 0..=N - 1;
        type Term = 0..=TERMS;
        type Position = 0..=LOG;
        type Msg = (Ask, Server, Server, Term, Position, Position) | (Yes, Server, Server, Term);

        state {
            term: [Term; Server],
            role: [Follower | Candidate | Leader; Server],
            votes: [{Server}; Server],
            net: {Msg; ..=8},
        }
        moves { Timeout(Server), Receive(Msg), Win(Server) }

        start { term: (0^N), role: (Follower^N), votes: ({}^N), net: {} };

        Try {
            Timeout(s.i) { term[s.i]: s.t }, if s.t < TERMS && state.role[s.i] != Leader && <Len ..state.net> <= 6 = {
                term[s.i]: [s.t + 1], role[s.i]: Candidate, votes[s.i]: {s.i},
                net: {..state.net [for s.j in Server, if s.j != s.i => (Ask s.i s.j [s.t + 1] 0 0)]},
            };
            Receive(t.m) { net: {t.m e.rest} }, t.m: (Ask s.i s.j s.t s._ s._), if s.t > state.term[s.j]
                = { term[s.j]: s.t, role[s.j]: Follower, net: {e.rest (Yes s.j s.i s.t)} };
            Receive(t.m) { net: {t.m e.rest} }, t.m: (Yes s.j s.i s.t), if s.t == state.term[s.i]
                = { votes[s.i]: <Insert state.votes[s.i] s.j>, net: {e.rest} };
            Receive(t.m) { net: {t.m e.rest} } = { net: {e.rest} };
            Win(s.i) { role[s.i]: Candidate }, if 2 * <Len ..state.votes[s.i]> > N = { role[s.i]: Leader };
            e._ = Imposs;
        }

        /// A term has at most one leader.
        assert for s.i in Server, s.j in Server, if s.i != s.j
            => never { role[s.i]: Leader, role[s.j]: Leader }, if state.term[s.i] == state.term[s.j];
        assert states == 39_441;
        assert transitions == 186_888;
    }
}
