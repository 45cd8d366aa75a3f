// Elements and boards, for the static pages and the review page.
// Strings only ever become text nodes, so nothing that a student wrote is markup.

/** @typedef {Node | string | false | null | undefined} Child */
/** @typedef {number[][]} Board Rows of tiles, with 0 for the blank. */

/** How each of the blank's moves changes its row and column. @type {Record<string, number[]>} */
const MOVES = { U: [-1, 0], D: [1, 0], L: [0, -1], R: [0, 1] };
/** The letters whose accent Unicode does not set apart. @type {Record<string, string>} */
const PLAIN_LETTERS = { ø: "o", ł: "l", đ: "d", ð: "d", ı: "i", ħ: "h", ß: "ss", æ: "ae", œ: "oe" };

// Elements

/**
 * @param {string} tag Such as `p`, or `p.quiet` with a class.
 * @param {Record<string, any>} properties
 * @param {Child[]} children
 * @returns {any}
 */
export function element(tag, properties = {}, ...children) {
  const [name, ...classes] = tag.split(".");
  const made = Object.assign(document.createElement(name), properties);
  made.classList.add(...classes);
  fill(made, ...children);
  return made;
}

/**
 * @param {Element} parent
 * @param {Child[]} children
 */
export function fill(parent, ...children) {
  parent.replaceChildren(...children.filter((child) => typeof child === "string" || child instanceof Node));
}

/**
 * @param {ParentNode} parent
 * @param {string} selector
 * @returns {any[]}
 */
export const all = (parent, selector) => [...parent.querySelectorAll(selector)];

/** Text without capitals, accents or hyphens. @param {string} text */
export const plain = (text) =>
  text.toLowerCase().normalize("NFKD").replace(/\p{M}/gu, "").replace(/-/g, " ")
    .replace(/[^ -~]/g, (letter) => PLAIN_LETTERS[letter] ?? letter);

/** -1 for the left arrow key, 1 for the right, and 0 for any other key. @param {KeyboardEvent} event */
export const arrowDirection = ({ key }) => Number(key === "ArrowRight") - Number(key === "ArrowLeft");

// Boards

/** @param {string} text Such as `1 2 / 3 0`. */
export const parseBoard = (text) => text.split(" / ").map((row) => row.trim().split(/ +/).map(Number));

/**
 * The board after a tile and the blank have changed places.
 * @param {Board} board
 * @param {number} tile
 */
export const withTileMoved = (board, tile) =>
  board.map((row) => row.map((value) => (value === tile ? 0 : value === 0 ? tile : value)));

/**
 * The tile that the blank would change places with, unless the move leaves the board.
 * @param {Board} board
 * @param {string} move
 * @returns {number | undefined}
 */
export function tileTowards(board, move) {
  const [row, [down, right]] = [board.findIndex((tiles) => tiles.includes(0)), MOVES[move]];
  return board[row + down]?.[board[row]?.indexOf(0) + right];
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
  /** @type {(tile: number, cell: number) => Element} */
  const cellOf = (tile, cell) => element(`td${tile ? "" : ".blank"}${marked.includes(cell) ? ".marked" : ""}`, {}, `${tile || ""}`);
  const rows = board.map((tiles, y) => element("tr", {}, ...tiles.map((tile, x) => cellOf(tile, y * tiles.length + x))));
  return element("table.board", {}, element("caption", {}, title), ...rows);
}

// Trees

/**
 * Scrolls a visible box that holds a tree's SVG, so that the fault, or else the root, is in its middle.
 * @param {Element} box
 */
export function showFault(box) {
  const node = (box.querySelector("g.fault") ?? box.querySelector("g"))?.getBoundingClientRect();
  const { x, y, width, height } = box.getBoundingClientRect();
  if (node) box.scrollBy(node.x - x + (node.width - width) / 2, node.y - y + (node.height - height) / 2);
}
