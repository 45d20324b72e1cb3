solver::puzzle! {
    /// Dijkstra, Feijen and van Gasteren's token, which goes round a ring to learn that all work has ended (EWD 840).
    /// The count and the verdict are TLC's, for Stephan Merz's model in the TLA+ examples.
    pub mod termination {
        const N = 3;

        type Node = 0..=N - 1;
        type Nodes = {Node};

        state {
            busy: Nodes,
            /// The nodes that have woken one behind the token since it last left them.
            suspect: Nodes,
            token: Node,
            /// Whether this round has met a suspect.
            spoilt: bool,
        }
        moves { Probe, Pass(Node) }
        events { Wake(Node, Node), Rest(Node) }

        start for t.busy in Nodes, t.suspect in Nodes, s.at in Node
            => { busy: t.busy, suspect: t.suspect, token: s.at, spoilt: true };

        Try {
            Probe { token: 0 }, if state.spoilt || 0 in state.suspect
                = { token: [N - 1], spoilt: false, suspect: <Remove state.suspect 0> };
            Pass(s.n) { token: s.n }, [state.spoilt || s.n in state.suspect]: s.spoilt,
                if s.n != 0 && (s.spoilt || !(s.n in state.busy))
                = { token: [s.n - 1], spoilt: s.spoilt, suspect: <Remove state.suspect s.n> };
            Wake(s.by s.n) { busy: {s.by e._} }, if s.n < s.by = { busy: <Insert state.busy s.n> };
            Wake(s.by s.n) { busy: {s.by e._} }, if s.n > s.by
                = { busy: <Insert state.busy s.n>, suspect: <Insert state.suspect s.by> };
            Rest(s.n) { busy: {s.n e.others} } = { busy: {e.others} };
            e._ = Imposs;
        }

        Announced(State) -> bool {
            { token: 0, spoilt: false } = [!(0 in state.busy || 0 in state.suspect)];
            {..}                        = false;
        }

        fair Probe | Pass(s._);

        /// The end is never announced too soon.
        assert never { busy: {s._ e._} }, if <Announced {..}>;
        /// And once all rest, it is announced.
        assert whenever { busy: {} } eventually if <Announced {..}>;
        assert states == 302;
    }
}
