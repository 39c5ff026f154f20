//! Time, memory, the size of replies, and a perl that is missing or faulty.

use std::time::Duration;

use super::*;
use crate::services::perl::LONGEST_TEXT;

#[test]
fn nothing_catches_the_time_limit() {
    let mut perl = SystemPerl::new();
    let limits = Limits { time: Duration::from_millis(50), ..Limits::default() };
    let endless = [
        "1 while 1",
        "eval{1 while 1}while 1",
        "$SIG{$_}='IGNORE'for PROF,ALRM;1 while 1",
        "BEGIN{1 while 1}",
        "sub TIESCALAR{bless[]}sub FETCH{1 while 1}tie$_,main;1",
    ];
    for code in endless {
        assert_eq!(perl.outcome(&Call { limits, ..call(code) }), Err(Crash::Time), "{code}");
    }
    assert_eq!(perl.outcome(&Call { limits, ..call("1") }).unwrap().value, "1");
}

#[test]
#[cfg(target_os = "linux")]
fn nothing_catches_the_memory_limit() {
    let mut perl = SystemPerl::new();
    let limits = Limits { time: Duration::from_secs(20), memory_mib: 48 };
    let greedy = ["$n=1e8;eval{'x'x$n};1", "sub f{f()}f", "sub DESTROY{1 while 1}my$x=bless[];$n=1e8;'x'x$n"];
    for code in greedy {
        assert_eq!(perl.outcome(&Call { limits, ..call(code) }), Err(Crash::Memory), "{code}");
    }
    assert_eq!(perl.outcome(&Call { limits, ..call("$n=1e6;length'x'x$n") }).unwrap().value, "1000000");
}

#[test]
fn what_comes_back_is_cut_short() {
    let returned = SystemPerl::new().outcome(&call("$_=$_[1]=chr(2**40)x1e4;$#_=1e5;'é'x1e5")).unwrap();
    assert_eq!(returned.value, "é".repeat(LONGEST_TEXT));
    assert_eq!(
        returned.list.iter().map(|text| text.chars().count()).collect::<Vec<_>>(),
        [LONGEST_TEXT, LONGEST_TEXT, 0]
    );
}

#[test]
fn the_largest_array_fits_in_the_usual_memory() {
    let text = "🐪".repeat(LONGEST_TEXT);
    let limits = Limits { time: Duration::from_secs(20), ..Limits::default() };
    let returned = SystemPerl::new().outcome(&Call { list: vec![&text; 1000], limits, ..call("1") }).unwrap();
    assert!(returned.list == vec![text; 1000]);
}

#[test]
fn a_fault_in_perl_costs_one_call() {
    let mut perl = SystemPerl::new();
    assert_eq!(perl.value("unpack'p',pack'J',8"), Err(Crash::Breakdown));
    assert_eq!(perl.value("1").unwrap(), "1");
}

#[test]
fn a_missing_or_incomplete_perl_says_so() {
    let folder = tempfile::tempdir().unwrap();
    let mut perl = SystemPerl::new();
    perl.search_path = folder.path().into();
    assert_eq!(perl.run(&call("1")), Err(Unavailable::Missing));
    assert_eq!(perl.guards(), Err(Unavailable::Missing));

    let (mut perl, _folder) = perl_from_script("echo 'no Safe.pm' >&2");
    assert_eq!(perl.run(&call("1")), Err(Unavailable::Broken("no Safe.pm".into())));
}
