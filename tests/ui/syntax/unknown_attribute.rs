solver::puzzle! {
    #[fair]
    mod lamp {
        type Light = Off | On;
        state { light: Light }
        moves { Set(Light) }
        start Off;
        Try { Set(s.new) s._ = s.new; }
    }
}

fn main() {
    println!("{} {}", lamp::START, lamp::Light::On);
}
