solver::puzzle! {
    mod p {
        state { turn: 0..=1, row: [0..=3; 2] }
        moves { Up(0..=1) }
        start 0 (0 0);
        Try {
            Up(0) {..}, if all(for s.x in state.row) = {..};
            Up(0) {..}, if any(for s.x in state.row if s.x > 0 => true) = {..};
            Up(1) {..} = { turn: any(for 0 in state.row) };
            Up(1) {..}, if state.row == (0 1) = {..};
            Up(1) {..}, if all(s.x in state.row => s.x > 0) = {..};
            e._ = Imposs;
        }
    }
}

fn main() {}
