//! Builds an example and runs it.

use std::collections::BTreeMap;
use std::io::Write;
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use serde_json::Value;

/// The path of each example, and of the command. `cargo test --workspace` has built most of them, but does not say where.
static PROGRAMS: LazyLock<BTreeMap<String, String>> = LazyLock::new(|| {
    let names = ["awkward", "game", "jtag", "pages", "protocol", "puzzles"].map(|name| format!("--example={name}"));
    let mut cargo = Command::new(env!("CARGO"));
    let built =
        Ran::from(cargo.args(["build", "--workspace", "--message-format=json", "--bin=refal-solver"]).args(names), b"")
            .ending(0);
    let messages = built.out.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let program = |it: Value| Some((it["target"]["name"].as_str()?.into(), it["executable"].as_str()?.into()));
    messages.filter_map(program).collect()
});

pub fn path(name: &str) -> &'static str {
    &PROGRAMS[name]
}

/// `program` on an ordinary colour terminal's settings.
pub fn command(program: &str) -> Command {
    let mut command = Command::new(program);
    command.env_remove("NO_COLOR").env_remove("CLICOLOR").env_remove("CLICOLOR_FORCE").env("TERM", "xterm");
    command
}

pub fn example(name: &str, args: &[&str], input: impl AsRef<[u8]>) -> Ran {
    Ran::from(command(path(name)).args(args), input.as_ref())
}

pub fn puzzles(args: &[&str]) -> Ran {
    example("puzzles", args, "")
}

#[derive(Debug)]
pub struct Ran {
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Ran {
    pub fn from(command: &mut Command, input: &[u8]) -> Self {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        // A game may end before its input does.
        let _ = child.stdin.take().unwrap().write_all(input);
        let output = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { code: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
    }

    #[track_caller]
    pub fn ending(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "{}{}", self.out, self.err);
        self
    }

    /// Checks that standard output has these pieces, in this order.
    #[track_caller]
    pub fn prints(self, pieces: &[&str]) -> Self {
        in_order(&self.out, pieces);
        self
    }

    /// Checks for exit code 2, and for these pieces on standard error.
    #[track_caller]
    pub fn fails_with(self, pieces: &[&str]) -> Self {
        in_order(&self.err, pieces);
        self.ending(2)
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap()
    }
}

#[track_caller]
fn in_order(text: &str, pieces: &[&str]) {
    let mut rest = text;
    for piece in pieces {
        let Some((_, after)) = rest.split_once(piece) else {
            panic!("{piece:?} is missing or out of place in:\n{text}")
        };
        rest = after;
    }
}
