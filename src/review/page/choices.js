// What the judge found, for the grader to choose with one key: ways to run the work, and rival answers.

import { address, get, post } from "./api.js";
import { button, element } from "./dom.js";
import { verdictLine } from "./evidence.js";

/** @typedef {import("./api.js").Subject} Subject */
/** @typedef {{label: string, text: string, action: any, verdict?: Element}} Choice `text` is what would be saved. */

const MAX_CHOICES = 9;
const LEGAL_PATHS = ["accepted", "suboptimal", "bad-format", "unproven"];

/**
 * The ways to run the work that the judge found, from the best, each with its override as YAML.
 * @param {any} submission
 * @returns {{name: string, score: number, yaml: string}[]}
 */
export function proposalsOf({ adaptation }) {
  if (!adaptation || (adaptation.applied && adaptation.candidates.length < 2)) return [];
  const candidates = adaptation.candidates.length > 1 ? adaptation.candidates : [{ ...adaptation, name: "this override" }];
  return candidates.map((/** @type {any} */ { name, score, override }) => {
    const lines = Object.entries(override).map(([key, value]) => `${key}: ${JSON.stringify(value)}\n`);
    return { name, score, yaml: lines.join("") };
  });
}

/**
 * @param {Subject} subject
 * @returns {Choice[]}
 */
function overrides({ view: { submission } }) {
  return proposalsOf(submission).map(({ name, score, yaml }) => ({
    label: `Accept ${name}: ${score} of ${submission.max_score}`,
    text: yaml,
    action: { kind: "add-keys", yaml, isProposed: true },
  }));
}

/**
 * The text that a result was read from, or nothing if only a part of it was kept.
 * @param {Subject} subject
 * @returns {Promise<string>}
 */
async function textRead({ view, chosenCase, result }) {
  if (!result.run) return (await get(address("texts", view.student, result.file))).text;
  const { output } = await get(address("outputs", view.student, chosenCase.id));
  return output.is_whole ? output.text : "";
}

/**
 * Whether a part of a text, read on its own, still is the rival that the judge saw there.
 * @param {any} result
 * @param {any} rival
 */
function readsAs(result, rival) {
  if (result.verdict === "unreadable" || result.moves !== rival.moves) return false;
  const isPath = ["path-to-goal", "faulty-path"].includes(rival.kind);
  return !isPath || LEGAL_PATHS.includes(result.verdict) === (rival.kind === "path-to-goal");
}

/**
 * Each of the several answers to the chosen case.
 * @param {Subject} subject
 * @returns {Promise<Choice[]>}
 */
async function rivalAnswers(subject) {
  const { chosenCase, result } = subject;
  const lines = (await textRead(subject)).split(/\r\n|\r|\n/);
  const choices = [];
  for (const rival of result.rivals.slice(0, MAX_CHOICES)) {
    const text = lines.slice(rival.line - 1, rival.last_line).join("\n");
    const checked = await post("check", { case: chosenCase.id, text });
    if (readsAs(checked, rival)) {
      const action = { kind: "answer", case: chosenCase.id, text };
      choices.push({ label: `Take the answer on line ${rival.line}`, text, action, verdict: verdictLine(checked) });
    }
  }
  return choices;
}

/** @type {Choice[]} */
const TAKE_ALWAYS = ["first", "last"].map((end) => ({
  label: `Take the ${end} answer to every case`,
  text: "",
  action: { kind: "add-keys", yaml: `take: ${end}` },
}));

/** @param {Subject} subject */
export function choiceList(subject) {
  const list = element("ol.choices");
  /** @param {Choice} choice */
  const offer = ({ label, text, action, verdict }) => {
    const number = list.children.length + 1;
    const choose = button(label, number <= MAX_CHOICES ? String(number) : null, () => subject.decide(action));
    choose.classList.toggle("primary", text !== "");
    list.append(element("li", {}, choose, verdict, text && element("pre", {}, text)));
  };
  const proposed = overrides(subject);
  proposed.forEach(offer);
  const { diff } = subject.view.submission.adaptation ?? {};
  if (diff && proposed.length > 0) list.append(element("li", {}, "How it changes a copy of the source:", element("pre", {}, diff)));
  if (subject.result.rivals && proposed.length === 0) {
    // If the text cannot be had, the file pane says why.
    rivalAnswers(subject).catch(() => []).then((answers) => [...answers, ...TAKE_ALWAYS].forEach(offer));
  }
  return list;
}
