solver::puzzle! {
    mod p {
        state { turn: 0..=1, row: [0..=3; 2] }
        moves { Up(0..=1) }
        start 0 (0 0);
        Try { e._ = {..}; }
        assert always if <Len state.row> > 0;
    }
}

fn main() {}
