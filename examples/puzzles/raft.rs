solver::puzzle! {
    /// Raft with its log, after Ongaro and Ousterhout. An entry is only the term in which it was made, and a server
    /// votes only as it enters a term.
    #[graph(test)]
    pub mod raft {
        const N = 3;
        const TERMS = 2;
        const LOG = 1;
        const IN_FLIGHT = 2;
        /// Raft's election restriction: no vote goes to a candidate whose log is behind the voter's.
        const COMPARES_LOGS = true;

        symmetric type Server = 0..=N - 1;
        type Term = 0..=TERMS;
        type Length = 0..=LOG;
        type Log = [Term; ..=LOG];
        /// After the tag come the sender, the receiver and the sender's term.
        type Msg = (Ask, Server, Server, Term, Term, Length)
                 | (Vote, Server, Server, Term)
                 | (Append, Server, Server, Term, Length, Term, Term)
                 | (Stored, Server, Server, Term, Length);

        state {
            term: [Term; Server],
            role: [Follower | Candidate | Leader; Server],
            votes: [{Server}; Server],
            log: [Log; Server],
            committed: [Length; Server],
            /// How much of its log a leader knows each server to have.
            stored: [[Length; Server]; Server],
            net: {Msg; ..=IN_FLIGHT + N - 1},
        }
        moves { Timeout(Server), Win(Server), Propose(Server), Replicate(Server, Server), Commit(Server, Length), Receive(Msg) }
        events { Lose(Msg) }

        start {
            term: (0^N), role: (Follower^N), votes: ({}^N), log: (()^N), committed: (0^N), stored: ((0^N)^N), net: {},
        };
        bound if <Len ..state.net> <= IN_FLIGHT;

        Try {
            Timeout(s.i) { term[s.i]: s.t, role[s.i]: Follower | Candidate, log[s.i]: (e.log) }, if s.t < TERMS = {
                term[s.i]: [s.t + 1], role[s.i]: Candidate, votes[s.i]: {s.i},
                net: {..state.net [for s.j in Server, if s.j != s.i => (Ask s.i s.j [s.t + 1] <Last (e.log)> <Len e.log>)]},
            };
            Win(s.i) { role[s.i]: Candidate, votes[s.i]: {e.voters} }, if 2 * <Len e.voters> > N
                = { role[s.i]: Leader, votes[s.i]: {} };
            Propose(s.i) { role[s.i]: Leader, log[s.i]: (e.log) }, if <Len e.log> < LOG
                = { log[s.i]: (e.log state.term[s.i]), stored[s.i][s.i]: [<Len e.log> + 1] };
            Replicate(s.i s.j) { role[s.i]: Leader, stored[s.i][s.j]: s.n, log[s.i]: (e.known^s.n s.entry e._) }, if s.i != s.j
                = { net: {..state.net (Append s.i s.j state.term[s.i] s.n <Last (e.known)> s.entry)} };
            // Only an entry of the leader's own term is committed by counting its copies.
            Commit(s.i s.n) { role[s.i]: Leader, log[s.i][s.n - 1]: state.term[s.i] },
                if s.n > state.committed[s.i] && 2 * <Len [for s.has in state.stored[s.i], if s.has >= s.n => s.has]> > N
                = { committed[s.i]: s.n };
            Receive(t.m) { net: {t.m e.rest} }, t.m: (s._ s._ s.j s.t e._), if s.t >= state.term[s.j]
                = <Handle t.m { net: {e.rest} }>;
            Lose(t.m) { net: {t.m e.rest} } = { net: {e.rest} };
            e._ = Imposs;
        }

        Handle(Msg, State) -> State {
            (Ask s.i s.j s.t s.last s.n) { log[s.j]: t.log }, if s.t > state.term[s.j] && <IsUpToDate s.last s.n t.log>
                = <Follow s.j s.t { net: {..state.net (Vote s.j s.i s.t)} }>;
            (Ask s._ s.j s.t e._) {..}, if s.t > state.term[s.j] = <Follow s.j s.t {..}>;
            (Vote s.j s.i s.t) { term[s.i]: s.t, role[s.i]: Candidate } = { votes[s.i]: <Insert state.votes[s.i] s.j> };
            (Append s.i s.j s.t s.n s.last s.entry) { log[s.j]: (e.known^s.n e.later) }, if <Last (e.known)> == s.last
                = <Follow s.j s.t {
                    log[s.j]: (e.known <Kept s.entry e.later>), net: {..state.net (Stored s.j s.i s.t [s.n + 1])},
                }>;
            (Stored s.j s.i s.t s.n) { term[s.i]: s.t, role[s.i]: Leader }
                = { stored[s.i][s.j]: <Max s.n state.stored[s.i][s.j]> };
            e._ = Imposs;
        }

        Follow(Server, Term, State) -> State {
            s.j s.t {..} = { term[s.j]: s.t, role[s.j]: Follower, votes[s.j]: {}, stored[s.j]: (0^N) };
        }

        /// What a log holds from a new entry on: one that conflicts is dropped, with all that follow it.
        Kept(Term, Term*) -> Term* { s.entry s.entry e.later = s.entry e.later; s.entry e._ = s.entry; }

        /// The term of the last entry.
        Last(Log) -> Term { () = 0; (e._ s.t) = s.t; }

        IsUpToDate(Term, Length, Log) -> bool {
            s.last s.n t.own = [!COMPARES_LOGS || s.last > <Last t.own> || s.last == <Last t.own> && s.n >= <Len ..t.own>];
        }

        /// Whether the log of `s.j` begins with all that `s.i` has committed.
        HasCommitted(Server, Server) -> bool {
            s.i s.j, state.log[s.i] state.log[s.j]: (e.sure^[state.committed[s.i]] e._) (e.sure e._) = true;
            e._ = false;
        }

        /// A term has at most one leader.
        assert for s.i in Server, s.j in Server, if s.i != s.j
            => never { role[s.i]: Leader, role[s.j]: Leader, term[s.j]: state.term[s.i] };
        /// A leader has every entry that was committed in an earlier term.
        assert for s.i in Server, s.j in Server
            => never { role[s.j]: Leader }, if state.term[s.j] > state.term[s.i] && !<HasCommitted s.i s.j>;
        /// An entry can be committed.
        assert reachable if LOG in state.committed;
    }
}
