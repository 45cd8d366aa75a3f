//! Converts between an override as it is written and the keys that a run uses.

use tile_core::answer::{Asked, Take};
use tile_core::puzzle::UnsizedBoard;

use crate::lab::overrides::{self, RunKeys};
use crate::lab::suite::InputKeys;
use crate::record::{OverrideKeys, WrittenInput};

/// Reads the keys as a file of overrides is read, so that what is shown is exactly what is run.
pub fn read_keys(keys: &OverrideKeys) -> Option<RunKeys> {
    overrides::parse_run_keys(&keys.to_yaml())
}

pub fn write_keys(keys: &RunKeys) -> OverrideKeys {
    let InputKeys { stdin, args, files, blank, separator, width, directory, env, .. } =
        keys.io.input.clone();
    let files = files.map(FromIterator::from_iter);
    OverrideKeys {
        main: keys.main.as_ref().map(|main| main.display().to_string()),
        command: keys.command.clone(),
        flags: keys.flags.clone().unwrap_or_default(),
        input: WrittenInput { stdin, args, files, blank, separator, width, directory, env },
        output: keys.io.output.clone().map(|name| name.unwrap_or("stdout".into())),
        encoding: keys.io.encoding.map(|encoding| encoding.name().to_lowercase()),
        replace: keys.replace.as_ref().map(board_text),
        start: keys.puzzle.has_own_start.then(|| "any".into()),
        goal: keys.puzzle.goal.as_ref().map(board_text),
        answer: keys
            .puzzle
            .answer
            .map(|asked| if asked == Asked::Length { "length" } else { "path" }.into()),
        take: keys.io.take.map(|take| if take == Take::First { "first" } else { "last" }.into()),
        adapted: keys.is_adapted.unwrap_or(false),
    }
}

fn board_text(board: &UnsizedBoard) -> String {
    let row = |tiles: &Vec<usize>| Vec::from_iter(tiles.iter().map(usize::to_string)).join(" ");
    Vec::from_iter(board.rows().iter().map(row)).join(" / ")
}
