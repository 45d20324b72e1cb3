solver::puzzle! {
    mod p {
        state { n: 0..=3 }
        moves { Up, Set(0..=2_147_483_647, 0..=2_147_483_647) }
        start 0;
        Try { e._ = 0; }
    }
}

fn main() {}
