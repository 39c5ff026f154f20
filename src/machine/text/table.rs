//! Parts of a tournament's tables.

use std::ops::RangeInclusive;

use super::{clipped, escape_controls};

/// Names as one column, which is as wide as the longest of them within these bounds.
pub fn padded<'a>(names: impl IntoIterator<Item = &'a String>, widths: RangeInclusive<usize>) -> Vec<String> {
    let names: Vec<String> = names.into_iter().map(|name| escape_controls(name)).collect();
    let longest = names.iter().map(|name| name.chars().count()).max().unwrap_or(0);
    let width = longest.clamp(*widths.start(), *widths.end());
    names.iter().map(|name| format!("{:width$}", clipped(name, width))).collect()
}

/// A table with a row and a column for each entrant. `order` has their indices in `names`, which are [`padded`].
///
/// `cell` is given the entrants of a row and of a column. The columns are `width` wide, and headed by their rows'
/// numbers, or by the last digits of those if they would run together.
pub fn cross_table(
    names: &[String],
    order: &[usize],
    width: usize,
    cell: impl Fn(usize, usize) -> String,
) -> Vec<String> {
    let label = |place: usize| format!("{:>width$}", if width < 3 { place % 10 } else { place });
    let blank = " ".repeat(names.first().map_or(0, |name| name.chars().count()));
    let heading = format!("{:4}  {blank}{}", "", (1..=order.len()).map(label).collect::<String>());
    let row = |(place, &entrant): (usize, &usize)| {
        let cells: String = order.iter().map(|&other| format!("{:>width$}", cell(entrant, other))).collect();
        format!("{place:>4}  {}{cells}", names[entrant])
    };
    [heading].into_iter().chain((1..).zip(order).map(row)).collect()
}
