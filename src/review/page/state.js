// The page's one state. Everything on the screen is drawn from it, and `update` is the only way to change it.
//
// The server's news replaces `queue`, `status` and `shown.view`. What the grader types is in `drafts`,
// which no news touches, and which the browser keeps until they are saved.

export const state = {
  /** @type {Queue} */
  queue: { folder: "", version: -1, groups: [], students: [] },
  /** @type {Status} */
  status: { version: -1, running: null, is_reported: true, problems: [] },
  /** @type {Shown | null} */
  shown: null,
  /** @type {Record<string, StoredDraft | undefined>} */
  drafts: {},
  /** @type {{undo: PastStep[], redo: PastStep[]}} */
  pastSteps: { undo: [], redo: [] },
  /** @type {Record<string, Viewing>} */
  viewings: {},
  /** @type {{message: string, colour: "good" | "near" | "bad"} | null} */
  notice: null,
  /** An override that is being tried, or was. @type {{topic: string, message?: string, tried?: Submission} | null} */
  trial: null,
  /** For each item of the rubric, the file that the grader last chose to read. @type {Record<string, string | undefined>} */
  markedFiles: {},
  search: "",
  listsEveryone: false,
  showsKeys: false,
  /** How many of the grader's actions are under way. */
  pendingActions: 0,
  /** The letters that were typed while a field was being saved, which are meant for the next field. */
  typedAhead: "",
  /** When the page last went on from a decision. */
  decidedAt: -Infinity,
};

/** @param {Partial<typeof state>} change */
export function update(change = {}) {
  Object.assign(state, change);
  dispatchEvent(new Event("statechange"));
}

/** @param {Partial<Shown>} change */
export const updateShown = (change) => update({ shown: state.shown && { ...state.shown, ...change } });

// What follows from the state

/** Every question with its group, in the order of the queue. @param {Queue} queue */
export const itemsOf = (queue) => queue.groups.flatMap((group) => group.items.map((item) => ({ ...item, group })));

/**
 * @param {Queue} queue
 * @param {string} student
 */
export const rowOf = (queue, student) => queue.students.find((row) => row.student === student);

/** @param {WorkView} view */
export const workOf = (view) => view.submission.handed_in?.work;

/** @param {Shown} shown @returns {Place} */
export const placeOf = ({ student, questionId, caseId, tool, item }) => ({ student, questionId, caseId, tool, item });

/** @param {Shown} shown @returns {Subject} */
export function subjectOf(shown) {
  const { cases, submission, own_boards: ownBoards } = shown.view;
  const index = Math.max(cases.findIndex(({ id }) => id === shown.caseId), 0);
  const question = submission.questions.find(({ id }) => id === shown.questionId);
  const chosenCase = { ...cases[index], ...ownBoards[cases[index].id] };
  return { ...shown, question, chosenCase, result: submission.results[index] };
}

/** @param {CaseResult} result */
export const isDecided = (result) =>
  result.set_points !== undefined || (result.original !== undefined && result.verdict !== "unreadable");

/**
 * The ids of the cases that a question still asks about. For one about the whole work, those are the undecided failures.
 * @param {WorkView} view
 * @param {Question} [question]
 */
export function openCases({ cases, submission: { results } }, question) {
  const isOpen = (/** @type {number} */ index) => results[index].verdict !== "accepted" && !isDecided(results[index]);
  return question?.cases ?? cases.filter((_, index) => isOpen(index)).map(({ id }) => id);
}

// Drafts, and the browser's storage

/**
 * Returns what the browser has stored under a name, after laying the `change` over it. Other fields
 * stay, as another tab may have stored them.
 * @param {"localStorage" | "sessionStorage"} storage
 * @param {string} name
 * @param {object} [change]
 */
function stored(storage, name, change) {
  const key = `${state.queue.folder} ${name}`;
  try {
    const fields = { ...JSON.parse(window[storage].getItem(key) ?? "{}"), ...change };
    if (change) window[storage].setItem(key, JSON.stringify(fields));
    return fields;
  } catch {
    update({ notice: { message: "This browser stores nothing for the page, so a reload loses what is not saved.", colour: "near" } });
    return {};
  }
}

/** Takes up what this tab had before a reload, and the drafts of tabs that were closed. @param {string} folder */
export function recall(folder) {
  update({ queue: { ...state.queue, folder } });
  const drafts = { ...stored("localStorage", "drafts"), ...stored("sessionStorage", "drafts") };
  update({ drafts, pastSteps: { ...state.pastSteps, ...stored("sessionStorage", "pastSteps") } });
}

/** @param {typeof state.pastSteps} pastSteps */
export function setPastSteps(pastSteps) {
  update({ pastSteps });
  stored("sessionStorage", "pastSteps", pastSteps);
}

/**
 * @param {string} name
 * @param {StoredDraft} [draft] Without it, the draft is forgotten.
 */
export function setDraft(name, draft) {
  update({ drafts: { ...state.drafts, [name]: draft } });
  stored("sessionStorage", "drafts", { [name]: draft });
  stored("localStorage", "drafts", { [name]: draft });
}

/** All that was typed and not saved, each with its name. */
export const allDrafts = () => Object.entries(state.drafts).flatMap(([name, draft]) => (draft ? { name, ...draft } : []));

export const draftPlaces = () => allDrafts().map(({ place }) => place);

/**
 * @template Values
 * @param {Tool<Values>} tool
 * @param {Subject} subject
 * @returns {Draft<Values>}
 */
export function draftOf(tool, subject) {
  const name = JSON.stringify([subject.student, tool.name, tool.topic(subject)]);
  const basis = JSON.stringify([workOf(subject.view), tool.basis(subject)]);
  const begun = state.drafts[name];
  const draft = begun ?? { place: placeOf(subject), basis, values: tool.saved(subject) };
  const values = /** @type {Values} */ (draft.values);
  /** @param {Partial<Values>} change */
  const edit = (change) => {
    const edited = { ...values, ...change };
    const isAsSaved = JSON.stringify(edited) === JSON.stringify(tool.saved(subject));
    setDraft(name, isAsSaved ? undefined : { ...draft, values: edited });
  };
  const keep = () => setDraft(name, { ...draft, basis });
  return { name, values, isBegun: Boolean(begun), isStale: draft.basis !== basis, edit, keep };
}

// The server. Addresses are relative, so each begins with the token.

/** Only a run takes longer, so a server that is silent for this long has stopped. */
const PATIENCE_MILLISECONDS = 30_000;

/** @param {string[]} parts */
export const address = (...parts) => parts.map(encodeURIComponent).join("/");

/**
 * @param {string} path
 * @param {RequestInit} [options]
 */
export async function request(path, options) {
  const response = await fetch(path, { signal: AbortSignal.timeout(PATIENCE_MILLISECONDS), ...options }).catch(() => {
    throw new Error("The server has stopped. Run `judge review` again; this browser keeps what you typed.");
  });
  if (!response.ok) throw new Error(await response.text(), { cause: response.status });
  return response;
}

/** @param {string} path */
export const get = async (path) => (await request(path)).json();

/**
 * @param {string} path
 * @param {unknown} value
 * @param {RequestInit} [options]
 */
export const post = async (path, value, options) =>
  (await request(path, { method: "POST", body: JSON.stringify(value), ...options })).json();

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/** @type {Map<string, {version: string, value?: any, error?: string, earlier?: any}>} */
const loads = new Map();

/**
 * What `load` gives. It is called once for each `version`, and the page is drawn again when it ends.
 * @template Value
 * @param {string} slot A slot holds one version at a time.
 * @param {unknown} version
 * @param {() => Promise<Value>} load
 * @returns {{value?: Value, error?: string, earlier?: Value}} `earlier` is the slot's last value.
 */
export function loaded(slot, version, load) {
  const last = loads.get(slot);
  if (last?.version === JSON.stringify(version)) return last;
  const next = { version: JSON.stringify(version), earlier: last?.value ?? last?.earlier };
  loads.set(slot, next);
  load().then((value) => ({ value }), (error) => ({ error: messageOf(error) })).then((ending) => {
    Object.assign(next, ending);
    update();
  });
  return next;
}

export const forgetLoads = () => loads.clear();
