"use strict";
// Opens a failure's evidence, and steps through its path beside a shortest one.
{
  /** @typedef {{board: string, moves: string}} Stretch A board and the legal moves from it. */
  /** @typedef {{step: number, path: Stretch[]}} Part The boards of a path from this step on. */

  /** @param {Part} part */
  const lastStep = ({ step, path }) => path.reduce((last, stretch) => last + stretch.moves.length + 1, step - 1);

  /**
   * The board at a step, or the last one before it that is known.
   * @param {Part[]} parts
   * @param {number} step
   */
  const boardAt = (parts, step) => {
    const { path, step: first } = parts.filter((part) => part.step <= step).at(-1) ?? parts[0];
    let [index, moves] = [0, Math.max(step - first, 0)];
    while (moves > path[index].moves.length && index + 1 < path.length) {
      moves -= path[index++].moves.length + 1;
    }
    const rows = path[index].board.split(" / ").map((row) => row.split(" "));
    let y = rows.findIndex((row) => row.includes("0"));
    let x = rows[y]?.indexOf("0");
    for (const move of path[index].moves.slice(0, moves)) {
      const toY = y + Number(move === "D") - Number(move === "U");
      const toX = x + Number(move === "R") - Number(move === "L");
      [rows[y][x], rows[toY][toX]] = [rows[toY][toX], "0"];
      [y, x] = [toY, toX];
    }
    return rows;
  };

  /**
   * @param {HTMLTableElement} table
   * @param {Part[]} parts
   * @param {number} step
   * @param {boolean} isFaulty Whether to mark what this step changed, or the blank if it could not be made.
   */
  const drawBoard = (table, parts, step, isFaulty) => {
    const hasEnded = step > lastStep(parts[parts.length - 1]);
    const before = boardAt(parts, step - 1);
    table.querySelectorAll("tr").forEach((row) => row.remove());
    table.classList.toggle("ended", hasEnded && !isFaulty);
    boardAt(parts, step).forEach((tiles, y) => {
      const row = table.insertRow();
      tiles.forEach((tile, x) => {
        const cell = row.insertCell();
        cell.textContent = tile === "0" ? "" : tile;
        cell.classList.toggle("blank", tile === "0");
        cell.classList.toggle("marked", isFaulty && (hasEnded ? tile === "0" : tile !== before[y][x]));
      });
    });
  };

  /**
   * @param {number} first
   * @param {number} last
   */
  const leftOut = (first, last) => {
    if (first > last) return "";
    return first === last ? `Step ${first} is left out. ` : `Steps ${first} to ${last} are left out. `;
  };

  /** @param {any} player */
  const startPlayer = (player) => {
    const { answer, resumed, steps, shortest, fault } = JSON.parse(player.dataset.paths);
    const [slider, status, omitted] = player.querySelectorAll("input, output, .omitted");
    /** @type {Record<string, Part[]>} */
    const paths = {
      answer: [{ step: 0, path: answer }, resumed].filter((part) => part?.path.length),
      shortest: shortest.length > 0 ? [{ step: 0, path: shortest }] : [],
    };
    const ends = paths.answer.map(lastStep);
    const known = ends.at(-1) ?? -1;
    // A move that cannot be made has no board of its own.
    const shown = fault === known + 1 ? fault : known;
    const last = Math.max(shown, ...paths.shortest.map(lastStep));
    if (resumed) omitted.append(leftOut(ends[0] + 1, resumed.step - 1));
    if (answer.length > 0) omitted.append(leftOut(shown + 1, steps ?? 0));

    let step = fault ?? 0;
    /** @param {number} wanted */
    const goTo = (wanted) => {
      const isInGap = resumed && wanted > ends[0] && wanted < resumed.step;
      const edge = isInGap && wanted > step ? resumed.step : ends[0];
      step = Math.max(0, Math.min(isInGap ? edge : wanted, last));
      slider.value = step;
      const isFaulty = step === fault;
      for (const table of player.querySelectorAll("table")) {
        const parts = paths[table.dataset.path];
        table.hidden = parts.length === 0;
        if (parts.length > 0) drawBoard(table, parts, step, isFaulty && parts === paths.answer);
      }
      const problem = step > known ? "this move cannot be made" : "this is where it goes wrong";
      status.textContent = `step ${step} of ${Math.max(last, steps ?? 0)}${isFaulty ? `: ✗ ${problem}` : ""}`;
      status.className = isFaulty ? "bad" : "";
    };
    slider.max = last;
    slider.addEventListener("input", () => goTo(slider.valueAsNumber));
    for (const button of player.querySelectorAll("button")) {
      button.addEventListener("click", () => goTo(step + Number(button.dataset.by)));
      button.addEventListener("keydown", (/** @type {KeyboardEvent} */ { key }) => {
        goTo(step + Number(key === "ArrowRight") - Number(key === "ArrowLeft"));
      });
    }
    player.hidden = false;
    goTo(step);
  };

  // A page may have thousands of players, so each waits until its card is opened.
  const startOpenPlayers = () => document.querySelectorAll(":is(section.card, details[open]) .player[hidden]").forEach(startPlayer);

  const openTarget = () => {
    const target = document.getElementById(location.hash.slice(1));
    if (!(target instanceof HTMLDetailsElement)) return;
    target.parentElement?.querySelectorAll("details").forEach((card) => (card.open = card === target));
    startOpenPlayers();
    target.scrollIntoView();
  };

  addEventListener("toggle", startOpenPlayers, { capture: true });
  addEventListener("hashchange", openTarget);
  addEventListener("beforeprint", () => document.querySelectorAll("details").forEach((card) => (card.open = true)));
  openTarget();
  startOpenPlayers();
}
