//! Java wants a file named after its public class, and the main class by name.

use crate::regex;
use crate::syntax::Syntax;

/// The types that `code` declares: where, whether public, and the name.
pub(super) fn declared_types(code: &str) -> Vec<(usize, bool, String)> {
    let declaration = regex(
        r"((?:\b(?:public|final|abstract|static|sealed|strictfp)\s+)*)\b(?:class|interface|enum|record)\s+([\w$]+)",
    );
    let found = declaration.captures_iter(code).filter(|found| !code[..found.get_match().start()].ends_with('.'));
    found.map(|found| (found.get_match().end(), found[1].contains("public"), found[2].to_owned())).collect()
}

/// The name to compile the file under. For the entry point, also sets `main_class`.
pub(super) fn stage(name: &str, source: &str, is_entry: bool, main_class: &mut String) -> String {
    let code = Syntax::C.blanked(source, true);
    let types = declared_types(&code);
    let main = regex(r"\bvoid\s+main\s*\(").find(&code).map_or(code.len(), |main| main.start());
    let (mut public, mut around_main) = (None, None);
    // For each open brace, the type that it opened, if any.
    let (mut open, mut pending): (Vec<Option<&str>>, _) = (Vec::new(), types.iter().peekable());
    for (at, brace) in code.match_indices(['{', '}']) {
        if at > main && around_main.is_none() {
            around_main = Some(open.iter().flatten().copied().collect::<Vec<_>>().join("$"));
        }
        if brace == "}" {
            open.pop();
            continue;
        }
        let declared = std::iter::from_fn(|| pending.next_if(|(end, ..)| *end <= at)).last();
        public = public.or(declared.filter(|(_, is_public, _)| *is_public && open.is_empty()));
        open.push(declared.map(|(.., name)| name.as_str()));
    }
    let around_main = around_main.filter(|class| !class.is_empty());
    if is_entry {
        let package =
            regex(r"\bpackage\s+([\w.]+)\s*;").captures(&code).map_or(String::new(), |found| format!("{}.", &found[1]));
        *main_class = package + around_main.as_deref().unwrap_or("Main");
    }
    let (folder, file) = name.split_at(name.rfind('/').map_or(0, |slash| slash + 1));
    match public {
        Some((.., class)) => format!("{folder}{class}.java"),
        None if is_entry && around_main.is_none() => format!("{folder}Main.java"),
        None => format!("{folder}{}.java", &file[..file.len().saturating_sub(".java".len())]),
    }
}
