// The grader types or clicks what the student meant, and sees its verdict at once.

import { boardTable, boardsOf, parseBoard, tileTowards, withTileMoved } from "../../report/html/elements.js";
import { decide } from "./actions.js";
import { sketch } from "./drawing.js";
import { button, find, submitButton, verdictLine } from "./parts.js";
import { loaded, post } from "./state.js";

/** @typedef {import("../../report/html/elements.js").Board} Board */

/** @type {Record<string, string>} */
const ARROWS = { ArrowUp: "U", ArrowDown: "D", ArrowLeft: "L", ArrowRight: "R" };
/** Nobody writes more by hand. */
const MAX_BOARDS_SHOWN = 200;

/** The boards in the lab format, which every case accepts. @param {Board[]} boards */
export function labFormat(boards) {
  const rows = (/** @type {Board} */ board) => board.map((row) => `${row.join(" ")}\n`).join("");
  return boards.map((board, step) => `${step === 0 ? "initial" : `step ${step}`}\n${rows(board)}`).join("");
}

/**
 * The verdict that saving this text would give, as a line to show and as a result.
 * @param {Subject} subject
 * @param {string} text
 */
export function preview({ student, view, chosenCase, tool }, text) {
  /** @type {() => Promise<CaseResult | null>} */
  const check = async () => (text.trim() === "" ? null : post("check", { student, case: chosenCase.id, text }));
  const { value, error, earlier } = loaded(`${tool} ${chosenCase.id}`, [view.revision, text], check);
  // The last verdict stays until the next has come, so that nothing flickers.
  const result = value === undefined ? earlier : value;
  return { result, line: sketch("output.live", { "aria-busy": `${value === undefined}` }, error ?? (result && verdictLine(result))) };
}

/** What was decided about the chosen case, and its verdict. @param {Subject} subject */
export const caseBasis = ({ view, chosenCase, result }) =>
  [chosenCase.start, chosenCase.goal, view.answers[chosenCase.id], result.verdict, result.set_points];

/** `clicked` is the path, if it was not typed. @type {Tool<{text: string, clicked?: Board[]}>} */
export const answerTool = {
  name: "answer",
  label: "Type the answer",
  key: "a",
  topic: ({ chosenCase }) => chosenCase.id,
  basis: caseBasis,
  saved: ({ view, chosenCase }) => ({ text: view.answers[chosenCase.id] ?? "" }),

  form(subject, draft) {
    const [{ chosenCase }, { text, clicked }] = [subject, draft.values];
    const { result, line } = preview(subject, text);
    const typed = boardsOf(result?.evidence.path ?? []);
    const boards = clicked ?? (typed.length > 0 ? typed : [parseBoard(chosenCase.start)]);
    const first = Math.max(boards.length - MAX_BOARDS_SHOWN, 0);
    const steps = boards.slice(first).map((board, index) => boardTable(first + index === 0 ? "start" : `step ${first + index}`, board));
    const oninput = (/** @type {any} */ { target }) => draft.edit({ text: target.value, clicked: undefined });
    // A move writes the answer anew, which would lose text that is no path.
    const isLocked = !clicked && text.trim() !== "" && typed.length === 0;
    // What grows is below the tiles, so that they never move under the pointer.
    return sketch("form", { onsubmit: () => decide({ kind: "answer", case: chosenCase.id, text }, draft) },
      boardEditor(chosenCase, boards, isLocked, (path) => draft.edit({ text: labFormat(path), clicked: path })),
      sketch("textarea", { name: "answer", rows: 2, required: true, spellcheck: "false", autocapitalize: "off", value: text, oninput,
        "aria-label": `The answer to ${chosenCase.id}`, placeholder: "Moves, boards, or: no answer" }),
      sketch("div.buttons", {}, submitButton("Save the answer"), line),
      sketch("div.boards.steps.path", { key: boards.length, onshown: (/** @type {Element} */ list) => (list.scrollTop = list.scrollHeight) }, ...steps));
  },
};

/**
 * Copies a path by clicks on the tiles. A tile that is not beside the blank moves too, so that a slip can be copied.
 * @param {Puzzle} puzzle
 * @param {Board[]} boards The path so far.
 * @param {boolean} isLocked Whether only starting again is allowed.
 * @param {(path: Board[]) => void} onChange
 */
function boardEditor(puzzle, boards, isLocked, onChange) {
  const last = boards[boards.length - 1];
  /** @param {Board[]} path */
  const change = (path) => {
    onChange(path);
    find(".tiles")?.focus({ preventScroll: true });
  };
  /** @param {number | undefined} tile */
  const move = (tile) => tile && !isLocked && change([...boards, withTileMoved(last, tile)]);
  const takeBack = () => !isLocked && change(boards.slice(0, Math.max(boards.length - 1, 1)));
  /** @param {KeyboardEvent} event */
  const onkeydown = (event) => {
    const isTile = /^[1-9]$/.test(event.key) && last.flat().length <= 10;
    if (event.key in ARROWS) move(tileTowards(last, ARROWS[event.key]));
    else if (isTile) move(last.flat().find((tile) => tile === Number(event.key)));
    else if (event.key === "Backspace") takeBack();
    else return;
    event.preventDefault();
  };
  /** @param {number} tile */
  const cell = (tile) => (tile === 0 ? sketch("span.blank") : button(`${tile}`, undefined, () => move(tile), { tabindex: -1, value: `${tile}`, disabled: isLocked }));
  return sketch("div.beside", {},
    sketch("div.tiles", { tabindex: 0, role: "group", "aria-label": "Board editor", "data-key": "b", style: `--columns: ${last[0].length}`, onkeydown },
      ...last.flat().map(cell)),
    sketch("div.steps", {}, boardTable("goal", parseBoard(puzzle.goal))),
    sketch("div", {},
      sketch("p.quiet", {}, "Click each tile that moved.",
        sketch("span.keys", {}, " Or press ", sketch("kbd", {}, "b"), ", and move the blank with the arrow keys.")),
      sketch("div.buttons", {},
        button("Take back a step", undefined, takeBack, { disabled: isLocked }),
        button("Start again", undefined, () => change([parseBoard(puzzle.start)])))));
}
