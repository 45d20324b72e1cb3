//! A command line for the tests of the web page: a false claim about runs, and text that looks like markup.

solver::puzzle! {
    /// A lock that is not fair: one process may take it again and again while the other waits.
    #[cfg(not(test))]
    #[graph(test)]
    mod spin_lock {
        type Process = 0..=1;
        type Stage = Idle | Waiting | Inside;

        state { stages: [Stage; 2], locked: bool, waiting: {Process} }
        moves { Ask(Process), Enter(Process), Leave(Process) }

        start { stages: (Idle Idle), locked: false, waiting: {} };
        fair Enter(s.p);
        fair Leave(s.p);

        Try {
            Ask(s.p) { stages[s.p]: Idle } = { stages[s.p]: Waiting, waiting: {s.p ..state.waiting} };
            Enter(s.p) { locked: false, waiting: {s.p e.rest} }
                = { stages[s.p]: Inside, locked: true, waiting: {e.rest} };
            Leave(s.p) { stages[s.p]: Inside } = { stages[s.p]: Idle, locked: false };
            e._ = Imposs;
        }

        /// Whoever waits gets the lock.
        assert for s.p in Process => whenever { stages[s.p]: Waiting } eventually { stages[s.p]: Inside };
    }

    #[graph(runtime)]
    mod markup {
        type Letter = ' '..='~';

        state { text: [Letter; ..=48] }
        moves { Next, Write('<' | '&' | '"') }

        start ("</script><img src=x onerror=alert(1)>");
        goal ("/* data */ &amp;");

        Try {
            Next ("</" e._)                         = ("<!--<script>");
            Write('<') ("<!--" e._)                 = ("/* data */ &amp;");
            Write(s.letter @ '&' | '"') ("</" e._)  = (s.letter);
            e._                                     = Imposs;
        }

        variant shown {
            type Board = [[Letter; ..=48]; 1];
            Show(State) -> Board { t.text = (t.text); }
        }
    }
}

/// The first argument names the puzzle.
fn main() -> std::process::ExitCode {
    let rest = std::env::args().skip(1);
    match std::env::args().nth(1).as_deref() {
        #[cfg(not(test))]
        Some("spin_lock") => solver::cli::run_with::<spin_lock::State>(rest),
        Some("shown") => solver::cli::run_with::<markup::shown::State>(rest),
        _ => solver::cli::run_with::<markup::State>(rest),
    }
}
