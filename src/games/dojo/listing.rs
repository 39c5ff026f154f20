//! Printouts: a bout with its board and its census, and numbered sources with what each line costs.

use std::collections::HashMap;

use super::play::Play;
use super::roms::EXTENSION;
use super::view::{View, cells, large};
use super::{GAME, Ruleset, compile, words};
use crate::machine::picture::{Block, Drawing, Listing, rect};
use crate::machine::storage::Source;
use crate::machine::text::escape_controls;

/// A bot's numbered source, which stays on one page if it can, and the gap after it.
fn source_blocks(bot: &Source, rules: Ruleset) -> Vec<Block> {
    let compiled = compile(&bot.text, rules);
    let mut margins = HashMap::new();
    for (number, bank) in (1..).zip(compiled.program.iter().flat_map(|program| program.banks())) {
        for (position, instruction) in (1..).zip(bank.instructions()) {
            margins.insert(instruction.line(), format!("{number:>4},{position:<4}{:>6}", instruction.cost(rules)));
        }
    }
    let heading = format!("LINE {:>4},{:<4}{:>6}", "BANK", "AT", "CYCLES");
    let summary = words::summary(compiled.program.as_ref(), &compiled.diagnostics);
    let mut lines = vec![format!("{}: {summary}", bot.name.to_uppercase()), String::new(), heading, "─".repeat(72)];
    let mut faults = compiled.diagnostics.iter().peekable();
    for (number, text) in (1..).zip(bot.text.lines()) {
        let margin = margins.get(&number).map_or("", String::as_str);
        lines.push(format!("{number:>4} {margin:15}  {}", escape_controls(text)).trim_end().to_owned());
        while let Some(fault) = faults.next_if(|fault| fault.line <= number) {
            lines.push(format!("{:>20}  {}", "****", words::explain(fault)));
        }
    }
    vec![Block::Lines(lines), Block::Lines(vec![String::new(); 2])]
}

pub fn of_bots(bots: &[Source], rules: Ruleset) -> Listing {
    Listing { name: GAME.title.to_owned(), blocks: bots.iter().flat_map(|bot| source_blocks(bot, rules)).collect() }
}

/// The results of a tournament or a hill, with a blank line after each part that is not empty.
pub fn of_tables(parts: &[&[String]]) -> Listing {
    let parts = parts.iter().filter(|part| !part.is_empty());
    let lines = parts.flat_map(|part| part.iter().map(String::as_str).chain([""]));
    let blocks = [Block::Title(GAME.title.to_uppercase()), Block::line("")].into_iter().chain(lines.map(Block::line));
    Listing { name: GAME.title.to_owned(), blocks: blocks.collect() }
}

pub fn of_file(name: &str, text: &str, _: Drawing) -> Option<Listing> {
    let (stem, _) = name.rsplit_once('.').filter(|(_, extension)| extension.eq_ignore_ascii_case(EXTENSION))?;
    let blocks = source_blocks(&Source { name: stem.to_owned(), text: text.to_owned() }, Ruleset::default());
    Some(Listing { name: name.to_owned(), blocks })
}

pub fn of_play(play: &Play, blank: Drawing) -> Listing {
    let view = View { inspection: None, buttons: Vec::new(), ending: None, ..play.view() };
    let setup = &play.setup;
    let mut board = blank.clone();
    let mut graph = blank;
    large::draw_for_print(&view, &mut board);
    graph.size.height /= 2;
    let area = rect(0, 6, graph.size.width, graph.size.height - 6);
    large::draw_graph(&view, &mut graph, area);

    let outcome = if play.bout().is_over() { play.outcome() } else { "The bout is unfinished.".to_owned() };
    let starts: Vec<String> = setup.starts.iter().map(ToString::to_string).collect();
    let terms = format!("Rules: {}. Limit: {} steps. Starts: {}.", setup.rules, setup.limit, starts.join("  "));
    let board_text = [
        vec![GAME.title.to_uppercase(), String::new()],
        cells::board(&view, usize::MAX, false),
        cells::LEGEND.map(str::to_owned).into(),
        // The picture has these numbers beside its board.
        vec![String::new(), play.census()],
    ];
    let mut blocks = vec![
        Block::Figure(board, board_text.concat()),
        Block::Lines(vec![String::new(), outcome, terms, String::new(), "THE CENSUS".to_owned()]),
        Block::Figure(graph, cells::graph(&view, 16, 100)),
        Block::Lines(vec![String::new(), format!("{}.", GAME.credit), String::new()]),
    ];
    if let Some(table) = &setup.table {
        blocks.push(Block::Lines(table.lines().map(str::to_owned).collect()));
    }
    blocks.push(Block::NewPage);
    let is_first = |&(team, bot): &(usize, &Source)| !setup.bots[..team].contains(bot);
    blocks.extend(setup.bots.iter().enumerate().filter(is_first).flat_map(|(_, bot)| source_blocks(bot, setup.rules)));
    Listing { name: GAME.title.to_owned(), blocks }
}

#[cfg(test)]
mod tests {
    use super::super::play::setup::Setup;
    use super::super::{Start, roms};
    use super::*;
    use crate::machine::picture::{Mark, Size};

    #[test]
    fn each_printer_gets_the_census_and_its_graph_once() {
        let bots = ["hunter", "virus"].map(|name| roms::library().read(name).unwrap()).to_vec();
        let play = Play::at(Setup::new(Ruleset::Manual, 9000, Start::scatter(2, 5), bots), 1000).unwrap();
        let blank = Drawing::new(Size { width: 480, height: 288 }, Size { width: 6, height: 12 }, rect(0, 2, 5, 7));
        let (mut drawn, mut typed) = (String::new(), String::new());
        for block in of_play(&play, blank).blocks {
            match block {
                Block::Figure(figure, lines) => {
                    drawn.extend(figure.marks.into_iter().filter_map(|(mark, _)| match mark {
                        Mark::Text { text, .. } => Some(text),
                        _ => None,
                    }));
                    typed += &lines.concat();
                }
                Block::Lines(lines) => [&mut drawn, &mut typed].into_iter().for_each(|text| *text += &lines.concat()),
                _ => {}
            }
        }
        for text in [drawn, typed] {
            assert_eq!([text.matches("hunter").count(), text.matches("1250").count()], [1, 1], "{text}");
        }
    }
}
