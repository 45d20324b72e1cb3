solver::puzzle! {
    mod p {
        pub const TOP = 3;
        moves { Flip }
        start L {};
        Try { Flip s._ t.coins = R t.coins; }
    }
}

fn main() {
    use p::Move::*;
    use solver::Puzzle;
    const NEXT: Result<p::State, solver::Refusal> = p::START.step(Flip);
    let state = p::State::new('L', &[1]).unwrap();
    assert!(state.side() == 'L' && state.coins().len() == 1 && NEXT.is_ok() && p::TOP == 3);
    let mut scratch = [0; p::GRAPH.scratch_len()];
    let _ = solver::Search::new(p::GRAPH.start()).breadth_first_in(&mut scratch);
    println!("{:?} {:?} {}", p::SOLUTION, "Flip".parse::<p::Move>(), p::State::NAME);
}
