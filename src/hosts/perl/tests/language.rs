//! All of the language is there, and nothing else is.

use super::*;

fn check_values(cases: &[(&str, &str)]) {
    let mut perl = SystemPerl::new();
    for (code, value) in cases {
        assert_eq!(perl.value(code).as_deref(), Ok(*value), "{code}");
    }
}

#[test]
fn the_golfers_tools_work() {
    check_values(&[
        (r#""abc"=~/(?<x>b)/;"$+{x} $-{x}[0] @- @+ $` $& $' $1 $+ $^N""#, "b b 1 1 2 2 a b c b b b"),
        (r#"join"","αB1é"=~/\p{Greek}|\p{Ll}/g"#, "αé"),
        (r#"uc("é").length"é\N{U+41}""#, "É2"),
        (r#""ab"=~/a(?{5})b/;$^R.ref qr/a/"#, "5Regexp"),
        (r#"sub f{$b cmp$a}join"",(sort{$b<=>$a}1..3),sort f a..c"#, "321cba"),
        (r#"sprintf"%s %03b %vd",unpack("H*",pack"n",258),5,v1.2"#, "0102 101 1.2"),
        (r#"$x="1+2";$x=~s/.+/$&/ee;eval"$x*2""#, "6"),
        (r#"eval{die"x\n"};$@"#, "x\n"),
        (r#"$x=1;sub f{$x}sub g{local$x=2;f}g.f"#, "21"),
        (r#"sub c{my$n=pop;sub{$n++}}$f=c 5;&$f;&$f"#, "6"),
        (r#"y/a-z/A-Z/r"#, "ME"),
        (r#"formline"@<<@>>",1,2;$^A"#, "1    2"),
        (r#"BEGIN{$x=4}CORE::state$y=3;goto A;$x=0;A:$x.$y.__PACKAGE__"#, "43main"),
        (r#"@a=(7,8,9)"#, "3"),
        ("return;1", ""),
        ("1\n__END__\n)", "1"),
    ]);
}

#[test]
fn special_variables_have_their_usual_values_and_effects() {
    check_values(&[
        (r#"join"|",$",$,,$;,$/,$\,$=,$0,$!+0,$?,$@"#, " ||\x1c|\n||60|-e|0|0|"),
        (r#"$"="-";$;=":";$h{1,2}=1;"@{[%h]}""#, "1:2-1"),
        (r#"$/="e";chomp;$_"#, "m"),
        ("$|--;$|", "1"),
        ("$]>5&&$^V ge v5.10", "1"),
        ("$W^$r", "62"),
    ]);
}

#[test]
fn the_world_outside_is_empty_and_still() {
    check_values(&[
        ("join'',%ENV,@ARGV,@INC", ""),
        ("join' ',time,$^T,$$,$<,$(,$^X", "0 0 1 1 1 perl"),
        ("localtime.'|'.gmtime 86400", "Thu Jan  1 00:00:00 1970|Fri Jan  2 00:00:00 1970"),
        ("join'',grep defined&$_,qw(reply serve Opcode::opset DynaLoader::dl_load_file POSIX::_exit)", ""),
        ("join'',main->can('reply'),Safe->can('new'),Opcode->can('opset'),DynaLoader->can('dl_load_file')", ""),
        ("$socket.$seed.$call.$leave", ""),
    ]);
}

#[test]
fn the_topic_is_the_first_element_and_both_come_back() {
    let mut perl = SystemPerl::new();
    let mut after = |code| perl.outcome(&call(code)).map(|left| format!("{} {}", left.topic, left.list.join(",")));
    assert_eq!(after("$_[0].=1;$_.=2").unwrap(), "me12 me12,next,");
    assert_eq!(after("$_[2]='é\0';push@_,4").unwrap(), "me me,next,é\0");
    assert_eq!(after("shift@_").unwrap(), "me next,,");
    assert_eq!(after("undef*_").unwrap(), " ,,");
    assert_eq!(perl.outcome(&Call { list: Vec::new(), ..call("$_=1") }).unwrap().topic, "1");
}

#[test]
fn a_negative_index_counts_from_the_end_of_the_list_as_it_was_left() {
    let mut perl = SystemPerl::new();
    for (code, ends) in [("$_[2]=5", ["next", "5"]), ("push@_,4", ["", "4"]), ("$#_=0", ["", "me"])] {
        let left = perl.outcome(&call(code)).unwrap();
        assert_eq!([left.element(-2), left.element(-1)], ends, "{code}");
    }
}

#[test]
fn texts_and_arrays_are_given_and_the_texts_come_back() {
    let (texts, arrays) = (vec![("O", "Zoë"), ("o", "")], vec![("o", vec!["", "é", ""])]);
    let left = SystemPerl::new().outcome(&Call { texts, arrays, ..call("$o=uc$o[1];length($O).@o") }).unwrap();
    assert_eq!((&*left.value, left.texts), ("33", vec!["Zoë".to_owned(), "É".to_owned()]));
}

#[test]
fn loading_a_module_is_refused_in_the_codes_own_words() {
    let mut perl = SystemPerl::new();
    let cases = [
        ("use integer;7/2", "use"),
        ("'no way';use 5.010", "use"),
        ("$use or require'x'", "require"),
        ("no strict", "no, like use,"),
        (r#""use\N{DIGIT ONE}""#, "loading a module"),
    ];
    for (code, way) in cases {
        assert_eq!(perl.value(code), Err(Crash::Forbidden(way.into())), "{code}");
    }
}

#[test]
fn compiling_runs_nothing() {
    let mut perl = SystemPerl::new();
    let mut fault = |code| perl.compile(code, Limits::default()).unwrap().map(|crash| crash.to_string());
    assert_eq!(["die", "1 while 1", "=pod\n\n)\n\n=cut\n1"].map(&mut fault), [None, None, None]);
    assert_eq!(fault("print").unwrap(), "print is forbidden");
    assert_eq!(fault("1;\n1+;").unwrap(), "syntax error at line 2, at EOF");
}

#[test]
fn an_error_is_told_in_perls_words() {
    let mut perl = SystemPerl::new();
    let cases = [
        ("6/0", "Illegal division by zero"),
        ("die[]", "died with a reference"),
        ("die 0", "0"),
        ("last", "Can't \"last\" outside a loop block"),
    ];
    for (code, message) in cases {
        assert_eq!(perl.value(code), Err(Crash::Died(message.into())));
    }
}

#[test]
fn reaching_outside_is_a_crash_that_no_eval_hides() {
    let mut perl = SystemPerl::new();
    // The mask stops each as it is compiled, and `if 0` makes sure of it.
    let attempts = "open F,'x'|-e'x'|stat'x'|<x*>|<STDIN>|opendir D,'x'|unlink'x'|mkdir'x'|chdir'x'|do'x'|require x|\
                    print 1|printf 1|warn 1|write|select|syswrite F,1|socket S,1,1,1|pipe A,B|gethostbyname''|\
                    fork|system'x'|exec'x'|`x`|kill 0,0|exit|syscall 0|getppid|getpwuid 0|dbmopen%h,'x',0|\
                    sleep 1|alarm 1|times|CORE::time|CORE::localtime";
    for attempt in attempts.split('|') {
        for code in [format!("{attempt} if 0"), format!("eval q({attempt} if 0);1")] {
            assert!(matches!(perl.value(&code), Err(Crash::Forbidden(_))), "{code}");
        }
    }
    assert_eq!(perl.value("eval{&{'CORE::open'}};1").unwrap_err().to_string(), "open is forbidden");
}

#[test]
fn code_hidden_in_values_runs_under_the_mask_or_not_at_all() {
    let mut perl = SystemPerl::new();
    let overloaded = |body| format!(r#"*{{'A::(""'}}=sub{{{body}}};*{{'A::(('}}=sub{{}};bless[],A"#);
    let tied = |body| format!("sub TIESCALAR{{bless[]}}sub FETCH{{{body}}}tie$_[1],main;1");
    let attempt = "eval'print 1'";
    assert_eq!(perl.value(&overloaded("'!1'")).unwrap(), "!1");
    assert_eq!(perl.value(&overloaded("die'no'")), Err(Crash::Died("no".into())));
    assert_eq!(perl.outcome(&call(&tied("5"))).unwrap().list[1], "5");
    for code in [overloaded(attempt), tied(attempt), format!("sub DESTROY{{{attempt}}}bless[];1")] {
        assert_eq!(perl.value(&code), Err(Crash::Forbidden("print".into())), "{code}");
    }
    for code in ["sub DESTROY{1 while 1}$x=bless[];1", "END{1 while 1}1", "$SIG{__DIE__}=sub{1 while 1};eval{die};1"] {
        assert_eq!(perl.value(code).unwrap(), "1", "{code}");
    }
}

#[test]
fn nothing_is_seen_by_a_later_call() {
    let mut perl = SystemPerl::new();
    let look = r#"@a=1..2;join"|","@a",$x,$/,$1,$ENV{A},defined&f,main->can("g"),utf8::is_utf8("a"),$W"#;
    let untouched = perl.value(look).unwrap();
    let meddle = r#"$"=$x=$/=$ENV{A}=$W=9;/(.)/;sub f{}sub UNIVERSAL::g{}*utf8::is_utf8=sub{7};1"#;
    (0..4).for_each(|_| assert_eq!(perl.value(meddle).unwrap(), "1"));
    (0..4).for_each(|_| assert_eq!(perl.value(look).unwrap(), untouched));
}

#[test]
fn chance_and_hash_order_follow_their_seeds() {
    let (mut perl, mut other) = (SystemPerl::new(), SystemPerl::new());
    for code in ["rand", "srand;rand"] {
        let draw = |perl: &mut SystemPerl, rand_seed| perl.outcome(&Call { rand_seed, ..call(code) }).unwrap();
        assert_eq!(draw(&mut perl, 5), draw(&mut other, 5));
        assert_ne!(draw(&mut perl, 5), draw(&mut other, 6));
    }
    let keys = call("@h{a..z}=();join'',keys%h");
    let order = |perl: &mut SystemPerl, hash_seed| perl.outcome(&Call { hash_seed, ..keys.clone() }).unwrap();
    assert_eq!(order(&mut perl, 5), order(&mut other, 5));
    assert_ne!(order(&mut perl, 5), order(&mut other, 6));
}
