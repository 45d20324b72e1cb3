solver::puzzle! {
    mod p {
        state { n: 0..=3, row: ['M' | 'C'; ..=3] }
        moves { Up }
        start 0 ();
        Try { Up e.state = e.state; }
        IsFull(u8, char) -> Boolean {
            3 t._ = true;
            e._ = false;
        }
    }
}

fn main() {}
