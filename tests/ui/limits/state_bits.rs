solver::puzzle! {
    mod p {
        state { cells: [0..=255; 8193] }
        moves { Up }
        start (0^8193);
        Try { Up t.x = t.x; }
    }
}

fn main() {}
