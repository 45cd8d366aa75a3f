// Shows what was read on a worksheet beside its photo, and settles each doubtful cell with one key.

import { address, messageOf, post } from "./api.js";
import { button, counted, element, fill } from "./dom.js";
import { verdictLine } from "./evidence.js";

/** A grid's picture has this much of a cell around it. */
const BORDER = 0.25;
const TILE_KEYS = "0123456789abcdef";

/** @typedef {{board: number, cell: number}} CellPlace */
/** @typedef {CellPlace & {tile: number | null}} Correction With no tile, the whole board is left out. */

/** What the grader has typed and not saved, by student and case. @type {Map<string, Correction[]>} */
const drafts = new Map();
/** @type {(event: KeyboardEvent) => void} */
let onKey = () => {};
addEventListener("keydown", (event) => onKey(event), { capture: true });

/**
 * @param {any} result
 * @returns {any[]}
 */
export const writtenBoards = (result) => (result.original ?? result).evidence.handwriting?.boards ?? [];

/**
 * The board after the corrections. A cell stays in doubt while it is unclear or its tile is
 * repeated, until the grader has typed it.
 * @param {any} written
 * @param {Correction[]} corrections
 */
function corrected(written, corrections) {
  /** @type {number[]} */
  const tiles = [...written.tiles];
  for (const { cell, tile } of corrections) tiles[cell] = tile ?? tiles[cell];
  const isLeftOut = corrections.some(({ tile }) => tile === null);
  const untyped = [...tiles.keys()].filter((cell) => !isLeftOut && corrections.every((typed) => typed.cell !== cell));
  const unclear = untyped.filter((cell) => written.unclear?.includes(cell));
  const repeated = untyped.filter((cell) => tiles.indexOf(tiles[cell]) !== tiles.lastIndexOf(tiles[cell]));
  return { tiles, isLeftOut, doubtful: [...new Set([...unclear, ...repeated])] };
}

/** @param {import("./api.js").Subject} subject */
export function handwritingForm({ view, chosenCase, result, decide }) {
  const written = writtenBoards(result);
  const rows = chosenCase.goal.split("/").length;
  const columns = written[0].tiles.length / rows;
  const draft = JSON.stringify([view.student, chosenCase.id, written]);
  const corrections = drafts.get(draft) ?? [];
  drafts.set(draft, corrections);
  const form = element("form.handwriting");
  /** @type {CellPlace | undefined} */
  let current;
  let answer = "";

  /** @param {number} board */
  const photo = (board) => element("img", {
    src: address("grids", view.student, `${board}/${chosenCase.id}`), alt: `Step ${written[board].step} as handed in`,
  });

  /** @param {CellPlace} place */
  const enlarged = ({ board, cell }) => {
    const image = photo(board);
    const percent = (/** @type {number} */ cells) => `${(100 * cells) / (1 + 2 * BORDER)}%`;
    image.style.width = percent(columns + 2 * BORDER);
    [image.style.left, image.style.top] = [percent(-(cell % columns)), percent(-Math.floor(cell / columns))];
    return element("div.enlarged", {}, image);
  };

  /** @param {CellPlace} place */
  const request = (place) => {
    const { step, is_crossed_out: isCrossedOut } = written[place.board];
    const where = `Step ${step}, row ${Math.floor(place.cell / columns) + 1}, column ${(place.cell % columns) + 1}`;
    return element("div.doubt", {}, enlarged(place), photo(place.board), element("div", {},
      element("p", {}, element("strong", {}, isCrossedOut ? `Step ${step} looks crossed out` : where)),
      element("p", {}, "Type what is written: 0 for the blank", rows * columns > 10 && ", a to f for 10 to 15", "."),
      button("Leave this board out", "x", () => correct(null))));
  };

  /**
   * @param {ReturnType<typeof corrected>} state
   * @param {number} board
   */
  const overview = ({ tiles, isLeftOut, doubtful }, board) => {
    // What the judge guessed for a doubtful cell is hidden, so that it cannot sway the grader.
    const label = (/** @type {number} */ cell) => (doubtful.includes(cell) ? "?" : `${tiles[cell] || ""}`);
    const cells = tiles.map((_, cell) => button(label(cell), null, () => show({ board, cell })));
    const read = element("div.read", { hidden: isLeftOut }, ...cells);
    read.style.gridTemplateColumns = `repeat(${columns}, 1fr)`;
    const caption = `Step ${written[board].step}${isLeftOut ? ", left out" : ""}`;
    return element("figure", {}, element("figcaption", {}, caption), photo(board), read);
  };

  /** @param {CellPlace} [chosen] A cell that the grader clicked. */
  function show(chosen) {
    const boards = written.map((board, index) => corrected(board, corrections.filter((typed) => typed.board === index)));
    const open = boards.flatMap(({ doubtful }, board) => doubtful.map((cell) => ({ board, cell })));
    const lines = (/** @type {number[]} */ tiles) => tiles.map((tile, cell) => `${tile}${(cell + 1) % columns ? " " : "\n"}`);
    answer = boards.filter(({ isLeftOut }) => !isLeftOut).map(({ tiles }) => lines(tiles).join("")).join("\n");
    current = chosen ?? open[0];
    const status = element("output.live", {}, open.length > 0 && `${counted(open.length, "cell")} in doubt`);
    fill(form,
      current && request(current),
      element("div.buttons", {},
        !current && element("button.primary", {}, "Save these boards ", element("kbd", {}, "Enter")),
        corrections.length > 0 && button("Undo", "Backspace", () => { corrections.pop(); show(); }),
        status),
      element("p.quiet", {}, "Click any cell that was misread."),
      element("div.written", {}, ...boards.map(overview)));
    if (current) return;
    post("check", { student: view.student, case: chosenCase.id, text: answer })
      .then((judged) => fill(status, verdictLine(judged)), (error) => fill(status, messageOf(error)));
  }

  /** @param {number | null} tile */
  function correct(tile) {
    if (current) corrections.push({ ...current, tile });
    show();
  }

  form.onsubmit = () => current ?? decide({ kind: "answer", case: chosenCase.id, text: answer });
  onKey = (event) => {
    const target = /** @type {HTMLElement} */ (event.target);
    const hasModifier = event.ctrlKey || event.metaKey || event.altKey;
    if (hasModifier || event.repeat || !form.checkVisibility() || target.matches("input, textarea, select")) return;
    const tile = [...TILE_KEYS.slice(0, Math.max(10, rows * columns))].indexOf(event.key);
    if (current && tile >= 0) correct(tile);
    else if (!current && event.key === "Enter" && !target.matches("a, button")) form.requestSubmit();
    else return;
    event.preventDefault();
  };
  show();
  return form;
}
