//! The items of a module, other than its types.

mod board_functions;
pub(super) mod claims;
mod consts;
mod exports;
mod fairness;
pub(super) mod functions;
mod level_claims;
mod levels;
mod lists;
mod open_matches;
mod premises;
mod starts;
mod symmetry;
