//! Crates outside this workspace, built as a user would build them.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

/// The folder of the tests.
pub fn tests_folder() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// An example's rules, with the full path of their file of levels, so that any crate can compile them.
pub fn with_full_paths(rules: &str) -> String {
    let examples = format!("{:?}", tests_folder().join("../examples/"));
    rules.replace("levels \"", &format!("levels {}", examples.trim_end_matches('"')))
}

/// Builds the command `refal-solver` as `cargo install` would, and gives its path.
pub fn optimised_command() -> PathBuf {
    let (root, target) = (tests_folder().join(".."), tests_folder().join("../target"));
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--quiet", "--release", "--package", "refal-solver-command", "--target-dir"]).arg(&target);
    assert!(cargo.current_dir(root).status().unwrap().success());
    target.join("release/refal-solver")
}

/// A workspace of its own, with the versions of dependencies that this one has.
pub struct Workspace {
    /// Its folder.
    pub root: PathBuf,
    /// Where it is built. Workspaces that lie side by side share it, and so build the macro once.
    pub target: PathBuf,
}

impl Workspace {
    /// An empty workspace in a folder of `parent`.
    pub fn new(parent: impl AsRef<Path>, name: &str) -> Self {
        let workspace = Self { root: parent.as_ref().join(name), target: parent.as_ref().join("outside-target") };
        workspace.write("Cargo.toml", "[workspace]\nmembers = ['crates/*']\nresolver = '3'\n");
        fs::copy(tests_folder().join("../Cargo.lock"), workspace.root.join("Cargo.lock")).unwrap();
        workspace
    }

    /// Writes a file, and its folder.
    pub fn write(&self, path: &str, text: &str) {
        let path = self.root.join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    /// Adds a crate, whose manifest goes on with `rest`. There `SOLVER` stands for the path of `refal-solver`.
    pub fn add(&self, name: &str, edition: &str, rest: &str) {
        let rest = rest.replace("SOLVER", &format!("{:?}", tests_folder().join("../solver")));
        self.write(
            &format!("crates/{name}/Cargo.toml"),
            &format!("[package]\nname = '{name}'\nedition = '{edition}'\n{rest}\n"),
        );
    }

    /// A Cargo command in this workspace.
    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO"));
        command.args(arguments).current_dir(&self.root).env("CARGO_TARGET_DIR", &self.target);
        command
    }

    /// Runs Cargo, which must succeed, and gives what it wrote to its standard error.
    pub fn cargo(&self, arguments: &[&str]) -> String {
        let output = self.command(arguments).output().unwrap();
        let errors = String::from_utf8_lossy(&output.stderr).into_owned();
        assert!(output.status.success(), "cargo {arguments:?}:\n{errors}");
        errors
    }
}
