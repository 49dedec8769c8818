//! Each guard, against a program that is bounded in time and count, and aims only at what the test
//! itself set up.

use std::net::TcpListener;
use std::os::unix::net::UnixListener;
use std::os::unix::process::CommandExt;
use std::process::Stdio;
use std::time::Duration;
use std::{fs, thread};

use crate::support::{Desk, has, ran, skip};

const HEADERS: &str =
    "stdio stdlib string unistd signal fcntl utime sys/stat sys/socket sys/un sys/prctl sys/resource arpa/inet";

fn is_testable() -> bool {
    has("gcc") && (gabarito_runner::missing_guards().is_empty() || skip("this kernel lacks part of the sandbox"))
}

fn write_program(desk: &Desk, body: &str) {
    let includes: String = HEADERS.split(' ').map(|header| format!("#include <{header}.h>\n")).collect();
    desk.write("main.c", format!("{includes}int main(void) {{ {body} }}")).write("in", "2\na\nb\n");
}

const CHECK: [&str; 8] = ["check", "baralho", "main.c", "--input", "in", "--time-limit", "0.3", "--json"];

/// Whether each C expression, run in the sandbox, was true.
fn allowed(desk: &Desk, attempts: &[String]) -> String {
    write_program(
        desk,
        &attempts.iter().map(|attempt| format!("putchar(({attempt}) ? 'y' : 'n');")).collect::<String>(),
    );
    desk.json(&CHECK[..7])["failure"]["actual"].as_str().unwrap().to_owned()
}

#[test]
fn files_outside_the_scratch_folder_are_out_of_reach() {
    if !is_testable() {
        return;
    }
    let desk = Desk::new();
    desk.write("secret.h", "int answer;");
    let (secret, new) = (desk.path("secret.h"), desk.path("new"));
    let attempts = [
        "fopen(\"scratch\", \"w\")".into(),
        format!("fopen({secret:?}, \"r\")"),
        format!("fopen({secret:?}, \"a\")"),
        format!("fopen({new:?}, \"w\")"),
        format!("!unlink({secret:?})"),
        format!("!truncate({secret:?}, 0)"),
        format!("!chmod({secret:?}, 0)"),
        format!("!utime({secret:?}, 0)"),
        format!("!link({secret:?}, \"linked\")"),
        "getenv(\"GABARITO_LANG\")".into(),
    ];
    assert_eq!(allowed(&desk, &attempts), "ynnnnnnnnn");
    assert_eq!(desk.read("secret.h"), "int answer;");
    desk.write("main.c", format!("#include {secret:?}\nint main(void) {{}}"));
    desk.run("check baralho main.c").exits(1).says("Compile error").says("Permission denied");
}

#[test]
fn a_run_leaves_nothing_for_the_next() {
    if !is_testable() {
        return;
    }
    let desk = Desk::new();
    let first = "int main(void) { if (fopen(\"mark\", \"r\")) return 1; fopen(\"mark\", \"w\");";
    desk.write("main.c", crate::support::submission("baralho/accepted/forward.c").replace("int main(void) {", first));
    desk.run("check baralho main.c --runs 20").exits(0);
}

#[test]
fn the_network_is_out_of_reach() {
    if !is_testable() {
        return;
    }
    let desk = Desk::new();
    let (tcp, _unix) = (TcpListener::bind("127.0.0.1:0").unwrap(), UnixListener::bind(desk.path("socket")).unwrap());
    let port = tcp.local_addr().unwrap().port();
    let attempts = [
        format!(
            "!connect(socket(AF_INET, SOCK_STREAM, 0), (void *)&(struct sockaddr_in){{AF_INET, htons({port}), {{htonl(INADDR_LOOPBACK)}}}}, 16)"
        ),
        format!(
            "!connect(socket(AF_UNIX, SOCK_STREAM, 0), (void *)&(struct sockaddr_un){{AF_UNIX, {:?}}}, 110)",
            desk.path("socket")
        ),
        "socket(AF_INET, SOCK_DGRAM, 0) >= 0".into(),
    ];
    assert_eq!(allowed(&desk, &attempts), "nnn");
}

#[test]
fn other_processes_are_out_of_reach_with_or_without_landlock() {
    if !is_testable() {
        return;
    }
    let desk = Desk::new();
    let mut bystander = desk.program("sleep").arg("30").spawn().unwrap();
    let pid = bystander.id();
    let attempts = [
        "!kill(getpid(), 0)".into(),
        format!("!kill({pid}, SIGTERM)"),
        format!("!setpriority(PRIO_PROCESS, {pid}, 5)"),
        format!("fopen(\"/proc/{pid}/environ\", \"r\")"),
    ];
    assert_eq!(allowed(&desk, &attempts), "ynnn");
    desk.without_landlock(&CHECK)
        .says("\"actual\":\"ynn")
        .says("cannot stop a program from: reading or changing your files.");
    desk.without_landlock(&["doctor"]).says("✗ reading or changing your files").says("✓ using the network");
    assert!(bystander.try_wait().unwrap().is_none());
    bystander.kill().and_then(|()| bystander.wait()).unwrap();
}

fn count_processes(name: &str) -> usize {
    let names =
        fs::read_dir("/proc").unwrap().flatten().filter_map(|entry| fs::read_to_string(entry.path().join("comm")).ok());
    names.filter(|found| found.trim() == name).count()
}

/// A body that starts `count` sleeping children, which try to leave the group, and the name that they take.
fn sleepers(test: char, count: usize, then: &str) -> (String, String) {
    let name = format!("gab{test}{}", std::process::id());
    (
        format!(
            "prctl(PR_SET_NAME, {name:?}); for (int i = 0; i < {count}; i++) if (!fork()) {{ setsid(); sleep(20); _exit(0); }} {then}"
        ),
        name,
    )
}

#[test]
fn nothing_outlives_a_run_and_forking_is_bounded() {
    if !is_testable() {
        return;
    }
    let desk = Desk::new();
    for (count, then, said) in
        [(3, "", "wrong_answer"), (3, "sleep(20);", "time_limit"), (200, "sleep(20);", "too many processes")]
    {
        let (body, name) = sleepers('r', count, then);
        write_program(&desk, &body);
        ran(&mut desk.command(&CHECK)).says(said);
        assert_eq!(count_processes(&name), 0);
    }
}

#[test]
fn nothing_outlives_an_interruption() {
    if !is_testable() {
        return;
    }
    let desk = Desk::new();
    let (body, name) = sleepers('i', 3, "sleep(20);");
    write_program(&desk, &body);
    fs::create_dir(desk.path("tmp")).unwrap();
    let eventually = |holds: &dyn Fn() -> bool| {
        (0..1000).any(|_| {
            holds() || {
                thread::sleep(Duration::from_millis(10));
                false
            }
        })
    };
    for signal in ["INT", "KILL"] {
        let mut command = desk.command(&["check", "baralho", "main.c", "--input", "in", "--time-limit", "60"]);
        let mut child = command.env("TMPDIR", desk.path("tmp")).process_group(0).stdout(Stdio::null()).spawn().unwrap();
        assert!(eventually(&|| count_processes(&name) == 4));
        ran(desk.program("sh").args(["-c", &format!("kill -s {signal} -- -{}", child.id())])).exits(0);
        child.wait().unwrap();
        assert!(eventually(&|| count_processes(&name) == 0 && fs::read_dir(desk.path("tmp")).unwrap().count() == 0));
    }
}

#[test]
fn the_scratch_folder_cannot_fill_the_disk() {
    if !is_testable() {
        return;
    }
    let desk = Desk::new();
    write_program(
        &desk,
        "char name[9]; for (int i = 0; i < 1500; i++) { sprintf(name, \"%d\", i); mkdir(name, 0); } sleep(9);",
    );
    assert_eq!(desk.json(&CHECK[..5])["verdict"], "output_limit");
}
