//! When perl starts and stops.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{env, fs, thread};

use nix::sys::personality::{self, Persona};
use nix::sys::signal::{Signal, killpg};
use nix::unistd::{Pid, getpgrp};

use super::*;

fn groups(perl: &SystemPerl) -> Vec<Pid> {
    perl.processes.iter().map(|process| process.group()).collect()
}

/// The state of each process in a group, such as R for running, leaving out the dead.
fn states(group: Pid) -> String {
    let state = |entry: fs::DirEntry| {
        let stat = fs::read_to_string(entry.path().join("stat")).ok()?;
        let fields: Vec<&str> = stat.rsplit_once(") ")?.1.split(' ').collect();
        (fields[2] == group.to_string() && fields[0] != "Z").then(|| fields[0].to_owned())
    };
    fs::read_dir("/proc").unwrap().flatten().filter_map(state).collect()
}

fn eventually(condition: impl Fn() -> bool) {
    let holds = (0..3000).any(|_| {
        thread::sleep(Duration::from_millis(10));
        condition()
    });
    assert!(holds);
}

fn warmed() -> SystemPerl {
    let mut perl = SystemPerl::new();
    (0..4).for_each(|_| assert_eq!(perl.value("1").unwrap(), "1"));
    perl
}

#[test]
fn perl_starts_late_keeps_clear_of_the_terminals_signals_and_stops_on_drop() {
    assert_eq!(groups(&SystemPerl::new()), []);
    let perl = warmed();
    let groups = groups(&perl);
    assert!(groups.iter().all(|&group| group != getpgrp() && !states(group).is_empty()));
    drop(perl);
    eventually(|| groups.iter().all(|&group| states(group).is_empty()));
}

#[test]
fn perl_outlives_the_thread_that_first_used_it() {
    let mut perl = thread::spawn(warmed).join().unwrap();
    let before = groups(&perl);
    before.iter().for_each(|_| assert_eq!(perl.value("1").unwrap(), "1"));
    assert_eq!(groups(&perl), before);
}

#[test]
fn a_perl_that_is_killed_while_idle_costs_nothing() {
    let mut perl = warmed();
    for group in groups(&perl) {
        killpg(group, Signal::SIGKILL).unwrap();
        eventually(|| states(group).is_empty());
    }
    assert_eq!(perl.value("1").unwrap(), "1");
}

#[test]
fn a_call_that_is_kept_waiting_is_run_again() {
    let mut perl = warmed();
    assert!(perl.processes.iter_mut().all(|process| process.is_clear()));
    groups(&perl).into_iter().for_each(|group| killpg(group, Signal::SIGSTOP).unwrap());
    (0..4).for_each(|_| assert_eq!(perl.value("1").unwrap(), "1"));
}

#[test]
fn a_perl_that_never_gets_to_run_is_no_crash() {
    let (mut perl, _folder) = perl_from_script("echo 'ready mask' >&2; exec cat 3<&0 >/dev/null");
    let limits = Limits { time: Duration::from_millis(10), ..Limits::default() };
    assert_eq!(perl.run(&Call { limits, ..call("1") }), Err(Unavailable::Starved));
}

#[test]
fn a_perl_that_is_killed_in_mid_call_is_replaced() {
    let first_time = r#"[ -e "$0.ran" ] || { : >"$0.ran"; echo 'ready mask' >&2; exit; }"#;
    let (mut perl, _folder) = perl_from_script(&format!("{first_time}\nexec perl \"$@\""));
    assert_eq!(perl.value("7").unwrap(), "7");
}

#[test]
fn an_allocator_may_ask_for_huge_pages() {
    let (mut perl, _folder) = perl_from_script(r#"GLIBC_TUNABLES=glibc.malloc.hugetlb=1 exec perl "$@""#);
    let limits = Limits { time: Duration::from_secs(20), ..Limits::default() };
    assert_eq!(perl.outcome(&Call { limits, ..call("@a=1..3e5") }).unwrap().value, "300000");
}

#[test]
fn addresses_do_not_depend_on_earlier_calls() {
    // Some containers insist on random addresses.
    if thread::spawn(|| personality::set(Persona::ADDR_NO_RANDOMIZE)).join().unwrap().is_ok() {
        let (first, mut perl) = (SystemPerl::new().value("[].{}"), warmed());
        (0..7).for_each(|_| assert_eq!(perl.value("[].{}"), first));
    }
}

#[test]
fn a_busy_perl_dies_with_a_program_that_is_killed() {
    const ROLE: &str = "BAUDCADE_TEST_RUN_UNTIL_KILLED";
    if env::var_os(ROLE).is_some() {
        let (mut perl, limits) = (SystemPerl::new(), Limits { time: Duration::from_secs(60), ..Limits::default() });
        (0..4).for_each(|_| drop(perl.outcome(&Call { limits, ..call("1") })));
        println!("\ngroup {}", groups(&perl)[0]);
        return drop(perl.outcome(&Call { limits, ..call("1 while 1") }));
    }
    let mut command = Command::new(env::current_exe().unwrap());
    command.args(["a_busy_perl_dies_with_a_program_that_is_killed", "--nocapture"]).env(ROLE, "1");
    let mut program = command.stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(program.stdout.take().unwrap()).lines().map_while(Result::ok);
    let group = Pid::from_raw(lines.find_map(|line| line.strip_prefix("group ")?.parse().ok()).unwrap());
    eventually(|| states(group).contains('R'));
    program.kill().unwrap();
    program.wait().unwrap();
    eventually(|| states(group).is_empty());
}
