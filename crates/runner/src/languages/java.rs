//! Java, which wants a file named after its public class, and the main class by name.

use gabarito_syntax::{Node, SourceFile};

use crate::language::{Entry, Exception, Files, Language, Meaning, Staged, by_system, frames, stage_as_text};
use crate::language::{FORMER_ENTRY, Helper, Precompiled, Warm};
use crate::regex;

/// Java, through any JDK.
pub static JAVA: Language = Language {
    name: "Java",
    package_code: "java",
    extensions: &["java"],
    grammar: Some(&gabarito_syntax::JAVA),
    entry: Entry::Main(|parsed| parsed.sequence(&["void", "main", "("]).is_some()),
    imports,
    provides: |parsed| parsed.find(TYPES).map(|declared| format!("{}.java", declared.field_text("name"))).collect(),
    test_frameworks: &["junit.java", "testng.java"],
    stage,
    tools: &["javac"],
    locate: &["-J-XshowSettings:properties", "-version"],
    locate_prefix: "java.home = ",
    install: by_system("sudo apt install default-jdk", "adoptium.net", "brew install openjdk"),
    build: "{tool} -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -J-XX:-UsePerfData -encoding UTF-8 -nowarn -proc:none -d . {sources}",
    online_judge: Some("-DONLINE_JUDGE=true"),
    run: "{bin}/java -Xmx{mb}m -Xss{stack_mb}m -XX:+UseSerialGC -XX:-UsePerfData -Dfile.encoding=UTF-8 -Dstdout.encoding=UTF-8 -Duser.language=en -Duser.country=US {judge} -cp {dir} {entry}",
    warm: Some(&WARM),
    precompiled: |_, _| cfg!(target_os = "linux").then_some(&COMPILER_CLASSES),
    trivial: "class Main { public static void main(String[] a) {} }",
    exception,
    time_factor: 2,
    startup_ms: 1000,
    runtime_mb: 256,
    starts_slowly: true,
    ..Language::PLAIN
};

static WARM: Warm = Warm {
    driver: &Helper {
        language: &JAVA,
        files: &[
            ("Warm.java", include_str!("drivers/Warm.java")),
            ("Isolation.java", include_str!("drivers/Isolation.java")),
        ],
    },
    run: "{bin}/java -Xmx{mb}m -Xss{stack_mb}m -XX:+UseSerialGC -XX:-UsePerfData -Dfile.encoding=UTF-8 -Dstdout.encoding=UTF-8 -Duser.language=en -Duser.country=US {judge} -cp {driver} gabarito.Warm {dir} {entry}",
    environment: &[],
};

/// Loading its own classes is a third of javac's time. A JDK older than 13 cannot archive them, and goes without.
static COMPILER_CLASSES: Precompiled = Precompiled {
    helper: Helper {
        language: &ARCHIVE,
        files: &[(
            "Sample.java",
            "import java.util.*; class Sample { public static void main(String[] words) {
            List<Integer> list = new ArrayList<>();
            for (int n = new Scanner(System.in).nextInt(); n > 0; n--) list.add(n);
            list.forEach(n -> System.out.println(n + words[0])); } }",
        )],
    },
    option: "-J-XX:SharedArchiveFile={dir}/javac.jsa",
};

/// By its name it shares Java's toolchain.
static ARCHIVE: Language = Language {
    name: "Java",
    extensions: &["java"],
    tools: &["javac"],
    build: "{tool} -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -J-XX:-UsePerfData -J-XX:ArchiveClassesAtExit=javac.jsa -nowarn -proc:none -d . {sources}",
    ..Language::PLAIN
};

const TYPES: &[&str] = &["class_declaration", "interface_declaration", "enum_declaration", "record_declaration"];

/// What a compact file sees without importing it.
const IMPLICIT_IMPORTS: &str = "io math nio.charset nio.file text time util util.concurrent util.concurrent.atomic \
    util.function util.regex util.stream";

/// `java.lang.IO`, for JDKs older than it.
const IO_CLASS: &str = "final class IO {
    static final java.io.BufferedReader IN = new java.io.BufferedReader(new java.io.InputStreamReader(System.in));
    static void print(Object text) { System.out.print(text); }
    static void println(Object text) { System.out.println(text); }
    static void println() { System.out.println(); }
    static String readln(String prompt) { print(prompt); return readln(); }
    static String readln() { try { return IN.readLine(); } catch (java.io.IOException e) { throw new java.io.IOError(e); } }
}";

/// Any name may be a class in a file of its own.
fn imports(parsed: &SourceFile) -> Vec<String> {
    let names = parsed.find(&["identifier", "type_identifier"]).filter(|&name| {
        name.text().starts_with(char::is_uppercase)
            || name.parent().is_some_and(|up| up.symbol() == "scoped_identifier")
    });
    let paths: std::collections::BTreeSet<String> = names.map(|name| format!("{}.java", name.text())).collect();
    paths.into_iter().collect()
}

fn has_modifier(declaration: Node<'_>, wanted: &str) -> bool {
    let modifiers = declaration.children().into_iter().find(|part| part.symbol() == "modifiers");
    modifiers.is_some_and(|modifiers| modifiers.text().split_whitespace().any(|word| word == wanted))
}

/// The `main` that the JVM would choose.
fn main_method(parsed: &SourceFile) -> Option<Node<'_>> {
    let mains = parsed.find("method_declaration").filter(|&method| method.field_text("name") == "main");
    mains.min_by_key(|&method| (!is_classic(method), !method.field_text("parameters").contains("String")))
}

fn is_classic(main: Node<'_>) -> bool {
    let around = main.outwards().skip(1).find(|node| TYPES.contains(&node.symbol()));
    let is_public = has_modifier(main, "public") || around.is_some_and(|up| up.symbol() == "interface_declaration");
    around.is_some() && is_public && has_modifier(main, "static") && main.field_text("parameters").contains("String")
}

/// The `main` of a program that only Java 25 starts: one outside any class, or not `public static` with arguments.
pub fn needs_java_25(parsed: &SourceFile) -> Option<Node<'_>> {
    main_method(parsed).filter(|&main| !is_classic(main) && !parsed.root().has_error())
}

fn stage(language: &Language, files: &Files, entry: &str, imported: &[String]) -> Staged {
    let mut staged = Staged::default();
    let mut former_class = None;
    for (name, bytes) in stage_as_text(language, files, entry, imported).files {
        let Some(parsed) = language.parse(&bytes).filter(|_| language.is_source(&name)) else {
            staged.sources.extend(language.is_source(&name).then(|| name.clone()));
            staged.files.insert(name, bytes);
            continue;
        };
        let mut source = parsed.text().to_owned();
        let top = parsed.root().children();
        let is_compact = needs_java_25(&parsed).is_some_and(|main| top.contains(&main));
        let public = top.iter().find(|node| TYPES.contains(&node.symbol()) && has_modifier(**node, "public"));
        let (folder, file) = name.split_at(name.rfind('/').map_or(0, |slash| slash + 1));
        let stem = public
            .filter(|_| !is_compact)
            .map_or(&file[..file.len() - ".java".len()], |&class| class.field_text("name"));
        if name == entry {
            staged.entry = main_class(&parsed, is_compact, &mut source);
        }
        // A driver that starts the program needs its class, and not its file.
        if files.get(FORMER_ENTRY).is_some_and(|former| former == name.as_bytes()) {
            former_class = Some(main_class(&parsed, is_compact, &mut source));
        }
        let new_name = format!("{folder}{stem}.java");
        staged.sources.push(new_name.clone());
        staged.files.insert(new_name.clone(), source.into_bytes());
        staged.renamed.insert(new_name, name.clone());
    }
    staged.files.extend(former_class.map(|class| (FORMER_ENTRY.into(), class.into_bytes())));
    staged
}

/// The class to start. Java 25's forms are rewritten, with every line in its place, for any JDK to run.
fn main_class(parsed: &SourceFile, is_compact: bool, source: &mut String) -> String {
    let package = parsed.find("package_declaration").next().and_then(|package| package.children().pop());
    let package = package.map_or(String::new(), |name| format!("{}.", name.text()));
    let around = main_method(parsed).into_iter().flat_map(Node::outwards).filter(|node| TYPES.contains(&node.symbol()));
    let mut classes: Vec<&str> = around.map(|class| class.field_text("name")).collect();
    classes.reverse();
    if classes.is_empty() {
        classes.push(if is_compact { "GabaritoCompactFile" } else { "Main" });
    }
    let Some(main) = needs_java_25(parsed) else { return package + &classes.join("$") };
    if is_compact {
        let imports: String =
            IMPLICIT_IMPORTS.split_whitespace().map(|name| format!("import java.{name}.*; ")).collect();
        let start = parsed.find("import_declaration").last().map_or(0, |import| import.end());
        source.insert_str(start, &format!("{imports}final class {} {{ ", classes[0]));
        source.push_str("\n}");
    }
    let class = classes.join(".");
    let receiver = if has_modifier(main, "static") { class } else { format!("new {class}()") };
    let arguments = if main.field_text("parameters").contains("String") { "arguments" } else { "" };
    source.push_str(&format!(
        "\nclass GabaritoMain {{ public static void main(String[] arguments) throws Throwable {{ {receiver}.main({arguments}); }} }}\n"
    ));
    if parsed.sequence(&["IO", "."]).is_some() && parsed.sequence(&["class", "IO"]).is_none() {
        source.push_str(IO_CLASS);
    }
    package + "GabaritoMain"
}

pub(super) fn exception(stderr: &str) -> Option<Exception> {
    let form = regex!(r#"(?:Exception in thread "[^"\n]*"|Caused by:) (?:[\w$]+\.)*([\w$]+):? ?(.*)"#);
    let found = form.captures_iter(stderr).last()?;
    let meaning = if &found[1] == "OutOfMemoryError" { Meaning::OutOfMemory } else { Meaning::Other };
    // A frame with a slash in it is in one of the JDK's modules.
    let frames = frames(regex!(r"(?m)^\s*at [^/(\n]+\((.+):(\d+)\)"), &stderr[found.get_match().end()..]);
    Some(Exception { name: found[1].to_owned(), message: found[2].to_owned(), frames, meaning })
}
