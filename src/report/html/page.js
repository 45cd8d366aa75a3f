"use strict";

/** @typedef {{board: string, moves: string}} Stretch A board and the legal moves from it. */

/**
 * @param {ParentNode} parent
 * @param {string} selector
 * @returns {any[]}
 */
const all = (parent, selector) => [...parent.querySelectorAll(selector)];

/**
 * The board at a step of a path, or its last one if the path is shorter.
 * @param {Stretch[]} path
 * @param {number} step
 * @returns {string[][]}
 */
function boardAt(path, step) {
  let index = 0;
  while (step > path[index].moves.length && index + 1 < path.length) {
    step -= path[index++].moves.length + 1;
  }
  const rows = path[index].board.split(" / ").map((row) => row.split(" "));
  let y = rows.findIndex((row) => row.includes("0"));
  let x = rows[y]?.indexOf("0");
  for (const move of path[index].moves.slice(0, step)) {
    const toY = y + Number(move === "D") - Number(move === "U");
    const toX = x + Number(move === "R") - Number(move === "L");
    [rows[y][x], rows[toY][toX]] = [rows[toY][toX], "0"];
    [y, x] = [toY, toX];
  }
  return rows;
}

/** @param {Stretch[]} path */
const stepsOf = (path) => path.reduce((steps, stretch) => steps + stretch.moves.length + 1, -1);

/**
 * @param {HTMLTableElement} table
 * @param {Stretch[]} path
 * @param {number} step
 * @param {boolean} isFaulty Whether to mark the cells that this step changed.
 */
function drawBoard(table, path, step, isFaulty) {
  const before = boardAt(path, Math.max(step - 1, 0));
  all(table, "tr").forEach((row) => row.remove());
  table.classList.toggle("ended", step > stepsOf(path));
  boardAt(path, step).forEach((tiles, y) => {
    const row = table.insertRow();
    tiles.forEach((tile, x) => {
      const cell = row.insertCell();
      cell.textContent = tile === "0" ? "" : tile;
      cell.classList.toggle("blank", tile === "0");
      cell.classList.toggle("marked", isFaulty && tile !== before[y][x]);
    });
  });
}

/** @param {HTMLElement} player */
function startPlayer(player) {
  const paths = JSON.parse(player.dataset.paths ?? "");
  const [slider, status] = all(player, "input, output");
  const last = Math.max(stepsOf(paths.answer), stepsOf(paths.shortest));
  const draw = () => {
    const step = slider.valueAsNumber;
    const isFaulty = step === paths.fault;
    for (const table of all(player, "table")) {
      const path = paths[table.dataset.path];
      table.hidden = path.length === 0;
      if (path.length > 0) drawBoard(table, path, step, isFaulty && path === paths.answer);
    }
    status.textContent = `step ${step} of ${last}${isFaulty ? ": ✗ this is where it goes wrong" : ""}`;
    status.className = isFaulty ? "bad" : "";
  };
  /** @param {number} by */
  const step = (by) => {
    slider.valueAsNumber += by;
    draw();
  };
  slider.max = last;
  slider.value = paths.fault ?? 0;
  slider.addEventListener("input", draw);
  for (const button of all(player, "button")) {
    button.addEventListener("click", () => step(Number(button.dataset.by)));
    button.addEventListener("keydown", (/** @type {KeyboardEvent} */ event) => step(arrow(event)));
  }
  player.hidden = false;
  draw();
}

/** @param {KeyboardEvent} event */
const arrow = (event) => Number(event.key === "ArrowRight") - Number(event.key === "ArrowLeft");

/** @param {HTMLElement} grid */
function startGrid(grid) {
  const [body] = all(grid, "tbody");
  const rows = all(body, "tr");
  const cases = all(grid, ".case button");
  const legend = new Map(all(grid, ".legend li").map((item) => [item.dataset.letter, item]));

  /** @param {any} row */
  const fill = (row) => {
    if (row.cells.length > 2) return;
    [...row.dataset.verdicts].forEach((letter, index) => {
      const item = legend.get(letter);
      const cell = row.appendChild(document.createElement("td"));
      cell.className = item.firstChild.className;
      cell.textContent = item.firstChild.textContent;
      cell.title = `${cases[index].textContent}: ${item.dataset.verdict}`;
    });
  };
  const watcher = new IntersectionObserver((seen) => {
    seen.filter((entry) => entry.isIntersecting).forEach((entry) => fill(entry.target));
  });
  rows.forEach((row, index) => (index * cases.length < 5000 ? fill(row) : watcher.observe(row)));
  addEventListener("beforeprint", () => rows.forEach(fill));

  const [search, verdict, count] = all(grid, "input, select, output");
  const filter = () => {
    for (const row of rows) {
      const isNamed = row.cells[0].textContent.toLowerCase().includes(search.value.trim().toLowerCase());
      row.hidden = !isNamed || !row.dataset.verdicts.includes(verdict.value);
    }
    count.textContent = `${rows.filter((row) => !row.hidden).length} of ${rows.length} shown`;
  };
  [search, verdict].forEach((control) => control.addEventListener("input", filter));
  filter();

  all(grid, "thead button").forEach((button) => button.addEventListener("click", () => sort(body, rows, button)));
  // The cases are one stop for the Tab key, and the arrow keys move among them.
  cases.forEach((button, index) => {
    button.addEventListener("keydown", (/** @type {KeyboardEvent} */ event) => cases[index + arrow(event)]?.focus());
  });
}

/**
 * @param {HTMLElement} body
 * @param {any[]} rows In the order of their names.
 * @param {any} button
 */
function sort(body, rows, button) {
  const heading = button.parentElement;
  const way = heading.ariaSort === "ascending" ? -1 : 1;
  all(heading.parentElement, "th").forEach((other) => other.removeAttribute("aria-sort"));
  heading.ariaSort = way === 1 ? "ascending" : "descending";
  const by = button.dataset.sort;
  const keyed = rows.map((row, place) => {
    const key = by === "name" ? place : by === "score" ? row.dataset.score : row.dataset.verdicts.charCodeAt(by);
    return { row, key: way * Number(key) };
  });
  body.append(...keyed.sort((a, b) => a.key - b.key).map(({ row }) => row));
}

all(document, ".player").forEach(startPlayer);
all(document, "#grid").forEach(startGrid);
addEventListener("beforeprint", () => all(document, "details").forEach((details) => (details.open = true)));
