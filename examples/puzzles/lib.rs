//! The reference puzzles, compiled once for the examples, the tests and the benchmarks.

include!("allocator.rs");
include!("alternating_bit.rs");
include!("ball_sort.rs");
include!("bridge.rs");
include!("bulgarian.rs");
include!("cellar.rs");
include!("conversion.rs");
include!("drive.rs");
include!("dungeon.rs");
include!("german.rs");
include!("hanoi.rs");
include!("jealous.rs");
include!("jtag.rs");
include!("jugs.rs");
include!("knight.rs");
include!("leaper.rs");
include!("lights_out.rs");
include!("missionaries.rs");
include!("pancakes.rs");
include!("paxos_commit.rs");
include!("pegs.rs");
include!("peterson.rs");
include!("quarry.rs");
include!("queens.rs");
include!("raft.rs");
include!("raft_election.rs");
include!("river.rs");
include!("sliding.rs");
include!("sokoban.rs");
include!("termination.rs");
include!("top_spin.rs");
include!("two_phase_commit.rs");
include!("wolf_goat_cabbage.rs");

#[path = "../support/orders.rs"]
pub mod orders;
#[path = "../support/tiles.rs"]
pub mod tiles;
