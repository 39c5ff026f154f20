//! The panel in character cells: the goal, the case in hand, any lesson, the parts and the buttons.

use super::super::{Spot, TOOLS, Tool, View, sign};
use crate::games::tumble::lessons::Lesson;
use crate::machine::picture::{Bands, Grid, Item, Need, Place, Room, Style};
use crate::machine::text::{clipped, sentence, wrap};

/// The least room for the full panel.
pub const FULL: Room = Room::new(15, 40);
/// The least width of the brief one.
pub const LEAST_WIDTH: usize = 12;

fn tool_style(view: &View, tool: Tool) -> Style {
    if view.tool == Some(tool) { Style::REVERSE } else { Style::BOLD }
}

fn banner(view: &View) -> Option<String> {
    let stars = "*".repeat(view.success?.stars() as usize);
    Some(format!(" {stars} SOLVED {stars} "))
}

/// A mark for each case of the page: whether it comes out right, and whether it is in hand.
fn marks(view: &View) -> Vec<(String, String)> {
    let mark = |(case, is_right): (usize, bool)| {
        let text = format!("{}{}", if case == view.case { '>' } else { ' ' }, if is_right { '+' } else { '-' });
        (text, Spot::Case(case).name())
    };
    view.marks_page().into_iter().map(mark).collect()
}

/// A row for each kind of part, whose signs pick it up.
fn write_palette(view: &View, grid: &mut Grid, top: usize) {
    for (row, stock) in (top..).zip(view.stock()) {
        grid.button(row, 9, &stock.count(), Style::DIM, Spot::Tool(Tool::Part(stock.part)).name());
        for (index, part) in stock.both_ways().into_iter().enumerate() {
            let value = part.value().map_or(' ', |value| if value { '1' } else { '0' });
            let tool = Tool::Part(part);
            let text = format!(" {}{value} ", sign(part));
            grid.button(row, 4 * index, &text, tool_style(view, tool), Spot::Tool(tool).name());
        }
    }
    for (row, (tool, words)) in (top..).zip(TOOLS) {
        let text = format!("[{words}]");
        grid.button(row, FULL.columns - text.len(), &text, tool_style(view, tool), Spot::Tool(tool).name());
    }
}

/// The lesson's card, which ends just above row `bottom`. Returns its first row.
fn write_lesson(lesson: &Lesson, grid: &mut Grid, bottom: usize) -> usize {
    let width = grid.columns();
    let lines = wrap(lesson.words, width);
    let top = bottom - 1 - lines.len();
    let heading = format!(" {}  {}", sign(lesson.part), lesson.heading.to_uppercase());
    grid.put(top, 0, &format!("{heading:width$}"), Style::REVERSE);
    (top + 1..).zip(&lines).for_each(|(row, line)| grid.put(row, 0, line, Style::PLAIN));
    grid.hot_spot(Place::new(top, 0), bottom - top, width, Spot::Lesson.name());
    top
}

pub fn write_full(view: &View, grid: &mut Grid) {
    let width = grid.columns();
    let top = if grid.room().is_tall() { 2 } else { 1 };
    grid.put(0, 0, &clipped(&view.title.to_uppercase(), width - 18), Style::BOLD);
    let mut summary = wrap(view.goal, width);
    summary.retain(|line| !line.is_empty());
    if let Some(success) = view.success {
        grid.put_right(0, &banner(view).unwrap_or_default(), Style::REVERSE);
        summary = vec![format!("{}. {}", success.against_par(), success.verdict()), success.standing().join(" ")];
    } else if let Some(total) = view.total() {
        grid.put_right(0, &total, Style::DIM);
    }
    let last_row = grid.rows() - 1;
    let mut column = 0;
    for (button, words) in view.buttons() {
        grid.button(last_row, column, &format!("[{words}]"), Style::BOLD, Spot::Button(button).name());
        column += words.len() + 3;
    }
    let mut bottom = last_row + 1 - top;
    if view.solution.board().is_some() {
        bottom -= view.stock().len().max(2);
        write_palette(view, grid, bottom);
    }
    if let Some(lesson) = view.lesson.filter(|_| view.success.is_none()) {
        bottom = write_lesson(lesson, grid, bottom);
    }
    let notes = view.wrapped_notes(width);
    let marks = marks(view);
    let marks_rows = usize::from(!marks.is_empty());
    // The goal has been told in full, so it is what gives way.
    if summary.len() + notes.len() + marks_rows >= bottom {
        summary.clear();
    }
    if summary.len() + notes.len() + marks_rows + 2 < bottom {
        summary.push(String::new());
    }
    let mut row = top;
    for line in summary.iter().chain(&notes).take(bottom - top - marks_rows) {
        grid.put_clipped(row, 0, line, Style::PLAIN);
        row += 1;
    }
    if marks_rows > 0 {
        grid.put(row, 0, "Right:", Style::PLAIN);
    }
    for (index, (text, name)) in marks.iter().enumerate() {
        grid.button(row, 7 + 2 * index, text, Style::PLAIN, name);
    }
}

/// The tools that are not parts, and the commands.
pub fn buttons(view: &View) -> Vec<Item> {
    let tools = TOOLS.into_iter().filter(|_| view.solution.board().is_some());
    let tools =
        tools.map(|(tool, words)| Item::button(format!("[{words}]"), tool_style(view, tool), Spot::Tool(tool).name()));
    let command = |(button, words)| Item::button(format!("[{words}]"), Style::BOLD, Spot::Button(button).name());
    view.buttons().into_iter().map(command).chain(tools).collect()
}

/// Each kind of part by its signs, with how many are used of how many.
fn add_brief_palette(view: &View, bands: &mut Bands, width: usize) {
    const ENTRY: usize = 12;
    let stocks = view.stock();
    let across = (width / ENTRY).max(1);
    bands.add(Need::Helpful, stocks.len().div_ceil(across), |band| {
        for (index, stock) in stocks.iter().enumerate() {
            let (row, left) = (index / across, index % across * ENTRY);
            for (way, part) in stock.both_ways().into_iter().enumerate() {
                let tool = Tool::Part(part);
                let text = format!("{} ", sign(part));
                band.button(row, left + 2 * way, &text, tool_style(view, tool), Spot::Tool(tool).name());
            }
            let count = format!("{}/{}", stock.used, stock.allowed);
            band.put_clipped(row, left + 4, &format!("{count:>6}"), Style::DIM);
        }
    });
}

/// The panel for a small screen, with as much as it has rows for.
pub fn write_brief(view: &View, grid: &mut Grid, has_buttons: bool) {
    let width = grid.columns();
    let mut bands = Bands::flush(grid);
    match (banner(view), view.success) {
        (Some(banner), Some(success)) => {
            bands.text(Need::Vital, if banner.len() <= width { &banner } else { " SOLVED " }, Style::REVERSE);
            bands.text(Need::Useful, &success.against_par(), Style::PLAIN);
        }
        _ => bands.text(Need::Helpful, &clipped(&view.title.to_uppercase(), width), Style::BOLD),
    }
    bands.gap();
    if view.passes.len() > 1 {
        bands.text(Need::Useful, &format!("Case {}/{}:", view.case + 1, view.passes.len()), Style::PLAIN);
    }
    bands.text(Need::Vital, &view.brief_notes.iter().map(sentence).collect::<Vec<_>>().join(" "), Style::PLAIN);
    let (marks, across) = (marks(view), width / 2);
    bands.add(Need::Helpful, marks.len().div_ceil(across), |band| {
        for (index, (text, name)) in marks.iter().enumerate() {
            band.button(index / across, index % across * 2, text, Style::PLAIN, name);
        }
    });
    bands.gap();
    if view.solution.board().is_some() {
        add_brief_palette(view, &mut bands, width);
    }
    if let Some(lesson) = view.lesson.filter(|_| view.success.is_none()) {
        let lines = wrap(lesson.brief, width);
        bands.add(Need::Helpful, lines.len(), |band| {
            for (row, line) in lines.iter().enumerate() {
                band.button(row, 0, line, Style::REVERSE, Spot::Lesson.name());
            }
        });
    }
    if has_buttons {
        bands.items(Need::Ornament, buttons(view));
    }
    bands.write(grid);
}
