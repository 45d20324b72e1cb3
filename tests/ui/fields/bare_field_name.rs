solver::puzzle! {
    mod p {
        state { turn: 0..=1, row: [0..=3; 2] }
        moves { Up(0..=1) }
        start 0 (0 0);
        Try {
            Up(s._) {..}, if turn == 0 = {..};
            Up(s._) {..} = state;
            Up(s._) {..} = self.turn (0 0);
            e._ = Imposs;
        }
    }
}

fn main() {}
