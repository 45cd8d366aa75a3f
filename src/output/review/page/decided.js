// What is decided about a student. Each part can be taken back, even after a restart.

import { button, element } from "./dom.js";

const SET_ASIDE = "These were made about other work, so they are set aside. A new decision replaces them.";

/**
 * @param {any} view
 * @param {(action: any) => unknown} decide
 */
export function decidedList(view, decide) {
  const item = (/** @type {any} */ { key, case: id, yaml, time }) =>
    element("li", {},
      element("pre", {}, yaml),
      element("small", {}, time ?? ""),
      button("Take back", null, () => decide({ kind: "remove", key, case: id })),
    );
  const isOverruled = view.submission.graded_with?.overrides !== undefined;
  return element("section.decided", {},
    view.decided.length > 0 && element("h3", {}, "Decided"),
    view.is_entry_set_aside && element("p", {}, SET_ASIDE, " ", button("Keep them for this work", null, () => decide({ kind: "renew" }))),
    element("ul", {}, ...view.decided.map(item)),
    isOverruled && element("p.quiet", {}, "The file given as --overrides also decides about this student, and wins where both set a key."),
  );
}
