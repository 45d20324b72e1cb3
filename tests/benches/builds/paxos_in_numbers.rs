solver::puzzle! {
    /// `paxos_commit.rs` without names, indexes or records: messages are numbers, and fields go by position.
    #[graph(test)]
    pub mod paxos_commit {
        const N = 2;
        // The first number of each kind of message, after 0 for commit and 1 for abort.
        const ASK = 2;
        const ANSWER = ASK + N;
        const PROPOSE = ANSWER + 15 * N;
        const ACCEPT = PROPOSE + 4 * N;

        type Rm = 0..=N - 1;
        type Acceptor = 0..=2;
        type Bit = 0..=1;
        /// Nothing, or 1 + 2 * ballot + vote.
        type Last = 0..=4;
        type Msg = 0..=ACCEPT + 12 * N - 1;

        state { rms: [0..=3; N], promised: [Bit; 3 * N], last: [Last; 3 * N], sent: {Msg} }
        moves {
            Choose(Rm, Bit), Learn(Rm), Phase1a(Rm), Phase1b(Rm, Acceptor), Phase2a(Rm, Acceptor),
            Phase2b(Rm, Acceptor, Bit, Bit), DecideCommit, DecideAbort,
        }

        start (0^N) (0^[3 * N]) (0^[3 * N]) {};

        Try {
            Choose(s.r s.v) (e.1^s.r 0 e.2) t.p t.l t.sent
                = (e.1 [1 + 2 * s.v] e.2) t.p t.l <Send [PROPOSE + 4 * s.r + s.v] t.sent>;
            Learn(s.r) (e.1^s.r s._ e.2) t.p t.l {0 e.sent} = (e.1 2 e.2) t.p t.l {0 e.sent};
            Learn(s.r) (e.1^s.r s._ e.2) t.p t.l {1 e.sent} = (e.1 3 e.2) t.p t.l {1 e.sent};
            Phase1a(s.r) t.rms t.p t.l t.sent = t.rms t.p t.l <Send [ASK + s.r] t.sent>;
            Phase1b(s.r s.a) t.rms (e.1^[3 * s.r + s.a] 0 e.2) t.l t.sent,
                t.sent t.l: {[ASK + s.r] e._} (e._^[3 * s.r + s.a] s.last e._)
                = t.rms (e.1 1 e.2) t.l <Send [ANSWER + 5 * (3 * s.r + s.a) + s.last] t.sent>;
            Phase2a(s.r s.out) t.rms t.p t.l t.sent,
                <Answer [ANSWER + 5 * (3 * s.r + (s.out + 1) % 3)] t.sent>: s.x,
                <Answer [ANSWER + 5 * (3 * s.r + (s.out + 2) % 3)] t.sent>: s.y,
                if <Has [PROPOSE + 4 * s.r + 2] t.sent> + <Has [PROPOSE + 4 * s.r + 3] t.sent> == 0
                = t.rms t.p t.l <Send [PROPOSE + 4 * s.r + 2 + <Safe s.x s.y>] t.sent>;
            Phase2b(s.r s.a s.b s.v) t.rms (e.1^[3 * s.r + s.a] s.p e.2) (e.3^[3 * s.r + s.a] s._ e.4) t.sent,
                t.sent: {[PROPOSE + 4 * s.r + 2 * s.b + s.v] e._}, if s.p <= s.b
                = t.rms (e.1 s.b e.2) (e.3 [1 + 2 * s.b + s.v] e.4)
                  <Send [ACCEPT + 4 * (3 * s.r + s.a) + 2 * s.b + s.v] t.sent>;
            DecideCommit t.rms t.p t.l t.sent, if <Chosen 0 0 t.sent> == 1 && <Chosen 1 0 t.sent> == 1
                = t.rms t.p t.l <Send 0 t.sent>;
            DecideAbort t.rms t.p t.l t.sent, if <Chosen 0 1 t.sent> == 1 || <Chosen 1 1 t.sent> == 1
                = t.rms t.p t.l <Send 1 t.sent>;
            e._ = Imposs;
        }

        Send(Msg, {Msg}) -> {Msg} {
            s.m {s.m e.rest} = {s.m e.rest};
            s.m {e.rest}     = {s.m e.rest};
        }

        Has(Msg, {Msg}) -> Bit { s.m {e.sent} = <Count s.m e.sent>; }

        Answer(Msg, {Msg}) -> Last {
            s.m {s.m e._}       = 0;
            s.m {[s.m + 1] e._} = 1;
            s.m {[s.m + 2] e._} = 2;
            s.m {[s.m + 3] e._} = 3;
            s.m {[s.m + 4] e._} = 4;
            e._                 = Imposs;
        }

        Safe(Last, Last) -> Bit {
            0 0     = 1;
            0 s.y   = [(s.y - 1) % 2];
            s.x s._ = [(s.x - 1) % 2];
        }

        Chosen(Rm, Bit, {Msg}) -> Bit {
            s.r s.v t.sent, [ACCEPT + 12 * s.r + s.v]: s.m, if <Votes s.m t.sent> >= 2 || <Votes [s.m + 2] t.sent> >= 2 = 1;
            e._ = 0;
        }

        Votes(Msg, {Msg}) -> 0..=3 { s.m t.sent = [<Has s.m t.sent> + <Has [s.m + 4] t.sent> + <Has [s.m + 8] t.sent>]; }

        assert never (e.rms) e._, if <Count 2 e.rms> > 0 && <Count 3 e.rms> > 0;
        assert states == 1_321_761;
    }
}
