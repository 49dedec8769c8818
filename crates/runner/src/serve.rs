//! The helper process's loop: a request in, a run, a report out.

use std::fs::{self, File};
use std::io::{self, BufRead, Read, Seek, Write};
use std::path::Path;

use crate::dialogue::converse;
use crate::execution::Ending;
use crate::named_streams;
use crate::platform::{Finished, Platform};
use crate::protocol::{self, Report, Request, Response};
use crate::scratch::Scratch;
use crate::supervise::{may_explain, supervise};

/// The most of a collected file that is brought back.
const MOST_COLLECTED_BYTES: u64 = 4 << 20;

pub(crate) fn serve(platform: &impl Platform, mut requests: impl BufRead, mut responses: impl Write) -> io::Result<()> {
    let scratch = Scratch::new();
    while let Some(request) = protocol::receive::<Request>(&mut requests)? {
        let mut payload = (&mut requests).take(request.payload_len());
        let answered = match &scratch {
            Ok(scratch) => answer(platform, &request, scratch, &mut payload).map_err(|error| (&error).into()),
            Err(error) => Err(error.into()),
        };
        io::copy(&mut payload, &mut io::sink())?;
        match answered {
            Ok(runs) => {
                for (report, stdout, rest) in runs {
                    let stdout_len = report.lens[0];
                    protocol::send(&mut responses, &Response::Ok(report))?;
                    io::copy(&mut stdout.take(stdout_len).chain(rest.as_slice()), &mut responses)?;
                }
            }
            Err(refusal) => protocol::send(&mut responses, &Response::Err(refusal))?,
        }
        responses.flush()?;
    }
    Ok(())
}

/// A report, the standard output, and the standard error followed by the collected file.
type Run = (Report, File, Vec<u8>);

/// Runs one request. Large data only streams through, so that this process stays small.
fn answer(
    platform: &impl Platform,
    request: &Request,
    scratch: &Scratch,
    payload: &mut dyn BufRead,
) -> io::Result<Vec<Run>> {
    scratch.empty()?;
    // Files, as on judges: they never fill up as a pipe does, and /dev/stdin can open them again.
    let (mut stdin, stdout) = if request.launch.has_named_streams {
        named_streams::create(scratch.path())?
    } else {
        (platform.anonymous_file()?, platform.anonymous_file()?)
    };
    io::copy(&mut payload.take(request.input_len), &mut stdin)?;
    stdin.rewind()?;
    put_files(request, scratch, payload)?;
    let Some(interactor) = &request.interactor else {
        let process = platform.spawn(request, scratch.path(), stdin, stdout.try_clone()?)?;
        let finished = supervise(process, request, &stdout, scratch, None);
        platform.end_strays();
        return Ok(vec![report(platform, request, scratch, finished?, stdout)?]);
    };
    let other = Scratch::new()?;
    put_files(interactor, &other, payload)?;
    let ([own, others], dialogue) =
        converse(platform, [(request, scratch), (interactor, &other)]).inspect_err(|_| platform.end_strays())?;
    let mut runs = vec![
        report(platform, request, scratch, own, stdout.try_clone()?)?,
        report(platform, interactor, &other, others, stdout)?,
    ];
    runs[0].0.dialogue = Some(dialogue);
    Ok(runs)
}

fn put_files(request: &Request, scratch: &Scratch, payload: &mut dyn BufRead) -> io::Result<()> {
    for (name, len) in &request.files {
        let (folder, file) = name.rsplit_once('/').unwrap_or(("", name));
        fs::create_dir_all(scratch.path().join(folder))?;
        if !file.is_empty() {
            io::copy(&mut payload.take(*len), &mut File::create(scratch.path().join(name))?)?;
        }
    }
    Ok(())
}

fn report(
    platform: &impl Platform,
    request: &Request,
    scratch: &Scratch,
    finished: Finished,
    mut stdout: File,
) -> io::Result<Run> {
    // A program that could not write its files may have printed anything.
    let wrote_files = || scratch.exceeds(u64::MAX, request.files.len());
    if (finished.ending != Ending::Exited(0) || wrote_files()) && scratch.is_disk_full() {
        return Err(io::ErrorKind::StorageFull.into());
    }
    let files = request
        .collect
        .iter()
        .flat_map(|names| names.split(' '))
        .map(|name| collect(scratch.path(), name).unwrap_or_default());
    let collected = files.collect::<Vec<_>>().join(&0);
    stdout.rewind()?;
    let stdout_len = stdout.metadata()?.len().min(request.limits.output);
    let shell_limit = platform.shell_limits().into_iter().find(|&limit| may_explain(limit, request.limits, &finished));
    let lens = [stdout_len, finished.stderr.len() as u64, collected.len() as u64];
    let report = Report {
        ending: finished.ending,
        time: finished.usage.time,
        memory: finished.usage.memory,
        shell_limit,
        lens,
        dialogue: None,
    };
    Ok((report, stdout, [finished.stderr, collected].concat()))
}

/// The start of a file that the program wrote. A link could lead out of the sandbox, and a pipe would never end.
fn collect(scratch: &Path, name: &str) -> Option<Vec<u8>> {
    let path =
        crate::os::plain_path(&scratch.join(name)).ok().filter(|path| path.starts_with(scratch) && path.is_file())?;
    let mut bytes = Vec::new();
    File::open(path).ok()?.take(MOST_COLLECTED_BYTES).read_to_end(&mut bytes).ok()?;
    Some(bytes)
}
