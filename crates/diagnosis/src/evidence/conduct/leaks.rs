//! Memory that a program allocates and loses.

use gabarito_runner::{Ending, Sources};
use gabarito_syntax::c::is_evaluated;
use gabarito_syntax::{Edits, Family, Node, library_calls};

use super::runs;
use crate::evidence::subject::Subject;

const ALLOCATORS: [&str; 7] = ["malloc", "calloc", "realloc", "strdup", "strndup", "std::malloc", "std::calloc"];
/// With any of these, the watcher could take for lost what is not.
const BEYOND_THE_WATCHER: [&str; 5] = ["operator new", "operator delete", "pthread", "<thread>", "fork"];

const DECLARATIONS: &str = r#"#ifndef GABARITO_LEAKS
#define GABARITO_LEAKS
#ifdef __cplusplus
extern "C" {
#endif
void *gabarito_got(void *block, int place);
int gabarito_exits(int code);
#ifdef __cplusplus
}
template <class T> T *gabarito_made(T *object, int place) { return (T *)gabarito_got((void *)object, place); }
#endif
#endif
"#;

pub(crate) enum Leaks<'a> {
    /// This allocation's.
    From(Node<'a>),
    None,
    Unknown,
}

impl<'a> Leaks<'a> {
    pub fn of(subject: &Subject<'a>) -> Self {
        match subject.family() {
            Family::C => Self::of_c(subject).unwrap_or(Self::Unknown),
            // These collect their garbage.
            Family::Python | Family::Java | Family::JavaScript => Self::None,
            Family::Other => Self::Unknown,
        }
    }

    fn of_c(subject: &Subject<'a>) -> Option<Self> {
        let mut allocations = subject.find("new_expression");
        allocations.retain(|allocation| allocation.field("placement").is_none());
        allocations.extend(ALLOCATORS.iter().flat_map(|name| library_calls(subject.files, name)));
        allocations.retain(|allocation| is_evaluated(*allocation));
        let mentions = |word: &&str| subject.files.iter().any(|file| file.text().contains(word));
        if allocations.is_empty() {
            // One inside a macro is not seen.
            return (!ALLOCATORS.iter().any(mentions)).then_some(Self::None);
        }
        if !cfg!(target_os = "linux") || BEYOND_THE_WATCHER.iter().any(mentions) {
            return None;
        }
        let copy = subject.build_unoptimised(watching_copy(subject, &allocations)?).ok()?;
        let mut found = None;
        for execution in runs::tests(subject).iter().map_while(|test| runs::run(subject, &copy, test)) {
            match (execution.ending, runs::seen(&execution).as_deref()) {
                (Ending::Exited(0), Some("nothing")) => found = Some(Self::None),
                (Ending::Exited(0), Some(place)) => {
                    return allocations.get(place.parse::<usize>().ok()?).copied().map(Self::From);
                }
                (Ending::TimeLimit | Ending::WallLimit, _) => break,
                _ => {}
            }
        }
        found
    }
}

fn watching_copy<'a>(subject: &Subject<'a>, allocations: &[Node<'a>]) -> Option<Sources> {
    let mut edits = Edits::default();
    for (place, &allocation) in allocations.iter().enumerate() {
        let start = match allocation.callee().as_str() {
            _ if allocation.is("new_expression") => "gabarito_made(",
            "strdup" | "strndup" => "((char*)gabarito_got(",
            _ => "gabarito_got(",
        };
        edits.wrap(allocation, start, format!(",{place}){}", if start.starts_with('(') { ")" } else { "" }));
    }
    for call in ["exit", "std::exit"].iter().flat_map(|name| library_calls(subject.files, name)) {
        call.arguments().into_iter().for_each(|code| edits.wrap(code, "gabarito_exits(", ")"));
    }
    let mut copy = subject.sources().edited(&edits);
    for file in subject.files {
        let text = copy.files.get_mut(&file.name)?;
        *text = [DECLARATIONS.as_bytes(), text.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(text)].concat();
    }
    copy.files.insert("gabarito_leaks.c".into(), include_str!("gabarito_leaks.c").into());
    Some(copy)
}
