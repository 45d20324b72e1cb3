//! The progress bar of a long search.

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use super::model::{Algorithm, Model, SearchOptions};
use crate::Stats;
use crate::search::budget::Budget;

/// A search that ends sooner shows no bar.
const DELAY: Duration = Duration::from_millis(250);
/// How far a search will go is unknown, so the bar shows how much of its budget is spent.
const TEMPLATE: &str = "{elapsed:>3} [{bar:24.cyan}] {human_pos} states, of at most {human_len}";

/// The work that a search did.
pub struct Work {
    pub stats: Stats,
    pub time: Duration,
}

/// Runs `search`, with a bar on standard error if that is a terminal.
pub fn watch<T>(
    model: &dyn Model,
    budget: Budget,
    algorithm: Option<Algorithm>,
    search: impl FnOnce(SearchOptions<'_>) -> T,
) -> (T, Work) {
    let style = ProgressStyle::with_template(TEMPLATE).expect("the template is valid").progress_chars("=> ");
    let bar = ProgressBar::new(model.max_expansions(budget, algorithm)).with_style(style);
    let (began, mut stats, mut is_shown) = (Instant::now(), Stats::default(), false);
    let watch = &mut |so_far: Stats| {
        stats = so_far;
        is_shown = began.elapsed() > DELAY;
        if is_shown {
            bar.set_position(so_far.expanded);
        }
    };
    let result = search(SearchOptions { budget, watch });
    let time = began.elapsed();
    if is_shown {
        bar.finish_and_clear();
    }
    (result, Work { stats, time })
}
