solver::puzzle! {
    mod puzzle {
        state { lamps: [bool; 2], n: 0..=3 }
        moves { Go }
        start (false false) 0;
        Try {
            Go { lamps[0]: true } = { n: 0 };
            Go { lamps[1]: false } = { n: 1 };
        }
    }
}

fn main() {}
