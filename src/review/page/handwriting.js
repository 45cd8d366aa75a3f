// What was read on a worksheet, beside its photo. One key or one tap settles each doubtful cell.

import { parseBoard } from "../../report/html/elements.js";
import { decide } from "./actions.js";
import { caseBasis, labFormat, preview } from "./answer.js";
import { sketch } from "./drawing.js";
import { button, counted } from "./parts.js";
import { address, workOf } from "./state.js";

/** @typedef {{board: number, cell: number}} CellPlace */
/** @typedef {CellPlace & {tile: number | null}} Correction With no tile, the whole board is left out. */
/** @typedef {{corrections: Correction[], chosen?: CellPlace}} Values `chosen` is a cell that the grader clicked. */

/** A grid's picture has this much of a cell around it. */
const BORDER = 0.25;

/** @param {CaseResult} result */
export const writtenBoards = (result) => (result.original ?? result).evidence.handwriting?.boards ?? [];

/**
 * The board after the corrections. A cell stays in doubt while it is unclear or its tile is
 * repeated, until the grader has typed it.
 * @param {WrittenBoard} written
 * @param {Correction[]} corrections
 */
function corrected(written, corrections) {
  const tiles = [...written.tiles];
  for (const { cell, tile } of corrections) tiles[cell] = tile ?? tiles[cell];
  const isLeftOut = corrections.some(({ tile }) => tile === null);
  const untyped = [...tiles.keys()].filter((cell) => !isLeftOut && corrections.every((typed) => typed.cell !== cell));
  const unclear = untyped.filter((cell) => written.unclear?.includes(cell));
  const repeated = untyped.filter((cell) => tiles.indexOf(tiles[cell]) !== tiles.lastIndexOf(tiles[cell]));
  return { tiles, isLeftOut, doubtful: [...new Set([...unclear, ...repeated])] };
}

/**
 * The path from the start that is printed on the sheet, which the student may have copied into the first grid.
 * @param {Puzzle} puzzle
 * @param {number[][]} written The tiles of each board.
 */
function answerText(puzzle, written) {
  const start = parseBoard(puzzle.start);
  const steps = written.slice(written[0]?.join() === start.join() ? 1 : 0);
  const inRows = (/** @type {number[]} */ tiles) => start.map((row, index) => tiles.slice(index * row.length, (index + 1) * row.length));
  return labFormat([start, ...steps.map(inRows)]);
}

/**
 * @param {Subject} subject
 * @param {number} board
 * @param {string} [style]
 */
function photo({ view, chosenCase, result }, board, style) {
  const src = `${address("grids", view.student, `${board}/${chosenCase.id}`)}?${workOf(view)}`;
  return sketch("img", { key: src, src, alt: `Step ${writtenBoards(result)[board].step} as handed in`, style });
}

/**
 * Shows one cell, large, and asks what is written there.
 * @param {Subject} subject
 * @param {CellPlace} place
 * @param {(tile: number | null) => void} correct
 */
function doubtPrompt(subject, { board, cell }, correct) {
  const { step, tiles, is_crossed_out: isCrossedOut } = writtenBoards(subject.result)[board];
  const columns = parseBoard(subject.chosenCase.goal)[0].length;
  const [row, column] = [Math.floor(cell / columns), cell % columns];
  const percent = (/** @type {number} */ cells) => `${(100 * cells) / (1 + 2 * BORDER)}%`;
  const enlarged = photo(subject, board, `width: ${percent(columns + 2 * BORDER)}; left: ${percent(-column)}; top: ${percent(-row)}`);
  /** A double click must not settle the next cell too. @type {(tile: number | null) => (event: MouseEvent) => unknown} */
  const choose = (tile) => ({ detail }) => detail > 1 || correct(tile);
  /** @param {number} tile */
  const tileButton = (tile) => {
    const key = tile.toString(16);
    return button(`${tile || "Blank"}`, key === `${tile || ""}` ? undefined : key, choose(tile), { "data-key": key });
  };
  return sketch("div.doubt", {},
    sketch("div.enlarged", {}, enlarged),
    photo(subject, board),
    sketch("div", {},
      sketch("p", {}, sketch("strong", {}, isCrossedOut ? `Step ${step} looks crossed out.` : `Step ${step}, row ${row + 1}, column ${column + 1}.`),
        " What is written?"),
      sketch("div.buttons.keypad", {}, ...[...tiles.keys()].map(tileButton), button("Leave this board out", "x", choose(null)))));
}

/** @type {Tool<Values>} */
export const handwritingTool = {
  name: "handwriting",
  label: "Handwriting",
  key: "h",
  topic: ({ chosenCase }) => chosenCase.id,
  basis: (subject) => [caseBasis(subject), writtenBoards(subject.result)],
  saved: () => ({ corrections: [] }),
  isTiedToBasis: true,

  form(subject, draft) {
    const { chosenCase, result } = subject;
    // Corrections that were made to other boards say nothing about these.
    const { corrections, chosen } = draft.isStale ? this.saved(subject) : draft.values;
    const written = writtenBoards(result);
    const boards = written.map((board, index) => corrected(board, corrections.filter((typed) => typed.board === index)));
    const open = boards.flatMap(({ doubtful }, board) => doubtful.map((cell) => ({ board, cell })));
    const current = chosen ?? open.at(0);
    const text = answerText(chosenCase, boards.filter(({ isLeftOut }) => !isLeftOut).map(({ tiles }) => tiles));
    /** @param {Correction[]} corrections */
    const setCorrections = (corrections) => draft.edit({ corrections, chosen: undefined });

    /** @type {(board: ReturnType<typeof corrected>, index: number) => Sketch} */
    const overview = ({ tiles, isLeftOut, doubtful }, board) => {
      // What the judge guessed for a doubtful cell is hidden, so that it cannot sway the grader.
      const cells = tiles.map((tile, cell) => button(doubtful.includes(cell) ? "?" : `${tile || ""}`, undefined,
        () => draft.edit({ chosen: { board, cell } }), { "aria-pressed": `${current?.board === board && current.cell === cell}` }));
      return sketch("figure", {},
        sketch("figcaption", {}, `Step ${written[board].step}${isLeftOut ? ", left out" : ""}`),
        photo(subject, board),
        !isLeftOut && sketch("div.read", { style: `--columns: ${parseBoard(chosenCase.goal)[0].length}` }, ...cells));
    };
    return sketch("form.handwriting", { onsubmit: () => current ?? decide({ kind: "answer", case: chosenCase.id, text }, draft) },
      current && doubtPrompt(subject, current, (tile) => setCorrections([...corrections, { ...current, tile }])),
      sketch("div.buttons", {},
        !current && sketch("button.primary", { "data-key": "Enter" }, "Save these boards ", sketch("kbd", {}, "Enter")),
        corrections.length > 0 && button("Undo a cell", "Backspace", () => setCorrections(corrections.slice(0, -1))),
        current ? sketch("output.live", {}, open.length > 0 && `${counted(open.length, "cell")} in doubt`) : preview(subject, text).line),
      sketch("p.quiet", {}, "Click any cell that was misread."),
      sketch("div.written", {}, ...boards.map(overview)));
  },
};
