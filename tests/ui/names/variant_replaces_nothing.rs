solver::puzzle! {
    mod p {
        pub const SIZE = 3;
        type Count = 0..=SIZE;
        state { n: Count }
        moves { Up }
        start 0;
        Try { Up s.n = <Next s.n>; }
        Next(Count) -> Count { s._ = 0; }
        variant constant { pub const SIZ = 9; }
        variant ty { type Cuont = 0..=9; }
        variant function { Nxt(Count) -> Count { s._ = 1; } }
        variant used { const SIZE2 = 1; start SIZE2; }
        variant excused { #[allow(unused)] pub const SIZES = 2; }
    }
}

fn main() {}
