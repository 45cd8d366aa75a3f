// Hot keys, and the guards against pressing one by mistake. A control names its key in `data-key`.

import { sketch } from "./drawing.js";
import { find } from "./parts.js";
import { state, update } from "./state.js";

/** A key that changes a grade waits this long, as it may be the first letter of a word. */
const WORD_MILLISECONDS = 300;
/** Letters that were taken for a word go on being one, until a pause of this length. */
const PAUSE_MILLISECONDS = 1000;
/** A click or a key that is repeated this soon after its decision is not about the next question. */
const REPEAT_MILLISECONDS = 700;
/** A finger does not tap the same pixel twice. */
const REPEAT_PIXELS = 24;
const DECIDING_KEYS = "cysmruU0123456789=";
/** These change nothing, so they may be held down. */
const MOVING_KEYS = "jk[]";
const FIELDS = "textarea, select, .tiles, input:not([type=checkbox])";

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
  ["g l", "Mark the rubric; set or waive the days late"],
  ["0…9 = n", "Give that mark; full marks; type any mark"],
  ["w A…L", "Write the mark's comment; take a saved one"],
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

/** @type {MouseEvent | KeyboardEvent | null} */
let lastPress = null;
/** The letters that were typed outside a field, and have not been acted on. */
let word = { letters: "", timer: 0 };

/** Whether the press before this one made a decision just now, in the same way. @param {MouseEvent | KeyboardEvent} press */
function repeatsDecision(press) {
  const last = lastPress;
  lastPress = press;
  const isAlike = last instanceof MouseEvent && press instanceof MouseEvent
    ? Math.hypot(press.screenX - last.screenX, press.screenY - last.screenY) < REPEAT_PIXELS
    : last instanceof KeyboardEvent && press instanceof KeyboardEvent && last.key === press.key;
  return isAlike && last !== null && last.timeStamp < state.decidedAt && press.timeStamp < state.decidedAt + REPEAT_MILLISECONDS;
}

/** After an edit, the same press is a new one. */
export const onInput = () => (lastPress = null);

/** Returns the waiting letters, and forgets them. */
function takeWord() {
  const { letters, timer } = word;
  clearTimeout(timer);
  word = { letters: "", timer: 0 };
  return letters;
}

/** A clicked button takes no focus, or a space that is typed later would press it again. @param {MouseEvent} event */
export function onMouseDown(event) {
  if (event.target instanceof Element && event.target.closest("button")) event.preventDefault();
}

/** @param {MouseEvent} event */
export function onClick(event) {
  // A click that a key made has no count.
  if (event.detail === 0) return;
  takeWord();
  if (repeatsDecision(event)) {
    event.preventDefault();
    event.stopPropagation();
  }
}

/** @param {KeyboardEvent} event */
export function onKey(event) {
  const { key } = event;
  const target = /** @type {HTMLElement} */ (event.target);
  if (event.isComposing || ["Control", "Meta", "Shift"].includes(key)) return;
  // Some keyboards type `[` with AltGr, which counts as Ctrl and Alt.
  const isCommand = (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
  if (key === "Enter") return onEnter(event, target, isCommand);
  const isRepeated = repeatsDecision(event) && DECIDING_KEYS.includes(key);
  if (key === "Escape") {
    takeWord();
    update({ showsKeys: false });
    find("#question")?.focus();
  } else if (event.defaultPrevented || isCommand || (key.length > 1 && key !== "Backspace")) {
    return;
  } else if (!target.matches(FIELDS)) {
    if (!isRepeated) onHotKey(event);
  } else if (state.pendingActions > 0 && target.matches(".tools *")) {
    event.preventDefault();
    update({ typedAhead: key === "Backspace" ? state.typedAhead.slice(0, -1) : state.typedAhead + key });
  }
}

/**
 * @param {KeyboardEvent} event
 * @param {HTMLElement} target
 * @param {boolean} isCommand
 */
function onEnter(event, target, isCommand) {
  const isUnmeant = repeatsDecision(event) || event.repeat || takeWord() !== "";
  if (!isCommand && target.matches("textarea")) return;
  const isForBrowser = !isCommand && target.matches(`a, button, summary, ${FIELDS}`);
  if (isUnmeant || !isForBrowser) event.preventDefault();
  if (isUnmeant || isForBrowser) return;
  if (isCommand) find(".tools form")?.requestSubmit();
  else controlFor("Enter")?.click();
}

/** The tiles 10 to 15 of a doubtful cell have letters that are also keys elsewhere. @param {string} key */
function controlFor(key) {
  const selector = `[data-key="${CSS.escape(key)}"]`;
  return find(`.tools form ${selector}`) ?? find(selector);
}

/** @param {KeyboardEvent} event */
function onHotKey(event) {
  const { key } = event;
  const control = controlFor(key);
  // A digit marks and moves on, so the rest of a slowly typed 3.5 must not reach the next student.
  const isLatePoint = ".,".includes(key) && !word.letters && find(".marking") !== null;
  if (isLatePoint) {
    update({ notice: { message: "A digit by itself is a whole mark. For a fraction, undo with `u` if need be, and press `n` first.", colour: "bad" } });
  } else if (!control && !word.letters && !/^[\p{L}\d]$/u.test(key)) {
    return;
  }
  event.preventDefault();
  if (event.repeat && !MOVING_KEYS.includes(key)) return;
  const letters = takeWord() + (key === "Backspace" ? "" : key);
  const isHot = control && (letters.length <= 1 || /^(u+|U+)$/.test(letters));
  if (!isHot) {
    typeWord(letters);
  } else if (DECIDING_KEYS.includes(key) && !control.closest(".keypad")) {
    const onScreen = () => `${state.shown?.student} ${state.shown?.caseId} ${state.shown?.view.revision}`;
    const seen = onScreen();
    const press = () => [...takeWord()].forEach(() => onScreen() === seen && controlFor(key)?.click());
    word = { letters, timer: setTimeout(press, WORD_MILLISECONDS) };
  } else if (control.matches("button, [type=checkbox]")) {
    control.click();
  } else {
    control.focus();
  }
}

/** The grader is typing with no cursor. The letters go into the answer if that is on show, and a number into the mark. @param {string} letters */
function typeWord(letters) {
  const field = state.pendingActions === 0 && find(/^\d[\d.,]*$/.test(letters) ? "[name=answer], [name=number]" : "[name=answer]");
  if (field) {
    field.focus();
    document.execCommand("insertText", false, letters);
  } else {
    word = { letters, timer: setTimeout(takeWord, PAUSE_MILLISECONDS) };
  }
}
