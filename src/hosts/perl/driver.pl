# Runs each call in a fresh fork of itself. The parent never sees a call, so every child begins the same.
#
# Descriptor 0 is a socket, on which a child reads one call and writes one reply; wire.rs describes both.
# Descriptor 1 is a Landlock ruleset, if there is one.
# Descriptor 2 carries the parent's news: "ready" with the active layers, and then each child's wait status.

# This comes first so that evaluated code inherits no lexical variable and no pragma.
sub evaluate_plainly { eval shift }

use strict;
use Safe;

my %setting = map { split /=/, $_, 2 } splice @ARGV;
my ($longest_text, $backstop_seconds) = @setting{qw(longest_text backstop_seconds)};
my ($seed, $news, $socket, $leave);

# ---- The operating system's layers

# A step is a system call that confinement.rs chose: its number, and arguments that are numbers or x and hex bytes.
sub steps {
    map { [map { /^x(.*)/ ? pack('H*', $1) : 0 + $_ } split /,/] } split /;/, $setting{ $_[0] } // '';
}

sub take {
    for my $step (@_) { syscall($step->[0], @$step[1 .. $#$step]) == 0 or return 0 }
    return scalar @_;
}

# Numbers meant for another architecture would make other calls altogether.
length pack('p', undef) == $setting{pointer_bytes} or die "it was built for another architecture\n"
    if $setting{pointer_bytes};

my @child_steps = steps 'each_child';
my @filter_steps = steps 'seccomp';
my $filter = pack 'H*', $setting{filter} // '';
push @{ $filter_steps[-1] }, pack 'S x![P] P', length($filter) / 8, $filter if @filter_steps;

# An ordinary exit would run a snippet's destructors after leaving the compartment.
if (my $exit = $setting{exit}) {
    $leave = sub { syscall 0 + $exit, $_[0] };
} else {
    require POSIX;
    $leave = sub { POSIX::_exit($_[0]) };
}

sub works_in_child {
    my $trial = fork // return 0;
    $leave->(take(@_) ? 0 : 1) if !$trial;
    waitpid $trial, 0;
    return $? == 0;
}

# Takes over the descriptors, and returns the names of the layers that hold.
sub confine {
    $SIG{$_} = 'DEFAULT' for qw(PIPE PROF ALRM CHLD);
    take steps 'prepare' and works_in_child @child_steps or die "its time cannot be limited\n" if @child_steps;
    my @active = take(steps 'landlock') ? 'landlock' : ();
    close STDOUT;
    open $socket, '+<&=', 0 and open $news, '>&', \*STDERR and pipe my $unread, my $broken or die "$!\n";
    binmode $_ for $socket, $news;

    # Out of memory, perl writes a complaint and then unwinds through the snippet's destructors. With a broken pipe
    # for standard error, it dies of the complaint instead.
    open STDERR, '>&', $broken or die "$!\n";
    close $_ for $unread, $broken;

    push @active, 'rlimits' if take steps 'rlimits';
    if (works_in_child @filter_steps) { push @active, 'seccomp' } else { @filter_steps = () }
    return @active;
}

# ---- Perl's own layer

sub compartment {
    my $safe = Safe->new;
    $safe->permit_only(
        qw(:base_core :base_mem :base_loop :base_orig :base_math :base_thread),
        qw(sort pack unpack entereval hintseval caller runcv reset tied formline leavewrite),
    );
    $safe->deny(qw(warn prtf select sselect pipe_op sockpair dbmopen dbmclose localtime gmtime));
    $safe->deny(qw(getppid getpgrp setpgrp getpriority setpriority));
    $safe->deny_only if !$setting{mask};

    # The interpreter is wired to these very variables, so a compartment's own would be empty and do nothing.
    my @wired = (split(//, q{";/\,@+-:]}), "\cA", "\cH", "\cL", "\cR", "\cV", "\cCAPTURE", "\cCAPTURE_ALL");
    my $root = $safe->root;
    no strict 'refs';
    *{"${root}::$_"} = *{"main::$_"} for @wired;
    # Made from outside, this package would have the compartment's name before its own.
    delete ${"${root}::"}{'Regexp::'};
    $safe->share_from('main', [map "&builtin::$_", grep defined &{"builtin::$_"}, sort keys %{'builtin::'}]);
    return $safe;
}

# Called inside the compartment. What would differ from run to run, or reach the system, becomes plain and constant.
sub furnish {
    no strict 'refs';
    my %constant = ('$' => 1, '<' => 1, '>' => 1, '(' => 1, ')' => 1, 0 => '-e', "\cT" => 0, "\cX" => 'perl');
    *{"main::$_"} = \(my $copy = $constant{$_}) for sort keys %constant;
    *{'main::SIG'} = {};
    override_builtins();
}

# Called both outside and inside, so as not to depend on which CORE::GLOBAL the compiler consults.
sub override_builtins {
    no strict 'refs';
    *{'CORE::GLOBAL::time'} = sub () { 0 };
    *{"CORE::GLOBAL::$_"} = sub (;$) { gmtime($_[0] // 0) } for qw(gmtime localtime);
    *{'CORE::GLOBAL::srand'} = sub (;$) { srand($_[0] // $seed) };
}

# ---- From here on, all runs inside the compartment

# Making a value into text may run more of the snippet, if it is tied or overloaded.
sub reply {
    my ($bytes, $text) = ('');
    for my $value (@_) {
        $text = substr "$value", 0, $longest_text;
        utf8::encode $text;
        $bytes .= pack 'N/a', $text;
    }
    $bytes = pack 'N/a', $bytes;
    substr $bytes, 0, syswrite($socket, $bytes) || $leave->(1), '' while length $bytes;
    $leave->(0);
}

# A child's time goes mostly on copying the pages that it writes to, and each sub that it calls dirties several.
sub serve {
    my $evaluate = evaluate_plainly 'package main; sub { scalar eval shift }';
    my ($call, $child) = ('');

    # After any child's bad end the socket is in doubt, so the parent stops too.
    while ($child = fork // $leave->(1)) {
        waitpid $child, 0;
        syswrite $news, "$?\n";
        $leave->(1) if $?;
    }

    close $news if !@filter_steps;
    syscall($_->[0], @$_[1 .. $#$_]) == 0 or $leave->(1) for @child_steps, @filter_steps;
    while (length $call < 4 || length $call < 4 + unpack 'N', $call) {
        sysread $socket, $call, 65536, length $call or $leave->(1);
    }
    ($seed, my ($is_ascii, $numbers, $texts, $arrays, $code, $topic, $others)) = unpack 'x4 N C (N/a)5 a*', $call;
    @_ = ($code, $topic, unpack '(N/a)*', $others);
    if (!$is_ascii) { utf8::decode $_ for @_ }
    my $last = $#_ - 1;
    my @numbers = unpack '(N/a N)*', $numbers;
    my @texts = unpack '(N/a)*', $texts;
    my @arrays = unpack '(N/a)*', $arrays;
    my @text_names;
    no strict 'refs';
    while (my ($name, $number) = splice @numbers, 0, 2) { ${"main::$name"} = $number }
    while (my ($name, $text) = splice @texts, 0, 2) {
        utf8::decode(${"main::$name"} = $text);
        push @text_names, "main::$name";
    }
    while (my ($name, $elements) = splice @arrays, 0, 2) {
        @{"main::$name"} = unpack '(N/a)*', $elements;
        if (!$is_ascii) { utf8::decode $_ for @{"main::$name"} }
    }
    *_ = \$_[1];
    srand $seed;
    alarm $backstop_seconds if !@filter_steps;
    $! = $? = 0;

    # No loop or label may enclose this, or a snippet's `last` or `goto` would land there.
    my $value = &$evaluate;
    my $fault = $@;
    if (!ref $fault && $fault eq '') {
        eval {
            @texts = map { $$_ } @text_names;
            reply 'resized', $value, $_, @texts, map { scalar $_[$_] } 0 .. $last, -$last .. -1 if $#_ != $last;
            reply 'briefly', $value, $_, @texts, $_[0] if $is_ascii && $others eq pack '(N/a)*', @_[1 .. $last];
            reply 'returned', $value, $_, @texts, @_[0 .. $last];
        };
        $fault = $@;
    }
    eval { reply 'died', ref $fault ? 'died with a reference' : $fault };
    $leave->(0);
}

my $safe = compartment;
override_builtins;
my @active = (confine, $setting{mask} ? 'mask' : ());
$SIG{__WARN__} = sub { };
# This is called even within the snippet's own eval, which therefore cannot hide an attempt.
$SIG{__DIE__} = sub { reply 'forbidden', "$1" if !ref $_[0] && $_[0] =~ /^'(.*)' trapped by operation mask/m };
$safe->wrap_code_ref(sub { furnish; syswrite $news, "ready @active\n"; serve })->();

__END__
