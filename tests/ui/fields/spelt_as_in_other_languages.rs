solver::puzzle! {
    mod p {
        state { turn: 0..=1, row: [0..=3; 2] }
        moves { Up(0..=1) }
        start 0 (0 0);
        Try { e._ = {..}; }
        goal { state.turn: 1 };
        goal { turn = 1 };
        goal { turn: s.t, if s.t > 0 };
        goal if state.row[0, 1] == 0;
        goal if state.turn > 0 => state.row[0] > 0;
        goal if (0 1) in state.row;
        type Named = Idle | Ready { n: 0..=3 };
    }
}

fn main() {}
