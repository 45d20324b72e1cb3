solver::puzzle! {
    mod p {
        type Side = L, R;
        state { n: 0..=3, row: [0..=1, 3] }
        moves { Up; Down }
        start { 0 (0 0 0): 1 };
        goal 3 t._ = T;
        Try { e._ = Imposs; }
    }
}

fn main() {}
