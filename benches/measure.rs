//! Timing commands in a scratch folder.

use std::fs::{self, File};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

pub const GABARITO: &str = env!("CARGO_BIN_EXE_gabarito");
pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");

pub struct Bench(tempfile::TempDir);

/// A command line, and the file that it gets as standard input.
pub type Job<'a> = (&'a [&'a str], &'a str);

impl Bench {
    pub fn new() -> Self {
        Self(tempfile::tempdir().expect("a scratch folder"))
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    /// Compiles `benches/baseline/NAME.cpp` to `./NAME`.
    pub fn compile(&self, name: &str) {
        let source = format!("{ROOT}/benches/baseline/{name}.cpp");
        let status = self.command((&["g++", "-O2", "-o", name, &source], "/dev/null")).status();
        assert!(status.expect("the benchmark needs g++").success());
    }

    pub fn command(&self, (words, stdin): Job<'_>) -> Command {
        let mut command = Command::new(words[0]);
        command.args(&words[1..]).current_dir(self.0.path()).stdin(File::open(self.path(stdin)).unwrap());
        // cargo's library path would slow down every start of a dynamically linked program.
        command.env("LC_ALL", "C").env("XDG_CACHE_HOME", self.path("cache")).env_remove("LD_LIBRARY_PATH");
        command
    }

    pub fn output(&self, job: Job<'_>) -> Vec<u8> {
        self.command(job).output().unwrap().stdout
    }

    /// The median wall time of each job in seconds. The jobs take turns, so that they share any noise.
    pub fn seconds<const N: usize>(&self, rounds: usize, jobs: [Job<'_>; N]) -> [f64; N] {
        let mut times = [(); N].map(|()| Vec::new());
        for _ in 0..rounds {
            for (&job, times) in jobs.iter().zip(&mut times) {
                let mut command = self.command(job);
                let start = Instant::now();
                command.stdout(Stdio::null()).stderr(Stdio::null()).status().unwrap();
                times.push(start.elapsed().as_secs_f64());
            }
        }
        times.map(median)
    }

    /// The wall time, and the peak megabytes of the process alone. GNU time would count a student's memory hog.
    pub fn seconds_and_own_peak(&self, job: Job<'_>) -> (f64, u64) {
        let (start, mut peak) = (Instant::now(), 0);
        let mut child = self.command(job).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        while child.try_wait().unwrap().is_none() {
            let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
            let kilobytes = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next());
            peak = kilobytes.map_or(peak, |kilobytes| kilobytes.parse::<u64>().unwrap() >> 10);
            std::thread::sleep(Duration::from_millis(20));
        }
        (start.elapsed().as_secs_f64(), peak)
    }

    /// Peak resident memory in MB, by GNU time: a child of this large process would inherit its peak.
    pub fn peak_megabytes(&self, (words, stdin): Job<'_>) -> f64 {
        let timed = [&["/usr/bin/time", "-f", "%M"], words].concat();
        let output =
            self.command((&timed, stdin)).stdout(Stdio::null()).output().expect("the benchmark needs GNU time");
        String::from_utf8_lossy(&output.stderr).trim().parse::<f64>().unwrap() * 1024.0 / 1e6
    }
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}
