//! A run that is ended from outside gives an error, and the runner works on.

use std::process::ExitCode;
use std::time::Duration;

use gabarito_runner::languages::C;
use gabarito_runner::{BuildError, BuildOptions, Ending, Executor, Invocation, Limits, Program, Runner, Sources};

/// Left alone, it ends well.
const SLEEPER: &str = "#include <stdio.h>\n#include <unistd.h>\nint main(void) { if (getchar() == 'z') sleep(40); }\n";

fn main() -> ExitCode {
    if let Some(code) = gabarito_runner::serve_if_helper() {
        return code;
    }
    let runner = Runner::default();
    let program = Program::new(Sources::of_file(&C, "a.c", SLEEPER), BuildOptions::default());
    match runner.build(&program) {
        Err(error @ BuildError::MissingTool(_)) if std::env::var("CI").as_deref() != Ok("true") => {
            eprintln!("skipped: {error}");
            return ExitCode::SUCCESS;
        }
        built => built.unwrap(),
    };
    let limits = Limits { time: Duration::from_secs(60), ..Limits::default() };
    let run = |input| runner.run(&program, Invocation { input, limits, ..Invocation::default() });
    std::thread::scope(|scope| {
        let sleeping = scope.spawn(|| run(b"z"));
        while !sleeping.is_finished() {
            std::thread::sleep(Duration::from_millis(200));
            runner.end_programs();
        }
        assert!(sleeping.join().unwrap().is_err());
    });
    assert_eq!(run(b"").unwrap().ending, Ending::Exited(0));
    ExitCode::SUCCESS
}
