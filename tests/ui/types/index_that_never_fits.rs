solver::puzzle! {
    mod p {
        state { row: [0..=3; 2] }
        moves { Up }
        start (0 0);
        Try { Up {..} = { row[2]: 1 }; }
    }
}

fn main() {}
