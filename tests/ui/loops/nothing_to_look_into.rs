solver::puzzle! {
    mod p {
        state { turn: 0..=1, row: [0..=3; 2] }
        moves { Up(0..=1) }
        start 0 (0 0);
        Try {
            Up(s.i) {..}, if 0 in s.i = {..};
            Up(s.i) {..} = { row: (..s.i) };
            Up(s._) {..}, if any(for s.x in int => s.x > 0) = {..};
            e._ = Imposs;
        }
    }
}

fn main() {}
