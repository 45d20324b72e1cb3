//! The embedded graph: its tables, its routes and its pictures.

mod check;
mod claims;
mod expected;
mod limits;
mod mazes;
mod modes;
mod oracle;
mod pictures;
mod published;
mod puzzles;
mod readme;
mod routes;
mod space;
mod tables;
