//! `gabarito open`: the real server, by a browser and by hand.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};

use crate::support::{Desk, needs};

struct Server {
    process: Child,
    address: String,
    port: u16,
    companion: Option<u16>,
}

const JSON: &str = "Content-Type: application/json\r\n";

impl Server {
    fn start(desk: &Desk) -> Self {
        Self::of(&mut desk.command(&["open", "mine", "--no-browser"]))
    }

    fn of(command: &mut Command) -> Self {
        let mut process = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let first_line = |stream: &mut dyn Read| BufReader::new(stream).lines().next().unwrap().unwrap();
        let (address, told) =
            (first_line(process.stdout.as_mut().unwrap()), first_line(process.stderr.as_mut().unwrap()));
        let port = address.strip_prefix("http://127.0.0.1:").unwrap().split('/').next().unwrap().parse().unwrap();
        Self {
            process,
            address,
            port,
            companion: told.trim_matches(|found: char| !found.is_ascii_digit()).parse().ok(),
        }
    }

    fn path(&self, route: &str) -> String {
        format!("/{}/{route}", self.address.split('/').nth(3).unwrap())
    }

    fn act(&self, action: Value) -> Value {
        let (status, body) = post(
            self.port,
            &self.path("api"),
            &format!("Host: 127.0.0.1:{}\r\n{JSON}", self.port),
            &action.to_string(),
        );
        assert_eq!(status, 200);
        serde_json::from_str(&body).unwrap()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().and_then(|()| self.process.wait()).ok();
    }
}

fn post(port: u16, path: &str, headers: &str, body: &str) -> (u16, String) {
    let (mut stream, mut answer) = (TcpStream::connect(("127.0.0.1", port)).unwrap(), String::new());
    // A server that refuses may close before it has read everything.
    stream
        .write_all(
            format!(
                "POST {path} HTTP/1.1\r\n{headers}Connection: close\r\nContent-Length: {}\r\n\r\n{body}",
                body.len()
            )
            .as_bytes(),
        )
        .ok();
    stream.read_to_string(&mut answer).ok();
    (answer[9..12].parse().unwrap(), answer.split_once("\r\n\r\n").unwrap().1.to_owned())
}

#[test]
fn only_its_own_page_may_drive_it() {
    let desk = Desk::new();
    let server = Server::start(&desk);
    let (port, api, look) = (server.port, server.path("api"), r#"{"action": "look"}"#);
    let host = format!("Host: 127.0.0.1:{port}\r\n");
    let status = |path: &str, headers: String, body: &str| post(port, path, &headers, body).0;
    assert_eq!(status(&api, format!("{host}Origin: http://127.0.0.1:{port}\r\n{JSON}"), look), 200);
    assert_eq!(status(&format!("/{}/api", "0".repeat(32)), format!("{host}{JSON}"), look), 403);
    assert_eq!(status("/api", format!("{host}{JSON}"), look), 403);
    assert_eq!(status(&api, format!("Host: example.test:{port}\r\n{JSON}"), look), 403);
    for origin in ["http://example.test", "null", "http://127.0.0.1:1"] {
        assert_eq!(status(&api, format!("{host}Origin: {origin}\r\n{JSON}"), look), 403);
    }
    assert_eq!(status(&api, format!("{host}Content-Type: text/plain\r\n"), look), 400);
    assert_eq!(status(&api, format!("{host}{JSON}"), &" ".repeat((4 << 20) + 1)), 413);
    assert_ne!(server.path(""), Server::start(&desk).path(""));
    let sockets = std::fs::read_to_string("/proc/net/tcp").unwrap();
    assert!(sockets.contains(&format!("0100007F:{port:04X} 00000000:0000 0A")), "it listens on loopback alone");
    desk.run(&format!("open mine --no-browser --port {port}")).exits(2).says("--port");
}

/// A snap reads only what is in the user's home and is not hidden. Other users can read its command line.
#[test]
fn the_browser_gets_a_private_file_that_a_snap_can_read() {
    let desk = Desk::new();
    desk.write("home/keep", "").write("bin/xdg-open", "#!/bin/sh\nprintf %s \"$*\" > opened\n");
    desk.script(&["bash"], "chmod +x bin/xdg-open && mkfifo opened").exits(0);
    let server =
        Server::of(desk.command(&["open", "mine"]).env("PATH", desk.path("bin")).env("HOME", desk.path("home")));
    let opened = desk.script(&["bash"], "timeout 60 cat opened").exits(0).stdout;
    let file = Path::new(&opened);
    assert_eq!(file.parent().unwrap(), desk.path("home"));
    assert!(!file.file_name().unwrap().to_string_lossy().starts_with('.'));
    assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o600);
    assert!(std::fs::read_to_string(file).unwrap().contains(&server.address));
    assert!(!opened.contains(server.path("").trim_matches('/')));
    server.act(json!({"action": "look"}));
    assert!(!file.exists(), "it is deleted once the page is reached");
}

#[test]
fn files_stay_inside_the_folder_and_none_is_overwritten() {
    let desk = Desk::new();
    desk.write("secret.c", "hidden").write("mine/a.c", "one").write("mine/big.c", " ".repeat(2 << 20));
    std::os::unix::fs::symlink(desk.path(""), desk.path("mine/link")).unwrap();
    let (server, absolute) = (Server::start(&desk), desk.path("secret.c"));
    for name in ["../secret.c", "link/secret.c", absolute.to_str().unwrap()] {
        let actions = [
            json!({"action": "look", "source": name}),
            json!({"action": "start", "problem": "baralho", "source": name, "task": {"kind": "check"}}),
            json!({"action": "save", "name": name, "shown": "hidden", "text": ""}),
            json!({"action": "delete", "names": [name]}),
            json!({"action": "rename", "old": "a.c", "new": name}),
            json!({"action": "add_source", "name": name, "bytes": []}),
        ];
        for action in actions {
            assert!(server.act(action)["error"].as_str().unwrap().contains("not inside the folder"));
        }
        let described = server.act(json!({"action": "describe", "problem": name.replace("secret.c", "")}));
        assert!(described["broken"].as_str().unwrap().contains("not inside the folder"), "{described}");
    }
    assert!(server.act(json!({"action": "look", "source": "big.c"}))["error"].as_str().unwrap().contains("1 MiB"));
    assert_eq!(server.act(json!({"action": "save", "name": "a.c", "shown": "old", "text": "two"}))["conflict"], "one");
    assert_eq!(server.act(json!({"action": "add_source", "name": "a.c", "bytes": [50]}))["source"], "a-2.c");
    assert_eq!([desk.read("secret.c"), desk.read("mine/a.c")], ["hidden", "one"]);
}

#[test]
fn competitive_companion_only_creates_problems() {
    let desk = Desk::with_sum();
    let server = Server::start(&desk);
    let port = server.companion.expect("one of the extension's ports is free");
    let task =
        json!({"name": "../A. Sum", "timeLimit": 1000, "tests": [{"input": "1 2\n", "output": "3\n"}]}).to_string();
    let status = |headers: &str, body: &str| post(port, "/", &format!("Host: localhost:{port}\r\n{headers}"), body).0;
    assert_eq!(status(&format!("Origin: http://example.test\r\n{JSON}"), &task), 403);
    assert_eq!(status("Content-Type: text/plain\r\n", &task), 400);
    assert_eq!(status(JSON, r#"{"action": "add_source", "name": "x.c", "bytes": []}"#), 400);
    assert_eq!(post(port, "/", &format!("Host: example.test:{port}\r\n{JSON}"), &task).0, 403);
    for _ in 0..2 {
        assert_eq!(status(&format!("Origin: chrome-extension://abc\r\n{JSON}"), &task), 200);
    }
    drop(server);
    let seen = Server::start(&desk).act(json!({"action": "look"}));
    assert_eq!([&seen["problems"], &seen["sources"]], [&json!(["a-sum/"]), &json!([])]);
    desk.run("show mine/a-sum").exits(0).says("1 2");
}

#[test]
fn a_format_that_is_broken_can_still_be_edited() {
    let desk = Desk::new();
    desk.write("mine/sum/1.in", "1 2\n").write("mine/sum/1.ans", "3\n").write("mine/sum/input.format", "n: 1..");
    let described = Server::start(&desk).act(json!({"action": "describe", "problem": "sum/"}));
    assert!(described["format"] == "n: 1.." && described["broken"].as_str().unwrap().contains("line 1"));
}

fn work_all_evening(browser: &str) {
    needs!("gcc", "gdb", "python3");
    let desk = Desk::new();
    if let Some(seen) = desk.drive(browser, "workbench.mjs", &[env!("CARGO_BIN_EXE_gabarito"), "mine"]) {
        assert_eq!(seen["passed"].as_array().unwrap().len(), 18);
    }
}

#[test]
fn an_evening_of_work_in_chromium() {
    work_all_evening("chromium");
}

#[test]
fn an_evening_of_work_in_firefox() {
    work_all_evening("firefox-esr");
}
