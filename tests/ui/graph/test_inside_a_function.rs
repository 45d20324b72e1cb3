fn main() {
    solver::puzzle! {
        #[graph(test)]
        mod lamp {
            state { light: Off | On }
            moves { Press }
            start Off;
            Try { Press Off = On; Press On = Off; }
            assert never On;
        }
    }
}
