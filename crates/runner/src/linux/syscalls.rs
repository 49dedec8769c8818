//! The system calls that a program may not make, enforced by seccomp.
//!
//! A refused call fails with an error, and does not kill: runtimes probe for many things that they
//! can do without, and a right solution must never fail.
#![allow(unsafe_code)]

use std::collections::BTreeMap;

use libc::*;
use seccompiler::SeccompCmpOp::{self, Eq, MaskedEq, Ne};
use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCondition, SeccompFilter, SeccompRule, TargetArch,
};

/// Calls too new for the `libc` crate. They have these numbers on every architecture.
const FCHMODAT2: i64 = 452;
const SETXATTRAT: i64 = 463;
const REMOVEXATTRAT: i64 = 466;
/// Calls from this number on, x32's among them, are answered as by a kernel that lacks them.
const FIRST_UNKNOWN: u32 = 467;

#[rustfmt::skip]
const ALWAYS: &[i64] = &[
    // The network, and a way around this filter.
    SYS_socket, SYS_connect, SYS_bind, SYS_io_uring_setup,
    // Leaving the process group or the namespaces.
    SYS_setsid, SYS_setpgid, SYS_unshare, SYS_setns,
    // Reaching other processes.
    SYS_ptrace, SYS_process_vm_readv, SYS_process_vm_writev, SYS_pidfd_getfd, SYS_pidfd_send_signal, SYS_perf_event_open,
    SYS_setpriority, SYS_ioprio_set, SYS_sched_setparam, SYS_sched_setattr,
    // Shared objects that outlive a process, or hold memory that is not counted.
    SYS_shmget, SYS_shmat, SYS_shmctl, SYS_msgget, SYS_msgsnd, SYS_msgrcv, SYS_msgctl, SYS_semget, SYS_semop, SYS_semtimedop,
    SYS_semctl, SYS_mq_open, SYS_mq_unlink, SYS_add_key, SYS_request_key, SYS_keyctl, SYS_bpf, SYS_memfd_create,
    // Changes to files that Landlock does not cover, or not on every kernel.
    SYS_truncate, SYS_fallocate, SYS_fchown, SYS_fchownat, SYS_setxattr, SYS_lsetxattr, SYS_fsetxattr, SETXATTRAT,
    SYS_removexattr, SYS_lremovexattr, SYS_fremovexattr, REMOVEXATTRAT,
    #[cfg(target_arch = "x86_64")] SYS_chown,
    #[cfg(target_arch = "x86_64")] SYS_lchown,
];

/// Build scripts stop if `chmod` or `touch` fails, so for them these calls do nothing and succeed.
#[rustfmt::skip]
const MODES_AND_TIMES: &[i64] = &[
    SYS_fchmod, SYS_fchmodat, FCHMODAT2, SYS_utimensat,
    #[cfg(target_arch = "x86_64")] SYS_chmod,
    #[cfg(target_arch = "x86_64")] SYS_utime,
    #[cfg(target_arch = "x86_64")] SYS_utimes,
    #[cfg(target_arch = "x86_64")] SYS_futimesat,
];

pub(super) fn available() -> bool {
    // SAFETY: the kernel refuses the null filter, with EFAULT if it supports filters at all.
    unsafe { prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, std::ptr::null::<u8>()) };
    std::io::Error::last_os_error().raw_os_error() == Some(EFAULT)
        && TargetArch::try_from(std::env::consts::ARCH).is_ok()
}

type Rules = BTreeMap<i64, Vec<SeccompRule>>;

fn rule(conditions: &[(u8, SeccompCmpOp, i32)]) -> Result<SeccompRule, BackendError> {
    let conditions = conditions.iter().map(|(argument, test, value)| {
        SeccompCondition::new(*argument, SeccompCmpArgLen::Dword, test.clone(), u64::from(value.cast_unsigned()))
    });
    SeccompRule::new(conditions.collect::<Result<_, _>>()?)
}

fn compile(rules: Rules, errno: i32) -> Result<BpfProgram, BackendError> {
    let refuse = SeccompAction::Errno(errno.cast_unsigned());
    let filter = SeccompFilter::new(rules, SeccompAction::Allow, refuse, std::env::consts::ARCH.try_into()?)?;
    let instruction = |code: u32, jf, k| seccompiler::sock_filter { code: code as u16, jt: 0, jf, k };
    let mut program = vec![
        instruction(BPF_LD | BPF_W | BPF_ABS, 0, 0),
        instruction(BPF_JMP | BPF_JGE | BPF_K, 1, FIRST_UNKNOWN),
        instruction(BPF_RET | BPF_K, 0, SECCOMP_RET_ERRNO | ENOSYS.cast_unsigned()),
    ];
    program.extend(BpfProgram::try_from(filter)?);
    Ok(program)
}

/// The filters of a compiler, of a debugger or of a solution.
pub(super) fn filters(is_build: bool, is_debugger: bool) -> Result<Vec<BpfProgram>, BackendError> {
    const F_SETOWN_EX: i32 = 15;
    const FIOSETOWN: i32 = 0x8901;
    const SIOCSPGRP: i32 = 0x8902;
    const FS_IOC_SETFLAGS: i32 = 0x4008_6602;
    let whole = |calls: &[i64]| -> Rules { calls.iter().map(|&call| (call, Vec::new())).collect() };
    let any_of =
        |argument, values: &[i32]| values.iter().map(|&value| rule(&[(argument, Eq, value)])).collect::<Result<_, _>>();
    let mut rules = whole(ALWAYS);
    // Landlock keeps a debugger to the processes of its own sandbox.
    // The kernel lets a process read the memory of just those that it may trace.
    rules.retain(|&call, _| !is_debugger || ![SYS_ptrace, SYS_process_vm_readv].contains(&call));
    // A pair of datagram sockets could still send to a named one.
    rules
        .insert(SYS_socketpair, vec![rule(&[(1, MaskedEq(0xF), SOCK_DGRAM)])?, rule(&[(1, MaskedEq(0xF), SOCK_RAW)])?]);
    // Owning a descriptor is a way to signal its owner.
    rules.insert(SYS_fcntl, any_of(1, &[F_SETOWN, F_SETOWN_EX])?);
    rules.insert(SYS_ioctl, any_of(1, &[FIOSETOWN, SIOCSPGRP, FS_IOC_SETFLAGS, TIOCSTI as i32])?);
    for own_process_only in [SYS_prlimit64, SYS_sched_setaffinity] {
        rules.insert(own_process_only, vec![rule(&[(0, Ne, 0)])?]);
    }
    // Mono stops if it cannot set its threads' priority.
    let mut idle = whole(&[SYS_sched_setscheduler]);
    if is_build { &mut idle } else { &mut rules }.extend(whole(MODES_AND_TIMES));
    Ok(vec![compile(rules, EPERM)?, compile(idle, 0)?])
}

/// For kernels whose Landlock cannot confine signals: `pid` may signal itself and its group only.
pub(super) fn own_signals_only(pid: i32) -> Result<BpfProgram, BackendError> {
    let mut rules = Rules::from([(SYS_kill, vec![rule(&[(0, Ne, 0), (0, Ne, pid), (0, Ne, -pid)])?])]);
    for call in [SYS_tkill, SYS_tgkill, SYS_rt_sigqueueinfo, SYS_rt_tgsigqueueinfo] {
        rules.insert(call, vec![rule(&[(0, Ne, pid)])?]);
    }
    compile(rules, EPERM)
}
