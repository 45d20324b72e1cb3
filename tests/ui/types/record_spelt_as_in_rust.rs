solver::puzzle! {
    mod p {
        state { n: 0..=3 }
        moves { Up }
        start 0;
        Try { Up s._ = 0; }
        type A = Idle | Ready(0..=3, bool);
        type B = Idle | (Ready A);
        type C = (x: 0..=3, y: 0..=3);
        type D = (bool,);
    }
}

fn main() {}
