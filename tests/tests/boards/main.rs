//! Boards as text, files of levels, and the games that are made of them.

mod builds;
mod files;
mod games;
mod grids;
mod reading;
mod showing;
mod titles;
