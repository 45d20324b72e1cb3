solver::puzzle! {
    mod lamp {
        state { light: Off | On }
        moves { Press }
        start On;
        Try { Press Off = On; Press On = Off; }
        fair Press;
        assert eventually always On;
    }
}

fn main() {}
