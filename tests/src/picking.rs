//! Puzzles that pick from a bag, for `Check`. They are left out of this crate's own tests, where one would fail.

solver::puzzle! {
    /// The sum of a bag is the same in any order.
    #[graph(test)]
    pub mod sums {
        state { bag: {1..=70}, sum: 0..=5_000 }
        moves { Add(1..=3), Sum }
        start {[41..=70]} 0;

        Try {
            Add(s.x) {s.x e._} s._ = Imposs;
            Add(s.x) {e.all} s._   = {s.x e.all} 0;
            Sum t.bag s._          = t.bag <Total t.bag>;
        }

        Total({1..=70}) -> int { {s.x e.rest} = [s.x + <Total {e.rest}>]; t._ = 0; }

        assert states == 16;

        /// The first of its small members is not.
        #[graph(test)]
        variant first_small {
            Total({1..=70}) -> int { {s.x e._}, if s.x < 10 = s.x; t._ = 1; }
            assert never t._ 9;
        }

        /// A claim is audited too.
        #[graph(test)]
        variant first_in_claim {
            Small({1..=70}) -> bool { {s.x e._} = [s.x < 60]; t._ = true; }
            assert always if <Small state.bag>;
        }

        /// The order does not matter here, but only trying them all would show that.
        #[graph(test)]
        variant remainders {
            Total({1..=70}) -> int { {s.x e.rest} = [(s.x + <Total {e.rest}>) % 7]; t._ = 0; }
            assert never t._ 9;
        }
    }
}
