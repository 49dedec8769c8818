//! Java, which wants a file named after its public class, and the main class by name.

use crate::language::{Entry, Exception, Files, Language, Meaning, Staged, by_system, frames, stage_as_text};
use crate::regex;
use crate::syntax::{Node, SyntaxTree, ancestors, children};
use crate::warm::{Helper, Precompiled, Warm};

/// Java, through any JDK.
pub static JAVA: Language = Language {
    name: "Java",
    package_code: "java",
    extensions: &["java"],
    grammar: Some(|| tree_sitter_java::LANGUAGE.into()),
    entry: Entry::Main(|tree| tree.sequence(&["void", "main", "("]).is_some()),
    imports,
    provides: |tree| tree.find(TYPES).map(|declared| format!("{}.java", tree.field(declared, "name"))).collect(),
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
    precompiled: |_| cfg!(target_os = "linux").then_some(&COMPILER_CLASSES),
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
fn imports(tree: &SyntaxTree) -> Vec<String> {
    let names = tree.find(&["identifier", "type_identifier"]).filter(|&name| {
        tree.text(name).starts_with(char::is_uppercase)
            || name.parent().is_some_and(|up| up.kind() == "scoped_identifier")
    });
    let paths: std::collections::BTreeSet<String> = names.map(|name| format!("{}.java", tree.text(name))).collect();
    paths.into_iter().collect()
}

fn has_modifier(tree: &SyntaxTree, declaration: Node<'_>, wanted: &str) -> bool {
    let modifiers = children(declaration).into_iter().find(|part| part.kind() == "modifiers");
    modifiers.is_some_and(|modifiers| tree.text(modifiers).split_whitespace().any(|word| word == wanted))
}

/// The `main` that the JVM would choose.
fn main_method(tree: &SyntaxTree) -> Option<Node<'_>> {
    let mains = tree.find(&["method_declaration"]).filter(|&method| tree.field(method, "name") == "main");
    mains.min_by_key(|&method| (!is_classic(tree, method), !tree.field(method, "parameters").contains("String")))
}

fn is_classic(tree: &SyntaxTree, main: Node<'_>) -> bool {
    let around = ancestors(main).find(|node| TYPES.contains(&node.kind()));
    let is_public = has_modifier(tree, main, "public") || around.is_some_and(|up| up.kind() == "interface_declaration");
    around.is_some()
        && is_public
        && has_modifier(tree, main, "static")
        && tree.field(main, "parameters").contains("String")
}

/// The `main` of a program that only Java 25 starts: one outside any class, or not `public static` with arguments.
pub fn needs_java_25(tree: &SyntaxTree) -> Option<Node<'_>> {
    main_method(tree).filter(|&main| !is_classic(tree, main) && !tree.root().has_error())
}

fn stage(language: &Language, files: &Files, entry: &str, imported: &[String]) -> Staged {
    let mut staged = Staged::default();
    for (name, bytes) in stage_as_text(language, files, entry, imported).files {
        let Some(tree) = language.parse(&bytes).filter(|_| language.is_source(&name)) else {
            staged.sources.extend(language.is_source(&name).then(|| name.clone()));
            staged.files.insert(name, bytes);
            continue;
        };
        let mut source = tree.source().to_owned();
        let top = children(tree.root());
        let is_compact = needs_java_25(&tree).is_some_and(|main| top.contains(&main));
        let public = top.iter().find(|node| TYPES.contains(&node.kind()) && has_modifier(&tree, **node, "public"));
        let (folder, file) = name.split_at(name.rfind('/').map_or(0, |slash| slash + 1));
        let stem = public
            .filter(|_| !is_compact)
            .map_or(&file[..file.len() - ".java".len()], |&class| tree.field(class, "name"));
        if name == entry {
            staged.entry = main_class(&tree, is_compact, &mut source);
        }
        let new_name = format!("{folder}{stem}.java");
        staged.sources.push(new_name.clone());
        staged.files.insert(new_name.clone(), source.into_bytes());
        staged.renamed.insert(new_name, name.clone());
    }
    staged
}

/// The class to start. Java 25's forms are rewritten, with every line in its place, for any JDK to run.
fn main_class(tree: &SyntaxTree, is_compact: bool, source: &mut String) -> String {
    let package = tree.find(&["package_declaration"]).next().and_then(|package| children(package).pop());
    let package = package.map_or(String::new(), |name| format!("{}.", tree.text(name)));
    let around = main_method(tree).into_iter().flat_map(ancestors).filter(|node| TYPES.contains(&node.kind()));
    let mut classes: Vec<&str> = around.map(|class| tree.field(class, "name")).collect();
    classes.reverse();
    if classes.is_empty() {
        classes.push(if is_compact { "GabaritoCompactFile" } else { "Main" });
    }
    let Some(main) = needs_java_25(tree) else { return package + &classes.join("$") };
    if is_compact {
        let imports: String =
            IMPLICIT_IMPORTS.split_whitespace().map(|name| format!("import java.{name}.*; ")).collect();
        let start = tree.find(&["import_declaration"]).last().map_or(0, |import| import.end_byte());
        source.insert_str(start, &format!("{imports}final class {} {{ ", classes[0]));
        source.push_str("\n}");
    }
    let class = classes.join(".");
    let receiver = if has_modifier(tree, main, "static") { class } else { format!("new {class}()") };
    let arguments = if tree.field(main, "parameters").contains("String") { "arguments" } else { "" };
    source.push_str(&format!(
        "\nclass GabaritoMain {{ public static void main(String[] arguments) throws Throwable {{ {receiver}.main({arguments}); }} }}\n"
    ));
    if tree.sequence(&["IO", "."]).is_some() && tree.sequence(&["class", "IO"]).is_none() {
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
