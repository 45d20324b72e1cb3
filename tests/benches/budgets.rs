//! Measures the peak memory of each way to explore under a budget, and how soon `simulate` finds a planted bug.
//!
//! `cargo bench -p refal-solver-tests --bench budgets [-- NAME..]` runs the rows whose names contain any `NAME`. Each
//! has a process of its own, whose peak it reads from Linux's `/proc`.

use std::process::Command;
use std::time::Instant;
use std::{env, fs};

use solver::{Check, NoSolution, Puzzle, Search, ViolationKind};

/// The budgets, in megabytes. A table grows by steps, so they are spread over one doubling.
const BUDGETS: [u64; 4] = [100, 120, 143, 170];
const MB: u64 = 1_000_000;
const SEEDS: u64 = 20;

solver::puzzle! {
    /// Too many states for any budget, and a goal that none of them is near.
    #[graph(runtime)]
    mod dials {
        const N = 8;
        const TOP = 63;
        state { dials: [0..=TOP; N] }
        moves { Turn(0..=3), Shift }
        start (0^N);
        goal (TOP^N);
        Try {
            Turn(s.i) { dials[s.i]: s.n } = { dials[s.i]: [(s.n + 1) % (TOP + 1)] };
            Shift (s.first e.rest)        = (e.rest s.first);
        }

        #[graph(runtime)]
        variant wide { const N = 40; }
        #[graph(runtime)]
        variant costly { Cost { Shift t._ = 2; e._ = 3; } }
        /// A second start makes a check remember the transitions.
        #[graph(runtime)]
        variant twice { start (0^N); start (1^N); }
    }

    /// Two million states, on which the work after exploring takes most of the memory.
    #[graph(test)]
    mod plane {
        const TOP = 1399;
        state { x: 0..=TOP, y: 0..=TOP }
        moves { East, North }
        start 0 0;
        goal TOP TOP;
        Try { East s.x s.y = [(s.x + 1) % (TOP + 1)] s.y; North s.x s.y = s.x [(s.y + 1) % (TOP + 1)]; }
        fair East;
        assert needs { x: 700 };
        assert solutions > 1;

        #[graph(test)]
        variant runs { assert whenever {..} eventually { x: 0 }; }
    }
}

/// German's protocol, with one more variant.
mod planted {
    mod solver {
        macro_rules! puzzle {
            ($(#[$($attribute:tt)*])* pub mod $name:ident { $($item:tt)* }) => {
                ::solver::puzzle! {
                    pub mod rules {
                        $($item)*

                        /// The directory forgets the sharers once it has written to them, and awaits no answer.
                        #[graph(test)]
                        variant twelve {
                            const N = 12;
                            Admiss { { cur: (Serving ReqE s._), inv: {} } = { shr: {} }; {..} = {..}; }
                        }
                    }
                }
            };
        }
        pub(crate) use puzzle;
    }
    include!("../../examples/puzzles/german.rs");
}

fn search<S: Puzzle>(bytes: u64) -> Search<S> {
    Search::new(S::START).max_states(u64::MAX).max_memory(bytes)
}

fn spends<T>(answer: Result<T, NoSolution>) {
    assert_eq!(answer.err(), Some(NoSolution::OverBudget));
}

fn check<S: Puzzle>(bytes: u64, threads: usize) {
    let check = Check::<S>::new().max_states(u64::MAX).max_memory(bytes).threads(threads);
    assert_eq!(check.run().unwrap_err().kind(), ViolationKind::OverBudget);
}

type Narrow = dials::State;
type Wide = dials::wide::State;
/// A name, and what spends a budget of so many bytes.
type Row = (&'static str, fn(u64));

const ROWS: [Row; 13] = [
    ("check", |bytes| check::<Narrow>(bytes, 1)),
    ("check wide", |bytes| check::<Wide>(bytes, 1)),
    ("check wide, threads", |bytes| check::<Wide>(bytes, 2)),
    ("check with edges", |bytes| check::<dials::twice::State>(bytes, 1)),
    ("layers", |bytes| spends(search::<Narrow>(bytes).layers())),
    ("layers wide", |bytes| spends(search::<Wide>(bytes).layers())),
    ("layers, threads", |bytes| spends(search::<Narrow>(bytes).threads(2).layers())),
    ("breadth_first", |bytes| spends(search::<Narrow>(bytes).breadth_first())),
    ("breadth_first wide", |bytes| spends(search::<Wide>(bytes).breadth_first())),
    ("depth_first", |bytes| spends(search::<Wide>(bytes).depth_first())),
    ("cheapest", |bytes| spends(search::<dials::costly::State>(bytes).cheapest())),
    ("a_star wide", |bytes| spends(search::<Wide>(bytes).a_star(|_| 0))),
    ("explore", |bytes| spends(search::<Narrow>(bytes).explore())),
];

/// Whether a check ends within a budget of so many bytes.
fn finishes<S: Puzzle>(bytes: u64) -> bool {
    Check::<S>::new().max_memory(bytes).run().is_ok()
}

/// A name, and what needs a certain budget.
type Finished = (&'static str, fn(u64) -> bool);

const FINISHED: [Finished; 2] =
    [("finished solutions", finishes::<plane::State>), ("finished runs", finishes::<plane::runs::State>)];

/// The peak of a process that runs the row with this `name`.
fn measure(name: &str, bytes: u64) -> f64 {
    let output = Command::new(env::current_exe().unwrap()).args(["--row", name, &bytes.to_string()]).output().unwrap();
    String::from_utf8_lossy(&output.stdout).parse().expect("the row ends as it should")
}

fn peak_bytes() -> u64 {
    let status = fs::read_to_string("/proc/self/status").expect("this is Linux");
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).expect("the peak is listed");
    1024 * line.trim_end_matches("kB").trim().parse::<u64>().unwrap()
}

fn simulate() {
    let runs = (0..SEEDS).map(|seed| {
        let began = Instant::now();
        let found = Check::<planted::rules::twelve::State>::new().simulate(seed).expect("the bug is found");
        (began.elapsed(), found.moves().len())
    });
    let (mut times, mut lengths): (Vec<_>, Vec<_>) = runs.unzip();
    times.sort();
    lengths.sort();
    let (middle, last) = (times.len() / 2, times.len() - 1);
    println!(
        "simulate german 12: median {:.1?} and {} moves; at worst {:.1?} and {} moves",
        times[middle], lengths[middle], times[last], lengths[last]
    );
}

fn main() {
    let arguments: Vec<_> = env::args().skip(1).filter(|argument| argument != "--bench").collect();
    if let [flag, name, bytes] = &arguments[..]
        && flag == "--row"
    {
        let bytes = bytes.parse().unwrap();
        ROWS.iter().filter(|row| row.0 == name).for_each(|row| row.1(bytes));
        assert!(FINISHED.iter().filter(|row| row.0 == name).all(|row| row.1(bytes)));
        return print!("{}", peak_bytes());
    }
    let is_wanted = |name: &str| arguments.is_empty() || arguments.iter().any(|wanted| name.contains(wanted));
    if is_wanted("simulate") {
        simulate();
    }
    for (name, _) in ROWS.into_iter().filter(|row| is_wanted(row.0)) {
        let ratios = BUDGETS.map(|megabytes| format!("{:.2}", measure(name, megabytes * MB) / (megabytes * MB) as f64));
        println!("{name:20} peak / budget at {BUDGETS:?} MB: {}", ratios.join(" "));
    }
    for (name, finishes) in FINISHED.into_iter().filter(|row| is_wanted(row.0)) {
        let least = Vec::from_iter(0..512).partition_point(|&megabytes| !finishes(megabytes * MB)) as u64;
        let ratio = measure(name, least * MB) / (least * MB) as f64;
        println!("{name:20} peak / least budget that serves, {least} MB: {ratio:.2}");
    }
}
