//! A recursion that nothing bounds may take a call for each term of its result, however small the state is.

use crate::emitted::{step, tables};

tables! {
    pub mod counts {
        state { n: 0..=1_000_000 }
        moves { Numbers, Marks }
        start 0;

        Try {
            Numbers s.n = <Len <Numbers s.n>>;
            Marks s.n   = <Len <Marks s.n>>;
        }

        Numbers(int) -> int* { 1 = 1; s.n = s.n <Numbers [s.n - 1]>; }
        Marks(int) -> 0..=1* { 1 = 1; s.n = <Marks [s.n - 1]> 0; }
    }
}

#[test]
fn a_result_may_be_as_long_as_the_limit_on_runs() {
    for (mv, n) in [("Numbers", "9"), ("Numbers", "1024"), ("Marks", "9"), ("Marks", "4096")] {
        assert_eq!(step::<counts::State>(TABLES, n, mv), Ok(n.into()), "{mv}");
    }
}
