// The middle pane: the question, the tools that settle it, and what is decided so far.

import { element } from "../../report/html/elements.js";
import { address, button, counted, evidence, prose } from "./common.js";
import { answerForm, choiceList, handwritingForm, overrideForm, pointsForm, writtenBoards } from "./tools.js";

/** @typedef {import("./common.js").Subject} Subject */
/** @typedef {Pick<Subject, "view" | "question">} Asked */

/** @param {any} result */
const isDecided = (result) =>
  result.set_points !== undefined || (result.original !== undefined && result.verdict !== "unreadable");

/** The cases that a question still asks about. @param {Asked} asked @returns {any[]} */
export function openCases({ view: { cases, submission }, question }) {
  return cases.filter((/** @type {any} */ { id }, /** @type {number} */ index) => {
    const result = submission.results[index];
    return question?.cases ? question.cases.includes(id) : result.verdict !== "accepted" && !isDecided(result);
  });
}

/** The tool that most often settles this question. @param {Asked} asked */
export function likelyTool({ view: { submission }, question }) {
  if (question?.kind === "handwriting") return "handwriting";
  if (!submission.program) return ["nothing-to-judge", "unreadable", "overlooked-work"].includes(question?.kind) ? "answer" : "points";
  return question ? "override" : "points";
}

/** @param {Subject} subject */
function casePicker({ view, chosenCase, choose }) {
  const options = view.cases.map((/** @type {any} */ { id, hidden }, /** @type {number} */ index) => {
    const result = view.submission.results[index];
    const state = `${result.verdict}${isDecided(result) ? ", decided" : ""}`;
    return element("option", { value: id, selected: id === chosenCase.id }, `${id}${hidden ? " (hidden)" : ""}: ${state}`);
  });
  const picker = element("select", { name: "case", onchange: () => choose({ caseId: picker.value }) }, ...options);
  const step = (/** @type {number} */ by) => () => choose({ caseId: options.at((picker.selectedIndex + by) % options.length).value });
  const [previous, next] = [button("←", "[", step(-1)), button("→", "]", step(1))];
  [previous.ariaLabel, next.ariaLabel] = ["Previous case", "Next case"];
  return element("div.buttons.picker", {}, element("label", {}, "Case ", picker), previous, next);
}

/** @param {Subject} subject */
function tools(subject) {
  const all = [
    { name: "answer", tab: "Type the answer", key: "a", form: answerForm(subject) },
    { name: "points", tab: "Set points", key: "p", form: pointsForm(subject, openCases(subject)) },
    { name: "override", tab: "Override", key: "o", form: overrideForm(subject) },
  ];
  if (writtenBoards(subject.result).length > 0) {
    all.unshift({ name: "handwriting", tab: "Handwriting", key: "h", form: handwritingForm(subject) });
  }
  /** @param {string} wanted */
  const show = (wanted) => {
    all.forEach(({ name, form }, index) => {
      form.hidden = name !== wanted;
      tabs[index].ariaPressed = name === wanted;
    });
  };
  const tabs = all.map(({ name, tab, key, form }) => {
    form.id = name;
    return button(tab, key, () => {
      show(name);
      subject.choose({ tool: name });
      form.querySelector("input, textarea")?.focus();
    });
  });
  show(all.some(({ name }) => name === subject.tool) ? subject.tool : "answer");
  return element("div.tools", {}, element("div.tabs", {}, ...tabs), ...all.map(({ form }) => form));
}

/**
 * @param {any[]} others The rows of the other students with this cause.
 * @param {boolean} hasProposal
 */
function everyoneBox(others, hasProposal) {
  const box = element("input", { type: "checkbox", id: "everyone-alike" });
  box.dataset.key = "e";
  const withMore = others.filter(({ questions }) => questions > 1).length;
  return element("label.alike", {}, box, ` Also for ${counted(others.length, "other student")} with this cause `, element("kbd", {}, "e"),
    element("small", {}, others.map(({ name }) => name).join(", "), ". A typed answer is only ever for one student.",
      hasProposal && " A proposed override goes to those for whom the judge found the same.",
      withMore > 0 && ` Confirming or a whole score also closes the other questions of ${withMore} of them.`));
}

/** @param {any} view */
function heading({ student, name, labels, submission }) {
  const link = (/** @type {string} */ folder, /** @type {string} */ text) =>
    element("a", { href: address(folder, `${student}.html`), target: "_blank" }, text);
  return element("header", {},
    element("h2", {}, name, " ", element("span.points", {}, `${submission.score} of ${submission.max_score}`)),
    element("p.quiet", {}, ...labels.map((/** @type {string} */ label) => `${label} · `), link("evidence", "Every failure"), " · ", link("feedback", "Their page")),
  );
}

/**
 * @param {Subject} subject
 * @param {string | undefined} title The title of the question's group.
 * @param {any[]} others The rows of the other students with this cause.
 */
export function questionPane(subject, title, others) {
  const { view, question, chosenCase, result, decide } = subject;
  const rest = view.submission.questions.filter((/** @type {any} */ other) => other !== question);
  const confirm = button(`Confirm the score of ${view.submission.score}`, "c", () => decide({ kind: "confirm" }));
  confirm.id = "confirm";
  const renew = button("Keep what was decided before", "y", () => decide({ kind: "renew" }));
  renew.id = "renew";
  return [
    heading(view),
    (question || rest.length > 0) && element("section.card.attention", {},
      question && element("h3", {}, title),
      question && element("p.message", {}, ...prose(question.message)),
      ...rest.map((/** @type {any} */ { message }) => element("p.quiet", {}, "Also open: ", ...prose(message))),
      choiceList(subject),
      view.is_entry_set_aside && element("div", {},
        element("pre", {}, view.decided.map((/** @type {any} */ { yaml }) => yaml).join("")),
        element("p.quiet", {}, "This was decided before. Confirming the score removes the parts that are set aside.")),
      element("div.buttons", {}, view.is_entry_set_aside && renew, confirm),
      others.length > 0 && everyoneBox(others, Boolean(view.submission.adaptation)),
    ),
    casePicker(subject),
    tools(subject),
    element("h3", {}, `The verdict on ${chosenCase.id}`),
    evidence(result, chosenCase),
    result.evidence.search?.tree && treeFigure(subject),
    decidedList(subject),
  ];
}

/** @param {Subject} subject */
function treeFigure({ view, chosenCase, result }) {
  // The query makes the browser ask again when a typed answer has changed the tree.
  const src = `${address("trees", view.student, chosenCase.id)}?${encodeURIComponent(result.message)}`;
  return element("div.scroll", { tabIndex: 0 }, element("img", { src, alt: "The search tree, with its fault marked" }));
}

/** Each part can be taken back, even after a restart. @param {Subject} subject */
function decidedList({ view, decide }) {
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
