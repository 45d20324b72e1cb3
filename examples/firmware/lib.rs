//! Hints, routes and a search for a C program, with no `std`, no allocator and no work at start-up.

#![no_std]

include!("../puzzles/jtag.rs");
include!("../puzzles/lights_out.rs");
include!("../puzzles/missionaries.rs");

/// What each function gives when it has no answer.
const NONE: i32 = -1;

#[panic_handler]
fn halt(_: &core::panic::PanicInfo<'_>) -> ! {
    loop {
        core::hint::spin_loop();
    }
}

/// The node of a board that has a bit for each light, row by row from the lowest.
fn board(lights: u16) -> Option<solver::Node<lights_out::State>> {
    let (mut lit, mut count) = ([0; 16], 0);
    for (place, cell) in lit.iter_mut().zip((0..16).filter(|cell| lights >> cell & 1 == 1)) {
        (*place, count) = (cell, count + 1);
    }
    lights_out::GRAPH.node(lights_out::State::new(lit.get(..count)?).ok()?)
}

/// The best light to press next.
#[unsafe(no_mangle)]
pub extern "C" fn lights_hint(lights: u16) -> i32 {
    let cell = |lights_out::Move::Press(cell)| i32::from(cell);
    board(lights).and_then(solver::Node::hint).map_or(NONE, cell)
}

/// How many presses bring the board nearer to darkness.
#[cfg(feature = "edges")]
#[unsafe(no_mangle)]
pub extern "C" fn lights_good_presses(lights: u16) -> i32 {
    board(lights).map_or(NONE, |node| node.edges().filter(|(_, next)| next.distance() < node.distance()).count() as i32)
}

/// The TMS levels that lead from one state of a test access port to another, in the order of `Tap`. The first is the
/// highest bit, after a leading 1.
#[unsafe(no_mangle)]
pub extern "C" fn jtag_route(from: u8, to: u8) -> i32 {
    let state = |tap| jtag::GRAPH.nodes().map(solver::Node::state).find(|state| state.tap() as u8 == tap);
    let path = state(from).zip(state(to)).and_then(|(from, to)| jtag::ROUTES.path(from, to));
    path.map_or(NONE, |path| path.fold(1, |levels, tms| levels << 1 | i32::from(tms == jtag::Move::High)))
}

/// The fewest crossings of the river, if the crews whose bits are set refuse to row.
#[unsafe(no_mangle)]
pub extern "C" fn river_crossings(refusing: u8) -> i32 {
    use missionaries::GRAPH;

    let mut scratch = [0; GRAPH.scratch_len()];
    let search = solver::Search::new(GRAPH.start()).allow(|_, crew, _| refusing >> crew as u8 & 1 == 0);
    search.breadth_first_in(&mut scratch).map_or(NONE, |steps| steps.len() as i32)
}
