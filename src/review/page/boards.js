// Boards, as rows of tiles with 0 for the blank.

import { element } from "./dom.js";

/** @typedef {number[][]} Board */

/** How each of the blank's moves changes its row and column. @type {Record<string, number[]>} */
export const MOVES = { U: [-1, 0], D: [1, 0], L: [0, -1], R: [0, 1] };

/** @param {string} text Such as `1 2 / 3 0`. */
export const parseBoard = (text) => text.split(" / ").map((row) => row.trim().split(/ +/).map(Number));

/** @param {Board} board */
export function blankOf(board) {
  const row = board.findIndex((tiles) => tiles.includes(0));
  return [row, board[row]?.indexOf(0)];
}

/**
 * The board after a tile and the blank have changed places.
 * @param {Board} board
 * @param {number} tile
 */
export const withTileMoved = (board, tile) =>
  board.map((row) => row.map((own) => (own === tile ? 0 : own === 0 ? tile : own)));

/**
 * The tile that the blank would change places with, unless the move leaves the board.
 * @param {Board} board
 * @param {string} move
 * @returns {number | undefined}
 */
export function tileTowards(board, move) {
  const [[row, column], [down, right]] = [blankOf(board), MOVES[move]];
  return board[row + down]?.[column + right];
}

/**
 * Every board of a path that the judge recorded.
 * @param {{board: string, moves: string}[]} path
 */
export function boardsOf(path) {
  return path.flatMap(({ board, moves }) => {
    const boards = [parseBoard(board)];
    for (const move of moves) {
      const last = boards[boards.length - 1];
      boards.push(withTileMoved(last, tileTowards(last, move) ?? 0));
    }
    return boards;
  });
}

/**
 * @param {string} title
 * @param {Board} board
 * @param {number[]} marked Cells, counted row by row.
 */
export function boardTable(title, board, marked = []) {
  const table = element("table.board", {}, element("caption", {}, title));
  board.forEach((tiles, row) => {
    const cells = tiles.map((tile, column) => {
      const cell = element(tile === 0 ? "td.blank" : "td", {}, tile === 0 ? "" : String(tile));
      cell.classList.toggle("marked", marked.includes(row * tiles.length + column));
      return cell;
    });
    table.append(element("tr", {}, ...cells));
  });
  return table;
}
