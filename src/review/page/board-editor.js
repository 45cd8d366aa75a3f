// Copies a path from a page of handwriting: the grader clicks each tile that moved.

import { boardTable, parseBoard, tileTowards, withTileMoved } from "./boards.js";
import { button, element, fill } from "./dom.js";

/** @typedef {import("./boards.js").Board} Board */

/** @type {Record<string, string>} */
const ARROWS = { ArrowUp: "U", ArrowDown: "D", ArrowLeft: "L", ArrowRight: "R" };
/** Nobody writes more by hand. */
const MAX_BOARDS_SHOWN = 200;

/** The lab format, which every case takes. @param {Board[]} boards */
function written(boards) {
  const rows = (/** @type {Board} */ board) => board.map((row) => `${row.join(" ")}\n`).join("");
  return boards.map((board, step) => `${step === 0 ? "initial" : `step ${step}`}\n${rows(board)}`).join("");
}

/**
 * A tile that is not beside the blank can be moved too, since a student's slip must be copied as it is.
 * @param {{start: string, goal: string}} puzzle
 * @param {(answer: string) => void} onChange
 */
export function boardEditor(puzzle, onChange) {
  const start = parseBoard(puzzle.start);
  let boards = [start];
  const last = () => boards[boards.length - 1];
  const tiles = element("div.tiles", { tabIndex: 0, role: "group", ariaLabel: "Board editor" });
  tiles.dataset.key = "b";
  tiles.style.setProperty("--columns", start[0].length);
  const steps = element("div.boards.steps.path");

  /** @param {number} tile */
  const tileButton = (tile) => {
    if (tile === 0) return element("span.blank");
    return element("button", { type: "button", tabIndex: -1, value: tile, onclick: () => move(tile) }, String(tile));
  };
  const draw = () => {
    fill(tiles, ...last().flat().map(tileButton));
    const first = Math.max(boards.length - MAX_BOARDS_SHOWN, 0);
    const title = (/** @type {number} */ step) => (step === 0 ? "start" : `step ${step}`);
    fill(steps, ...boards.slice(first).map((board, index) => boardTable(title(first + index), board)));
    steps.scrollTop = steps.scrollHeight;
  };
  /** @param {Board[]} path */
  const change = (path) => {
    boards = path;
    draw();
    tiles.focus({ preventScroll: true });
    onChange(written(boards));
  };
  /** @param {number | undefined} tile */
  const move = (tile) => tile && change([...boards, withTileMoved(last(), tile)]);
  const takeBack = () => change(boards.slice(0, Math.max(boards.length - 1, 1)));

  tiles.addEventListener("keydown", (/** @type {KeyboardEvent} */ event) => {
    const isTile = /^[1-9]$/.test(event.key) && last().flat().length <= 10;
    if (event.key in ARROWS) move(tileTowards(last(), ARROWS[event.key]));
    else if (isTile) move(last().flat().find((tile) => tile === Number(event.key)));
    else if (event.key === "Backspace") takeBack();
    else return;
    event.preventDefault();
  });
  draw();

  const help = element("p.quiet", {}, "Click each tile that moved.", element("span.keys", {},
    " Or press ", element("kbd", {}, "b"), ", and move the blank with the arrow keys."));
  const controls = element("div.buttons", {}, button("Take back a step", null, takeBack), button("Start again", null, () => change([start])));
  const goal = element("div.steps", {}, boardTable("goal", parseBoard(puzzle.goal)));
  return {
    controls: element("div.beside", {}, tiles, goal, element("div", {}, help, controls)),
    steps,
    /** Shows the path of an answer that was typed. @param {Board[]} path */
    show(path) {
      boards = path.length > 0 ? path : [start];
      draw();
    },
  };
}
