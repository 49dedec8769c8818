//! Kotlin.

use super::java::{self, JAVA};
use crate::language::{Entry, Language, by_system};
use crate::regex;

/// Kotlin, on the JVM.
pub static KOTLIN: Language = Language {
    name: "Kotlin",
    package_code: "kotlin",
    extensions: &["kt"],
    entry: Entry::Main(|parsed| regex!(r"\bfun\s+main\s*\(").is_match(parsed.text())),
    tools: &["kotlinc"],
    installation: &["build.txt"],
    runs_on: Some(&JAVA),
    version_flag: "-version",
    install: by_system(
        "sudo snap install --classic kotlin",
        "kotlinlang.org/docs/command-line.html",
        "brew install kotlin",
    ),
    build: "{tool} -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -J-XX:-UsePerfData -nowarn -include-runtime -d .program.jar {sources}",
    run: "{bin}/java -Xmx{mb}m -Xss{stack_mb}m -XX:+UseSerialGC -XX:-UsePerfData -Dfile.encoding=UTF-8 -Dstdout.encoding=UTF-8 -Duser.language=en -Duser.country=US -jar {dir}/.program.jar",
    trivial: "fun main() {}",
    exception: java::exception,
    time_factor: 2,
    startup_ms: 1000,
    runtime_mb: 256,
    starts_slowly: true,
    ..Language::PLAIN
};
