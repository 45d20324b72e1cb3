//! Puzzles and state machines as Refal-like sentences, checked and solved at compile time.

#![no_std]
#![cfg_attr(docsrs, feature(doc_cfg))]

#[cfg(not(feature = "cli"))]
#[doc(hidden)]
pub use solver_macros::expand as __expand;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use solver_macros::expand_with_stages as __expand;
#[doc(inline)]
pub use solver_runtime::*;

/// Declares puzzles: each `mod` of rules becomes a Rust module with a `State`, a `Move` and their graph.
///
/// ```
/// solver::puzzle! {
///     /// Reach ten by adding one or doubling.
///     pub mod ten {
///         state { n: 1..=10 }
///         moves { Add, Double }
///         start 1;
///         goal 10;
///
///         Try {
///             Add    s.n, if s.n < 10 = [s.n + 1];
///             Double s.n, if s.n <= 5 = [s.n * 2];
///             e._                     = Imposs;
///         }
///     }
/// }
///
/// use ten::Move::{Add, Double};
/// assert_eq!(ten::SOLUTION, Some(&[Add, Double, Add, Double][..]));
/// assert_eq!(ten::START.step(Double).map(ten::State::n), Ok(2));
/// assert_eq!("7".parse(), Ok(ten::State::new(7).unwrap()));
/// ```
///
/// | The module has | Which is |
/// |---|---|
/// | `State` | a packed state, with `new`, one reader a field, `step` and `is_goal`; it is a [`Puzzle`] |
/// | `Move` | an enum of the moves, which `Move::ALL` lists in move order |
/// | an enum for each type of symbols or union | named like the type, or else like its field |
/// | `START`, `STARTS`, `LEVELS`, `TITLES` and each `pub const` | as the rules give them |
/// | `GRAPH` | the embedded [`Graph`], except under `#[graph(solutions)]`, `test` and `runtime` |
/// | `SOLUTION`, `SOLUTIONS` | a best solution for the start and for each level, except under `test` and `runtime` |
/// | `ROUTES` | the [`Routes`], under `#[graph(routes)]` |
#[macro_export]
macro_rules! puzzle {
    ($($rules:tt)*) => {
        $crate::__expand! { $crate; $($rules)* }
    };
}
