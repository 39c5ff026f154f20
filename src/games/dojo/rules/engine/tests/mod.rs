mod plain;
mod random;
mod rules;
mod sleeping;
mod watching;

use std::ops::ControlFlow;

use crate::games::dojo::{self, Bout, BoutError, Detail, Happening, Heading, Program, Ruleset, Start, compile};

/// Compiles a source that has `/` between its lines.
fn program(source: &str) -> Program {
    let compiled = compile(&source.replace('/', "\n"), Ruleset::Manual);
    compiled.program.unwrap_or_else(|| panic!("{source}: {:?}", compiled.diagnostics))
}

/// The first two bots face each other.
fn bout(sources: &[&str], rules: Ruleset) -> Bout {
    let programs: Vec<Program> = sources.iter().map(|source| program(source)).collect();
    let starts = ["0,0,E", "0,1,W", "8,8,N", "12,12,S"].map(|start| start.parse().unwrap());
    Bout::new(&programs, &starts[..programs.len()], rules, 5000).unwrap()
}

fn happenings(bout: &mut Bout, step: u32) -> Vec<Happening> {
    watch(bout, step, Detail::Instructions)
}

fn watch(bout: &mut Bout, step: u32, detail: Detail) -> Vec<Happening> {
    let mut seen = Vec::new();
    let flow = bout.run_watching(step, detail, |happening| {
        seen.push(happening);
        ControlFlow::Continue(())
    });
    assert!(flow.is_continue());
    seen
}

#[test]
fn a_bout_needs_one_to_four_programs_in_cells_of_their_own() {
    let (programs, starts) = (vec![program("bank/move"); 5], Start::scatter(5, 1));
    let refusal = |programs, starts| Bout::new(programs, starts, Ruleset::Manual, 9).unwrap_err();
    assert_eq!(refusal(&[], &[]), BoutError::Teams(0));
    assert_eq!(refusal(&programs, &starts), BoutError::Teams(5));
    assert_eq!(refusal(&programs[..2], &starts[..1]), BoutError::Starts { programs: 2, starts: 1 });
    let shared = [Heading::North, Heading::West].map(|heading| Start::new(3, 4, heading).unwrap());
    assert_eq!(refusal(&programs[..2], &shared), BoutError::SharedCell(shared[1]));
}

#[test]
fn starts_and_rulesets_are_read_as_they_are_written() {
    let start: Start = " 3, 15 ,n".parse().unwrap();
    assert_eq!((start.row(), start.column(), start.heading()), (3, 15, Heading::North));
    assert_eq!(serde_json::to_string(&(start, Ruleset::default())).unwrap(), r#"["3,15,N","manual"]"#);
    assert_eq!(serde_json::from_str(r#"["3,15,N","original"]"#).ok(), Some((start, Ruleset::Original)));
    for text in ["", "3,4", "3,4,N,", "16,0,N", "0,-1,N", "0,0,X"] {
        assert!(text.parse::<Start>().is_err(), "{text}");
    }
    assert_eq!("Original".parse(), Ok(Ruleset::Original));
    assert!("robocom".parse::<Ruleset>().is_err());
}

#[test]
fn scattered_starts_never_share_a_cell() {
    let starts = Start::scatter(usize::MAX, 7);
    let cells: std::collections::HashSet<_> = starts.iter().map(|start| (start.row(), start.column())).collect();
    assert_eq!((starts.len(), cells.len()), (256, 256));
    assert_eq!(Start::scatter(4, 7), starts[..4]);
    assert_ne!(Start::scatter(4, 8), starts[..4]);
}

#[test]
fn a_bout_can_be_sent_to_another_thread() {
    let mut bout = bout(&["bank/move"], Ruleset::Manual);
    std::thread::spawn(move || bout.run_to(10)).join().unwrap();
}
