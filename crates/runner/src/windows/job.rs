//! A job object: a program and all its children, which end when its handle closes, however that comes about.

use std::io::{self, Read};
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::process::{Child, Command};
use std::ptr::{null, null_mut};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use windows_sys::Win32::Foundation::{HANDLE, WAIT_OBJECT_0};
use windows_sys::Win32::System::JobObjects::*;
use windows_sys::Win32::System::Pipes::PeekNamedPipe;
use windows_sys::Win32::System::ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::{CREATE_SUSPENDED, WaitForSingleObject};

use crate::execution::Limits;
use crate::platform::{Finished, Process, Usage};
use crate::stderr;
use crate::supervise::MOST_PROCESSES;

/// Where no CPU time is reported, this much of the clock is free, and half of the rest counts.
const START_UP: Duration = Duration::from_millis(500);

#[link(name = "ntdll")]
unsafe extern "system" {
    /// The standard library keeps no handle to a child's first thread.
    fn NtResumeProcess(process: HANDLE) -> i32;
}

pub(super) struct Job {
    handle: OwnedHandle,
    child: Child,
    stderr: JoinHandle<Vec<u8>>,
    start: Instant,
}

fn checked(result: i32) -> io::Result<()> {
    if result == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

impl Job {
    pub fn start(mut command: Command, limits: Limits) -> io::Result<Self> {
        let mut wanted = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        wanted.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
            | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION
            | JOB_OBJECT_LIMIT_ACTIVE_PROCESS
            | JOB_OBJECT_LIMIT_JOB_MEMORY;
        // Only backstops. Windows counts memory that was never touched, which a judge does not.
        wanted.BasicLimitInformation.ActiveProcessLimit = 2 * MOST_PROCESSES as u32;
        wanted.JobMemoryLimit = usize::try_from(2 * limits.memory + (4 << 30)).unwrap_or(usize::MAX);
        // SAFETY: the new handle is owned here alone, and the size is that of the structure given.
        let handle = unsafe {
            let job = CreateJobObjectW(null(), null());
            checked((!job.is_null()).into())?;
            let handle = OwnedHandle::from_raw_handle(job);
            checked(SetInformationJobObject(
                job,
                JobObjectExtendedLimitInformation,
                (&raw const wanted).cast(),
                size_of_val(&wanted) as u32,
            ))?;
            handle
        };
        // Suspended, it cannot start a child before it is in the job.
        let mut child = command.creation_flags(CREATE_SUSPENDED).spawn()?;
        // SAFETY: both handles are open.
        let started = unsafe {
            checked(AssignProcessToJobObject(handle.as_raw_handle(), child.as_raw_handle()))
                .and_then(|()| checked((NtResumeProcess(child.as_raw_handle()) >= 0).into()))
        };
        started.inspect_err(|_| drop(child.kill()))?;
        let mut pipe = child.stderr.take().expect("it is piped");
        let stderr = std::thread::spawn(move || {
            let (mut kept, mut buffer) = (Vec::new(), [0; stderr::END]);
            while let Ok(read @ 1..) = pipe.read(&mut buffer) {
                stderr::keep_ends(&mut kept, &buffer[..read]);
            }
            kept
        });
        Ok(Self { handle, child, stderr, start: Instant::now() })
    }
}

impl Process for Job {
    fn wait(&mut self, timeout: Duration) -> io::Result<bool> {
        // SAFETY: the handles are open, and the peek asks for nothing. It fails once gabarito has gone.
        unsafe {
            checked(PeekNamedPipe(io::stdin().as_raw_handle(), null_mut(), 0, null_mut(), null_mut(), null_mut()))?;
            Ok(WaitForSingleObject(self.child.as_raw_handle(), timeout.as_millis() as u32) == WAIT_OBJECT_0)
        }
    }

    fn usage(&mut self) -> Usage {
        let (mut job, mut memory) =
            (JOBOBJECT_BASIC_ACCOUNTING_INFORMATION::default(), PROCESS_MEMORY_COUNTERS::default());
        // SAFETY: each size is that of the structure given. A failure leaves it as zeros.
        unsafe {
            QueryInformationJobObject(
                self.handle.as_raw_handle(),
                JobObjectBasicAccountingInformation,
                (&raw mut job).cast(),
                size_of_val(&job) as u32,
                null_mut(),
            );
            K32GetProcessMemoryInfo(
                self.child.as_raw_handle(),
                &mut memory,
                size_of::<PROCESS_MEMORY_COUNTERS>() as u32,
            );
        }
        let elapsed = self.start.elapsed();
        // Any process faults pages in as it starts, so none means that nothing is being counted.
        let time = match job.TotalPageFaultCount {
            0 => elapsed.saturating_sub(START_UP) / 2,
            _ => Duration::from_nanos((job.TotalUserTime + job.TotalKernelTime).unsigned_abs() * 100),
        };
        Usage {
            elapsed,
            time,
            memory: memory.PeakWorkingSetSize as u64,
            processes: job.ActiveProcesses as usize,
            threads: 0,
        }
    }

    /// Nothing tells how long, and an antivirus may hold a new program for seconds.
    fn time_queued(&self) -> Duration {
        Duration::from_secs(3)
    }

    fn finish(mut self) -> io::Result<Finished> {
        let usage = self.usage();
        // SAFETY: the handle is open.
        unsafe { TerminateJobObject(self.handle.as_raw_handle(), 1) };
        let code = self.child.wait()?.code().unwrap_or(1);
        let stderr = self.stderr.join().unwrap_or_default();
        Ok(Finished { ending: super::endings::ending(code, &stderr), usage, stderr, may_lack_stack: false })
    }
}
