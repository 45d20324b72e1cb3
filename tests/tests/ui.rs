//! Each mistake gives the error in the `.stderr` beside it, on the user's own tokens.

#[test]
#[ignore = "slow"]
fn ui() {
    trybuild::TestCases::new().compile_fail("ui/*/*.rs");
}
