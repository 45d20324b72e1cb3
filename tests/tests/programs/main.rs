//! Runs the examples, and through them the command line, as processes.

mod boards;
mod cli;
mod examples;
mod play;
mod process;
