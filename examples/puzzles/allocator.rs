solver::puzzle! {
    /// Clients ask for resources, are granted them a few at a time, and give them back. The counts and the verdicts
    /// are those published for Stephan Merz's `SimpleAllocator`, in the TLA+ examples.
    pub mod allocator {
        type Client = 0..=2;
        type Resource = Disk | Printer;
        type Resources = {Resource};

        state { wanted: [Resources; 3], held: [Resources; 3] }
        moves {
            Request(Client, Resources),
            Grant(Client, Resources),
            /// Gives back a part of what the client holds.
            Return(Client, Resources),
            /// Gives back all of it, having had all that it wanted.
            Finish(Client),
            /// Gives back all of it, while still waiting for more.
            Yield(Client),
        }

        start ({}^3) ({}^3);

        Try {
            s._ (s._ {}) {..} = Imposs;
            Request(s.c t.some) { wanted[s.c]: {}, held[s.c]: {} } = { wanted[s.c]: t.some };
            Grant(s.c {e.some}) { wanted[s.c]: {e.some e.rest} },
                if !any(for s.r in e.some, t.theirs in state.held => s.r in t.theirs)
                = { wanted[s.c]: {e.rest}, held[s.c]: <Insert state.held[s.c] e.some> };
            Return(s.c {e.some}) { held[s.c]: {e.some e.rest} }, if <Len e.rest> > 0 = { held[s.c]: {e.rest} };
            Finish(s.c) { wanted[s.c]: {}, held[s.c]: {s._ e._} }                    = { held[s.c]: {} };
            Yield(s.c) { wanted[s.c]: {s._ e._}, held[s.c]: {s._ e._} }              = { held[s.c]: {} };
            e._ = Imposs;
        }

        fair strong Grant(s.c t._);
        /// Without `Yield`, two clients can wait for each other for ever.
        fair Finish(s.c) | Yield(s.c);

        assert never { held: (e._ {s.r e._} e._ {s.r e._} e._) };
        /// A satisfied client gives everything back.
        assert for s.c in Client => whenever { wanted[s.c]: {} } eventually { held[s.c]: {} };
        /// A client gets what it wants.
        assert for s.c in Client, s.r in Resource
            => whenever { wanted[s.c]: {s.r e._} } eventually { held[s.c]: {s.r e._} };
        assert states == 400;
        assert transitions == 1632;
        assert depth == 5;
    }
}
