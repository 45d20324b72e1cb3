//! Runs the examples, and through them the command line, as processes.

mod boards;
mod cli;
mod command;
mod examples;
mod pages;
mod play;
mod process;
mod sameness;
mod watch;
