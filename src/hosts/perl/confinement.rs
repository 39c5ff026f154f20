//! The Linux sandbox. Its system calls are prepared here, and passed as arguments for the Perl driver to make.
//!
//! Perl confines itself once it has loaded its modules, and before it reads any call. It can then be denied every
//! file, wherever it is installed.

use std::os::fd::OwnedFd;
use std::process::{Command, Stdio};

use landlock::{ABI, Access, AccessFs, AccessNet, Ruleset, RulesetAttr, Scope};
use nix::libc::{self, c_long};
use nix::sys::personality::{self, Persona};
use seccompiler::BpfProgram;

use super::settings::{Layer, Settings};
use crate::services::perl::Limits;

/// What the allocators of glibc, musl and jemalloc tell the kernel about their own memory.
#[cfg(target_pointer_width = "64")]
const ALLOCATORS_ADVICE: [i32; 6] = [
    libc::MADV_DONTNEED,
    libc::MADV_FREE,
    libc::MADV_HUGEPAGE,
    libc::MADV_NOHUGEPAGE,
    libc::MADV_DONTDUMP,
    libc::MADV_DODUMP,
];

/// Adds the sandbox's settings to the driver's command. This must be called on the thread that will spawn it.
pub fn arrange(command: &mut Command, settings: &Settings) {
    // Turn off address randomisation. Snippets can see addresses, so it would hide nothing and would make seeded runs
    // unrepeatable.
    let _ = personality::get().and_then(|persona| personality::set(persona | Persona::ADDR_NO_RANDOMIZE));

    let die_with_parent = prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL);
    let prepare = [die_with_parent.clone(), prctl(libc::PR_SET_DUMPABLE, 0), prctl(libc::PR_SET_NO_NEW_PRIVS, 1)];
    let mut each_child = vec![die_with_parent, processor_timer(settings.limits)];
    if settings.layers.contains(&Layer::Rlimits) {
        let memory_bytes = u64::from(settings.limits.memory_mib) << 20;
        let none = [libc::RLIMIT_CORE, libc::RLIMIT_FSIZE, libc::RLIMIT_NOFILE].map(|what| rlimit(what as _, 0));
        command.arg(format!("rlimits={};{}", none.join(";"), rlimit(libc::RLIMIT_AS as _, memory_bytes)));
        each_child.push(rlimit(libc::RLIMIT_NPROC as _, 0));
    }
    if let Some(ruleset) = ruleset().filter(|_| settings.layers.contains(&Layer::Landlock)) {
        command.stdout(Stdio::from(ruleset));
        command.arg(format!("landlock={},{},0", libc::SYS_landlock_restrict_self, libc::STDOUT_FILENO));
    }
    if let Some(filter) = filter().ok().filter(|_| settings.layers.contains(&Layer::Seccomp)) {
        let bytes = filter.iter().flat_map(|instruction| {
            let jumps = [instruction.jt, instruction.jf];
            instruction.code.to_ne_bytes().into_iter().chain(jumps).chain(instruction.k.to_ne_bytes())
        });
        // The driver adds the last argument, which is the filter's address.
        command.arg(format!("seccomp={},{},0", libc::SYS_seccomp, libc::SECCOMP_SET_MODE_FILTER));
        command.arg(format!("filter={}", hex(bytes)));
    }
    command.args([
        format!("pointer_bytes={}", size_of::<usize>()),
        format!("exit={}", libc::SYS_exit_group),
        format!("prepare={}", prepare.join(";")),
        format!("each_child={}", each_child.join(";")),
    ]);
}

fn prctl(option: i32, value: i32) -> String {
    format!("{},{option},{value},0,0,0", libc::SYS_prctl)
}

/// Encodes the system call that sets both the soft and the hard limit of a resource.
fn rlimit(resource: c_long, limit: u64) -> String {
    format!("{},0,{resource},x{},0", libc::SYS_prlimit64, hex([limit; 2].into_iter().flat_map(u64::to_ne_bytes)))
}

/// Encodes the system call for a CPU timer that ends the process with SIGPROF. RLIMIT_CPU counts only whole seconds.
fn processor_timer(Limits { time, .. }: Limits) -> String {
    let timer = [0, 0, time.as_secs() as c_long, time.subsec_micros() as c_long];
    format!("{},{},x{},0", libc::SYS_setitimer, libc::ITIMER_PROF, hex(timer.into_iter().flat_map(c_long::to_ne_bytes)))
}

fn hex(bytes: impl Iterator<Item = u8>) -> String {
    bytes.map(|byte| format!("{byte:02x}")).collect()
}

/// A Landlock ruleset that denies all that this kernel supports: files, then TCP, then signals and abstract sockets.
fn ruleset() -> Option<OwnedFd> {
    let ruleset = Ruleset::default().handle_access(AccessFs::from_all(ABI::V6)).ok()?;
    let ruleset = ruleset.handle_access(AccessNet::from_all(ABI::V6)).ok()?;
    ruleset.scope(Scope::from_all(ABI::V6)).ok()?.create().ok()?.into()
}

/// seccompiler knows no 32-bit processor. The guard is then reported as not active.
#[cfg(not(target_pointer_width = "64"))]
fn filter() -> Result<BpfProgram, seccompiler::BackendError> {
    Err(seccompiler::BackendError::InvalidTargetArch(std::env::consts::ARCH.to_owned()))
}

/// The seccomp filter. It lets a child read its call, use memory, reply and exit. Any other system call kills it.
#[cfg(target_pointer_width = "64")]
fn filter() -> Result<BpfProgram, seccompiler::BackendError> {
    use std::collections::BTreeMap;

    use seccompiler::{SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter, SeccompRule};

    let when =
        |argument, test, value: i32| SeccompCondition::new(argument, SeccompCmpArgLen::Dword, test, value as u64);
    let on = |descriptor| SeccompRule::new(vec![when(0, SeccompCmpOp::Eq, descriptor)?]);
    let not_executable = || when(2, SeccompCmpOp::MaskedEq(libc::PROT_EXEC as u64), 0);
    let plain_memory = SeccompRule::new(vec![
        not_executable()?,
        when(3, SeccompCmpOp::MaskedEq(libc::MAP_ANONYMOUS as u64), libc::MAP_ANONYMOUS)?,
    ])?;
    let advising = |advice| SeccompRule::new(vec![when(2, SeccompCmpOp::Eq, advice)?]);
    let mut rules = BTreeMap::from([
        (libc::SYS_read, vec![on(libc::STDIN_FILENO)?]),
        (libc::SYS_write, vec![on(libc::STDIN_FILENO)?, on(libc::STDERR_FILENO)?]),
        (libc::SYS_mmap, vec![plain_memory]),
        (libc::SYS_madvise, ALLOCATORS_ADVICE.into_iter().map(advising).collect::<Result<_, _>>()?),
        (libc::SYS_mprotect, vec![SeccompRule::new(vec![not_executable()?])?]),
    ]);
    // The C library uses a futex to set things up once, even with a single thread.
    let always = [libc::SYS_brk, libc::SYS_mremap, libc::SYS_munmap, libc::SYS_futex, libc::SYS_exit_group];
    rules.extend(always.map(|call| (call, Vec::new())));
    let architecture = std::env::consts::ARCH.try_into()?;
    SeccompFilter::new(rules, SeccompAction::KillProcess, SeccompAction::Allow, architecture)?.try_into()
}
