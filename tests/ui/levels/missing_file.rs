solver::puzzle! {
    mod walk {
        type Board = [['.' | '@'; ..=8]; ..=1];
        state { at: 0..=7 }
        moves { Left }
        levels "walk.txt";
        goal 0;
        Try { Left 0 = Imposs; Left s.at = [s.at - 1]; }
        Read(Board) -> State { ((e.left '@' e._)) = <Len e.left>; t._ = Imposs; }
    }
}

fn main() {
    let _ = (walk::State::read("@"), walk::LEVELS[0].1.at());
}
