// The tools that make a decision: the judge's proposals, a typed answer, handwriting, points, and an override.

import { boardTable, boardsOf, element, fill, parseBoard, tileTowards, withTileMoved } from "../../report/html/elements.js";
import { address, button, counted, evidence, messageOf, post, prose, verdictLine, withDraft } from "./common.js";

/** @typedef {import("./common.js").Subject} Subject */
/** @typedef {import("../../report/html/elements.js").Board} Board */

// What the judge found, for the grader to choose with one key: ways to run the work, and possible readings

/** @typedef {{label: string, text: string, action: any, verdict?: Element}} Choice `text` is what would be saved. */

const MAX_CHOICES = 9;

/**
 * The ways to run the work that the judge found, from the best. Each one's `text` is its override, as YAML.
 * @param {any} submission
 * @returns {Choice[]}
 */
export function proposalsOf({ adaptation, max_score }) {
  if (!adaptation || (adaptation.applied && adaptation.candidates.length < 2)) return [];
  const candidates = adaptation.candidates.length > 1 ? adaptation.candidates : [{ ...adaptation, name: "this override" }];
  return candidates.map((/** @type {any} */ { name, score, override }) => {
    const yaml = Object.entries(override).map(([key, value]) => `${key}: ${JSON.stringify(value)}\n`).join("");
    return { label: `Accept ${name}: ${score} of ${max_score}`, text: yaml, action: { kind: "add-keys", yaml, isProposed: true } };
  });
}

/**
 * Each possible reading of the answer to the chosen case, with the verdict that saving it gives.
 * @param {Subject} subject
 * @returns {Promise<Choice[]>}
 */
function rivalAnswers({ view, chosenCase, result }) {
  const rivals = result.rivals.filter((/** @type {any} */ { answer }) => answer).slice(0, MAX_CHOICES);
  return Promise.all(rivals.map(async (/** @type {any} */ { line, answer: text }) => ({
    label: `Take the answer on line ${line}`,
    text,
    action: { kind: "answer", case: chosenCase.id, text },
    verdict: verdictLine(await post("check", { student: view.student, case: chosenCase.id, text })),
  })));
}

/** @type {Choice[]} */
const TAKE_ALWAYS = ["first", "last"].map((end) => ({
  label: `Take the ${end} answer to every case`,
  text: "",
  action: { kind: "add-keys", yaml: `take: ${end}` },
}));

/** @param {Subject} subject */
export function choiceList(subject) {
  const list = element("ol.choices");
  /** @param {Choice} choice */
  const offer = ({ label, text, action, verdict }) => {
    const number = list.children.length + 1;
    const choose = button(label, number <= MAX_CHOICES ? String(number) : null, () => subject.decide(action));
    choose.classList.toggle("primary", text !== "");
    list.append(element("li", {}, choose, verdict, text && element("pre", {}, text)));
  };
  const proposed = proposalsOf(subject.view.submission);
  proposed.forEach(offer);
  const { diff } = subject.view.submission.adaptation ?? {};
  if (diff && proposed.length > 0) list.append(element("li", {}, "How it changes a copy of the source:", element("pre", {}, diff)));
  if (subject.result.rivals && proposed.length === 0) {
    const takes = subject.result.rivals.length > 1 ? TAKE_ALWAYS : [];
    // If the server has stopped, the page says so.
    rivalAnswers(subject).catch(() => []).then((answers) => [...answers, ...takes].forEach(offer));
  }
  return list;
}

// The grader types or clicks what the student meant, and sees its verdict at once

/** @param {Subject} subject */
export function answerForm({ view, chosenCase, decide }) {
  const draft = JSON.stringify([view.student, "answer", chosenCase.id]);
  const field = element("textarea", { name: "answer", rows: 2, required: true, spellcheck: false,
    ariaLabel: `The answer to ${chosenCase.id}`, placeholder: "Moves, boards, or: no answer" });
  withDraft(field, draft, view.answers[chosenCase.id] ?? "");
  const verdict = element("output.live");

  /** @param {boolean} isTyped Whether the text was typed, so that the board editor must catch up. */
  const check = async (isTyped) => {
    const text = field.value;
    try {
      const result = text.trim() === "" ? null : await post("check", { student: view.student, case: chosenCase.id, text });
      if (text !== field.value) return;
      fill(verdict, result && verdictLine(result));
      if (isTyped) editor.show(boardsOf(result?.evidence.path ?? []));
    } catch (error) {
      fill(verdict, messageOf(error));
    }
  };
  const editor = boardEditor(chosenCase, (text) => {
    field.value = text;
    field.dispatchEvent(new Event("input"));
  });
  field.addEventListener("input", (/** @type {Event} */ event) => check(event.isTrusted));
  check(true);

  const onsubmit = () => decide({ kind: "answer", case: chosenCase.id, text: field.value }, draft);
  const save = element("button.primary", {}, "Save the answer ", element("kbd", {}, "Ctrl+Enter"));
  // What grows is below the tiles, so that they never move under the pointer.
  return element("form", { onsubmit }, editor.controls, field, element("div.buttons", {}, save, verdict), editor.steps);
}

/** @type {Record<string, string>} */
const ARROWS = { ArrowUp: "U", ArrowDown: "D", ArrowLeft: "L", ArrowRight: "R" };
/** Nobody writes more by hand. */
const MAX_BOARDS_SHOWN = 200;

/** The board as text, with a row on each line. @param {Board} board */
const boardText = (board) => board.map((row) => `${row.join(" ")}\n`).join("");

/**
 * Copies a path by clicks on the tiles. A tile that is not beside the blank moves too, so that a slip can be copied.
 * @param {{start: string, goal: string}} puzzle
 * @param {(answer: string) => void} onChange
 */
function boardEditor(puzzle, onChange) {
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
    // This is the lab format, which every case accepts.
    onChange(boards.map((board, step) => `${step === 0 ? "initial" : `step ${step}`}\n${boardText(board)}`).join(""));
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

// What was read on a worksheet, beside its photo. One key settles each doubtful cell

/** A grid's picture has this much of a cell around it. */
const BORDER = 0.25;
const TILE_KEYS = "0123456789abcdef";

/** @typedef {{board: number, cell: number}} CellPlace */
/** @typedef {CellPlace & {tile: number | null}} Correction With no tile, the whole board is left out. */

/** What the grader has typed and not saved, by student and case. @type {Map<string, Correction[]>} */
const unsavedCorrections = new Map();
/** @type {(event: KeyboardEvent) => void} */
let onHandwritingKey = () => {};
addEventListener("keydown", (event) => onHandwritingKey(event), { capture: true });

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

/** @param {Subject} subject */
export function handwritingForm({ view, chosenCase, result, decide }) {
  const written = writtenBoards(result);
  const rows = chosenCase.goal.split("/").length;
  const columns = written[0].tiles.length / rows;
  const draft = JSON.stringify([view.student, chosenCase.id, written]);
  const corrections = unsavedCorrections.get(draft) ?? [];
  unsavedCorrections.set(draft, corrections);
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
  const doubtPrompt = (place) => {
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
      current && doubtPrompt(current),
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
  onHandwritingKey = (event) => {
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

// Points for a case, for the question's cases or for the whole work, with a comment

/**
 * @param {Subject} subject
 * @param {any[]} open The cases that the question still asks about.
 */
export function pointsForm({ view, question, chosenCase, result, decide }, open) {
  const { submission } = view;
  const scopes = [
    { value: "score", label: `the whole work, of ${submission.max_score}`, saved: [submission.set_score, submission.comment] },
    { value: "case", label: `${chosenCase.id}, of ${chosenCase.points}`, saved: [result.set_points, result.comment] },
    ...(question && open.length > 1 ? [{ value: "cases", label: `each of the ${open.length} open cases`, saved: [] }] : []),
  ];
  const scope = element("select", { name: "scope" }, ...scopes.map(({ value, label }) => element("option", { value }, label)));
  scope.value = question?.case || result.set_points !== undefined ? "case" : "score";
  const points = element("input", { name: "points", type: "number", min: 0, step: "any", required: true });
  const comment = element("textarea", { name: "comment", rows: 2 });
  const draft = JSON.stringify([view.student, "comment", chosenCase.id]);

  let savedComment = "";
  const showSaved = () => {
    const [earlierPoints, earlierComment = ""] = scopes[scope.selectedIndex].saved;
    points.value = earlierPoints ?? points.value;
    if (comment.value === savedComment) comment.value = earlierComment;
    savedComment = earlierComment;
  };
  showSaved();
  withDraft(comment, draft, savedComment);
  scope.addEventListener("change", showSaved);

  const onsubmit = () => {
    const given = { points: points.valueAsNumber, comment: comment.value };
    if (scope.value === "score") return decide({ kind: "score", ...given }, draft);
    const cases = scope.value === "case" ? [chosenCase] : open;
    return decide({ kind: "points", cases: cases.map(({ id }) => id), isForOpenCases: scope.value === "cases", ...given }, draft);
  };
  return element("form", { onsubmit },
    element("div.buttons", {}, element("label", {}, "Points ", points), element("label", {}, "for ", scope)),
    element("label", {}, "A comment for the student", comment),
    element("button.primary", {}, "Save the points ", element("kbd", {}, "Ctrl+Enter")),
  );
}

// The grader edits how the work is run, and tries that before saving it

const EXAMPLE_OVERRIDE = 'main: astar.py\ninput: "{start_line}\\n"';

/**
 * @param {any} tried The submission as the override would grade it.
 * @param {any[]} cases
 */
function trialReport(tried, cases) {
  const failed = tried.results.findIndex((/** @type {any} */ { verdict }) => verdict !== "accepted");
  const { output, errors } = tried.results[failed]?.printed ?? {};
  const left = `, and has ${counted(tried.questions.length, "question")}`;
  return [
    element("p.headline", {}, `With this override it scores ${tried.score} of ${tried.max_score}${left}. Nothing is saved yet.`),
    failed >= 0 && element("h3", {}, `Its first failure: ${cases[failed].id}`),
    failed >= 0 && evidence(tried.results[failed], cases[failed]),
    ...[output, errors].map((text) => text && element("pre", {}, text)),
  ];
}

/** @param {Subject} subject */
export function overrideForm({ view, decide }) {
  const draft = JSON.stringify([view.student, "override"]);
  const field = element("textarea", { name: "override", rows: 4, spellcheck: false, ariaLabel: "The override", placeholder: EXAMPLE_OVERRIDE });
  withDraft(field, draft, view.run_keys || (proposalsOf(view.submission)[0]?.text ?? ""));
  const shown = element("output.trial");

  /** @param {() => Promise<import("../../report/html/elements.js").Child[]>} run */
  const whileRunning = async (run) => {
    fill(shown, element("p.quiet", {}, "Running…"));
    fill(shown, ...(await run().catch((error) => [element("p.bad", {}, ...prose(messageOf(error)))])));
  };
  const onsubmit = () =>
    whileRunning(async () => trialReport(await post(address("try", view.student), { yaml: field.value }), view.cases));
  const runAgain = () =>
    whileRunning(async () => (await post(address("run", view.student), null), ["It was run again, with the saved override."]));
  const save = button("Save the override", "s", () => decide({ kind: "set-keys", yaml: field.value }, draft));
  save.classList.add("primary");

  return element("form", { onsubmit },
    element("p.quiet", {}, ...prose("Keys such as `main`, `command`, `flags`, `input`, `output` and `encoding`, in YAML.")),
    field,
    element("div.buttons", {}, element("button.try", {}, "Try it ", element("kbd", {}, "Ctrl+Enter")), save, button("Run again", "r", runAgain)),
    shown,
  );
}
