//! German's protocol in rumur, with its symmetry reduction, on one thread. It needs `rumur` and `cc`.

use std::path::Path;
use std::process::Command;
use std::sync::Once;

fn output(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("cannot run {command:?}: {error}"));
    assert!(output.status.success(), "{command:?} failed: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// How many classes it finds with five nodes. The first call also builds the verifier.
pub fn german() -> u64 {
    static BUILT: Once = Once::new();
    let verifier = Path::new(env!("CARGO_TARGET_TMPDIR")).join("german");
    BUILT.call_once(|| {
        let (model, source) =
            (concat!(env!("CARGO_MANIFEST_DIR"), "/benches/proofs/german.m"), verifier.with_extension("c"));
        let options = ["--symmetry-reduction", "heuristic", "--threads", "1", model, "--output"];
        output(Command::new("rumur").args(options).arg(&source));
        output(
            Command::new("cc").args(["-std=c11", "-O3", "-march=native", "-pthread", "-o"]).args([&verifier, &source]),
        );
    });
    let text = output(&mut Command::new(verifier));
    let (before, _) = text.rsplit_once(" states, ").expect("rumur counts its states");
    before.split_whitespace().next_back().unwrap().parse().unwrap()
}
