//! What the macro writes.

use proc_macro2::{TokenStream, TokenTree};

fn expand(rules: &str) -> TokenStream {
    solver_compiler::expand(format!("::solver; {rules}").parse().unwrap())
}

fn count(tokens: TokenStream) -> usize {
    tokens.into_iter().map(|tree| if let TokenTree::Group(group) = tree { 1 + count(group.stream()) } else { 1 }).sum()
}

#[test]
fn the_seed() {
    let file = syn::parse_file(include_str!("../../../examples/puzzles/missionaries.rs")).unwrap();
    let [syn::Item::Macro(invocation)] = &file.items[..] else { panic!("the file is one macro") };
    let mut expansion: syn::File = syn::parse2(expand(&invocation.mac.tokens.to_string())).unwrap();
    // The variant would say it all again.
    let Some(syn::Item::Mod(syn::ItemMod { content: Some((_, items)), .. })) = expansion.items.last_mut() else {
        panic!("the expansion is a module")
    };
    items.retain(|item| !matches!(item, syn::Item::Mod(variant) if variant.ident == "four_pairs"));
    insta::assert_snapshot!(prettyplease::unparse(&expansion));
}

#[test]
fn tokens_do_not_grow_with_the_moves_or_the_solution() {
    let many_moves = |moves| {
        format!("#[graph(runtime)] mod m {{ state {{ x: 0..=1 }} moves {{ {moves} }} start 0; Try {{ e._ = 1; }} }}")
    };
    let long_way = "mod m { state { x: 0..=20000 } moves { Up } start 0; goal 20000;
                    Try { Up s.x, if s.x < 20000 = [s.x + 1]; e._ = Imposs; } }";
    for rules in [many_moves("Go(0..=255, 0..=255)"), many_moves("Go({0..=13}), Say('Ā'..='῿')"), long_way.to_owned()]
    {
        let expansion = expand(&rules);
        assert!(!expansion.to_string().contains("compile_error"), "{rules}");
        assert!(count(expansion) < 4_000, "{rules}");
    }
}
