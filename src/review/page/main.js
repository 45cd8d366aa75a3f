// Keeps the page in step with the server, draws the queue, and goes from one question to the next.

import { element, fill, plain } from "../../report/html/elements.js";
import { address, counted, drafts, find, get, messageOf, onKey, post, prose } from "./common.js";
import { likelyTool, openCases, questionPane } from "./question.js";
import { proposalsOf } from "./tools.js";
import { drawWork } from "./work.js";

/** @typedef {{student: string, question?: string}} Place A student, and perhaps the id of one of their questions. */

const POLL_MILLISECONDS = 500;

/** @type {any} */
let queue = { version: -1, groups: [], students: [] };
/** @type {{place: Place, view: any, question: any, caseId: string, tool: string} | null} */
let current = null;
/** This tab's decisions, with the changes that take each back. @type {{place: Place, changes: any[]}[]} */
const undoStack = [];
/** What is being loaded or saved. Each task waits for the one before, so none draws an older state. */
let tasks = Promise.resolve();
let isSaving = false;

/**
 * @param {string} message
 * @param {string} [colour]
 */
const notify = (message, colour = "good") => fill(find("#notice"), element(`span.${colour}`, {}, ...prose(message)));

/** @param {() => Promise<unknown>} task */
const enqueue = (task) => (tasks = tasks.then(task).then(() => {}, (error) => notify(messageOf(error), "bad")));

/** @param {any} item */
const placeOf = (item) => (item ? { student: item.student, question: item.question.id } : null);
/** @param {string} student */
const rowOf = (student) => queue.students.find((/** @type {any} */ row) => row.student === student);
/** @param {any[]} items */
const indexIn = (items) => items.findIndex(({ question }) => question.id === current?.place.question);

// The queue: the questions by cause, and the lists of students

/** @param {Place} place */
const hashOf = ({ student, question }) => `#${question ? address(student, question) : address(student)}`;

/** Every question with its group, in the order of the queue. @returns {any[]} */
const queueItems = () => queue.groups.flatMap((/** @type {any} */ group) => group.items.map((/** @type {any} */ item) => ({ ...item, group })));

/**
 * @param {any} row
 * @param {string} [question]
 */
function studentItem(row, question) {
  const score = row.is_waiting_to_run ? "running…" : `${row.score}/${row.max_score}`;
  const href = hashOf({ student: row.student, question });
  return element("li", {}, element("a", { href }, element("span", {}, row.name), element("small", {}, score)));
}

function drawEveryone() {
  const wanted = plain(find("#everyone input").value.trim());
  const rows = find("#everyone").open ? queue.students.filter((/** @type {any} */ { name }) => plain(name).includes(wanted)) : [];
  fill(find("#everyone ul"), ...rows.map((/** @type {any} */ row) => studentItem(row)));
}

function drawQueue() {
  const rows = new Map(queue.students.map((/** @type {any} */ row) => [row.student, row]));
  /** @type {(title: string, detail: string, items: Element[]) => Element} */
  const list = (title, detail, items) =>
    element("section", {}, element("h2", {}, `${title} (${items.length})`), detail && element("small", {}, detail), element("ul", {}, ...items));
  const groups = queue.groups.map((/** @type {any} */ { title, detail, items }) =>
    list(title, detail, items.map((/** @type {any} */ { student, question }) => studentItem(rows.get(student), question.id))));
  const decided = queue.students.filter((/** @type {any} */ row) => row.is_decided).map((/** @type {any} */ row) => studentItem(row));
  fill(find("#groups"), ...groups, decided.length > 0 && list("Decided", "", decided));

  const left = queueItems().length;
  document.title = find("#left").textContent = `${left === 0 ? "No questions" : counted(left, "question")} left`;
  const search = find("#everyone input");
  search.oninput = drawEveryone;
  search.onkeydown = (/** @type {KeyboardEvent} */ { key }) => key === "Enter" && find("#everyone a")?.click();
  find("#everyone").ontoggle = () => (drawEveryone(), search.focus());
  drawEveryone();
  markCurrentInQueue();
}

function markCurrentInQueue() {
  const pane = find("#queue");
  for (const link of pane.querySelectorAll("a")) {
    link.ariaCurrent = current && link.hash === hashOf(current.place) ? "true" : null;
  }
  const marked = pane.querySelector("[aria-current]");
  if (marked) pane.scrollTop = marked.offsetTop - pane.clientHeight / 2;
}

async function loadQueue() {
  queue = await get("queue");
  drawQueue();
}

// The current question, and decisions about it

/**
 * @param {Place | null} place
 * @param {{caseId?: string, tool?: string}} kept
 */
async function open(place, { caseId, tool } = {}) {
  const view = place && rowOf(place.student) && (await get(address("students", place.student)));
  const question = view?.submission.questions.find((/** @type {any} */ { id }) => id === place?.question);
  current = place && view ? {
    place: { student: place.student, question: question?.id },
    view,
    question,
    caseId: caseId ?? (openCases({ view, question })[0] ?? view.cases[0]).id,
    tool: tool ?? likelyTool({ view, question }),
  } : null;
  history.replaceState(null, "", current ? hashOf(current.place) : location.pathname);
  markCurrentInQueue();
  draw();
  if (!tool) find("#question").scrollTop = 0;
}

/** The group of questions that have the current question's cause. */
const currentGroup = () => queueItems().find(({ question }) => question.id === current?.place.question)?.group;

/** One item of the current group for each other student in it. @returns {any[]} */
function othersWithCause() {
  const items = new Map(currentGroup()?.items.map((/** @type {any} */ item) => [item.student, item]));
  items.delete(current?.place.student);
  return [...items.values()];
}

function draw() {
  const pane = find("#question");
  document.body.classList.toggle("idle", !current);
  if (!current) {
    const isDone = queue.groups.length === 0;
    fill(pane, element("h2", {}, isDone ? "Every question is settled" : "Choose a question"),
      element("p", {}, "Scores, pages and the gradebook follow your decisions. Choose any student to look again."));
    return fill(find("#work"));
  }
  const { view, question, caseId, tool } = current;
  const index = Math.max(view.cases.findIndex((/** @type {any} */ { id }) => id === caseId), 0);
  const result = view.submission.results[index];
  const handedIn = result.original ?? result;
  const personalStart = handedIn.evidence.handwriting && handedIn.start;
  const chosenCase = { ...view.cases[index], start: personalStart ?? view.cases[index].start };
  /** @type {import("./common.js").Subject["choose"]} */
  const choose = (choice) => {
    if (current) Object.assign(current, choice);
    if (choice.caseId) draw();
  };
  const subject = { view, question, chosenCase, result, tool, choose, decide };
  const hadFocus = /** @type {any} */ (document.activeElement);
  fill(pane, ...questionPane(subject, currentGroup()?.title, othersWithCause().map(({ student }) => rowOf(student))));
  drawWork(subject);
  if (hadFocus && !hadFocus.isConnected) (hadFocus.name === "case" ? find("[name=case]") : pane).focus({ preventScroll: true });
}

/**
 * The decision as it applies to another student with the same cause. A proposal applies only if it is theirs too.
 * @param {any} action
 * @param {any} item That student's place in the queue.
 */
async function changeFor(action, { student, question }) {
  const change = { student, revision: rowOf(student).revision };
  // The other student keeps their keys, and their points on the cases that are not in question.
  if (action.kind === "set-keys") return { ...change, action: { ...action, kind: "add-keys" } };
  if (!action.isForOpenCases && !action.isProposed) return { ...change, action };
  const view = await get(address("students", student));
  if (action.isProposed) return proposalsOf(view.submission).some(({ text }) => text === action.yaml) && { ...change, action };
  return { ...change, action: { ...action, cases: openCases({ view, question }).map(({ id }) => id) } };
}

/**
 * @param {any} action
 * @param {string} [draft]
 */
async function decide(action, draft = "") {
  if (!current || isSaving) return;
  const { place, view, question, caseId, tool } = current;
  const isShared = find("#everyone-alike")?.checked && !["answer", "remove", "renew"].includes(action.kind);
  const others = isShared ? othersWithCause() : [];
  const before = queueItems();
  const following = [...before.slice(indexIn(before) + 1), ...before];
  const ids = view.cases.map((/** @type {any} */ { id }) => id);
  const laterCase = openCases(current).find(({ id }) => ids.indexOf(id) > ids.indexOf(caseId));
  const nextCase = question && ["answer", "points"].includes(action.kind) ? laterCase?.id : caseId;
  isSaving = true;
  await enqueue(async () => {
    const first = { student: place.student, revision: view.revision, action };
    const changes = [first, ...(await Promise.all(others.map((item) => changeFor(action, item)))).filter(Boolean)];
    const { undo, warnings } = await post("decide", changes);
    drafts.delete(draft);
    undoStack.push({ place, changes: undo });
    await loadQueue();
    const waiting = queueItems().filter(({ student }) => !rowOf(student).is_waiting_to_run);
    const isWaiting = (/** @type {string | undefined} */ id) => waiting.some(({ question }) => question.id === id);
    const goesOn = place.question && !isWaiting(place.question) && action.kind !== "remove";
    const ofSameStudent = waiting.find(({ student }) => student === place.student);
    const next = ofSameStudent ?? following.find(({ question }) => isWaiting(question.id)) ?? waiting[0];
    if (goesOn) await open(placeOf(next));
    else await open(place, { tool, caseId: nextCase });
    const whom = changes.length > 1 ? counted(changes.length, "student") : view.name;
    notify([`Saved for ${whom}.`, ...warnings].join(" "), warnings.length > 0 ? "near" : "good");
  });
  isSaving = false;
  find("#undo").disabled = undoStack.length === 0;
}

async function undo() {
  const last = undoStack.pop();
  find("#undo").disabled = undoStack.length === 0;
  if (!last) return;
  await post("decide", last.changes);
  await loadQueue();
  await open(last.place);
  notify("Undone.");
}

/** Opens what the grader chose, and clears the notice about the last decision. @param {Place | null} place */
function goTo(place) {
  fill(find("#notice"));
  return open(place);
}

/** @param {number} by */
function step(by) {
  const items = queueItems();
  const index = indexIn(items);
  return goTo(placeOf(items.at(index < 0 ? Math.min(by, 0) : (index + by) % items.length)));
}

/** Takes in what a run, another tab or an edit by hand has changed. @param {number} version */
async function catchUp(version) {
  if (version === queue.version) return;
  await loadQueue();
  if (!current) return queue.groups.length === 0 && draw();
  const view = rowOf(current.place.student) && (await get(address("students", current.place.student)));
  if (JSON.stringify(view) !== JSON.stringify(current.view)) await open(current.place, current);
}

async function poll() {
  const stopped = (/** @type {unknown} */ error) => ({ version: queue.version, problems: [messageOf(error)] });
  const { version, running, is_reported, problems } = await get("status").catch(stopped);
  if (find("#problems").textContent !== problems.join("")) {
    fill(find("#problems"), ...problems.map((/** @type {string} */ problem) => element("p.bad", {}, problem)));
  }
  const progress = running && element("progress", { max: running.total || 1, value: running.done });
  const state = is_reported ? "Reports are up to date" : "Updating the reports…";
  fill(find("#activity"), progress, running ? ` Running ${running.students}: ${running.done} of ${running.total}` : problems.length === 0 && state);
  await enqueue(() => catchUp(version));
  setTimeout(poll, POLL_MILLISECONDS);
}

/** @param {string} url */
function placeIn(url) {
  const [student, question] = new URL(url).hash.slice(1).split("/").map(decodeURIComponent);
  return student ? { student, question } : null;
}

addEventListener("keydown", onKey);
addEventListener("submit", (event) => event.preventDefault());
find("#previous").onclick = () => enqueue(() => step(-1));
find("#next").onclick = () => enqueue(() => step(1));
find("#undo").onclick = () => enqueue(undo);
// A question that was still loading may have rewritten the address since the click.
addEventListener("hashchange", ({ newURL }) => enqueue(() => goTo(placeIn(newURL)).then(() => find("#question").focus())));
enqueue(async () => {
  await loadQueue();
  await open(placeIn(location.href) ?? placeOf(queueItems()[0]));
}).then(poll);
