// What the verdicts have no part in: the marks for the rubric's items, and the days late.

import { decide } from "./actions.js";
import { sketch } from "./drawing.js";
import { boundTo, button, counted } from "./parts.js";
import { state, updateShown } from "./state.js";

const DIGITS = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];
const COMMENT_KEYS = "ABCDEFGHIJKL";
const ABOUT_SOURCE = /code|source|style|implement|design|comment|quality|代码|源码|注释/i;
const REPORT_NAME = /report|write.?up|报告/i;

/** The item that is being marked. @param {Shown} shown */
export const itemOf = ({ view: { submission: { marks = [] } }, item }) => marks.find((mark) => mark.item === item) ?? marks[0];

/** @param {string} name */
const endingOf = (name) => name.slice(name.lastIndexOf(".")).toLowerCase();

/**
 * Tests for the file to mark, from the likeliest. The grader's last choice for this item comes first.
 * @param {Shown} shown
 * @returns {((name: string) => boolean)[]}
 */
export function filesToMark(shown) {
  const { item } = itemOf(shown);
  const last = state.markedFiles[item] ?? "";
  const isMain = (/** @type {string} */ name) => name === shown.view.submission.program?.main;
  const wasSource = last !== "" && !/\.(pdf|docx|odt|md|txt|html?|xlsx|ods|png|jpe?g)$/i.test(last);
  const isDocument = (/** @type {string} */ name) => /\.(pdf|docx|odt|md|txt|html?)$/i.test(name);
  return [
    (name) => name.toLowerCase() === last.toLowerCase(),
    (name) => wasSource && isMain(name),
    (name) => last !== "" && endingOf(name) === endingOf(last) && REPORT_NAME.test(name) === REPORT_NAME.test(last),
    (name) => last === "" && ABOUT_SOURCE.test(item) && isMain(name),
    (name) => isDocument(name) && name.toLowerCase().includes(item.toLowerCase()),
    (name) => isDocument(name) && REPORT_NAME.test(name),
    (name) => /\.(pdf|docx|odt)$/i.test(name),
    (name) => /\.md$|readme/i.test(name),
    isMain,
    isDocument,
  ];
}

/**
 * A field for a number that has no key. Digits that are typed in a row go into it.
 * @param {string} label
 * @param {string} pattern
 * @param {Draft<{number: string}>} draft
 */
const numberField = (label, pattern, draft) => sketch("div.buttons", {},
  sketch("label", {}, label, " ", sketch("kbd", {}, "n"), " ",
    sketch("input", { name: "number", inputmode: "decimal", autocomplete: "off", size: 5, required: true, pattern, "data-key": "n",
      onfocus: (/** @type {any} */ { target }) => target.select(), ...boundTo(draft, "number") })),
  sketch("button.primary", { "data-key": "Enter" }, "Save ", sketch("kbd", {}, "Enter")));

/** @type {Tool<{number: string, comment: string, isBonus: boolean}>} */
export const markTool = {
  name: "mark",
  label: "Rubric",
  key: "g",
  isBesideTheVerdicts: true,
  topic: (subject) => itemOf(subject).item,
  basis: (subject) => itemOf(subject),
  saved: (subject) => ({ number: `${itemOf(subject).points ?? ""}`, comment: itemOf(subject).comment ?? "", isBonus: false }),

  form(subject, draft) {
    const { submission: { marks = [], set_score: setScore }, saved_comments: savedComments } = subject.view;
    const { item, description, points: given, max_points: most } = itemOf(subject);
    const { comment, isBonus } = draft.values;
    const typed = Number(draft.values.number.replace(",", "."));
    /** @param {number} points */
    const give = (points) => decide({ kind: "mark", item, points, comment, is_bonus: isBonus }, draft);
    /** @type {(points: number, key: string, label?: string) => Sketch} */
    const markButton = (points, key, label = "") => button(label, key, () => give(points), { "aria-pressed": `${points === given}` });
    // The 1 of 15 must not be taken for a mark.
    const digits = DIGITS.filter((digit) => digit <= most && (digit === 0 || digit * 10 > most));
    /** @type {(saved: [string, number], index: number) => Sketch} */
    const savedComment = ([text, points], index) => sketch("li", {},
      button(`${text} (${points})`, COMMENT_KEYS[index], () => draft.edit({ comment: text, number: `${points}` }), { "aria-pressed": `${text === comment}` }));
    return sketch("form.marking", { onsubmit: () => give(typed) },
      sketch("div.buttons", {}, ...marks.map((mark) =>
        button(`${mark.item}: ${mark.points ?? "–"} of ${mark.max_points}`, undefined, () => updateShown({ item: mark.item }), { "aria-pressed": `${mark.item === item}` }))),
      description && sketch("p", {}, description),
      setScore !== undefined && sketch("p.near", {}, "The whole score is set by hand, so a mark does not change it."),
      sketch("div.buttons.digits", {}, ...digits.map((digit) => markButton(digit, `${digit}`)), markButton(most, "=", `All ${most}`)),
      numberField("Any mark", "\\d+([.,]\\d*)?|[.,]\\d+", draft),
      typed > most && sketch("label.near", {},
        sketch("input", { type: "checkbox", name: "bonus", checked: isBonus, onchange: () => draft.edit({ isBonus: !isBonus }) }),
        ` Bonus: I mean to give more than ${most}`),
      sketch("label", {}, "A comment for the student ", sketch("kbd", {}, "w"), sketch("small", {}, " Then Esc, and the mark's key."),
        sketch("textarea", { name: "comment", rows: 2, "data-key": "w", ...boundTo(draft, "comment") })),
      sketch("ul.saved", {}, ...(savedComments[item] ?? []).map(savedComment)));
  },
};

/** @type {Tool<{number: string}>} */
export const lateTool = {
  name: "late",
  label: "Late",
  key: "l",
  isBesideTheVerdicts: true,
  topic: () => null,
  basis: ({ view }) => [view.late_rule, view.submission.lateness?.days],
  saved: () => ({ number: "" }),

  form({ view: { submission: { handed_in: handedIn, lateness }, late_rule: rule } }, draft) {
    /** @param {number} days */
    const give = (days) => decide({ kind: "days-late", days }, draft);
    const stated = handedIn?.time ? `Handed in ${handedIn.time}` : "The download states no time";
    return sketch("form.marking", { onsubmit: () => give(Number(draft.values.number)) },
      sketch("p", {}, `Due ${rule?.due}. ${stated}. It now counts as ${counted(lateness?.days ?? 0, "day")} late.`),
      sketch("div.buttons.digits", {}, ...DIGITS.map((days) => button(days === 0 ? "Waive" : "", `${days}`, () => give(days)))),
      numberField("Any number of days", "\\d{1,4}", draft));
  },
};
