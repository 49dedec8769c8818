//! Reading what the address and undefined-behaviour sanitizers print, for C and C++.

use crate::regex;

/// What a sanitizer caught.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Defect {
    /// An index outside an array of known length.
    Index {
        /// The index.
        index: i128,
        /// The array's length.
        length: u64,
    },
    /// An access outside a variable or an allocated block.
    Overrun {
        /// The nearest variable, if it is not an allocated block.
        variable: Option<String>,
        /// The size of that variable or block, in bytes.
        size: Option<u64>,
        /// Where the access starts, in bytes from the start of that variable or block.
        offset: Option<i64>,
        /// How many bytes were accessed.
        access: u64,
        /// Whether they were written.
        is_write: bool,
    },
    /// A signed result that its type cannot hold.
    Overflow {
        /// The operation with its values, such as `2147483647 + 1`.
        operation: String,
        /// The type.
        type_name: String,
    },
    /// An integer division by zero.
    DivisionByZero,
    /// An access through a null pointer.
    NullPointer,
    /// An access to an address that is nobody's.
    WildPointer,
    /// A use of memory after it was freed, or after its variable's block ended.
    UseAfterFree,
    /// Freeing what was already freed, or never allocated.
    BadFree,
    /// The stack ran out.
    StackOverflow,
    /// A variable-length array was declared with this length.
    ArrayLength(i128),
    /// A function that should return a value reached its end.
    MissingReturn,
    /// A shift by a count that the type does not allow.
    Shift,
    /// The program aborted.
    Abort,
}

/// A defect, and where it showed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SanitizerReport {
    /// What it is.
    pub defect: Defect,
    /// Paths and lines, innermost first.
    pub frames: Vec<(String, usize)>,
    /// The byte in the first frame's line, from 1, if that is known.
    pub column: Option<usize>,
}

impl SanitizerReport {
    /// The reports in a run's standard error, in order. Kinds that harm no judge's run are left out.
    pub fn read(stderr: &str) -> Vec<Self> {
        let undefined =
            regex!(r"(?m)^(.+?):(\d+):(\d+): runtime error: (.*)").captures_iter(stderr).filter_map(|found| {
                let frames = vec![(found[1].to_owned(), found[2].parse().ok()?)];
                Some(Self { defect: undefined_behaviour(&found[4])?, frames, column: found[3].parse().ok() })
            });
        let address = stderr.split_once("ERROR: AddressSanitizer: ").and_then(|(_, report)| {
            // Later stacks tell where the memory was allocated.
            let stack = report.split("\n\n").next().unwrap_or(report);
            let frames = crate::language::frames(
                regex!(r"(?m)^\s*#\d+ \S+ in (?:.*\)(?: const)?|\S+) (.+?):(\d+)(?::\d+)?$"),
                stack,
            );
            Some(Self { defect: address_error(report, frames.len())?, frames, column: None })
        });
        // MinGW has only the debug containers and the stack protector, which name no line.
        let container =
            regex!(r"out-of-bounds index (-?\d+),\s+but\s+container\s+only\s+holds\s+(\d+)").captures(stderr);
        let container = container
            .and_then(|found| Some(Defect::Index { index: found[1].parse().ok()?, length: found[2].parse().ok()? }));
        let smashed = stderr.contains("*** stack smashing detected").then_some(Defect::Overrun {
            variable: None,
            size: None,
            offset: None,
            access: 1,
            is_write: true,
        });
        let unplaced = container.or(smashed).map(|defect| Self { defect, frames: Vec::new(), column: None });
        undefined.chain(address).chain(unplaced).collect()
    }
}

fn undefined_behaviour(text: &str) -> Option<Defect> {
    if let Some(found) = regex!(r"^index (-?\d+) out of bounds for type '[^\[]*\[(\d+|\*|[^\]]*)\]").captures(text) {
        let index = found[1].parse().ok()?;
        return Some(match found[2].parse() {
            Ok(length) => Defect::Index { index, length },
            // The length of a variable-length array is not printed.
            Err(_) => Defect::Index { index, length: 0 },
        });
    }
    let overflow =
        regex!(r"^(?:signed integer overflow: (.+)|negation of (\S+)) cannot be represented in type '([^']+)'");
    if let Some(found) = overflow.captures(text) {
        let operation = found.get(1).map_or_else(|| format!("-({})", &found[2]), |operation| operation.as_str().into());
        return Some(Defect::Overflow { operation, type_name: found[3].to_owned() });
    }
    if let Some(length) = text.strip_prefix("variable length array bound evaluates to non-positive value ") {
        // GCC makes an empty array, which is harmless until it is indexed.
        return length.parse().ok().filter(|&length| length < 0).map(Defect::ArrayLength);
    }
    let kinds = [
        ("division by zero", Defect::DivisionByZero),
        ("load of null pointer", Defect::NullPointer),
        ("store to null pointer", Defect::NullPointer),
        ("member access within null pointer", Defect::NullPointer),
        ("execution reached the end of a value-returning function", Defect::MissingReturn),
        ("shift exponent", Defect::Shift),
    ];
    kinds.into_iter().find_map(|(words, defect)| text.starts_with(words).then_some(defect))
}

fn address_error(report: &str, depth: usize) -> Option<Defect> {
    let kind = report.split([' ', '\n', ':']).next()?;
    Some(match kind {
        _ if kind.ends_with("buffer-overflow") || kind.ends_with("buffer-underflow") => overrun(report),
        "heap-use-after-free" | "stack-use-after-scope" | "stack-use-after-return" => Defect::UseAfterFree,
        "attempting" => Defect::BadFree,
        // The sanitizer says this of any bad address near the stack; only a deep stack bears it out.
        "stack-overflow" if depth > 100 || is_at_stack_pointer(report) => Defect::StackOverflow,
        "SEGV" if regex!(r"unknown address 0x0{10}[0-9a-f]{2} ").is_match(report) => Defect::NullPointer,
        "SEGV" | "stack-overflow" | "unknown-crash" | "BUS" => Defect::WildPointer,
        "FPE" => Defect::DivisionByZero,
        "ABRT" => Defect::Abort,
        _ => return None,
    })
}

fn is_at_stack_pointer(report: &str) -> bool {
    let found = regex!(r"on address 0x(\w+) .* sp 0x(\w+)").captures(report);
    let distance = found.and_then(|found| {
        Some(u64::from_str_radix(&found[1], 16).ok()?.abs_diff(u64::from_str_radix(&found[2], 16).ok()?))
    });
    distance.is_some_and(|distance| distance < 4096)
}

fn overrun(report: &str) -> Defect {
    let access = regex!(r"(READ|WRITE) of size (\d+)").captures(report);
    let is_write = access.as_ref().is_some_and(|found| &found[1] == "WRITE");
    let access = access.and_then(|found| found[2].parse().ok()).unwrap_or(1);
    let on_stack = || {
        let found = regex!(r"\[(\d+), (\d+)\) '([^']+)'.*<== Memory access at offset (\d+)").captures(report)?;
        let [start, end, at] = [1, 2, 4].map(|group| found[group].parse::<i64>().unwrap_or(0));
        Some((Some(found[3].to_owned()), (end - start).unsigned_abs(), at - start))
    };
    let elsewhere = || {
        let form = regex!(
            r"is located (\d+) bytes (to the right of|after|to the left of|before|inside of) (?:global variable '([^']+)'.* of size (\d+)|(\d+)-byte region)"
        );
        let found = form.captures(report)?;
        let (distance, size): (i64, i64) =
            (found[1].parse().ok()?, found.get(4).or(found.get(5))?.as_str().parse().ok()?);
        let offset = match &found[2] {
            "to the right of" | "after" => size + distance,
            "inside of" => distance,
            _ => -distance,
        };
        Some((found.get(3).map(|name| name.as_str().to_owned()), size.unsigned_abs(), offset))
    };
    match on_stack().or_else(elsewhere) {
        Some((variable, size, offset)) => {
            Defect::Overrun { variable, size: Some(size), offset: Some(offset), access, is_write }
        }
        None => Defect::Overrun { variable: None, size: None, offset: None, access, is_write },
    }
}

impl Defect {
    /// Whether it can change what a program prints without stopping it.
    pub fn corrupts_output(&self) -> bool {
        matches!(self, Self::Index { .. } | Self::Overrun { .. } | Self::Overflow { .. } | Self::UseAfterFree)
    }
}
