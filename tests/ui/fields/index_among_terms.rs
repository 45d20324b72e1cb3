solver::puzzle! {
    mod p {
        state { turn: 0..=1, row: [0..=3; 2] }
        moves { Up(0..=1) }
        start 0 (0 0);
        #[deny(unused)]
        Try {
            Up(s.i) s._ (e.row) = 0 (<Sum e.row[0]> 0);
        }
    }
}

fn main() {}
