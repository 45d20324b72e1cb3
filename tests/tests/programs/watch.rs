//! `refal-solver watch`.

use std::io::{BufRead, BufReader, Read, Write, pipe};
use std::net::TcpStream;
use std::process::Child;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;
use std::{fs, thread};

use crate::command::{Folder, VAULT};
use crate::process;

struct Watcher {
    child: Child,
    lines: Receiver<String>,
}

impl Watcher {
    fn start(folder: &Folder) -> Self {
        let ((reader, writer), (sender, lines)) = (pipe().unwrap(), mpsc::channel());
        let mut command = process::command(process::path("refal-solver"));
        command.args(["watch", "a.rs", "--page"]).current_dir(&folder.0);
        let child = command.stderr(writer.try_clone().unwrap()).stdout(writer).spawn().unwrap();
        thread::spawn(move || BufReader::new(reader).lines().map_while(Result::ok).try_for_each(|it| sender.send(it)));
        Self { child, lines }
    }

    /// The next line that has `text`.
    #[track_caller]
    fn prints(&self, text: &str) -> String {
        loop {
            let line = self.lines.recv_timeout(Duration::from_secs(60)).expect(text);
            if line.contains(text) {
                return line;
            }
        }
    }
}

impl Drop for Watcher {
    fn drop(&mut self) {
        _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

#[test]
fn it_follows_saves_and_serves_only_its_page() {
    let folder = Folder::new("watch");
    folder.write("a.rs", VAULT).write("levels.txt", "; First\n@kDE\n");
    let watcher = Watcher::start(&folder);
    let address = watcher.prints("http://127.0.0.1:").split('/').nth(2).unwrap().to_owned();
    let get = |path: &str, host: &str| {
        let (mut stream, mut response) = (TcpStream::connect(&address).unwrap(), String::new());
        write!(stream, "GET {path} HTTP/1.0\r\nHost: {host}\r\n\r\n").unwrap();
        stream.read_to_string(&mut response).map(|_| response).unwrap()
    };
    watcher.prints("1  First");
    assert!(get("/", &address).contains(r#""title":"First""#));
    for path in ["/a.rs", "/levels.txt", "/../a.rs"] {
        assert!(get(path, &address).starts_with("HTTP/1.0 404"));
    }
    assert!(get("/", "elsewhere.test").starts_with("HTTP/1.0 403"));

    folder.write("a.rs", &VAULT[..200]);
    watcher.prints("is never closed");
    fs::remove_file(folder.0.join("a.rs")).unwrap();
    watcher.prints("cannot read a.rs");
    // Many editors save by renaming.
    fs::rename(folder.write("a.tmp", VAULT).0.join("a.tmp"), folder.0.join("a.rs")).unwrap();
    watcher.prints("1  First");
    folder.write("levels.txt", "; Second\n@kDE\n");
    watcher.prints("1  Second");
    assert!(get("/", &address).contains(r#""title":"Second""#));
}
