//! A command line for the tests: awkward characters, negative numbers, moves named like commands, and a fault.

solver::puzzle! {
    #[graph(runtime)]
    mod awkward {
        type Mark = '"' | '\\' | '\n' | '\u{1b}' | '\'' | '語';

        state { count: -3..=3, marks: [Mark; ..=2] }
        moves { Undo, Under, Write(Mark), Fall }

        start [-2] ();
        goal  0 ("\"\u{1b}");

        Try {
            Undo s.n t.marks, if s.n < 0                        = [s.n + 1] t.marks;
            Under s.n (e.marks s._)                             = s.n (e.marks);
            Write(s.mark) s.n (e.marks), if <Len e.marks> < 2   = s.n (e.marks s.mark);
            Fall s.n t.marks, if s.n > 0                        = [s.n + 1] t.marks;
            e._                                                 = Imposs;
        }
    }

    /// Events, several starts and a false claim, whose test must not be run.
    #[cfg(not(test))]
    #[graph(test)]
    mod lift {
        state { motor: Idle | Moving | Jammed, floor: 0..=2 }
        moves { Call }
        events { Arrive, Jam }
        start for s.floor in 0..=1 => Idle s.floor;
        goal Idle 2;
        fair Arrive;

        Try {
            Call   Idle s.floor @ 0 | 1 = Moving s.floor;
            Arrive Moving s.floor       = Idle [s.floor + 1];
            Jam    Moving s.floor       = Jammed s.floor;
            e._                         = Imposs;
        }

        /// It never jams.
        assert never Jammed s._;
    }

    #[graph(runtime)]
    mod stairs {
        state { height: 0..=4 }
        moves { Up }
        start 0;
        goal 4;
        Try { Up 4 = Imposs; Up s.height = [s.height + 1]; }
    }
}

/// The first argument may name another puzzle.
fn main() -> std::process::ExitCode {
    let rest = std::env::args().skip(1);
    match std::env::args().nth(1).as_deref() {
        #[cfg(not(test))]
        Some("lift") => solver::cli::run_with::<lift::State>(rest),
        Some("guided") => {
            solver::cli::Cli::new().estimate(|at: stairs::State| 4 - u64::from(at.height())).run_with(rest)
        }
        _ => solver::cli::run::<awkward::State>(),
    }
}
