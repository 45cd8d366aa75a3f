// Draws the whole page from the state: the bar and the queue here, and the other panes in their own files.

import { matchesName } from "../../report/html/names.js";
import { followLink, hashOf, start, stepThroughQueue, undoOrRedo } from "./actions.js";
import { draw, sketch } from "./drawing.js";
import { keyList, onClick, onInput, onKey, onMouseDown } from "./keys.js";
import { button, counted, find, prose } from "./parts.js";
import { askedPane, decisionPane } from "./question.js";
import { draftPlaces, itemsOf, state, subjectOf, update } from "./state.js";
import { workPane } from "./work.js";

/** @param {string} title */
function bar(title) {
  const { queue, status: { running, is_reported: isReported, problems }, pastSteps, notice, showsKeys } = state;
  const asked = queue.students.filter((row) => row.is_decided || row.questions > 0);
  const settled = asked.filter((row) => row.questions === 0).length;
  const reports = problems.length === 0 && (isReported ? "Reports are up to date" : "Updating the reports…");
  return sketch("header", { id: "bar" },
    sketch("h1", { id: "left" }, title),
    asked.length > 0 && sketch("label.quiet", { id: "progress" },
      sketch("progress", { max: asked.length, value: settled }), ` ${settled} of ${counted(asked.length, "student")} settled`),
    sketch("span.buttons", {},
      button("←", "k", () => stepThroughQueue(-1), { id: "previous", "aria-label": "Previous question" }),
      button("→", "j", () => stepThroughQueue(1), { id: "next", "aria-label": "Next question" }),
      button("Undo", "u", () => undoOrRedo("undo"), { id: "undo", disabled: pastSteps.undo.length === 0 }),
      pastSteps.redo.length > 0 && button("Redo", "U", () => undoOrRedo("redo"), { id: "redo" }),
      button("Keys", "?", () => update({ showsKeys: !showsKeys }), { id: "show-keys", "aria-expanded": `${showsKeys}` })),
    sketch("span", { id: "notice", role: "status" }, notice && sketch(`span.${notice.colour}`, { key: notice }, ...prose(notice.message))),
    sketch("span.quiet", { id: "activity", "data-running": Boolean(running) }, running ? `Running ${running.students}: ${running.done} of ${running.total}` : reports),
    sketch("a", { href: "index.html", target: "_blank" }, "Class page"),
  );
}

/** @param {Row} row */
function scoreOf({ score, max_score: maxScore, proposed_score: proposed, is_waiting_to_run: isWaiting }) {
  if (isWaiting) return "running…";
  return proposed === null ? `${score}/${maxScore}` : `${score} → ${proposed}/${maxScore}`;
}

/** @param {Element} link */
function scrollQueueTo(link) {
  const pane = link.closest("nav");
  if (pane && link instanceof HTMLElement) pane.scrollTop = link.offsetTop - pane.clientHeight / 2;
}

function queuePane() {
  const { queue, shown, search, listsEveryone } = state;
  const rows = new Map(queue.students.map((row) => [row.student, row]));
  const drafted = new Set(draftPlaces().map(({ student }) => student));

  /** @param {Place} place */
  const link = (place) => {
    const [href, row] = [hashOf(place), rows.get(place.student)];
    const current = shown && href === hashOf(shown) && { key: "current", "aria-current": "true", onshown: scrollQueueTo };
    return row && sketch("li", {}, sketch("a", { href, ...current },
      sketch("span", {}, row.name, drafted.has(row.student) && sketch("small", {}, " (draft)")), sketch("small", {}, scoreOf(row))));
  };
  /** @type {(title: string, detail: string, places: Place[]) => Sketch} */
  const list = (title, detail, places) => sketch("section", {},
    sketch("h2", {}, `${title} (${places.length})`), detail && sketch("small", {}, detail), sketch("ul", {}, ...places.map(link)));

  const found = search.trim() === "" ? null : queue.students.filter(({ name }) => matchesName(name, search));
  /** A student who is found opens at their first question. @type {(row: Row) => Place} */
  const firstPlaceOf = ({ student }) => ({ student, questionId: firstQuestions.get(student) });
  const firstQuestions = new Map(itemsOf(queue).reverse().map(({ student, question }) => [student, question.id]));
  /** @param {KeyboardEvent} event */
  const onkeydown = ({ key, isComposing }) => {
    const chosen = key === "Enter" && !isComposing && found?.[0];
    if (chosen) followLink(new URL(hashOf(firstPlaceOf(chosen)), location.href).href);
    if (chosen || key === "Escape") update({ search: "" });
  };
  const decided = queue.students.filter((row) => row.is_decided).map(({ student }) => ({ student }));
  return sketch("nav", { id: "queue", "aria-label": "Questions and students" },
    sketch("input", { type: "search", "data-key": "/", "aria-label": "Find a student", placeholder: "Find a student  /",
      value: search, oninput: (/** @type {any} */ { target }) => update({ search: target.value }), onkeydown }),
    found && sketch("div", { id: "found" }, list("Found", "", found.map(firstPlaceOf))),
    !found && sketch("div", { id: "groups" },
      ...queue.groups.map(({ title, detail, items }) => list(title, detail, items.map(({ student, question }) => ({ student, questionId: question.id })))),
      decided.length > 0 && list("Decided", "", decided)),
    !found && sketch("details", { id: "everyone", open: listsEveryone, ontoggle: (/** @type {any} */ { target }) => update({ listsEveryone: target.open }) },
      sketch("summary", {}, "All students"), listsEveryone && sketch("ul", {}, ...queue.students.map(({ student }) => link({ student })))),
  );
}

function idlePane() {
  return sketch("main", { id: "question", tabindex: -1 },
    sketch("h2", {}, state.queue.groups.length === 0 ? "Every question is settled" : "Choose a question"),
    sketch("p", {}, "Scores, pages and the gradebook follow your decisions. Choose any student to look again."));
}

function drawPage() {
  const { queue, shown, status, showsKeys, pendingActions } = state;
  const left = itemsOf(queue).length;
  const isLoaded = queue.version >= 0;
  const title = isLoaded ? `${left === 0 ? "No questions" : counted(left, "question")} left` : "Review";
  if (document.title !== title) document.title = title;
  const [subject, focused] = [shown && subjectOf(shown), document.activeElement];
  draw(document.body,
    bar(title),
    sketch("div", { id: "problems", role: "alert" }, ...status.problems.map((problem) => sketch("p.bad", {}, ...prose(problem)))),
    showsKeys && keyList(),
    isLoaded && sketch("div", { id: "panes", "aria-busy": `${pendingActions > 0}` },
      queuePane(), subject && askedPane(subject), subject && workPane(subject), subject ? decisionPane(subject) : idlePane()),
  );
  if (!focused?.isConnected) find("#question")?.focus({ preventScroll: true });
}

addEventListener("statechange", drawPage);
addEventListener("keydown", onKey);
addEventListener("input", onInput);
addEventListener("mousedown", onMouseDown);
addEventListener("click", onClick, { capture: true });
addEventListener("submit", (event) => event.preventDefault());
// A question that was still loading may have rewritten the address since the click.
addEventListener("hashchange", ({ newURL }) => followLink(newURL));
start();
