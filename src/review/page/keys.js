// Hot keys, and the guards against pressing one by mistake. A control names its key in `data-key`.

import { sketch } from "./drawing.js";
import { find } from "./parts.js";
import { pace, state, update } from "./state.js";

/** A hot key that comes this soon after typing, or after news, is not meant for what is on the screen. */
const PAUSE_MILLISECONDS = 1000;
/** A press that is repeated this soon after a decision is a double click or a bounce. */
const REPEAT_MILLISECONDS = 400;
const FIELDS = "textarea, select, .tiles, input:not([type=checkbox])";
/** These change nothing, so they may be held down. */
const MOVING_KEYS = "jk[]";

const KEYS = [
  ["j k", "Next and previous question"],
  ["[ ]", "Previous and next case"],
  ["/", "Find a student"],
  ["Esc", "Leave a field, so that these keys work"],
  ["a b", "Type the answer; move the blank on the board with the arrow keys"],
  ["h", "Settle handwriting"],
  ["p", "Set points"],
  ["o s r", "Edit the override; save it; run the work again"],
  ["Ctrl+Enter", "Save what you typed, or try an override"],
  ["1…9", "Accept a proposal or a reading"],
  ["c", "Confirm the score"],
  ["y", "Keep a decision that was set aside"],
  ["e", "Share the next decision with everyone with this cause"],
  ["u U", "Undo this tab's last decision; redo it"],
  ["f v", "Next file; scroll the file"],
  ["z t", "Zoom and turn a picture"],
  ["m", "Grade the file on show"],
  ["?", "Show or hide this list"],
];

export function keyList() {
  const row = (/** @type {string[]} */ [keys, meaning]) =>
    sketch("div", {}, sketch("dt", {}, ...keys.split(" ").map((key) => sketch("kbd", {}, key))), sketch("dd", {}, meaning));
  return sketch("dl", { id: "keys", "aria-label": "Keys" }, ...KEYS.map(row));
}

/**
 * Whether this press repeats the one that has just made a decision.
 * @param {string} press
 * @param {boolean} isDouble Whether the browser takes it for a double click.
 */
function isRepeat(press, isDouble = false) {
  const { lastPress, decision } = pace;
  if (!isDouble) pace.lastPress = press;
  const isSoon = press === lastPress && performance.now() - decision.endedAt < REPEAT_MILLISECONDS;
  return lastPress === decision.press && (isDouble || isSoon);
}

/** @param {MouseEvent} event */
export function onClick(event) {
  // A click that a key made has no count.
  if (event.detail === 0) return;
  if (isRepeat(`${event.screenX} ${event.screenY}`, event.detail > 1)) {
    event.preventDefault();
    event.stopPropagation();
  }
  pace.disturbedAt = -Infinity;
}

/** @param {KeyboardEvent} event */
export function onKey(event) {
  const { key } = event;
  const target = /** @type {HTMLElement} */ (event.target);
  if (event.defaultPrevented || event.isComposing || ["Control", "Meta", "Shift"].includes(key)) return;
  // Some keyboards type `[` with AltGr, which counts as Ctrl and Alt.
  const isCommand = (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
  const isUnmeant = isRepeat(key) || event.repeat;
  if (key === "Escape") {
    pace.disturbedAt = -Infinity;
    update({ showsKeys: false });
    find("#question")?.focus();
  } else if (key === "Enter" && isUnmeant && !target.matches("textarea")) {
    event.preventDefault();
  } else if (key === "Enter" && isCommand) {
    event.preventDefault();
    if (!isUnmeant) find(".tools form")?.requestSubmit();
    if (target.matches(FIELDS)) pace.disturbedAt = performance.now();
  } else if (!isCommand && target.matches(FIELDS)) {
    pace.disturbedAt = performance.now();
    if (state.actions > 0 && key.length === 1 && target.matches(".tools *")) {
      event.preventDefault();
      pace.typedAhead += key;
    }
  } else if (!isCommand && !(key === "Enter" && target.matches("a, button, summary"))) {
    pressHotKey(event, isUnmeant);
  }
}

/**
 * @param {KeyboardEvent} event
 * @param {boolean} isUnmeant
 */
function pressHotKey(event, isUnmeant) {
  const selector = `[data-key="${CSS.escape(event.key)}"]`;
  // The tiles 10 to 15 of a doubtful cell have letters that are also keys elsewhere.
  const control = find(`.tools form ${selector}`) ?? find(selector);
  if (!control) {
    // A letter that is no key shows that the grader is typing, and believes the cursor to be in a field.
    if (/^\p{L}$/u.test(event.key)) pace.disturbedAt = performance.now();
    return;
  }
  event.preventDefault();
  if (performance.now() - pace.disturbedAt < PAUSE_MILLISECONDS) return;
  if (isUnmeant && !MOVING_KEYS.includes(event.key)) return;
  if (control.matches("button, [type=checkbox]")) control.click();
  else control.focus();
}
