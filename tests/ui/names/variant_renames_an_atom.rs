solver::puzzle! {
    mod p {
        type Load = Wolf | Goat;
        state { load: Load, cell: 'a' | 'b' }
        moves { Go }
        start Goat 'b';
        Try { Go s._ 'a' = Imposs; Go e.state = e.state; }
        Admiss { Wolf s._ = Imposs; e.state = e.state; }
        variant symbol { type Load = Fox | Goat; }
        variant character { state { load: Load, cell: 'b' | 'c' } }
        variant fewer { type Load = Goat; }
    }
}

fn main() {}
