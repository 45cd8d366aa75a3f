// The grader edits how the work is run, and tries that before saving it.

import { address, messageOf, post } from "./api.js";
import { proposalsOf } from "./choices.js";
import { button, counted, element, fill, prose, withDraft } from "./dom.js";
import { evidence } from "./evidence.js";

const EXAMPLE = 'main: astar.py\ninput: "{start_line}\\n"';

/**
 * @param {any} tried The submission as the override would grade it.
 * @param {any[]} cases
 */
function outcome(tried, cases) {
  const failed = tried.results.findIndex((/** @type {any} */ { verdict }) => verdict !== "accepted");
  const { output, errors } = tried.results[failed]?.printed ?? {};
  const left = `, and has ${counted(tried.questions.length, "question")}`;
  return [
    element("p.headline", {}, `With this override it scores ${tried.score} of ${tried.max_score}${left}. Nothing is saved yet.`),
    failed >= 0 && element("h3", {}, `Its first failure: ${cases[failed].id}`),
    failed >= 0 && evidence(tried.results[failed], cases[failed]),
    ...[output, errors].map((text) => text && element("pre", {}, text)),
  ];
}

/** @param {import("./api.js").Subject} subject */
export function overrideForm({ view, decide }) {
  const draft = JSON.stringify([view.student, "override"]);
  const field = element("textarea", { name: "override", rows: 4, spellcheck: false, ariaLabel: "The override", placeholder: EXAMPLE });
  withDraft(field, draft, view.run_keys || (proposalsOf(view.submission)[0]?.yaml ?? ""));
  const shown = element("output.trial");

  /** @param {() => Promise<import("./dom.js").Child[]>} run */
  const whileRunning = async (run) => {
    fill(shown, element("p.quiet", {}, "Running…"));
    fill(shown, ...(await run().catch((error) => [element("p.bad", {}, ...prose(messageOf(error)))])));
  };
  const onsubmit = () =>
    whileRunning(async () => outcome(await post(address("try", view.student), { yaml: field.value }), view.cases));
  const runAgain = () =>
    whileRunning(async () => (await post(address("run", view.student), null), ["It was run again, with the saved override."]));
  const save = button("Save the override", "s", () => decide({ kind: "set-keys", yaml: field.value }, draft));
  save.classList.add("primary");

  return element("form", { onsubmit },
    element("p.quiet", {}, ...prose("Keys such as `main`, `command`, `flags`, `input`, `output` and `encoding`, in YAML.")),
    field,
    element("div.buttons", {}, element("button.try", {}, "Try it ", element("kbd", {}, "Ctrl+Enter")), save, button("Run again", "r", runAgain)),
    shown,
  );
}
