//! The tables that end a run of several programs.

use std::io::{self, Write};

use super::write_table;
use crate::record::Results;
use crate::report::table::comparison::{Cell, Comparison};
use crate::report::table::stats;

pub fn write(out: &mut dyn Write, results: &Results) -> io::Result<()> {
    for rows in stats::tables(results) {
        write_table(out, &rows)?;
        writeln!(out)?;
    }
    let comparison = Comparison::of(results);
    let mut lines = vec![comparison.heading];
    for row in &comparison.rows {
        lines.push(row.iter().map(|cell| cell.text.clone()).collect());
        lines.push(row.iter().map(Cell::bar).collect());
    }
    write_table(out, &lines)
}
