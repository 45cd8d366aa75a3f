// Deciding without an answer of the grader's: the judge's proposals, points, and an override.

import { decide } from "./actions.js";
import { sketch } from "./drawing.js";
import { badge, boundTo, button, counted, evidence, folded, prose, shownPoints, submitButton } from "./parts.js";
import { address, messageOf, openCases, post, state, update, workOf } from "./state.js";

// What the judge found, for the grader to choose with one key: ways to run the work, and possible readings

/** @typedef {{label: string, action: Action, details: Part[]}} Choice */

const MAX_KEYS = 9;

/** @param {Subject} subject @returns {Choice[]} */
function proposals({ view: { proposals, cases_maximum: most } }) {
  return proposals.map(({ name, score, words, yaml }) => ({
    label: `Accept ${name}: ${score} of ${most}`,
    action: { kind: "add-keys", yaml, isProposed: true },
    details: [sketch("p", {}, ...prose(words)), folded("YAML", yaml)],
  }));
}

/** Each possible reading of the answer to the chosen case, with its verdict. @param {Subject} subject @returns {Choice[]} */
function readings({ chosenCase, result: { rivals = [] } }) {
  /** @type {Choice[]} */
  const choices = rivals.flatMap(({ line, verdict, answer: text }) => (text && verdict ? {
    label: `Take the answer on line ${line}`,
    action: { kind: "answer", case: chosenCase.id, text },
    details: [" ", badge(verdict), sketch("pre", {}, text)],
  } : []));
  /** @type {(end: string) => Choice} */
  const takeAlways = (end) => ({ label: `Take the ${end} answer to every case`, action: { kind: "add-keys", yaml: `take: ${end}` }, details: [] });
  return rivals.length > 1 ? [...choices, takeAlways("first"), takeAlways("last")] : choices;
}

/** @param {Subject} subject */
export function choiceList(subject) {
  const isProposed = subject.view.proposals.length > 0;
  const diff = isProposed && subject.view.submission.adaptation?.diff;
  /** @type {(choice: Choice, index: number) => Sketch} */
  const item = ({ label, action, details }, index) => {
    const choose = button(label, index < MAX_KEYS ? `${index + 1}` : undefined, () => decide(action));
    return sketch("li", {}, details.length > 0 ? { ...choose, tag: "button.primary" } : choose, ...details);
  };
  return sketch("ol.choices", {},
    ...(isProposed ? proposals(subject) : readings(subject)).map(item),
    diff && sketch("li", {}, folded("How it changes a copy of the source", diff)));
}

// Points for a case, for the question's cases or for the whole work, with a comment

/**
 * What points are for, with the most that they can be and what is saved.
 * @param {WorkView} view
 * @param {string[]} ids The cases. With none, the points are for the whole work.
 */
function scopeOf({ cases, submission }, ids) {
  const indices = [...cases.keys()].filter((index) => ids.includes(cases[index].id));
  const most = shownPoints(Math.min(submission.max_score, ...indices.map((index) => cases[index].points)));
  const { set_points: points, comment } = submission.results[indices[0]] ?? {};
  const scope = { name: "cases", label: `each of the ${ids.length} open cases`, ids, most, points: "", comment: "" };
  if (ids.length > 1) return scope;
  if (ids.length === 1) return { ...scope, name: "case", label: `${ids[0]}, of ${most}`, points: `${points === undefined ? "" : shownPoints(points)}`, comment: comment ?? "" };
  return { ...scope, name: "score", label: `the whole work${submission.marks ? " with its rubric" : ""}, of ${most}`, points: `${submission.set_score ?? ""}`, comment: submission.comment ?? "" };
}

/**
 * A draft names its cases, so that it stays theirs while the grader looks at others.
 * @type {Tool<{ids: string[], points: string, comment: string, isBonus: boolean}>}
 */
export const pointsTool = {
  name: "points",
  label: "Set points",
  key: "p",
  topic: () => null,
  basis: ({ view: { cases, submission: { results, set_score: score, comment } } }) =>
    [score, comment, results.map((result, index) => [cases[index].points, result.verdict, result.set_points, result.comment])],
  saved({ view, question, chosenCase, result }) {
    const isAboutCase = question?.case || result.set_points !== undefined;
    const { ids, points, comment } = scopeOf(view, isAboutCase ? [chosenCase.id] : []);
    return { ids, points, comment, isBonus: false };
  },

  form({ view, question, chosenCase }, draft) {
    const { ids, comment, isBonus } = draft.values;
    const [scope, points] = [scopeOf(view, ids), Number(draft.values.points)];
    const open = question ? openCases(view, question) : [];
    const offered = [[], [chosenCase.id], ...(open.length > 1 ? [open] : [])].map((cases) => scopeOf(view, cases));
    const isOffered = offered.some((other) => `${other.ids}` === `${ids}`);
    if (!isOffered) scope.name = "drafted";
    const scopes = isOffered ? offered : [...offered, scope];
    /** What is saved for another scope replaces only what the grader has not typed. @param {any} event */
    const onchange = ({ target }) => {
      const next = scopes[target.selectedIndex];
      const typed = (/** @type {"points" | "comment"} */ field) => (draft.values[field] === scope[field] ? next : draft.values)[field];
      draft.edit({ ids: next.ids, points: typed("points"), comment: typed("comment") });
    };
    const given = { points, comment, is_bonus: isBonus, keeps_comment: ids.length > 1 };
    const onsubmit = () =>
      decide(ids.length === 0 ? { kind: "score", ...given } : { kind: "points", cases: ids, isForOpenCases: ids.length > 1, ...given }, draft);
    return sketch("form", { onsubmit },
      sketch("div.buttons", {},
        sketch("label", {}, "Points ", sketch("input", { name: "points", type: "number", min: 0, step: "any", required: true, ...boundTo(draft, "points") })),
        sketch("label", {}, "for ",
          sketch("select", { name: "scope", value: scope.name, onchange }, ...scopes.map(({ name, label }) => sketch("option", { value: name }, label))))),
      points > scope.most && sketch("label.near", {},
        sketch("input", { type: "checkbox", name: "bonus", checked: isBonus, onchange: () => draft.edit({ isBonus: !isBonus }) }),
        ` Bonus: I mean to give more than ${scope.most}`),
      sketch("label", {}, "A comment for the student", sketch("textarea", { name: "comment", rows: 2, ...boundTo(draft, "comment") })),
      submitButton("Save the points"));
  },
};

// The grader edits how the work is run, and tries that before saving it

const EXAMPLE_OVERRIDE = 'main: astar.py\ninput: "{start_line}\\n"';

/**
 * @param {Submission} tried The submission as the override would grade it.
 * @param {Case[]} cases
 */
function trialReport(tried, cases) {
  const failed = tried.results.findIndex(({ verdict }) => verdict !== "accepted");
  const { output, errors } = tried.results[failed]?.printed ?? {};
  const left = `, and has ${counted(tried.questions.length, "question")}`;
  return sketch("div", {},
    sketch("p.headline", {}, `With this override it scores ${shownPoints(tried.score)} of ${shownPoints(tried.max_score)}${left}. Nothing is saved yet.`),
    failed >= 0 && sketch("h3", {}, `Its first failure: ${cases[failed].id}`),
    failed >= 0 && evidence(tried.results[failed], cases[failed]),
    ...[output, errors].map((text) => text && sketch("pre", {}, text)));
}

/** @type {Tool<{yaml: string}>} */
export const overrideTool = {
  name: "override",
  label: "Override",
  key: "o",
  topic: () => null,
  basis: ({ view }) => view.run_keys,
  saved: ({ view }) => ({ yaml: view.run_keys || (view.proposals.at(0)?.yaml ?? "") }),

  form({ view }, draft) {
    const { yaml } = draft.values;
    const topic = JSON.stringify([view.student, workOf(view), yaml]);
    const trial = state.trial?.topic === topic ? state.trial : null;
    /** @param {"try" | "run"} route */
    const run = async (route) => {
      update({ trial: { topic, message: "Running…" } });
      // A run takes as long as the student's program does.
      const ending = await post(address(route, view.student), { yaml }, { signal: null }).then(
        (tried) => (route === "try" ? { tried } : { message: "It was run again, with the saved override." }),
        (error) => ({ message: `Not run: ${messageOf(error)}` }));
      if (state.trial?.topic === topic) update({ trial: { topic, ...ending } });
    };
    return sketch("form", { onsubmit: () => run("try") },
      sketch("p.quiet", {}, ...prose("Keys such as `main`, `command`, `flags`, `input`, `output` and `encoding`, in YAML.")),
      sketch("textarea", { name: "override", rows: 4, spellcheck: "false", autocapitalize: "off", "aria-label": "The override",
        placeholder: EXAMPLE_OVERRIDE, ...boundTo(draft, "yaml") }),
      sketch("div.buttons", {},
        { ...submitButton("Try it"), tag: "button.try" },
        { ...button("Save the override", "s", () => decide({ kind: "set-keys", yaml }, draft)), tag: "button.primary" },
        button("Run again", "r", () => run("run"))),
      sketch("output.trial", {}, trial?.message && sketch("p", {}, ...prose(trial.message)), trial?.tried && trialReport(trial.tried, view.cases)));
  },
};
