solver::puzzle! {
    mod walk {
        type Board = [['.' | '@'; ..=8]; ..=1];
        state { at: 0..=7 }
        moves { Left }
        levels "walk.txt";
        goal 0;
        Try { Left 0 = Imposs; Left s.at = [s.at - 1]; }
        Read(Board) -> 0..=7 { t._ = 0; }
    }
}

fn main() {
    let _ = walk::State::read("@");
}
