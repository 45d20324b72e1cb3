//! The graph analysis against brute force, on small random graphs with random events and fairness.

mod brute_force;
mod parts;
mod random;
mod symmetry;
mod verdicts;
