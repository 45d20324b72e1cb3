//! However the tokens of a puzzle are mangled, the result is a puzzle or an error among those tokens.

use std::panic::catch_unwind;

use proc_macro2::{Group, TokenStream, TokenTree};
use refal_solver_tests::outside::Workspace;
use refal_solver_tests::outside::with_full_paths;
use solver_compiler::Compilation;
use solver_compiler::rules::{Mode, Module};

const MUTATIONS_EACH: u64 = 80;

/// The rules of each reference puzzle.
fn puzzles() -> Vec<TokenStream> {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../examples/puzzles")).unwrap();
    let mut paths: Vec<_> =
        folder.map(|entry| entry.unwrap().path()).filter(|path| !path.ends_with("lib.rs")).collect();
    paths.sort();
    let rules = |path| {
        let file: TokenStream = with_full_paths(&std::fs::read_to_string(path).unwrap()).parse().unwrap();
        let Some(TokenTree::Group(rules)) = file.into_iter().last() else { panic!("a puzzle ends its file") };
        rules.stream()
    };
    paths.into_iter().map(rules).collect()
}

/// Every tree of `stream`, at any depth.
fn trees(stream: TokenStream) -> Vec<TokenTree> {
    let inner = |tree: &TokenTree| if let TokenTree::Group(group) = tree { trees(group.stream()) } else { Vec::new() };
    stream.into_iter().flat_map(|tree| inner(&tree).into_iter().chain([tree])).collect()
}

/// Deletes, repeats, swaps, replaces or truncates at the tree that comes after `before` others.
fn mutate(stream: TokenStream, before: &mut isize, spare: &[TokenTree], rng: &mut fastrand::Rng) -> TokenStream {
    let mut list: Vec<_> = stream.into_iter().collect();
    for at in 0..list.len() {
        *before -= 1;
        if *before == -1 {
            let next = (at + 1) % list.len();
            match rng.u8(..9) {
                0 | 1 => drop(list.remove(at)),
                2 | 3 => list.insert(at, list[at].clone()),
                4 | 5 => list.swap(at, next),
                6 | 7 => list[at] = spare[rng.usize(..spare.len())].clone(),
                _ => list.truncate(at),
            }
        } else if let TokenTree::Group(group) = &list[at] {
            list[at] = Group::new(group.delimiter(), mutate(group.stream(), before, spare, rng)).into();
        }
        if *before < 0 {
            break;
        }
    }
    list.into_iter().collect()
}

/// Copies of `puzzle`, each mangled once or twice.
fn mutants(puzzle: TokenStream) -> impl Iterator<Item = TokenStream> {
    let spare = trees(puzzle.clone());
    (0..MUTATIONS_EACH).map(move |seed| {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mangle = |mutant, _| mutate(mutant, &mut (rng.usize(..spare.len()) as isize), &spare, &mut rng);
        (0..=seed % 3 / 2).fold(puzzle.clone(), mangle)
    })
}

/// Keeps explorations short.
fn cap_states(module: &mut Module) {
    module.rules.graph.max_states = Some(20);
    module.variants.truncate(1);
    module.variants.iter_mut().for_each(cap_states);
}

fn is_whole(built: &solver_compiler::Built) -> bool {
    built.explored.is_some() && built.variants.iter().all(is_whole)
}

fn assert_sound(compilation: &Compilation) {
    assert!(compilation.errors().next().is_some() || compilation.built.iter().all(is_whole), "stubs, but no error");
    for diagnostic in &compilation.diagnostics {
        let span = diagnostic.span;
        assert!(span.first <= span.last && (span.last as usize) < compilation.source.tokens().len().max(1));
    }
    let expansion = compilation.emit(&"::solver".parse().unwrap());
    // Stubs are pieced together from whatever could be read.
    if compilation.errors().next().is_some() {
        syn::parse2::<syn::File>(expansion).expect("the stubs are Rust");
    }
}

#[test]
#[ignore = "slow"]
fn every_mutation_gives_a_puzzle_or_an_error() {
    let mut failures = Vec::new();
    for puzzle in puzzles() {
        for mutant in mutants(puzzle) {
            if catch_unwind(|| assert_sound(&solver_compiler::compile(mutant.clone(), cap_states))).is_err() {
                failures.push(mutant.to_string());
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
}

#[test]
#[ignore = "slow"]
fn rustc_finds_nothing_wrong_in_accepted_mutants() {
    // With no graph to contradict it, a mutant that changes the meaning of the rules is accepted too.
    fn unexplored(module: &mut Module) {
        let mode = if module.rules.levels.is_empty() { Mode::Runtime } else { Mode::Test };
        (module.rules.graph.mode, module.rules.graph.routes) = (mode, None);
        (module.rules.assertions, module.variants) = Default::default();
    }
    let mut expansions = Vec::new();
    for puzzle in puzzles() {
        let original = puzzle.to_string();
        let changed = mutants(puzzle).filter(|mutant| mutant.to_string() != original);
        let accepted =
            changed.map(|mutant| solver_compiler::compile(mutant, unexplored)).filter(|it| it.errors().count() == 0);
        expansions.extend(accepted.take(3).map(|it| it.emit(&"::solver".parse().unwrap())));
    }
    assert!(expansions.len() >= 40, "only {} mutants were accepted", expansions.len());
    let modules = expansions.iter().enumerate().map(|(place, tokens)| format!("mod mutant_{place} {{ {tokens} }}\n"));
    let workspace = Workspace::new(env!("CARGO_TARGET_TMPDIR"), "mutants");
    workspace.add("mutants", "2024", "[dependencies]\nrefal-solver = { path = SOLVER }");
    // Written out, the code loses the marks that keep rustc's lints on style out of a macro's output.
    workspace.write("crates/mutants/src/lib.rs", &format!("#![allow(warnings)]\n{}", modules.collect::<String>()));
    workspace.cargo(&["build", "--offline"]);
}

#[test]
fn two_expansions_are_the_same_byte_for_byte() {
    let small = |module: &mut Module| module.rules.graph.max_states = Some(5_000);
    for puzzle in puzzles() {
        let expand = || solver_compiler::compile(puzzle.clone(), small).emit(&TokenStream::new()).to_string();
        assert!(expand() == expand(), "{puzzle}");
    }
}
