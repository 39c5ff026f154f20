//! WHO, WATCH, HIDE and JOIN.

use super::*;

/// Lines that have all joined the first.
fn joined<const N: usize>(table: &mut Table) -> [SeatId; N] {
    let seats = [(); N].map(|()| table.add(port()));
    for &seat in &seats[1..] {
        table.ask(seat, "JOIN 1\r");
    }
    assert_has(&table.ask(seats[0], "YES\r"), ";; Link from GUEST at TTY2");
    seats
}

#[test]
fn who_lists_the_jobs_and_a_watcher_sees_one_on_their_own_device() {
    let mut table = Table::new();
    let (owner, screen, paper) = (table.add(port()), table.add(port()), table.add_on("tty33", port()));
    table.log_in(owner, "ANN");
    table.ask(owner, "R ROTATE\r6-3465\r");
    table.ask(screen, "WATCH ANN\r");
    let who = table.ask(paper, "WHO\r");
    ["1 ANN ROTATE", "2 GUEST watching 1"].iter().for_each(|row| assert_has(&who, row));
    assert_has(&table.ask(paper, "WATCH TTY2\r"), "PUZZLE 6-3465");
    table.ask(owner, "A");
    assert_has(&table.said(paper), "MOVE # 1? A");
    assert_eq!(
        table.screen(screen).lines().take(18).collect::<String>(),
        table.screen(owner).lines().take(18).collect::<String>()
    );

    let before = table.state(owner);
    assert_has(&table.ask(screen, "BDIR\r"), "0 files");
    assert_eq!(table.state(owner), before);
    table.ask(owner, "\x03HIDE\r");
    assert_has(&table.said(paper), ";; Link broken");
    for (keys, reason) in [
        ("WATCH 1\r", "hidden"),
        ("JOIN ANN\r", "hidden"),
        ("WATCH 9\r", "NO SUCH JOB"),
        ("WATCH BOB\r", "User not logged in"),
        ("WATCH 2\r", "your own"),
    ] {
        assert_has(&table.ask(screen, keys), reason);
    }
}

#[test]
fn nobody_joins_without_the_owners_yes() {
    let mut table = Table::new();
    let (owner, asker) = (table.add(port()), table.add(port()));
    table.ask(owner, "R ROTATE\r6-3465\r");
    table.ask(asker, "JOIN 1\r");
    assert_has(&table.ask(owner, "\x03NO\r"), "GUEST at TTY2 asks to join. Type ↑C, then YES or NO.");
    assert_has(&table.ask(asker, "JOIN 1\r"), "says no.\n.JOIN 1\nYou have only just asked");
    table.wait(10);
    table.ask(asker, "JOIN 1\r\x03");
    assert_has(&table.ask(owner, "\x03YES\r"), "Nobody is waiting");
    table.wait(10);
    table.ask(asker, "JOIN 1\r");
    table.ask(owner, "Y\rCON\r");
    table.ask(asker, "A");
    table.ask(owner, "B");
    assert_eq!(table.state(owner)["moves"], 2);
}

#[test]
fn five_people_at_five_terminals_each_play_their_own_turns() {
    let mut table = Table::new();
    let seats: [SeatId; 5] = joined(&mut table);
    table.ask(seats[0], "R BLOOP\r5\r\r");
    let order = [3, 0, 4, 1, 2].map(|index| seats[index]);
    for (seat, name) in order.iter().zip(["Ann", "Bob", "Cy", "Di", "Ed"]) {
        table.ask(*seat, &format!("{name}\r"));
    }
    table.ask(seats[0], "N\x14\rSBBBBBBB 4 B\r ");
    for (turn, rule) in ["BBGG=", "GGRR=", "RRYY=", "YYBG=", "BGBR="].into_iter().enumerate() {
        let waiting = order[(turn + 1) % 5];
        let told = table.ask(waiting, "GYGY=\r");
        assert_eq!(told.matches("It is not your turn").count(), 1, "{told}");
        assert_has(&table.open_line(waiting), "Waiting for");
        table.ask(order[turn], &format!("{rule}\r"));
        assert_eq!(table.state(waiting)["rules"][turn], rule);
    }
}

#[test]
fn a_visitor_reaches_none_of_the_owners_files_or_commands() {
    let mut table = Table::new();
    let [owner, visitor] = joined(&mut table);
    table.ask(owner, "R DOJO\r");
    assert_has(&table.ask(visitor, "E MINE\r"), "Waiting for the owner");
    table.ask(owner, "1 2\r");
    for key in ["\x14", "\x17", "\x12", "\x18"] {
        assert_has(&table.ask(visitor, key), "for the game's owner");
    }
    table.ask(owner, "\x14");
    assert_has(&table.ask(visitor, "WSTOLEN\r"), "Waiting for the owner");
    assert_has(&table.ask(visitor, "\x03DIR\r"), "0 files");
    assert_has(&table.said(owner), ";; Bye from GUEST at TTY2");
}

#[test]
fn a_player_who_comes_back_asks_for_their_turns_by_name() {
    let mut table = Table::new();
    let (owner, friend) = (table.add(port()), table.add(port()));
    table.ask(owner, "R BLOOP\r2\r\rAnn\rBob\rN\x14\rSBBBBBBB 4 B\r BBGG=\r");
    table.ask(friend, "JOIN 1 BOB\r");
    assert_has(&table.ask(owner, "\x03YES\rCON\rGGRR=\r"), "Waiting for Bob");
    table.ask(friend, "GGRR=\r");
    assert_eq!(table.state(owner)["turns"], 2);
    table.machine.remove_seat(owner);
    let said = table.said(friend);
    assert_has(&said, ";; Bye from GUEST at TTY1");
    assert_has(&said, ";; Link broken");
    assert!(!said.contains("Bye from GUEST at TTY2"), "{said}");
}

#[cfg(unix)]
#[test]
fn a_perlwar_entry_is_seen_only_by_its_author_until_it_lands() {
    let mut table = Table::new();
    let (owner, author, watcher) = (table.add_on("dw2", port()), table.add(port()), table.add(port()));
    table.folder_of("BOB").put("plan.pl", "'secret'");
    table.log_in(author, "BOB");
    table.ask(author, "JOIN 1\r");
    table.ask(watcher, "WATCH 1\r");
    table.ask(owner, "YES\rR PERLWAR\r");
    table.ask(author, "Bob\r");
    table.ask(owner, "Ann\r\r0\r30 60 4\r");
    let mut others_saw = String::new();
    for keys in ["C", "plan\r", "T", "qE", "plan\r", "P\r"] {
        table.ask(author, keys);
        for seat in [owner, watcher] {
            others_saw += &(table.screen(seat) + &table.said(seat));
        }
    }
    assert_has(&table.screen(author), "secret");
    others_saw += &table.ask(owner, "\x14P\x12\x18\x03CON\r");
    others_saw += &(table.printouts.remove(0).listing)().text();
    ["secret", "plan"].iter().for_each(|word| assert_lacks(&others_saw, word));

    table.ask(author, "E\r ");
    assert_has(&table.state(owner).to_string(), "'secret'");
}

#[cfg(unix)]
#[test]
fn a_visitor_who_leaves_takes_their_editor_with_them() {
    let mut table = Table::new();
    let [owner, visitor] = joined(&mut table);
    table.ask(owner, "R PERLWAR\r");
    table.ask(visitor, "Bob\r\r\r\rEprivate\r");
    assert_has(&table.screen(visitor), "private");
    table.ask(visitor, "\x03");
    assert_lacks(&table.screen(owner), "private");
}
