// What the grader does, and the server's news. Each waits for the one before, so none shows an older state.

import { counted, find } from "./parts.js";
import {
  address, draftPlaces, forgetLoads, get, itemsOf, messageOf, openCases, placeOf, post, recall, rowOf,
  setDraft, setPastSteps, state, subjectOf, update, updateShown, workOf,
} from "./state.js";

const POLL_MILLISECONDS = 500;
const MAX_UNDO_STEPS = 100;
/** The questions that a typed answer most often settles. */
const ASK_FOR_AN_ANSWER = ["nothing-to-judge", "unreadable", "overlooked-work", "unknown-heading", "missing-page", "unread-page"];

let tasks = Promise.resolve();

/** @param {string} message */
const complain = (message) => update({ notice: { message, colour: "bad" } });

/** @param {() => Promise<unknown>} task */
const enqueue = (task) => (tasks = tasks.then(task).then(() => {}, (error) => complain(messageOf(error))));

/** Queues something that the grader asked for. @param {() => Promise<unknown>} task */
async function act(task) {
  update({ pendingActions: state.pendingActions + 1 });
  await enqueue(task);
  update({ pendingActions: state.pendingActions - 1 });
}

// Going from one question to another

/** @param {Place} place */
export const hashOf = ({ student, questionId }) => `#${questionId ? address(student, questionId) : address(student)}`;

/** @param {Item} [item] @returns {Place | undefined} */
const placeOfItem = (item) => item && { student: item.student, questionId: item.question.id };

/**
 * @param {WorkView} view
 * @param {Question} [question]
 */
function likelyTool({ submission, proposals }, question) {
  if (question?.kind === "rubric" || (!question && submission.marks)) return "mark";
  if (question?.kind === "late") return "late";
  if (question?.kind === "handwriting") return "handwriting";
  if (question && submission.program && proposals.length === 0) return "override";
  return ASK_FOR_AN_ANSWER.includes(question?.kind ?? "") ? "answer" : "points";
}

/**
 * Shows a place, in one step with the rest of the `change`.
 * @param {Place | undefined} wanted
 * @param {Partial<typeof state>} change
 */
async function open(wanted, change) {
  const isKnown = wanted && rowOf(change.queue ?? state.queue, wanted.student);
  /** @type {Shown | null} */
  let shown = null;
  if (wanted && isKnown) {
    /** @type {WorkView} */
    const view = await get(address("students", wanted.student));
    const question = view.submission.questions.find(({ id }) => id === wanted.questionId);
    const asked = openCases(view, question);
    const missing = view.cases.find(({ id }, index) => asked.includes(id) && view.submission.results[index].verdict === "missing");
    const isStill = state.shown?.student === wanted.student;
    if (!isStill) forgetLoads();
    shown = {
      student: wanted.student,
      questionId: question?.id,
      caseId: wanted.caseId ?? missing?.id ?? asked[0] ?? view.cases[0].id,
      tool: wanted.tool ?? likelyTool(view, question),
      item: wanted.item ?? question?.item ?? state.shown?.item,
      view,
      seenWork: workOf(view),
      exhibit: isStill ? state.shown?.exhibit : undefined,
    };
  }
  history.replaceState(null, "", shown ? hashOf(shown) : location.pathname);
  update({ ...change, shown });
}

/**
 * Opens a place that the grader chose, at its draft if it has one.
 * @param {Place | undefined} place
 * @param {Queue} queue
 */
async function goTo(place, queue = state.queue) {
  const drafted = draftPlaces().filter(({ student }) => student === place?.student);
  const draft = drafted.findLast(({ questionId }) => !place?.questionId || questionId === place.questionId);
  await open(draft ?? place, { queue, notice: null });
  find("#question")?.focus({ preventScroll: true });
}

/** @param {string} url */
function placeIn(url) {
  const [student, questionId] = new URL(url).hash.slice(1).split("/").map(decodeURIComponent);
  return student ? { student, questionId } : undefined;
}

/** @param {string} url */
export const followLink = (url) => act(() => goTo(placeIn(url)));

/** @param {number} by */
export const stepThroughQueue = (by) => act(() => {
  const items = itemsOf(state.queue);
  const index = items.findIndex(({ question }) => question.id === state.shown?.questionId);
  return goTo(placeOfItem(items.at(index < 0 ? Math.min(by, 0) : (index + by) % items.length)));
});

// Deciding

/** The questions with the same cause as the one that is shown, by student. @param {Shown} shown */
export function othersWithCause({ student, questionId }) {
  const items = itemsOf(state.queue).find(({ question }) => question.id === questionId)?.group.items ?? [];
  /** @type {Map<string, OtherStudent>} */
  const others = new Map(state.queue.students.map((row) => [row.student, { row, questions: [] }]));
  others.delete(student);
  items.forEach((item) => others.get(item.student)?.questions.push(item.question));
  return [...others.values()].filter(({ questions }) => questions.length > 0);
}

/**
 * The action as it applies to another student, so that it touches nothing but their `questions`.
 * @param {Action} action
 * @param {Submission} model The submission that the grader decided about.
 * @param {OtherStudent} other
 * @returns {Promise<Action | false>}
 */
async function sharedAction(action, model, { row, questions }) {
  // Confirming leaves the questions about marks and days open, so these do not stand in its way.
  const open = action.kind === "confirm" ? row.questions_about_verdicts : row.questions;
  const hasNothingElseOpen = open === questions.length && draftPlaces().every(({ student }) => student !== row.student);
  const isAboutWholeWork = questions.every(({ cases }) => !cases);
  /** @type {() => Promise<WorkView>} */
  const loadView = () => get(address("students", row.student));
  switch (action.kind) {
    case "confirm":
      return hasNothingElseOpen && action;
    case "score":
      return hasNothingElseOpen && isAboutWholeWork && row.computed_score === model.computed_score && { ...action, keeps_comment: true };
    case "points": {
      const view = await loadView();
      const asked = questions.flatMap((question) => openCases(view, question));
      const cases = asked.filter((id) => action.isForOpenCases || action.cases.includes(id));
      return cases.length > 0 && { ...action, cases, keeps_comment: true };
    }
    case "add-keys":
    case "set-keys": {
      const fits = !action.isProposed || (await loadView()).proposals.some(({ yaml }) => yaml === action.yaml);
      return fits && { ...action, kind: "add-keys" };
    }
    default:
      return false;
  }
}

/**
 * Where to go after a decision: on to the next question, or to this one's next case.
 * @param {Subject} subject
 * @param {Action} action
 * @param {Queue} queue The queue after the decision.
 * @returns {Place | undefined}
 */
function placeAfter(subject, action, queue) {
  const { view, question, student, caseId } = subject;
  const running = queue.students.filter((row) => row.is_waiting_to_run).map((row) => row.student);
  const waiting = itemsOf(queue).filter((item) => !running.includes(item.student));
  const waitingIds = new Set(waiting.map((item) => item.question.id));
  if (!question || action.kind === "remove") return placeOf(subject);
  // The next digit is meant for the question, and not for the days or for another item.
  if (waitingIds.has(question.id) && ["mark", "days-late"].includes(action.kind)) return { student, questionId: question.id };
  if (waitingIds.has(question.id)) {
    const ids = view.cases.map(({ id }) => id);
    const later = openCases(view, question).find((id) => ids.indexOf(id) > ids.indexOf(caseId));
    return { ...placeOf(subject), caseId: ["answer", "points"].includes(action.kind) ? later : caseId };
  }
  const before = itemsOf(state.queue);
  const following = before.slice(before.findIndex((item) => item.question.id === question.id) + 1);
  // An item of the rubric is marked for the whole class, and any other question is one student's.
  const ofSameItem = [...following, ...waiting].filter((item) => waitingIds.has(item.question.id) && item.question.item === question.item);
  const alike = question.item ? ofSameItem[0] : waiting.find((item) => item.student === student && !item.question.item);
  return placeOfItem(alike ?? following.find((item) => waitingIds.has(item.question.id)) ?? waiting[0]);
}

/**
 * A grader who was typing goes on with the cursor in the same tool. Any other keeps the hot keys.
 * @param {Element | null} used What had the focus when the decision was made.
 * @param {string} tool
 */
function getReadyForTyping(used, tool) {
  if (state.shown?.tool !== tool || !used?.matches(".tools form:not(.marking) :is(textarea, input, .tiles)")) return;
  find(used.matches(".tiles") ? ".tiles" : ".tools :is(textarea, input)")?.focus({ preventScroll: true });
  if (tool === "answer") typeAhead();
}

function typeAhead() {
  if (state.typedAhead) document.execCommand("insertText", false, state.typedAhead);
}

/**
 * Saves a decision about the student on the screen, at the revision on the screen.
 * @param {Action} action
 * @param {Draft<unknown>} [draft] What the decision was typed in.
 */
export function decide(action, draft) {
  // An action that is under way may bring another student to the screen.
  if (!state.shown || state.pendingActions > 0) return;
  const [subject, used] = [subjectOf(state.shown), document.activeElement];
  const { student, view } = subject;
  if (draft?.isStale || subject.seenWork !== workOf(view)) {
    find(".changed")?.scrollIntoView({ block: "nearest" });
    return complain(`Not saved, since something has changed about ${view.name}. Look again first.`);
  }
  const unsaved = action.kind === "confirm" && draftPlaces().find((place) => place.student === student);
  if (unsaved) {
    updateShown({ caseId: unsaved.caseId, tool: unsaved.tool });
    return complain("Not confirmed. First save or discard what you typed.");
  }
  const others = ["answer", "mark", "days-late"].includes(action.kind) ? [] : subject.sharedWith ?? [];
  const typed = draft && state.drafts[draft.name];
  const save = async () => {
    const shared = await Promise.all(others.map((other) => sharedAction(action, view.submission, other)));
    const changes = others.flatMap(({ row }, index) => (shared[index] ? { student: row.student, revision: row.revision, action: shared[index] } : []));
    return (await post("decide", [{ student, revision: view.revision, action }, ...changes])).undo;
  };
  update({ typedAhead: "" });
  act(async () => {
    /** @type {Change[]} */
    const changes = await save().catch((error) => {
      typeAhead();
      throw new Error(`Not saved. ${messageOf(error)}`);
    });
    const whom = changes.length > 1 ? counted(changes.length, "student") : view.name;
    const leftOut = others.length + 1 - changes.length;
    const mark = action.kind === "mark" ? `: ${action.points} for ${action.item}` : "";
    const message = `Saved for ${whom}${mark}.${leftOut > 0 ? ` It does not fit ${counted(leftOut, "other")}.` : ""}`;
    try {
      const queue = await get("queue");
      await open(placeAfter(subject, action, queue), { queue, notice: { message, colour: "good" } });
    } finally {
      if (draft && state.drafts[draft.name] === typed) setDraft(draft.name);
      const undo = [...state.pastSteps.undo, { place: placeOf(subject), whom, changes }];
      // What was undone stays within reach, as the undoing may have been a slip.
      setPastSteps({ ...state.pastSteps, undo: undo.slice(-MAX_UNDO_STEPS) });
    }
    update({ decidedAt: performance.now() });
    getReadyForTyping(used, subject.tool);
  });
}

/**
 * Takes back this tab's last decision, or brings back the last one that was taken back.
 * @param {"undo" | "redo"} way
 */
export const undoOrRedo = (way) => act(async () => {
  const step = state.pastSteps[way].at(-1);
  const otherWay = way === "undo" ? "redo" : "undo";
  if (!step) return;
  const steps = { ...state.pastSteps, [way]: state.pastSteps[way].slice(0, -1) };
  const { undo: changes } = await post("decide", step.changes).catch((error) => {
    // A step that no longer fits must not bar the way to the earlier ones.
    if (error.cause === 409) setPastSteps(steps);
    throw error;
  });
  setPastSteps({ ...steps, [otherWay]: [...steps[otherWay], { ...step, changes }] });
  const message = way === "undo" ? `Undone for ${step.whom}. Redo brings it back.` : `Saved again for ${step.whom}.`;
  await open(step.place, { queue: await get("queue"), notice: { message, colour: way === "undo" ? "near" : "good" } });
});

// News: what a run, another tab, `judge grade` or an edit by hand has changed

async function catchUp() {
  /** @type {Queue} */
  const queue = await get("queue");
  const student = state.shown && rowOf(queue, state.shown.student)?.student;
  /** @type {WorkView | undefined} */
  const view = student && (await get(address("students", student)));
  const { shown } = state;
  if (!shown || !view) return update({ queue, shown: null });
  const wasRunning = rowOf(state.queue, shown.student)?.is_waiting_to_run;
  if (view.revision === shown.view.revision || wasRunning) return update({ queue, shown: { ...shown, view } });
  const message = workOf(view) === workOf(shown.view)
    ? `The cases, the results or the decisions about ${view.name} have changed.`
    : `${view.name} has handed in other work.`;
  update({ queue, shown: { ...shown, view }, notice: { message, colour: "near" } });
}

async function poll() {
  /** @type {Status} */
  const status = await get("status").catch((error) => ({ version: state.queue.version, running: null, problems: [messageOf(error)] }));
  if (JSON.stringify(status) !== JSON.stringify(state.status)) update({ status });
  await enqueue(async () => status.version !== state.queue.version && catchUp());
  setTimeout(poll, POLL_MILLISECONDS);
}

export async function start() {
  await act(async () => {
    /** @type {Queue} */
    const queue = await get("queue");
    recall(queue.folder);
    await goTo(placeIn(location.href) ?? draftPlaces().at(-1) ?? placeOfItem(itemsOf(queue)[0]), queue);
  });
  poll();
}
