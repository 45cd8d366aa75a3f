// A submission's failures: their cards, and the player that steps through a path beside a shortest one.

import { all, arrowDirection, boardTable, boardsOf, fill } from "./elements.js";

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

/**
 * @param {number} first
 * @param {number} last
 */
function leftOut(first, last) {
  if (first > last) return "";
  return first === last ? `Step ${first} is left out. ` : `Steps ${first} to ${last} are left out. `;
}

/** @param {any} player */
function startPlayer(player) {
  const { answer, resumed, steps, shortest, fault } = JSON.parse(player.dataset.paths);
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
    fill(boards, given.length > 0 && boardAtStep("your path", given, step, isFaulty),
      best.length > 0 && boardAtStep("a shortest path", best, step, false));
    const problem = step >= given.length ? "this move cannot be made" : "this is where it goes wrong";
    status.textContent = `step ${step} of ${Math.max(last, steps ?? 0)}${isFaulty ? `: ✗ ${problem}` : ""}`;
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

// A page may have thousands of players, so each waits until its card is opened.
const startOpenPlayers = () => all(document, ":is(section.card, details[open]) .player[hidden]").forEach(startPlayer);

/** Opens the failure that the address points to. */
function openTarget() {
  const target = document.getElementById(location.hash.slice(1));
  if (!(target instanceof HTMLDetailsElement)) return;
  target.parentElement?.querySelectorAll("details").forEach((card) => (card.open = card === target));
  startOpenPlayers();
  target.scrollIntoView();
}

addEventListener("toggle", startOpenPlayers, { capture: true });
addEventListener("hashchange", openTarget);
addEventListener("beforeprint", () => all(document, "details").forEach((card) => (card.open = true)));
openTarget();
startOpenPlayers();
