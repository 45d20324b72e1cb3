//! The reference puzzles: emitted code against the interpreter, and that against the naive matcher.

use refal_solver_tests::outside::with_full_paths;
use solver_compiler::interpret::Machine;
use solver_compiler::lower::lower;
use solver_compiler::rules::Module;

use crate::census::Census;
use crate::emitted::{Check, check};
use crate::random::compare;
use crate::table::Table;

/// One test a file, given its variants in the order written.
macro_rules! puzzles {
    ($($name:ident $(, $($variant:ident)::+)*;)*) => {
        $(#[test]
        fn $name() {
            use reference::$name as puzzle;
            let text = include_str!(concat!("../../../examples/puzzles/", stringify!($name), ".rs"));
            agree(&with_full_paths(text), &[check::<puzzle::State>, $(check::<puzzle::$($variant)::+::State>),*]);
        })*

        #[test]
        fn every_puzzle_is_listed() {
            let files = include_str!("../../../examples/puzzles/lib.rs").matches("include!").count();
            // `raft_election` has too many moves to try each.
            assert_eq!([$(stringify!($name)),*].len() + 1, files);
        }
    };
}

puzzles! {
    allocator;
    alternating_bit;
    ball_sort;
    bridge, quicker;
    bulgarian;
    cellar;
    conversion;
    drive;
    dungeon, without_keys;
    german, three;
    hanoi, four_pegs, four_pegs::ten_discs;
    jealous;
    jtag;
    jugs;
    knight;
    leaper, wide;
    lights_out;
    missionaries, four_pairs;
    pancakes, nine;
    paxos_commit, alone;
    pegs, six;
    peterson, greedy;
    quarry;
    queens, six, three;
    raft;
    river, four_in_two, four_in_three, five_in_three, six_in_three, crowd;
    sliding, two_by_five, fifteen;
    sokoban;
    termination;
    top_spin, six;
    two_phase_commit, five, eight;
    wolf_goat_cabbage;
}

fn agree(file: &str, checks: &[Check]) {
    let (_, inside) = file.split_once("puzzle! {").expect("the file calls the macro");
    let mut table = Table::sound(inside.trim_end().strip_suffix('}').expect("the call ends the file"));
    let modules = flattened(table.module.clone());
    assert_eq!(modules.len(), checks.len(), "every variant is listed");
    for (module, check) in modules.into_iter().zip(checks) {
        let (mut emitted, mut interpreted) = (Census::default(), Census::default());
        table.module = module;
        check(table.rules(), &table.source, &mut emitted);
        read_start(&mut table);
        compare(&table, 0, 8, &mut interpreted);
        emitted.assert_at_least("legal moves", 10);
        interpreted.assert_at_least("legal moves", 1);
    }
}

/// Makes a state of a start that is a board, since `Admiss` may refuse every random one.
fn read_start(table: &mut Table) {
    let rules = &mut table.module.rules;
    let Some(read) = rules.read.as_ref().filter(|_| rules.starts[0].origin.is_some()) else { return };
    let mut machine = Machine::new(&lower(rules, &table.source).unwrap(), rules);
    let words = machine.read(&read.board.packed(&rules.starts[0].state[0])).unwrap().unwrap();
    (rules.starts[0].state, rules.starts[0].origin) = (rules.unpack(&words), None);
}

fn flattened(mut module: Module) -> Vec<Module> {
    let variants = std::mem::take(&mut module.variants);
    [module].into_iter().chain(variants.into_iter().flat_map(flattened)).collect()
}
