//! Two programs that talk: each one's output is the other's input, and the helper passes it on and keeps a record.

use std::fs::File;
use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use crate::execution::{Dialogue, Ending};
use crate::platform::{Finished, Platform};
use crate::protocol::Request;
use crate::scratch::Scratch;
use crate::supervise::{Partner, supervise};

const MOST_TURNS: usize = 400;
const MOST_TURN_BYTES: usize = 2000;
/// A side's end is passed on only once it is noted, or after this long, so that what follows from it comes second.
const NOTICE: Duration = Duration::from_millis(200);

struct Shared {
    dialogue: Dialogue,
    last_word: Instant,
    /// How the solution ended, and how the interactor did.
    endings: [Option<Ending>; 2],
}

struct Side<'a> {
    shared: &'a Mutex<Shared>,
    is_solution: bool,
}

impl Side<'_> {
    fn shared(&self) -> MutexGuard<'_, Shared> {
        self.shared.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn pass_on(&self, mut from: PipeReader, mut to: PipeWriter) {
        let mut buffer = [0; 16 << 10];
        while let Ok(read @ 1..) = from.read(&mut buffer) {
            self.note(&buffer[..read]);
            // With nobody listening, the speaker is still heard out: a broken pipe would be no fault of its own.
            to.write_all(&buffer[..read]).ok();
        }
        let start = Instant::now();
        while self.shared().endings[usize::from(!self.is_solution)].is_none() && start.elapsed() < NOTICE {
            std::thread::sleep(Duration::from_micros(200));
        }
    }

    fn note(&self, said: &[u8]) {
        let Shared { dialogue, last_word, endings } = &mut *self.shared();
        *last_word = Instant::now();
        if self.is_solution && endings[1].is_some() {
            return;
        } else if dialogue.turns.back().is_none_or(|(is_solution, _)| *is_solution != self.is_solution) {
            dialogue.turns.push_back((self.is_solution, Vec::new()));
            dialogue.turns.drain(..dialogue.turns.len().saturating_sub(MOST_TURNS));
            dialogue.count += 1;
        }
        let (_, turn) = dialogue.turns.back_mut().expect("one was just added");
        turn.extend(said.iter().take(MOST_TURN_BYTES - turn.len()));
    }
}

impl Partner for Side<'_> {
    fn quiet_for(&self) -> Duration {
        self.shared().last_word.elapsed()
    }

    fn has_refused(&self) -> bool {
        self.is_solution && self.shared().endings[1].is_some_and(|ending| ending != Ending::Exited(42))
    }
}

#[cfg(unix)]
type Owned = std::os::fd::OwnedFd;
#[cfg(windows)]
type Owned = std::os::windows::io::OwnedHandle;

/// Runs a solution and an interactor, each in a folder of its own.
pub(crate) fn converse(
    platform: &impl Platform,
    sides: [(&Request, &Scratch); 2],
) -> io::Result<([Finished; 2], Dialogue)> {
    let start = |(request, scratch): (&Request, &Scratch)| {
        let ((stdin, to), (from, stdout)) = (io::pipe()?, io::pipe()?);
        io::Result::Ok((
            platform.spawn(request, scratch.path(), File::from(Owned::from(stdin)), File::from(Owned::from(stdout)))?,
            to,
            from,
        ))
    };
    // Both start before any thread does, since starting one forks this process.
    let (interactor, to_interactor, from_interactor) = start(sides[1])?;
    let (solution, to_solution, from_solution) = start(sides[0])?;
    let shared = Mutex::new(Shared { dialogue: Dialogue::default(), last_word: Instant::now(), endings: [None; 2] });
    let ([first, second], no_output) =
        ([true, false].map(|is_solution| Side { shared: &shared, is_solution }), platform.anonymous_file()?);
    let watch = |side: &Side<'_>, process| {
        let index = usize::from(!side.is_solution);
        let finished = supervise(process, sides[index].0, &no_output, sides[index].1, Some(side));
        let shared = &mut *side.shared();
        shared.dialogue.interactor_ended_first |= !side.is_solution && shared.endings[0].is_none();
        shared.endings[index] = Some(finished.as_ref().map_or(Ending::WallLimit, |finished| finished.ending));
        finished
    };
    let finished = std::thread::scope(|scope| {
        scope.spawn(|| first.pass_on(from_solution, to_interactor));
        scope.spawn(|| second.pass_on(from_interactor, to_solution));
        let other = scope.spawn(|| watch(&second, interactor));
        let (own, other) = (watch(&first, solution), other.join().expect("supervising does not panic"));
        platform.end_strays();
        io::Result::Ok([own?, other?])
    })?;
    Ok((finished, std::mem::take(&mut first.shared().dialogue)))
}
