//! The README shows what the product really has and says.

const README: &str = include_str!("../../../README.md");
const RULES: &str = include_str!("../../../examples/puzzles/missionaries.rs");

#[test]
fn shows_the_rules_of_the_examples() {
    assert!(README.contains(RULES));
    let files =
        [include_str!("../../../examples/puzzles/sokoban.rs"), include_str!("../../../examples/puzzles/peterson.rs")];
    let excerpts: Vec<_> = README.split("```rust,ignore").skip(1).filter_map(|rest| rest.split("```").next()).collect();
    assert_eq!(excerpts.len(), files.len());
    for (excerpt, file) in excerpts.into_iter().zip(files) {
        excerpt.lines().for_each(|line| assert!(file.contains(line), "{line}"));
    }
}

#[test]
fn shows_a_real_error() {
    let claim = README.lines().find_map(|line| line.split_once("| ")?.1.trim().strip_prefix("assert ")).unwrap();
    let rules = RULES.replace("states == 16;", claim);
    let Some(proc_macro2::TokenTree::Group(rules)) =
        rules.parse::<proc_macro2::TokenStream>().unwrap().into_iter().last()
    else {
        panic!("the rules end their file")
    };
    let errors: Vec<_> = solver_compiler::compile(rules.stream(), |_| ()).errors().map(ToString::to_string).collect();
    // rustc indents each line by the width of `error: `.
    assert!(matches!(&errors[..], [error] if README.contains(&error.replace('\n', "\n       "))), "{errors:#?}");
}
