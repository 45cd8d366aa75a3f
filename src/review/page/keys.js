// The keyboard. A control says which key works it in `data-key`, and shows that key beside its label.

import { find } from "./dom.js";

const FIELDS = "textarea, select, input:not([type=checkbox])";

/** @param {KeyboardEvent} event */
function onKey(event) {
  const target = /** @type {HTMLElement} */ (event.target);
  if (event.defaultPrevented || event.isComposing) return;
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
    target.closest("form")?.requestSubmit();
  } else if (event.key === "Escape") {
    find("#question").focus();
  } else {
    // Some keyboards type `[` with AltGr, which counts as Ctrl and Alt.
    const isBrowsers = (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
    // A key that is held down must not settle one question after another.
    const isHeld = event.repeat && !"jk[]".includes(event.key);
    const control = find(`[data-key="${CSS.escape(event.key)}"]`);
    if (isBrowsers || isHeld || target.matches(FIELDS) || !control?.checkVisibility()) return;
    if (control.matches("button, input, summary")) control.click();
    else control.focus();
  }
  event.preventDefault();
}

export function startKeys() {
  addEventListener("keydown", onKey);
  addEventListener("submit", (event) => event.preventDefault());
}
