solver::puzzle! {
    #[graph(winnable)]
    mod road {
        state { at: 0..=4 }
        moves { Left, Right, Warp }
        start 1;
        goal 4;
        Try { Right s.n, if s.n < 4 && s.n > 0 = [s.n + 1]; Left 1 = 0; Warp 0 = 4; e._ = Imposs; }
        Estimate { 0 = Imposs; s._ = 0; }

        #[graph(solutions)]
        variant par { Estimate { s.n = [4 - s.n]; } }
    }
}

fn main() {}
