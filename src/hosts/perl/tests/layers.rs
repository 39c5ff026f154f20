//! Each layer alone. Every attempt is first shown to succeed with no layer at all.

use std::fs;
use std::net::TcpListener;
use std::os::unix::net::UnixListener;

use nix::libc;

use super::super::settings::Layer;
use super::*;

struct Targets {
    folder: tempfile::TempDir,
    tcp: TcpListener,
    _unix: UnixListener,
}

impl Targets {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("file"), "text").unwrap();
        let unix = UnixListener::bind(folder.path().join("socket")).unwrap();
        Self { folder, tcp: TcpListener::bind("127.0.0.1:0").unwrap(), _unix: unix }
    }

    /// Code that gives "yes" if the attempt succeeds.
    fn code(&self, attempt: &str) -> String {
        let (folder, port) = (self.folder.path().display(), self.tcp.local_addr().unwrap().port());
        let connect = |family: i32, rest: String| {
            format!("socket(S,{family},{},0)&&connect S,pack'S a*',{family},{rest}", libc::SOCK_STREAM)
        };
        let code = match attempt {
            "read" => format!("open F,'<','{folder}/file'"),
            "write" => format!("open F,'>','{folder}/new'"),
            "delete" => format!("unlink'{folder}/file'"),
            "list" => format!("opendir D,'{folder}'"),
            "stat" => format!("-e'{folder}/file'"),
            "tcp" => connect(libc::AF_INET, format!("pack'n C4 x8',{port},127,0,0,1")),
            "unix" => connect(libc::AF_UNIX, format!("'{folder}/socket'")),
            "fork" => format!("defined($p=fork)&&($p?wait:syscall {},0)", libc::SYS_exit_group),
            "signal" => format!("kill 0,{}", std::process::id()),
            _ => unreachable!("{attempt}"),
        };
        format!("({code})?'yes':'no'")
    }
}

fn perl_with(layers: &'static [Layer]) -> SystemPerl {
    let mut perl = SystemPerl::new();
    perl.settings.layers = layers;
    perl
}

fn check(layers: &'static [Layer], attempts: &[&str], is_stopped: impl Fn(&Result<String, Crash>) -> bool) {
    let (mut bare, mut guarded) = (perl_with(&[]), perl_with(layers));
    if guarded.guards().unwrap().iter().all(|guard| guard.warning.is_some()) {
        return eprintln!("skipped: this system lacks {layers:?}");
    }
    for attempt in attempts {
        let targets = Targets::new();
        let code = targets.code(attempt);
        let outcome = guarded.value(&code);
        assert!(is_stopped(&outcome), "{attempt} under {layers:?}: {outcome:?}");
        assert!(targets.folder.path().join("file").exists() && !targets.folder.path().join("new").exists());
        assert_eq!(bare.value(&code).as_deref(), Ok("yes"), "{attempt} with no layer");
    }
}

const EVERYTHING: [&str; 9] = ["read", "write", "delete", "list", "stat", "tcp", "unix", "fork", "signal"];

fn fails(outcome: &Result<String, Crash>) -> bool {
    outcome.as_deref() == Ok("no")
}

#[test]
fn the_mask_alone_stops_everything() {
    check(&[Layer::Mask], &EVERYTHING, |outcome| matches!(outcome, Err(Crash::Forbidden(_))));
}

#[test]
fn seccomp_alone_stops_everything() {
    check(&[Layer::Seccomp], &EVERYTHING, |outcome| *outcome == Err(Crash::Forbidden("a system call".into())));
}

#[test]
fn seccomp_lets_an_allocator_tend_its_memory_but_not_make_it_executable() {
    let mut perl = perl_with(&[Layer::Seccomp]);
    let mut is_allowed = |call, argument| perl.value(&format!("syscall {call},0,0,{argument}")).is_ok();
    assert!(is_allowed(libc::SYS_madvise, libc::MADV_HUGEPAGE) && is_allowed(libc::SYS_mprotect, libc::PROT_READ));
    assert!(!is_allowed(libc::SYS_madvise, libc::MADV_REMOVE) && !is_allowed(libc::SYS_mprotect, libc::PROT_EXEC));
}

#[test]
fn landlock_alone_protects_files() {
    check(&[Layer::Landlock], &["read", "write", "delete", "list"], fails);
}

#[test]
fn landlock_alone_stops_tcp_and_signals_from_linux_6_12() {
    let release = fs::read_to_string("/proc/sys/kernel/osrelease").unwrap();
    let version: Vec<u32> = release.split(['.', '-']).map_while(|number| number.parse().ok()).collect();
    if version >= vec![6, 12] {
        check(&[Layer::Landlock], &["tcp", "signal"], fails);
    }
}

#[test]
fn rlimits_alone_let_nothing_be_opened() {
    check(&[Layer::Rlimits], &["read", "write", "list", "tcp", "unix"], fails);
}

#[test]
fn each_missing_layer_has_a_warning() {
    let guards = perl_with(&[Layer::Mask, Layer::Rlimits]).guards().unwrap();
    let states: Vec<_> = guards.iter().map(|guard| (guard.name, guard.warning.is_none())).collect();
    assert_eq!(states, [("Safe", true), ("rlimits", true), ("Landlock", false), ("seccomp", false)]);
}

#[test]
fn a_forged_reply_reaches_no_later_call() {
    let mut perl = perl_with(&[Layer::Rlimits, Layer::Landlock, Layer::Seccomp]);
    let send = |bytes| format!("$b={bytes};syscall {},0,$b,length$b", libc::SYS_write);
    let forgeries = [
        send("pack'N/a',pack'(N/a)*',died,1") + " for 1..9",
        send("pack'N/a',junk"),
        send("qq(\\xff)x9999") + " while 1",
    ];
    for forgery in forgeries {
        assert!(perl.value(&forgery).is_err(), "{forgery}");
        (0..4).for_each(|_| assert_eq!(perl.value("7").unwrap(), "7"));
    }
}
