// The script of the static pages, which call `startPage`. The review page imports its helpers for elements and boards.
// Strings only ever become text nodes, so nothing that a student wrote is markup.

/** @typedef {Node | string | false | null | undefined} Child */
/** @typedef {number[][]} Board Rows of tiles, with 0 for the blank. */

/** How each of the blank's moves changes its row and column. @type {Record<string, number[]>} */
const MOVES = { U: [-1, 0], D: [1, 0], L: [0, -1], R: [0, 1] };
/** This many cases fit across a sheet of A4 or Letter, even with headings of two lines. */
const CASES_ON_A_SHEET = 20;
/** The grid's columns for the name and the score. */
const FIXED_COLUMNS = 2;
/** The letters whose accent Unicode does not set apart. @type {Record<string, string>} */
const PLAIN_LETTERS = { ø: "o", ł: "l", đ: "d", ð: "d", ı: "i", ħ: "h", ß: "ss", æ: "ae", œ: "oe" };

// Elements

/**
 * @param {string} tag Such as `p`, or `p.quiet` with a class.
 * @param {Record<string, any>} properties
 * @param {Child[]} children
 * @returns {any}
 */
export function element(tag, properties = {}, ...children) {
  const [name, ...classes] = tag.split(".");
  const made = Object.assign(document.createElement(name), properties);
  made.classList.add(...classes);
  fill(made, ...children);
  return made;
}

/**
 * @param {Element} parent
 * @param {Child[]} children
 */
export function fill(parent, ...children) {
  parent.replaceChildren(...children.filter((child) => typeof child === "string" || child instanceof Node));
}

/**
 * @param {ParentNode} parent
 * @param {string} selector
 * @returns {any[]}
 */
const all = (parent, selector) => [...parent.querySelectorAll(selector)];

/** Text without capitals, accents or hyphens. @param {string} text */
export const plain = (text) =>
  text.toLowerCase().normalize("NFKD").replace(/\p{M}/gu, "").replace(/-/g, " ")
    .replace(/[^ -~]/g, (letter) => PLAIN_LETTERS[letter] ?? letter);

/** -1 for the left arrow key, 1 for the right, and 0 for any other key. @param {KeyboardEvent} event */
const arrowDirection = ({ key }) => Number(key === "ArrowRight") - Number(key === "ArrowLeft");

// Boards

/** @param {string} text Such as `1 2 / 3 0`. */
export const parseBoard = (text) => text.split(" / ").map((row) => row.trim().split(/ +/).map(Number));

/**
 * The board after a tile and the blank have changed places.
 * @param {Board} board
 * @param {number} tile
 */
export const withTileMoved = (board, tile) =>
  board.map((row) => row.map((value) => (value === tile ? 0 : value === 0 ? tile : value)));

/**
 * The tile that the blank would change places with, unless the move leaves the board.
 * @param {Board} board
 * @param {string} move
 * @returns {number | undefined}
 */
export function tileTowards(board, move) {
  const [row, [down, right]] = [board.findIndex((tiles) => tiles.includes(0)), MOVES[move]];
  return board[row + down]?.[board[row]?.indexOf(0) + right];
}

/**
 * Every board of a path that the judge recorded.
 * @param {{board: string, moves: string}[]} path
 */
export function boardsOf(path) {
  return path.flatMap(({ board, moves }) => {
    const boards = [parseBoard(board)];
    for (const move of moves) {
      const last = boards[boards.length - 1];
      boards.push(withTileMoved(last, tileTowards(last, move) ?? 0));
    }
    return boards;
  });
}

/**
 * @param {string} title
 * @param {Board} board
 * @param {number[]} marked Cells, counted row by row.
 */
export function boardTable(title, board, marked = []) {
  /** @type {(tile: number, cell: number) => Element} */
  const cellOf = (tile, cell) => element(`td${tile ? "" : ".blank"}${marked.includes(cell) ? ".marked" : ""}`, {}, `${tile || ""}`);
  const rows = board.map((tiles, y) => element("tr", {}, ...tiles.map((tile, x) => cellOf(tile, y * tiles.length + x))));
  return element("table.board", {}, element("caption", {}, title), ...rows);
}

// The player, which steps through a failure's path beside a shortest one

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

// The tables of a class

/**
 * @param {Element} section
 * @param {(row: any, by: string) => number} keyOf
 */
function makeSortable(section, keyOf) {
  const rows = all(section, "tbody tr");
  for (const button of all(section, "thead button")) {
    button.addEventListener("click", () => {
      const heading = button.parentElement;
      const way = heading.ariaSort === "ascending" ? -1 : 1;
      all(section, "thead th").forEach((other) => other.removeAttribute("aria-sort"));
      heading.ariaSort = way === 1 ? "ascending" : "descending";
      const keyed = rows.map((row) => ({ row, key: way * keyOf(row, button.dataset.sort) }));
      rows[0]?.parentElement.append(...keyed.sort((a, b) => a.key - b.key).map(({ row }) => row));
    });
  }
}

/**
 * Copies the grid as tables that each fit across a sheet of paper.
 * @param {any} table
 * @param {number} cases
 */
function sheetsOf(table, cases) {
  const sheets = element("div.sheets");
  for (let first = FIXED_COLUMNS; first < FIXED_COLUMNS + cases; first += CASES_ON_A_SHEET) {
    const sheet = sheets.appendChild(table.cloneNode());
    for (const group of table.children) {
      const copy = sheet.appendChild(group.cloneNode());
      for (const row of group.rows) {
        const cells = [...row.cells];
        const kept = [...cells.slice(0, FIXED_COLUMNS), ...cells.slice(first, first + CASES_ON_A_SHEET)];
        copy.appendChild(row.cloneNode()).append(...kept.map((cell) => cell.cloneNode(true)));
      }
    }
  }
  return sheets;
}

/**
 * @param {Element} grid
 * @param {any[]} rows
 * @param {Map<string, any>} legend
 */
function startFilter(grid, rows, legend) {
  const [search, verdict, count] = all(grid, "input, select, output");
  const texts = rows.map((row) => {
    const verdicts = [...new Set(row.dataset.verdicts)].map((letter) => legend.get(letter).dataset.verdict);
    const labels = all(row.cells[0], "a, small").map((label) => label.textContent);
    return { labels: plain(labels.join(" ")), verdicts: verdicts.map(plain) };
  });
  const filter = () => {
    const wanted = plain(search.value).trim();
    // A letter or two begin a name, and would be found in nearly every verdict.
    const mayBeVerdict = wanted.length > 2;
    rows.forEach((row, index) => {
      const { labels, verdicts } = texts[index];
      const isNamed = wanted.split(/\s+/).every((word) => labels.includes(word));
      const hasVerdict = mayBeVerdict && verdicts.some((name) => ` ${name}`.includes(` ${wanted}`));
      row.hidden = !(isNamed || hasVerdict) || !row.dataset.verdicts.includes(verdict.value);
    });
    count.textContent = `${rows.filter((row) => !row.hidden).length} of ${rows.length} shown`;
  };
  [search, verdict].forEach((control) => control.addEventListener("input", filter));
  // After Back, the browser puts the controls' values back once the page has loaded, with no event.
  addEventListener("pageshow", () => setTimeout(filter));
  filter();
}

/** @param {Element} grid */
function startGrid(grid) {
  const rows = all(grid, "tbody tr");
  const cases = all(grid, ".case button");
  const legend = new Map(all(grid, ".legend li").map((item) => [item.dataset.letter, item]));

  /** @param {any} row */
  const addCells = (row) => {
    if (row.cells.length > FIXED_COLUMNS) return;
    [...row.dataset.verdicts].forEach((letter, index) => {
      const { firstChild: sign, dataset } = legend.get(letter);
      const title = `${cases[index].textContent}: ${dataset.verdict}`;
      const link = dataset.verdict !== "accepted" && element("a", { href: row.dataset.evidence + index, ariaLabel: title }, sign.textContent);
      row.append(element("td", { className: sign.className, title }, link || sign.textContent));
    });
  };
  const watcher = new IntersectionObserver((seen) => {
    seen.filter((entry) => entry.isIntersecting).forEach((entry) => addCells(entry.target));
  });
  rows.forEach((row, index) => (index * cases.length < 5000 ? addCells(row) : watcher.observe(row)));

  addEventListener("beforeprint", () => {
    rows.forEach(addCells);
    grid.querySelector(".sheets")?.remove();
    grid.querySelector(".scroll")?.after(sheetsOf(grid.querySelector("table"), cases.length));
  });
  startFilter(grid, rows, legend);
  makeSortable(grid, (row, by) => {
    if (by === "name") return rows.indexOf(row);
    return by === "score" ? Number(row.dataset.score) : row.dataset.verdicts.charCodeAt(by);
  });
  // The cases are one stop for the Tab key, and the arrow keys move among them.
  cases.forEach((button, index) => {
    button.onkeydown = (/** @type {KeyboardEvent} */ event) => cases[index + arrowDirection(event)]?.focus();
  });
}

export function startPage() {
  addEventListener("toggle", startOpenPlayers, { capture: true });
  addEventListener("hashchange", openTarget);
  addEventListener("beforeprint", () => all(document, "details").forEach((card) => (card.open = true)));
  openTarget();
  startOpenPlayers();
  all(document, "#grid").forEach(startGrid);
  all(document, "#cases").forEach((section) => makeSortable(section, (row, by) => Number(row.dataset[by])));
}
