//! Any tokens give a puzzle or an error among them. Seed it with the insides of the files in `examples/puzzles`
//! and `tests/ui`.

#![no_main]

use solver_compiler::rules::Module;

fn explore_little(module: &mut Module) {
    module.rules.graph.max_states = Some(10);
    module.variants.iter_mut().for_each(explore_little);
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(tokens) = text.parse() else { return };
    let compilation = solver_compiler::compile(tokens, explore_little);
    let end = compilation.source.tokens().len().max(1);
    assert!(compilation.diagnostics.iter().all(|it| it.span.first <= it.span.last && (it.span.last as usize) < end));
    compilation.emit(&proc_macro2::TokenStream::new());
});
