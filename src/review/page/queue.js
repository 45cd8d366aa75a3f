// The queue of questions by cause, and the lists of students.

import { address } from "./api.js";
import { counted, element, fill, find } from "./dom.js";

/** @typedef {{student: string, question?: string}} Place A student, and perhaps the id of one of their questions. */

/** @param {Place} place */
export const hashOf = ({ student, question }) => `#${question ? address(student, question) : address(student)}`;

/**
 * Every question with its group, in the order of the queue.
 * @param {any} queue
 * @returns {any[]}
 */
export const itemsOf = (queue) => queue.groups.flatMap((/** @type {any} */ group) => group.items.map((/** @type {any} */ item) => ({ ...item, group })));

/**
 * @param {any} row
 * @param {string} [question]
 */
function studentItem(row, question) {
  const score = row.is_waiting_to_run ? "running…" : `${row.score}/${row.max_score}`;
  const href = hashOf({ student: row.student, question });
  return element("li", {}, element("a", { href }, element("span", {}, row.name), element("small", {}, score)));
}

/** @param {string} text */
const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

/** @param {any} queue */
function drawEveryone(queue) {
  const wanted = plain(find("#everyone input").value.trim());
  const rows = find("#everyone").open ? queue.students.filter((/** @type {any} */ { name }) => plain(name).includes(wanted)) : [];
  fill(find("#everyone ul"), ...rows.map((/** @type {any} */ row) => studentItem(row)));
}

/** @param {any} queue */
export function drawQueue(queue) {
  const rows = new Map(queue.students.map((/** @type {any} */ row) => [row.student, row]));
  /** @type {(title: string, detail: string, items: Element[]) => Element} */
  const list = (title, detail, items) =>
    element("section", {}, element("h2", {}, `${title} (${items.length})`), detail && element("small", {}, detail), element("ul", {}, ...items));
  const groups = queue.groups.map((/** @type {any} */ { title, detail, items }) =>
    list(title, detail, items.map((/** @type {any} */ { student, question }) => studentItem(rows.get(student), question.id))));
  const decided = queue.students.filter((/** @type {any} */ row) => row.is_decided).map((/** @type {any} */ row) => studentItem(row));
  fill(find("#groups"), ...groups, decided.length > 0 && list("Decided", "", decided));

  const left = itemsOf(queue).length;
  document.title = find("#left").textContent = `${left === 0 ? "No questions" : counted(left, "question")} left`;
  const search = find("#everyone input");
  search.oninput = () => drawEveryone(queue);
  search.onkeydown = (/** @type {KeyboardEvent} */ { key }) => key === "Enter" && find("#everyone a")?.click();
  find("#everyone").ontoggle = () => (drawEveryone(queue), search.focus());
  drawEveryone(queue);
}

/** @param {Place | null} place */
export function markInQueue(place) {
  const queue = find("#queue");
  for (const link of queue.querySelectorAll("a")) {
    link.ariaCurrent = place && link.hash === hashOf(place) ? "true" : null;
  }
  const current = queue.querySelector("[aria-current]");
  if (current) queue.scrollTop = current.offsetTop - queue.clientHeight / 2;
}
