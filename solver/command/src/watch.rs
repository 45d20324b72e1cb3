//! `watch`. Each command runs in a process of its own, so that a save can end a long one, and nothing builds up.

use std::io::{self, IsTerminal, Read, Write};
use std::net::Ipv4Addr;
use std::path::{self, Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, SystemTime};
use std::{env, fs, thread};

use clap::ArgMatches;
use notify::{Event, RecursiveMode, Watcher};
use tiny_http::{Header, Method, Response, Server};

use crate::Stopped;
use crate::file::{File, normalized, read_text};
use crate::report::fail;

/// An editor saves in several steps, so the files must rest for this long before they are read.
const QUIET: Duration = Duration::from_millis(50);
/// How often a running command is looked at.
const POLL: Duration = Duration::from_millis(5);

/// Asks twice a second whether the page has changed.
const RELOADER: &str = "<script>setInterval(async () => {
  const response = await fetch('/', { method: 'HEAD' }).catch(() => null);
  if (response && response.headers.get('ETag') !== 'VERSION') location.reload();
}, 500);</script>";

/// A page, and its `ETag`.
type Page = Arc<Mutex<(String, String)>>;

pub fn watch(path: &Path, module: Option<&str>, options: &ArgMatches) -> Result<u8, Stopped> {
    fs::read(path).map_err(|error| fail(&format!("cannot read {}: {error}", path.display())))?;
    let port = options.get_one("port").copied().unwrap_or(0);
    let served = options.get_flag("page").then(|| serve(port)).transpose()?;
    let mut levels = Vec::new();
    loop {
        // A file that is half saved still has the levels that it had.
        let file = read_text(path).ok().and_then(|text| File::parse(&normalized(&text), path).ok());
        levels = file.map_or(levels, |file| file.level_files());
        let files = Files::watch(levels.iter().map(PathBuf::as_path).chain([path]));
        let files = files.map_err(|error| fail(&format!("cannot watch {}: {error}", path.display())))?;
        let clear = if io::stdout().is_terminal() { "\x1b[H\x1b[2J" } else { "" };
        let address = served.iter().map(|(_, port)| format!(" The page is at http://127.0.0.1:{port}/"));
        if writeln!(io::stdout(), "{clear}Watching {}; Ctrl-C stops.{}\n", path.display(), String::from_iter(address))
            .is_err()
        {
            return Ok(0);
        }
        let round = Round { path, module, files: &files };
        if round
            .run(served.as_ref().map(|(page, _)| page))
            .map_err(|error| fail(&format!("cannot run: {error}")))?
            .is_some()
        {
            _ = writeln!(io::stdout());
            while !files.change_within(Duration::from_secs(60)) {}
        }
        while files.change_within(QUIET) {}
    }
}

/// Some files, watched through their folders, since a save may replace a file.
struct Files {
    _watcher: notify::RecommendedWatcher,
    changes: Receiver<()>,
}

impl Files {
    fn watch<'a>(files: impl Iterator<Item = &'a Path>) -> notify::Result<Self> {
        // Of each file, what a link leads to, and the first part of its path that is missing or else itself.
        let mut watched = Vec::new();
        for file in files {
            let file = path::absolute(file)?;
            let part = file.ancestors().find_map(|it| Some(it.parent()?.canonicalize().ok()?.join(it.file_name()?)));
            watched.extend(part.into_iter().chain(file.canonicalize()));
        }
        let (folders, (sender, changes)) = (watched.clone(), mpsc::channel());
        let mut watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
            let concerns = |event: Event| {
                event.need_rescan() || !event.kind.is_access() && event.paths.iter().any(|it| watched.contains(it))
            };
            if event.map_or(true, concerns) {
                _ = sender.send(());
            }
        })?;
        for folder in folders.iter().filter_map(|path| path.parent()) {
            watcher.watch(folder, RecursiveMode::NonRecursive)?;
        }
        Ok(Self { _watcher: watcher, changes })
    }

    fn change_within(&self, time: Duration) -> bool {
        self.changes.recv_timeout(time).is_ok()
    }
}

/// The commands that follow one save.
struct Round<'a> {
    path: &'a Path,
    module: Option<&'a str>,
    files: &'a Files,
}

impl Round<'_> {
    /// Gives `None` if another save cut it short.
    fn run(&self, page: Option<&Page>) -> io::Result<Option<()>> {
        let Some((is_sound, _)) = self.command(&["check"], false)? else { return Ok(None) };
        if let Some(page) = page {
            let Some((is_drawn, [html, errors])) = self.command(&["graph", "--format", "html"], true)? else {
                return Ok(None);
            };
            publish(page, &if is_drawn { html } else { text_page(&errors) });
        }
        // Rules that cannot be run would only have their errors shown again.
        let Some((is_told, [info, errors])) = self.command(&["info"], true)? else { return Ok(None) };
        _ = write!(io::stdout(), "\n{info}");
        if !is_told && (is_sound || !info.is_empty()) {
            _ = write!(io::stderr(), "{errors}");
        }
        Ok(Some(()))
    }

    /// Whether it succeeded and, if it `captures` them, its output and its errors. `None` if a save ended it.
    fn command(&self, arguments: &[&str], captures: bool) -> io::Result<Option<(bool, [String; 2])>> {
        let stdio = || if captures { Stdio::piped() } else { Stdio::inherit() };
        let mut command = Command::new(env::current_exe()?);
        command.args(arguments).args(self.module.map(|module| format!("--module={module}"))).arg("--").arg(self.path);
        let mut child = command.stdin(Stdio::null()).stdout(stdio()).stderr(stdio()).spawn()?;
        let (output, errors) = (child.stdout.take(), child.stderr.take());
        thread::scope(|scope| {
            let texts = [scope.spawn(|| read_all(output)), scope.spawn(|| read_all(errors))];
            loop {
                if let Some(status) = child.try_wait()? {
                    return Ok(Some((status.success(), texts.map(|text| text.join().unwrap_or_default()))));
                }
                if self.files.change_within(POLL) {
                    return child.kill().and_then(|()| child.wait()).map(|_| None);
                }
            }
        })
    }
}

fn read_all(pipe: Option<impl Read>) -> String {
    pipe.and_then(|pipe| io::read_to_string(pipe).ok()).unwrap_or_default()
}

fn text_page(text: &str) -> String {
    let text = anstream::adapter::strip_str(text).to_string().replace('&', "&amp;").replace('<', "&lt;");
    format!("<!doctype html><meta charset=\"utf-8\"><title>refal-solver</title><body><pre>{text}</pre></body>")
}

fn publish(page: &Page, html: &str) {
    let version = format!("\"{}\"", SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos());
    let html = html.replacen("default-src 'none';", "default-src 'none'; connect-src 'self';", 1);
    let (before, after) = html.rsplit_once("</body>").unwrap_or((&html, ""));
    let html = format!("{before}{}</body>{after}", RELOADER.replace("VERSION", &version));
    *page.lock().unwrap_or_else(PoisonError::into_inner) = (html, version);
}

/// Serves one page to this machine alone. Gives it, and the port.
fn serve(port: u16) -> Result<(Page, u16), Stopped> {
    let server = Server::http((Ipv4Addr::LOCALHOST, port));
    let server = server.map_err(|error| fail(&format!("cannot serve on port {port}: {error}")))?;
    let (page, port) = (Page::default(), server.server_addr().to_ip().map_or(port, |address| address.port()));
    publish(&page, &text_page("The rules are being checked."));
    let served = page.clone();
    thread::spawn(move || {
        for request in server.incoming_requests() {
            // Another site could give its own name this address, and then read the page.
            let host = request.headers().iter().find(|header| header.field.equiv("Host"));
            let host = host.and_then(|host| host.value.as_str().split(':').next());
            let response = match (request.method(), request.url().split('?').next()) {
                _ if !matches!(host, Some("127.0.0.1" | "localhost")) => {
                    Response::from_string("").with_status_code(403)
                }
                (method @ (Method::Get | Method::Head), Some("/")) => {
                    let (html, version) = &*served.lock().unwrap_or_else(PoisonError::into_inner);
                    let headers = [
                        ("Content-Type", "text/html; charset=utf-8"),
                        ("Cache-Control", "no-store"),
                        ("ETag", version),
                    ];
                    let headers = headers.into_iter().flat_map(|(name, value)| Header::from_bytes(name, value));
                    headers.fold(
                        Response::from_data(if *method == Method::Get { html.as_str() } else { "" }),
                        Response::with_header,
                    )
                }
                _ => Response::from_string("").with_status_code(404),
            };
            // A reader that stalls must not hold up the others.
            thread::spawn(|| request.respond(response));
        }
    });
    Ok((page, port))
}
