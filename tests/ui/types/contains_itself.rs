solver::puzzle! {
    mod p {
        state { n: 0..=3 }
        moves { Up }
        start 0;
        Try { Up s._ = 0; }
        type List = Nil | (Cons, bool, List);
    }
}

fn main() {}
