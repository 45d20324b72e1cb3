//! A command line with options.

use std::ffi::OsString;
use std::prelude::rust_2024::*;
use std::process::ExitCode;
use std::{env, fmt};

use crate::Puzzle;
use crate::tools::program::Program;

/// The command line of the puzzle whose state is `S`, with options. Without any, [`run`](super::run) is shorter.
///
/// ```
#[doc = include_str!("../../search/example.rs")]
/// let cli = solver::cli::Cli::new().estimate(|state: frog::State| 4 - u64::from(state.stone()));
/// assert_eq!(cli.run_with(["frog", "solve", "--search", "ida-star"]), std::process::ExitCode::SUCCESS);
/// ```
#[must_use = "a command line does nothing until it is run"]
pub struct Cli<S> {
    estimate: Option<Box<dyn Fn(S) -> u64>>,
}

impl<S: Puzzle> Cli<S> {
    /// The command line with no options.
    pub const fn new() -> Self {
        Self { estimate: None }
    }

    /// Guides `--search a-star` and `--search ida-star`, in place of the rules' `Estimate`. It must never exceed the
    /// true cost from a state to a goal.
    ///
    /// A* then takes the place of [`Solver`](crate::Solver) for every state that is not in an embedded graph.
    pub fn estimate(self, estimate: impl Fn(S) -> u64 + 'static) -> Self {
        Self { estimate: Some(Box::new(estimate)) }
    }

    /// As [`run`](super::run).
    pub fn run(&self) -> ExitCode {
        self.run_with(env::args_os())
    }

    /// As [`run_with`](super::run_with).
    pub fn run_with(&self, args: impl IntoIterator<Item = impl Into<OsString>>) -> ExitCode {
        let program = Program::new(0, self.estimate.as_deref());
        super::main(&program, args.into_iter().map(Into::into).collect())
    }
}

impl<S: Puzzle> Default for Cli<S> {
    fn default() -> Self {
        Self::new()
    }
}

impl<S: Puzzle> fmt::Debug for Cli<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Cli").field("puzzle", &S::NAME).finish_non_exhaustive()
    }
}
