//! Races `Check` against stateright and rumur, and against `layers`, which only counts the same states.
//!
//! `cargo bench -p refal-solver-tests --features stateright --bench proofs [-- NAME..]` runs the rows whose names
//! contain any `NAME`. The name `eight` times German's protocol with eight nodes, once and with no peer.

#[path = "../peers/harness.rs"]
mod harness;
mod peer;
mod rumur;

use std::process::ExitCode;

use solver::{Check, Puzzle, Search};

/// Includes an example's file, with more variants at the end of its module.
macro_rules! extend {
    ($dollar:tt $module:ident, $file:literal, $($variants:tt)*) => {
        mod $module {
            mod solver {
                macro_rules! puzzle {
                    ($dollar(#[$dollar($dollar attribute:tt)*])* pub mod $dollar name:ident { $dollar($dollar item:tt)* }) => {
                        ::solver::puzzle! {
                            $dollar(#[$dollar($dollar attribute)*])* pub mod rules { $dollar($dollar item)* $($variants)* }
                        }
                    };
                }
                pub(crate) use puzzle;
            }
            include!($file);
        }
    };
}

extend! { $ commit, "../../../examples/puzzles/two_phase_commit.rs",
    #[graph(test)]
    #[drop_invariants]
    variant plain {
        const N = 8;
        assert never if Committed in state.rms && Aborted in state.rms;
        assert deadlocks == 0;

        #[graph(test, max_states = 70_000_000)]
        variant ten { const N = 10; }
    }
}

extend! { $ paxos, "../../../examples/puzzles/paxos_commit.rs",
    #[graph(test)]
    variant live {
        fair e._;
        assert eventually if Commit in state.sent || Abort in state.sent;
    }
}

extend! { $ german, "../../../examples/puzzles/german.rs",
    #[graph(test)]
    variant five { const N = 5; assert states == 22_031_028; }
    #[graph(test)]
    variant eight { const N = 8; }
}

fn layers<S: Puzzle>() -> u64 {
    Search::new(S::START).max_states(70_000_000).layers().unwrap().iter().sum()
}

fn check<S: Puzzle>() -> u64 {
    Check::<S>::new().run().unwrap().states
}

fn main() -> ExitCode {
    use commit::rules::plain;
    if std::env::args().any(|argument| argument == "eight") {
        let began = std::time::Instant::now();
        let report = Check::<german::rules::eight::State>::new().run().unwrap();
        println!("{report}: {:.1?}", began.elapsed());
        return ExitCode::SUCCESS;
    }
    let mut table = harness::Table::default();
    table.add("stateright/commit 8", || peer::check(8), check::<plain::State>);
    table.add("layers/commit 8", layers::<plain::State>, check::<plain::State>);
    table.add("layers/commit 10", layers::<plain::ten::State>, check::<plain::ten::State>);
    table.add("runs/paxos", layers::<paxos::rules::live::State>, check::<paxos::rules::live::State>);
    table.add("rumur/german 5", rumur::german, || Check::<german::rules::five::State>::new().run().unwrap().classes);
    table.run()
}
