// The parts that several panes draw: controls, sentences, and a verdict with its evidence.

import { boardTable, parseBoard } from "../../report/html/elements.js";
import { sketch } from "./drawing.js";

/** @param {string} selector @returns {HTMLFormElement | null} */
export const find = (selector) => document.querySelector(selector);

/** Puts the cursor into the open tool's first field, or else, and for marking, where hot keys work. */
export function focusTool() {
  const field = find(".tools form:not(.marking) :is(input, textarea)");
  if (field) field.focus();
  else find("#question")?.focus({ preventScroll: true });
}

/**
 * A button, with the key that presses it if it has one.
 * @param {string} label
 * @param {string | undefined} key
 * @param {(event: MouseEvent) => unknown} onclick
 * @param {Record<string, unknown>} [attributes]
 */
export const button = (label, key, onclick, attributes) =>
  sketch("button", { type: "button", "data-key": key, onclick, ...attributes }, label, key && " ", key && sketch("kbd", {}, key));

/** The button that Ctrl+Enter presses. @param {string} label */
export const submitButton = (label) => sketch("button.primary", {}, label, " ", sketch("kbd", {}, "Ctrl+Enter"));

/**
 * The properties that tie a field to one value of a draft.
 * @template Values
 * @param {Draft<Values>} draft
 * @param {keyof Values} name
 */
export const boundTo = (draft, name) => ({
  value: draft.values[name],
  oninput: (/** @type {any} */ { target }) => draft.edit(/** @type {Partial<Values>} */ ({ [name]: target.value })),
});

/**
 * Text that is one click away.
 * @param {string} title
 * @param {string} text
 */
export const folded = (title, text) => sketch("details", {}, sketch("summary", {}, title), sketch("pre", {}, text));

/**
 * One of the judge's sentences, with what stands between backticks set as code.
 * @param {string} sentence
 */
export function prose(sentence) {
  const parts = sentence.split("`");
  if (parts.length % 2 === 0) return [sentence];
  return parts.map((part, index) => (index % 2 === 1 ? sketch("code", {}, part) : part));
}

/**
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** Points as a person reads them, by the rule of `shown` in `record/mod.rs`. @param {number} points */
export function shownPoints(points) {
  const to = (/** @type {number} */ decimals) => Number(points.toFixed(decimals));
  return to(3) === to(6) ? to(6) : [2, 3, 4, 5].map(to).find((short) => short % 1 !== 0) ?? to(6);
}

/** Every other verdict is a plain failure. @type {Record<string, string>} */
const COLOURS = {
  accepted: "good", suboptimal: "near", "bad-format": "near", missing: "none", skipped: "none",
  unreadable: "open", unproven: "open", "judge-error": "open",
};

/** @param {string} verdict */
export const badge = (verdict) => sketch(`span.badge.${COLOURS[verdict] ?? "bad"}`, {}, verdict);

/** @param {CaseResult} result */
export const verdictLine = (result) => sketch("p.verdict", {}, badge(result.verdict), " ", ...prose(result.message));

/**
 * @param {CaseResult} result
 * @param {Puzzle} puzzle Shown if the result has no boards.
 */
export function evidence(result, puzzle) {
  const { finding, boards, remarks = [] } = result.evidence;
  const panels = boards ?? [{ title: "start", board: result.start ?? puzzle.start }, { title: "goal", board: result.goal ?? puzzle.goal }];
  return sketch("div.evidence", {},
    verdictLine(result),
    finding && sketch("p", {}, ...prose(finding)),
    sketch("div.boards.steps", {}, ...panels.map(({ title, board, marked }) => boardTable(title, parseBoard(board), marked))),
    ...remarks.map((remark) => sketch("p.quiet", {}, ...prose(remark))),
  );
}
