// Solves a sliding-tile puzzle. The input and output are done; search() is left to write.
"use strict";

const fs = require("fs");

/** @typedef {number[]} Board The tiles row by row, with 0 for the blank. */
/** @typedef {{rows: number, columns: number, start: Board, goal: Board}} Puzzle */

/**
 * Returns every board of a shortest path, from the start to the goal.
 * Returns null if there is no path.
 * @param {Puzzle} puzzle
 * @returns {Board[] | null}
 */
function search(puzzle) {
  // TODO: Write the search. This path stops at the start.
  return [puzzle.start];
}

/**
 * Reads the rows of the start, and then as many rows of the goal.
 * @returns {Puzzle}
 */
function readPuzzle() {
  const text = fs.readFileSync(0, "utf8").trim();
  const lines = text.split("\n").filter((line) => line.trim() !== "");
  const tiles = text.split(/\s+/).map(Number);
  const rows = lines.length / 2;
  const cells = tiles.length / 2;
  return { rows, columns: cells / rows, start: tiles.slice(0, cells), goal: tiles.slice(cells) };
}

/**
 * @param {Board[]} path
 * @param {number} columns
 */
function printPath(path, columns) {
  path.forEach((board, step) => {
    console.log(step === 0 ? "initial" : `step ${step}`);
    for (let cell = 0; cell < board.length; cell += columns) {
      console.log(board.slice(cell, cell + columns).join(" "));
    }
  });
}

function main() {
  const puzzle = readPuzzle();
  const path = search(puzzle);
  if (!path || path.length === 0) {
    console.log("no answer");
  } else {
    printPath(path, puzzle.columns);
  }
}

main();
