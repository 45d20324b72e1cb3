//! The progress of a long search.

use std::format;
use std::time::{Duration, Instant};

use solver_core::words::grouped;

use crate::Stats;
use crate::search::budget::Budget;
use crate::status::StatusLine;
use crate::tools::view::{Algorithm, SearchOptions, View};

const BAR_WIDTH: u128 = 24;

/// The work that a search did.
pub struct Work {
    pub stats: Stats,
    pub time: Duration,
}

/// Runs `search`, with a bar on standard error if that is a terminal. How far it will go is unknown, so the bar shows
/// how much of its budget is spent.
pub fn watch<T>(
    view: &dyn View,
    budget: Budget,
    algorithm: Option<Algorithm>,
    search: impl FnOnce(SearchOptions<'_>) -> T,
) -> (T, Work) {
    use Algorithm::{Backtracking, IdaStar, IterativeDeepening};
    let is_path_only = matches!(algorithm, Some(Backtracking | IterativeDeepening | IdaStar));
    let most = if is_path_only { budget.path_only_for(view.facts()) } else { budget }.expansions_for(view.facts());
    let (began, mut stats, mut line) = (Instant::now(), Stats::default(), StatusLine::new());
    let watch = &mut |so_far: Stats| {
        stats = so_far;
        line.show(&|| {
            let bar =
                "=".repeat((u128::from(so_far.expanded.min(most)) * BAR_WIDTH / u128::from(most.max(1))) as usize);
            let (seconds, width) = (began.elapsed().as_secs(), BAR_WIDTH as usize);
            format!("{seconds:>2}s [{bar:width$}] {} states, of at most {}", grouped(so_far.expanded), grouped(most))
        });
    };
    let result = search(SearchOptions { budget, watch });
    (result, Work { stats, time: began.elapsed() })
}
