//! Which files a program can reach, enforced by Landlock.
#![allow(unsafe_code)]

use std::io;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use landlock::{
    ABI, Access, AccessFs, Ruleset, RulesetAttr, RulesetCreated, RulesetCreatedAttr, Scope, path_beneath_rules,
};

use crate::protocol::Launch;

/// Programs, libraries, and the settings that runtimes read as they start. Not all of `/usr` or
/// `/etc`: containers keep the user's work in the first, and secrets are in the second. Landlock
/// hides other processes' memory, environment and open files in `/proc`.
const SYSTEM: &str = "/bin /sbin /lib /lib32 /lib64 /usr/bin /usr/sbin /usr/lib /usr/lib32 /usr/lib64 /usr/libexec \
    /usr/include /usr/share /usr/local/bin /usr/local/lib /usr/local/lib64 /usr/local/libexec /usr/local/include \
    /nix/store /etc/ld.so.cache /etc/localtime /etc/passwd /etc/nsswitch.conf /etc/ssl/openssl.cnf \
    /etc/pki/tls/openssl.cnf /etc/crypto-policies /proc /sys/devices/system/cpu /sys/fs/cgroup /sys/kernel/mm \
    /dev/random /dev/urandom /dev/zero";

static SYSTEM_PATHS: LazyLock<Vec<PathBuf>> = LazyLock::new(|| {
    let is_runtime =
        |name: &str| ["java", "python", "pypy", "mono", "fpc"].iter().any(|runtime| name.starts_with(runtime));
    let settings = std::fs::read_dir("/etc").into_iter().flatten().flatten();
    let settings = settings.filter(|entry| is_runtime(&entry.file_name().to_string_lossy())).map(|entry| entry.path());
    let mut paths: Vec<PathBuf> =
        SYSTEM.split(' ').map(PathBuf::from).chain(settings).filter_map(|path| path.canonicalize().ok()).collect();
    paths.sort();
    paths.dedup();
    paths
});

/// The kernel's Landlock version, or 0. The crate degrades silently, so this is asked directly.
pub(super) fn abi() -> i64 {
    const ASK_VERSION: u32 = 1;
    // SAFETY: with this flag the call reads no memory.
    unsafe { libc::syscall(libc::SYS_landlock_create_ruleset, std::ptr::null::<u8>(), 0usize, ASK_VERSION) }.max(0)
}

pub(super) fn scopes_signals() -> bool {
    abi() >= 6
}

pub(super) fn ruleset(launch: &Launch, scratch: &Path) -> io::Result<RulesetCreated> {
    let (read, all) = (AccessFs::from_read(ABI::V5), AccessFs::from_all(ABI::V5));
    let writable = [scratch, Path::new("/dev/null")].into_iter().chain(launch.build_folder.as_deref());
    let build = || {
        Ruleset::default()
            .handle_access(all)?
            .scope(Scope::from_all(ABI::V6))?
            .create()?
            .add_rules(path_beneath_rules(SYSTEM_PATHS.iter().chain(&launch.readable), read))?
            .add_rules(path_beneath_rules(writable, all & !(AccessFs::MakeBlock | AccessFs::MakeChar)))
    };
    build().map_err(io::Error::other)
}
