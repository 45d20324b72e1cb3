solver::puzzle! {
    mod p {
        state { row: [0..=1; 2], set: {0..=1} }
        moves { Flip }
        start (0 1) {};
        Try { Flip t.row t.set = t.row t.set; }

        assert always t.row t._, if <Len t.row> > 0;
        assert always t._ {e.set}, if <Count 1 {e.set}> == 0;
        assert always t.row t.set, if <Len t.row t.set> == 2;
    }
}

fn main() {}
