//! Runs the examples, and through them the command line, as processes.

mod boards;
mod cli;
mod examples;
mod pages;
mod play;
mod process;
