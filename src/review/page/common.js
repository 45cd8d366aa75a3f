// What every pane uses: requests to the server, controls and their keys, and a verdict's evidence.

import { boardTable, element, parseBoard } from "../../report/html/elements.js";

/**
 * @typedef {object} Subject What the grader is looking at, and how to decide about it.
 * @property {any} view The server's view of the student.
 * @property {any} question The open question, if one is chosen.
 * @property {any} chosenCase The case that the tools are about.
 * @property {any} result The result on the chosen case.
 * @property {string} tool The name of the tool that is open.
 * @property {(choice: {tool?: string, caseId?: string}) => void} choose Opens another tool or another case.
 * @property {(action: any, draft?: string) => Promise<void>} decide Saves a decision, and forgets that draft.
 */

// The server. Addresses are relative, so each begins with the token.

/** @param {string[]} parts */
export const address = (...parts) => parts.map(encodeURIComponent).join("/");

/**
 * @param {string} path
 * @param {RequestInit} [options]
 */
export async function request(path, options) {
  const response = await fetch(path, options).catch(() => {
    throw new Error("The server has stopped. What you decided is saved; run judge review again to go on.");
  });
  if (!response.ok) throw new Error(await response.text());
  return response;
}

/** @param {string} path */
export const get = async (path) => (await request(path)).json();

/**
 * @param {string} path
 * @param {unknown} value
 */
export const post = async (path, value) => (await request(path, { method: "POST", body: JSON.stringify(value) })).json();

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

// Controls. A control names its key in `data-key`, and shows that key beside its label.

/**
 * @param {string} selector
 * @returns {any}
 */
export const find = (selector) => document.querySelector(selector);

/**
 * A button, with the key that presses it if it has one.
 * @param {string} label
 * @param {string | null} key
 * @param {() => unknown} onclick
 */
export function button(label, key, onclick) {
  const made = element("button", { type: "button", onclick }, label, key && " ", key && element("kbd", {}, key));
  if (key) made.dataset.key = key;
  return made;
}

/** @param {KeyboardEvent} event */
export function onKey(event) {
  const target = /** @type {HTMLElement} */ (event.target);
  if (event.defaultPrevented || event.isComposing) return;
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
    target.closest("form")?.requestSubmit();
  } else if (event.key === "Escape") {
    find("#question").focus();
  } else {
    // Some keyboards type `[` with AltGr, which counts as Ctrl and Alt.
    const isForBrowser = (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
    // A key that is held down must not settle one question after another.
    const isHeld = event.repeat && !"jk[]".includes(event.key);
    const isTyping = target.matches("textarea, select, input:not([type=checkbox])");
    const control = find(`[data-key="${CSS.escape(event.key)}"]`);
    if (isForBrowser || isHeld || isTyping || !control?.checkVisibility()) return;
    if (control.matches("button, input, summary")) control.click();
    else control.focus();
  }
  event.preventDefault();
}

/** What was typed and not saved, so that it outlasts a look at another question. @type {Map<string, string>} */
export const drafts = new Map();

/**
 * @param {HTMLInputElement | HTMLTextAreaElement} field
 * @param {string} name Unique among the fields of all students.
 * @param {string} saved
 * @returns {any}
 */
export function withDraft(field, name, saved) {
  field.value = drafts.get(name) ?? saved;
  field.addEventListener("input", () => drafts.set(name, field.value));
  return field;
}

// Sentences and verdicts

/**
 * One of the judge's sentences, with what stands between backticks set as code.
 * @param {string} sentence
 */
export function prose(sentence) {
  const parts = sentence.split("`");
  if (parts.length % 2 === 0) return [sentence];
  return parts.map((part, index) => (index % 2 === 1 ? element("code", {}, part) : part));
}

/**
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** Every other verdict is a plain failure. @type {Record<string, string>} */
const COLOURS = {
  accepted: "good", suboptimal: "near", "bad-format": "near", missing: "none", skipped: "none",
  unreadable: "open", unproven: "open", "judge-error": "open",
};

/** @param {any} result */
export function verdictLine(result) {
  const badge = element(`span.badge.${COLOURS[result.verdict] ?? "bad"}`, {}, result.verdict);
  return element("p.verdict", {}, badge, " ", ...prose(result.message));
}

/**
 * @param {any} result
 * @param {{start: string, goal: string}} puzzle Shown if the result has no boards.
 */
export function evidence(result, puzzle) {
  const { finding, boards, remarks = [] } = result.evidence;
  const panels = boards ?? [{ title: "start", board: result.start ?? puzzle.start }, { title: "goal", board: result.goal ?? puzzle.goal }];
  return element("div.evidence", {},
    verdictLine(result),
    finding && element("p", {}, ...prose(finding)),
    element("div.boards.steps", {}, ...panels.map((/** @type {any} */ { title, board, marked }) => boardTable(title, parseBoard(board), marked))),
    ...remarks.map((/** @type {string} */ remark) => element("p.quiet", {}, ...prose(remark))),
  );
}
