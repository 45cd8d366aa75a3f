// The question, the tools that settle it, and what is decided so far.

import { showFault } from "../../report/html/elements.js";
import { decide, othersWithCause } from "./actions.js";
import { answerTool } from "./answer.js";
import { sketch } from "./drawing.js";
import { handwritingTool, writtenBoards } from "./handwriting.js";
import { lateTool, markTool } from "./marking.js";
import { button, counted, evidence, focusTool, folded, prose, shownPoints } from "./parts.js";
import { address, allDrafts, draftOf, isDecided, itemsOf, loaded, request, rowOf, setDraft, state, update, updateShown, workOf } from "./state.js";
import { choiceList, overrideTool, pointsTool } from "./tools.js";

/** The judge's own sentence has the override as YAML, and the choices say it in words. */
const ABOUT_A_PROPOSAL = "The program does not fit the lab as it is, but the judge has found a way to run it.";

/** Who is on the screen, and what the judge asks. @param {Subject} subject */
export function askedPane({ view: { student, name, labels, components, submission, caution }, question }) {
  /** @type {(folder: string, text: string) => Sketch} */
  const link = (folder, text) => sketch("a", { href: address(folder, `${student}.html`), target: "_blank" }, text);
  /** @param {Question} asked */
  const wording = ({ kind, message }) => prose(kind === "proposed-override" ? ABOUT_A_PROPOSAL + (caution ? ` But ${caution}.` : "") : message);
  const title = itemsOf(state.queue).find((item) => item.question.id === question?.id)?.group.title;
  const others = submission.questions.filter((other) => other !== question && !other.item);
  return sketch("section", { id: "asked", key: student, onshown: () => scrollTo(0, 0) },
    sketch("h2", {}, name, " ", sketch("span.points", {}, `${shownPoints(submission.score)} of ${shownPoints(submission.max_score)}`)),
    components && sketch("p.components", {}, components),
    sketch("p.quiet", {}, ...labels.map((label) => `${label} · `), link("evidence", "Every failure"), " · ", link("feedback", "Their page")),
    (question || others.length > 0) && sketch("div.card.attention", {},
      question && sketch("h3", {}, title, (question.case ?? question.item) && `: ${question.case ?? question.item}`),
      question && !question.item && sketch("p.asked", {}, ...wording(question)),
      ...others.map((other) => sketch("p.quiet", {}, "Also open: ", other.case && `${other.case}: `, ...wording(other)))),
  );
}

/** @param {Subject} subject */
export function decisionPane(subject) {
  const { view, chosenCase, result } = subject;
  /** @type {Tool<any>[]} */
  const tools = [...(writtenBoards(result).length > 0 ? [handwritingTool] : []), answerTool, pointsTool, overrideTool,
    ...(view.submission.marks ? [markTool] : []), ...(view.late_rule ? [lateTool] : [])];
  /** @type {Tool<any>} */
  const tool = tools.find(({ name }) => name === subject.tool) ?? answerTool;
  const draft = draftOf(tool, subject);
  const form = tool.form(subject, draft);
  /** @param {Tool<unknown>} tool */
  const tab = ({ name, label, key }) => button(label, key, () => {
    updateShown({ tool: name });
    focusTool();
  }, { "aria-pressed": `${name === tool.name}` });
  // Beside a mark, a digit must not accept a proposal.
  const isAboutVerdicts = !tool.isBesideTheVerdicts;
  return sketch("main", { id: "question", key: view.student, tabindex: -1 },
    changeWarning(subject, tool, draft),
    isAboutVerdicts && Boolean(rowOf(state.queue, view.student)?.questions_about_verdicts) && oneKeyDecisions(subject),
    isAboutVerdicts && casePicker(subject),
    sketch("div.tools", {},
      sketch("div.tabs", {}, ...tools.map(tab)),
      { ...form, properties: { ...form.properties, id: tool.name, key: draft.name } },
      draft.isBegun && button("Discard what I typed", undefined, () => setDraft(draft.name), { id: "discard" })),
    draftsWithoutCase(view),
    isAboutVerdicts && sketch("h3", {}, `The verdict on ${chosenCase.id}`),
    isAboutVerdicts && evidence(result, chosenCase),
    isAboutVerdicts && result.evidence.search?.tree && treeFigure(subject),
    decidedList(subject),
  );
}

/**
 * Nothing is saved while this stands.
 * @param {Subject} subject
 * @param {Tool<unknown>} tool
 * @param {Draft<unknown>} draft
 */
function changeWarning({ view, seenWork }, tool, draft) {
  const hasOtherWork = seenWork !== workOf(view);
  /** @param {() => void} settleDraft */
  const goOn = (settleDraft) => () => {
    settleDraft();
    updateShown({ seenWork: workOf(view) });
    update({ notice: null });
    focusTool();
  };
  const what = hasOtherWork ? `${view.name} has handed in other work, which is now on show.` : "The work, its results or a decision have changed since you began to type.";
  return (hasOtherWork || draft.isStale) && sketch("div.changed.near", { role: "alert" },
    sketch("p", {}, what, " Nothing is saved until you have looked again."),
    sketch("div.buttons", {},
      !draft.isStale && button("I have looked", undefined, goOn(() => {})),
      draft.isStale && !tool.isTiedToBasis && button("Keep what I typed", undefined, goOn(draft.keep)),
      draft.isStale && button("Discard what I typed", undefined, goOn(() => setDraft(draft.name)))));
}

/** What was typed for a case that has since been renamed or removed. @param {WorkView} view */
function draftsWithoutCase({ student, cases }) {
  const lost = allDrafts().filter(({ place }) => place.student === student && cases.every(({ id }) => id !== place.caseId));
  return sketch("div", {}, ...lost.map(({ name, place, values }) => sketch("div.card", {},
    `You typed this for ${place.caseId}, which is no longer a case.`,
    sketch("pre", {}, Object.values(Object(values)).filter((value) => typeof value === "string").join("\n")),
    button("Discard it", undefined, () => setDraft(name)))));
}

/** @param {Subject} subject */
function oneKeyDecisions(subject) {
  const { submission, decided, is_entry_set_aside: isSetAside } = subject.view;
  const others = subject.question?.item ? [] : subject.sharedWith ?? othersWithCause(subject);
  return sketch("section.quick", {},
    choiceList(subject),
    isSetAside && sketch("div", {},
      sketch("pre", {}, decided.map(({ yaml }) => yaml).join("")),
      sketch("p.quiet", {}, "This was decided before. Confirming the score removes the parts that are set aside.")),
    sketch("div.buttons", {},
      isSetAside && button("Keep what was decided before", "y", () => decide({ kind: "renew" }), { id: "renew" }),
      button(`Confirm the score of ${shownPoints(submission.score)}`, "c", () => decide({ kind: "confirm" }), { id: "confirm" })),
    others.length > 0 && sketch("label.alike", {},
      sketch("input", { type: "checkbox", id: "everyone-alike", "data-key": "e", checked: Boolean(subject.sharedWith),
        onchange: () => updateShown({ sharedWith: subject.sharedWith ? undefined : others }) }),
      ` Also for ${counted(others.length, "other student")} with this cause `, sketch("kbd", {}, "e"),
      subject.sharedWith && sketch("small", {}, others.map(({ row }) => row.name).join(", "),
        ". Only their open questions with this cause are settled, and never by a typed answer.")),
  );
}

/** @param {Subject} subject */
function casePicker({ view: { cases, submission }, chosenCase }) {
  const options = cases.map(({ id, hidden }, index) => {
    const result = submission.results[index];
    return sketch("option", { value: id }, `${id}${hidden ? " (hidden)" : ""}: ${result.verdict}${isDecided(result) ? ", decided" : ""}`);
  });
  const index = cases.findIndex(({ id }) => id === chosenCase.id);
  const step = (/** @type {number} */ by) => () => updateShown({ caseId: cases[(index + by + cases.length) % cases.length].id });
  const onchange = (/** @type {any} */ { target }) => updateShown({ caseId: target.value });
  return sketch("div.buttons.picker", {},
    sketch("label", {}, "Case ", sketch("select", { name: "case", value: chosenCase.id, onchange }, ...options)),
    button("←", "[", step(-1), { "aria-label": "Previous case" }),
    button("→", "]", step(1), { "aria-label": "Next case" }));
}

/** @param {Subject} subject */
function treeFigure({ view, chosenCase }) {
  const path = address("trees", view.student, chosenCase.id);
  const load = async () => new DOMParser().parseFromString(await (await request(path)).text(), "image/svg+xml").documentElement;
  const { value: figure } = loaded("tree", [path, view.revision], load);
  return figure && sketch("div.scroll.search-tree", { key: figure, tabindex: 0, onshown: showFault }, figure);
}

/** A time that a person wrote in another form stays as it is. @param {string} time */
const localTime = (time) =>
  (/^\d{4}-\d\d-\d\dT[\d:]+Z$/.test(time) ? new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" }) : time);

/** Each part can be taken back, even after a restart. @param {Subject} subject */
function decidedList({ view }) {
  /** @param {Decided} decided */
  const item = ({ key, case: id, words, yaml, time }) => sketch("li", {},
    words ? sketch("div", {}, sketch("p", {}, ...prose(words)), folded("YAML", yaml)) : sketch("pre", {}, yaml),
    sketch("small", {}, time && localTime(time)),
    button("Take back", undefined, () => decide({ kind: "remove", key, case: id })));
  const isOverruled = view.submission.graded_with?.overrides !== undefined;
  return sketch("section.decided", {},
    view.decided.length > 0 && sketch("h3", {}, "Decided"),
    sketch("ul", {}, ...view.decided.map(item)),
    isOverruled && sketch("p.quiet", {}, "The file given as --overrides also decides about this student, and wins where both set a key."),
  );
}
