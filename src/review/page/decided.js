// What is decided about a student. Each part can be taken back, even after a restart.

import { button, element } from "./dom.js";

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
    element("ul", {}, ...view.decided.map(item)),
    isOverruled && element("p.quiet", {}, "The file given as --overrides also decides about this student, and wins where both set a key."),
  );
}
