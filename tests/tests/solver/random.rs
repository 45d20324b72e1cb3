//! Random rules. Each state carries its own table of moves, so one compiled puzzle serves for them all.

use std::collections::HashSet;

use fastrand::Rng;
use solver::Means;

use crate::{agree, seeds};

solver::puzzle! {
    /// A move fills each cell from the cell that its table gives, unless a gap is in the cell that bars it.
    #[graph(runtime)]
    mod shuffle {
        type Cell = 0..=6;
        state { board: ['_' | 'a'..='h'; 7], tables: [[Cell; 7]; 3], bars: [Cell; 3] }
        moves { Go(0..=2) }
        start ("abcdefg") (([0..=6])^3) (0^3);
        goal  { board: ("abcdefg") };
        goal  { board: ("_abcdef") };
        goal  { board: ("ab_ab_c") };
        goal  { board: ("aabbccd") };
        Try {
            Go(s.m) {..}, if state.board[state.bars[s.m]] != '_'
                = { board: ([for s.from in state.tables[s.m] => [state.board[s.from]]]) };
            e._ = Imposs;
        }

        #[graph(runtime)]
        variant wildcards {
            goal { board: ('a' s._ 'b' s._ 'c' 'd' s._) };
            goal { board: (e._ "cb_a" e._) };
        }

        #[graph(runtime)]
        variant priced { Cost { Go(s.m) {..} = [state.bars[s.m] * state.bars[s.m] % 7]; } }

        #[graph(runtime)]
        variant alike {
            goal { board: (s.x s.x s.y s.y s.z s.z s._) };
            goal { board: (e.1 e.2) }, e.2 e.1: "abcdefg";
            goal { board: ("fedcba" s._), bars: (0 | 1 | 2 e._) };
        }
    }
}

const PIECES: [&str; 5] = ["abcdefg", "_abcdef", "_abcdef", "ab_ab_c", "aabbccd"];

/// A few boards under one random table, as text.
fn boards(random: &mut Rng) -> Vec<String> {
    let copies = random.u8(..10) == 0;
    let table = |_| {
        let (mut table, mut cells): (Vec<usize>, Vec<usize>) = ((0..7).collect(), (0..7).collect());
        random.shuffle(&mut cells);
        cells[..random.usize(2..=7)].windows(2).for_each(|pair| table.swap(pair[0], pair[1]));
        if copies {
            table[cells[0]] = table[cells[1]];
        }
        table.iter().map(|cell| format!("{cell} ")).collect::<String>()
    };
    let tables = (0..3).map(table).collect::<Vec<_>>().join(") (");
    let bars = format!("{} {} {}", random.u8(..7), random.u8(..7), random.u8(..7));
    let mut pieces: Vec<char> = random.choice(PIECES).unwrap().chars().collect();
    let board = |_| {
        random.shuffle(&mut pieces);
        format!("(\"{}\") (({tables})) ({bars})", String::from_iter(&pieces))
    };
    (0..5).map(board).collect()
}

#[test]
fn the_solver_agrees_with_cheapest() {
    let mut used = HashSet::new();
    for seed in seeds(32) {
        let boards = boards(&mut Rng::with_seed(seed));
        used.extend(match seed % 4 {
            0 => agree::<shuffle::State>(boards.iter().map(|text| text.parse().unwrap())),
            1 => agree::<shuffle::wildcards::State>(boards.iter().map(|text| text.parse().unwrap())),
            2 => agree::<shuffle::priced::State>(boards.iter().map(|text| text.parse().unwrap())),
            _ => agree::<shuffle::alike::State>(boards.iter().map(|text| text.parse().unwrap())),
        });
    }
    assert_eq!(used, [Means::Search, Means::BothEnds, Means::PatternDatabases, Means::Group].into());
}
