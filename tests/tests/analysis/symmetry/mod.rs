//! Exploring by classes against exploring every state, and the canonical form against trying every permutation.

mod canonical;
mod generated;
mod random_rules;
mod verdicts;
