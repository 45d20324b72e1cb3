#![deny(unused)]

solver::puzzle! {
    mod p {
        state { row: [0..=1; 2], set: {0..=1} }
        moves { Flip }
        start (0 1) {};
        Try { Flip t.row t.set = <Reverse t.row> t.set; }

    }
}

fn main() {}
