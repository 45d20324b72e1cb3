solver::puzzle! {
    mod kettle {
        state { water: Cold | Heating | Hot }
        moves { SwitchOn }
        events { Boil }
        start Cold;
        goal Hot;
        Try {
            SwitchOn Cold = Heating;
            Boil Heating = Hot;
            e._ = Imposs;
        }
        assert solves SwitchOn Boil;
    }
}

fn main() {}
