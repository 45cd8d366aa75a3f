// A verdict and its evidence.

import { boardTable, parseBoard } from "./boards.js";
import { element, prose } from "./dom.js";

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
 * @param {{start: string, goal: string}} puzzle It is shown where the result has no boards of its own.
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
