solver::puzzle! {
    mod p {
        state { cells: [0..=255; 10000] }
        moves { Set(0..=9999, 0..=999_999_999_999_999) }
        start (0^10000);
        Try { e._ = Imposs; }
    }
}

fn main() {
    let _ = p::START.step(p::Move::Set(700, 1)).map(|next| next.cells()[0] + 1);
}
