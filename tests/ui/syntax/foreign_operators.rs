solver::puzzle! {
    mod p {
        state { n: 0..=3, row: [0..=1; ..=3] }
        moves { Up }
        start 0 ();
        Try {
            Up s.n t._, if s.n > 0 and s.n < 3 = 0 ();
            Up s.n t._, if not s.n > 0 = 0 ();
            Up s.n t._, if s.n & 1 == 0 = 0 ();
            Up s.n t._ = [2 ^ s.n] ();
            Up s.n t._, if abs(s.n) > 0 = 0 ();
            Up s._ (e.row), if e.row.len() > 0 = 0 ();
        }
    }
}

fn main() {}
