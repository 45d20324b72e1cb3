//! Builds the game as a folder of static files, and serves that on localhost. Its one argument is the port.

use std::net::Ipv4Addr;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Error, Result, ensure};
use tiny_http::{Header, Response, ResponseBox, Server};
use wasm_bindgen_cli_support::Bindgen;

const TARGET: &str = "wasm32-unknown-unknown";
const DEFAULT_PORT: u16 = 8000;

/// Each file of the site, and its media type.
const FILES: [(&str, &str); 5] = [
    ("index.html", "text/html"),
    ("style.css", "text/css"),
    ("main.js", "text/javascript"),
    ("sokoban_web.js", "text/javascript"),
    ("sokoban_web_bg.wasm", "application/wasm"),
];

fn main() -> Result<()> {
    let port = env::args().nth(1).map_or(Ok(DEFAULT_PORT), |port| port.parse());
    let port = port.context("the argument should be a port, or 0 for any free one")?;
    let server = Server::http((Ipv4Addr::LOCALHOST, port))
        .map_err(Error::from_boxed)
        .with_context(|| format!("cannot listen on port {port}; give another as the argument"))?;

    let site = build()?;
    println!("Serving {} at http://{}/", site.display(), server.server_addr());
    for request in server.incoming_requests() {
        let response = file(&site, request.url()).unwrap_or_else(|| Response::empty(404).boxed());
        if let Err(error) = request.respond(response) {
            eprintln!("cannot answer a request: {error}");
        }
    }
    Ok(())
}

/// Compiles the game, and gives the folder that has it with its bindings and its page.
fn build() -> Result<PathBuf> {
    let game = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let program = env::current_exe()?;
    let target_dir = program.ancestors().nth(2).context("this program should be started by `cargo run`")?;

    let status = Command::new(env!("CARGO"))
        .args(["build", "--release", "--package", "sokoban-web", "--target", TARGET, "--target-dir"])
        .arg(target_dir)
        .current_dir(&game)
        .status()?;
    ensure!(status.success(), "the game did not build");

    let site = target_dir.join("site");
    let module = target_dir.join(TARGET).join("release/sokoban_web.wasm");
    Bindgen::new()
        .input_path(module)
        .web(true)?
        .omit_default_module_path(false)
        .remove_name_section(true)
        .generate(&site)?;
    for entry in fs::read_dir(game.join("site"))? {
        let entry = entry?;
        fs::copy(entry.path(), site.join(entry.file_name()))?;
    }
    Ok(site)
}

fn file(site: &Path, url: &str) -> Option<ResponseBox> {
    let path = url.split('?').next()?.strip_prefix('/')?;
    let wanted = if path.is_empty() { "index.html" } else { path };
    let (name, media_type) = FILES.into_iter().find(|&(name, _)| name == wanted)?;
    let header = Header::from_bytes("Content-Type", media_type).ok()?;
    Some(Response::from_data(fs::read(site.join(name)).ok()?).with_header(header).boxed())
}
