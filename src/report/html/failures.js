// A submission's failures: their cards, and the player that steps through a path beside a shortest one.

import { all, arrowDirection, boardTable, boardsOf, fill, showFault } from "./elements.js";

/** @typedef {import("./elements.js").Board} Board */

/**
 * @param {string} title
 * @param {Board[]} boards A path's boards, by their step.
 * @param {number} step
 * @param {boolean} isFaulty Whether to mark what this step changed, or the blank if the move could not be made.
 */
function boardAtStep(title, boards, step, isFaulty) {
  const hasEnded = step >= boards.length;
  const board = boards[Math.min(step, boards.length - 1)];
  const [tiles, before] = [board.flat(), (boards[step - 1] ?? board).flat()];
  const changed = [...tiles.keys()].filter((cell) => (hasEnded ? tiles[cell] === 0 : tiles[cell] !== before[cell]));
  const table = boardTable(title, board, isFaulty ? changed : []);
  table.classList.toggle("ended", hasEnded && !isFaulty);
  return table;
}

/** @param {any} player */
function startPlayer(player) {
  const { answer, resumed, steps, shortest, fault } = JSON.parse(player.dataset.paths);
  const words = JSON.parse(player.closest("[data-words]").dataset.words);
  /** @type {(key: string, step: number, last: number) => string} */
  const say = (key, step, last) => words[key].replace("{step}", step).replace("{last}", last);
  /** @type {(first: number, last: number) => string} */
  const leftOut = (first, last) => (first > last ? "" : `${say(first === last ? "gap" : "long-gap", first, last)} `);
  const [boards, slider, status, omitted] = all(player, ".boards, input, output, .omitted");
  const [given, best] = [boardsOf(answer), boardsOf(shortest)];
  // A long answer is recorded with a gap before its fault.
  const beforeGap = given.length - 1;
  boardsOf(resumed?.path ?? []).forEach((board, index) => (given[resumed.step + index] = board));
  // A move that cannot be made has no board, but is shown as a step.
  const lastGiven = fault === given.length ? fault : given.length - 1;
  const last = Math.max(lastGiven, best.length - 1);
  if (resumed) omitted.append(leftOut(beforeGap + 1, resumed.step - 1));
  if (given.length > 0) omitted.append(leftOut(lastGiven + 1, steps ?? 0));

  let step = fault ?? 0;
  /** @param {number} wanted */
  const goTo = (wanted) => {
    const isInGap = wanted > beforeGap && wanted < resumed?.step;
    const edge = isInGap && wanted > step ? resumed.step : beforeGap;
    slider.value = step = Math.max(0, Math.min(isInGap ? edge : wanted, last));
    const isFaulty = step === fault;
    fill(boards, given.length > 0 && boardAtStep(words.answer, given, step, isFaulty),
      best.length > 0 && boardAtStep(words.shortest, best, step, false));
    const problem = step >= given.length ? "impossible" : "fault";
    status.textContent = say(isFaulty ? problem : "status", step, Math.max(last, steps ?? 0));
    status.className = isFaulty ? "bad" : "";
  };
  slider.max = last;
  slider.oninput = () => goTo(slider.valueAsNumber);
  for (const button of all(player, "button")) {
    button.onclick = () => goTo(step + Number(button.dataset.by));
    button.onkeydown = (/** @type {KeyboardEvent} */ event) => goTo(step + arrowDirection(event));
  }
  player.hidden = false;
  goTo(step);
}

/** A page may have thousands of players, and a closed card has no size, so each card waits until it is opened. */
function startOpenCards() {
  for (const card of all(document, ":is(section.card, details[open]):not(.started)")) {
    card.classList.add("started");
    all(card, ".player").forEach(startPlayer);
    all(card, ".search-tree").forEach(showFault);
  }
}

/** Opens the failure that the address points to. */
function openTarget() {
  const target = document.getElementById(location.hash.slice(1));
  if (!(target instanceof HTMLDetailsElement)) return;
  target.parentElement?.querySelectorAll("details").forEach((card) => (card.open = card === target));
  startOpenCards();
  target.scrollIntoView();
}

addEventListener("toggle", startOpenCards, { capture: true });
addEventListener("hashchange", openTarget);
addEventListener("beforeprint", () => all(document, "details").forEach((card) => (card.open = true)));
openTarget();
startOpenCards();
