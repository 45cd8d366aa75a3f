// The tables of a class: sorting, finding, printing, and keeping all that over Back.

import { all, arrowDirection, element, plain } from "./elements.js";
import { matchesName } from "./names.js";

/** This many cases fit across a sheet of A4 or Letter, even with headings of two lines. */
const CASES_ON_A_SHEET = 20;
/** Later rows get their cells as they come into view, so that a large class opens at once. */
const CELLS_AT_ONCE = 1500;
/** The grid's columns for the name and the score. */
const FIXED_COLUMNS = 2;
/** Sorts accented letters beside plain ones, and `s9` before `s10`. */
const ORDER = new Intl.Collator(undefined, { numeric: true });

/** @typedef {{get: () => any, set: (value: any) => void}} ViewPart Something that Back restores. */

/**
 * @param {Element} section
 * @param {(row: any, by: string) => string | number} keyOf
 * @returns {ViewPart}
 */
function makeSortable(section, keyOf) {
  const [rows, buttons] = [all(section, "tbody tr"), all(section, "thead button")];
  const get = () => {
    const column = buttons.findIndex((button) => button.parentElement.ariaSort);
    return { column, way: buttons[column]?.parentElement.ariaSort };
  };
  /** @param {{column: number, way: string}} order The column is -1 for the order of the results. */
  const set = ({ column, way }) => {
    buttons.forEach((button, index) => (button.parentElement.ariaSort = index === column ? way : null));
    /** @type {{row: Element, key: any}[]} */
    const keyed = rows.map((row) => ({ row, key: column < 0 ? 0 : keyOf(row, buttons[column].dataset.sort) }));
    const sign = way === "ascending" ? 1 : -1;
    keyed.sort((a, b) => sign * (typeof a.key === "string" ? ORDER.compare(a.key, b.key) : a.key - b.key));
    rows[0]?.parentElement.append(...keyed.map(({ row }) => row));
  };
  buttons.forEach((button, column) => {
    button.onclick = () => set({ column, way: button.parentElement.ariaSort === "ascending" ? "descending" : "ascending" });
  });
  set(get());
  return { get, set };
}

/**
 * Keeps the view in the entry of the browser's history, since storage is closed to the sandbox in
 * which `judge review` shows the page. The browser itself keeps the page's scroll position.
 * @param {ViewPart[]} tables
 */
function keepOverBack(tables) {
  /** @type {ViewPart[]} */
  const places = all(document, "#grid .scroll, #cases .scroll").map((box) => ({
    get: () => [box.scrollLeft, box.scrollTop],
    set: ([left, top]) => box.scrollTo(left, top),
  }));
  const parts = [...tables, ...places];
  const save = () => history.replaceState(parts.map((part) => part.get()), "");
  const restore = () => history.state && parts.forEach((part, index) => part.set(history.state[index]));
  ["click", "input"].forEach((kind) => addEventListener(kind, save));
  addEventListener("scrollend", save, { capture: true });
  addEventListener("popstate", restore);
  restore();
  return save;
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
  // Chromium leaves buttons out of the headings that it repeats on later pages.
  all(sheets, "button").forEach((button) => button.replaceWith(element("span", {}, button.textContent)));
  return sheets;
}

/**
 * @param {Element} grid
 * @param {any[]} rows
 * @param {Map<string, any>} legend
 * @returns {ViewPart}
 */
function startFilter(grid, rows, legend) {
  const controls = all(grid, "input, select");
  const [search, verdict, failedCase, count] = [...controls, grid.querySelector("output")];
  const columnRule = grid.appendChild(element("style"));
  const labels = rows.map((row) => all(row.cells[0], "a, small").map((label) => label.textContent).join(" "));
  /** @param {string} letter */
  const nameOf = (letter) => legend.get(letter).dataset.verdict;
  const filter = () => {
    const wanted = plain(search.value).trim();
    // A letter or two begin a name, and would be found in nearly every verdict.
    const named = [...legend.keys()].filter((letter) => wanted.length > 2 && ` ${plain(nameOf(letter))}`.includes(` ${wanted}`));
    rows.forEach((row, index) => {
      const letters = failedCase.value ? row.dataset.verdicts[failedCase.value] : row.dataset.verdicts;
      const isFound = matchesName(labels[index], search.value) || named.some((letter) => letters.includes(letter));
      row.hidden = !isFound || !letters.includes(verdict.value) || (failedCase.value && nameOf(letters) === "accepted");
    });
    grid.classList.toggle("one-case", failedCase.value !== "");
    const column = FIXED_COLUMNS + 1 + Number(failedCase.value);
    columnRule.textContent = `.one-case .scroll tr > :nth-child(n + ${FIXED_COLUMNS + 1}):not(:nth-child(${column})) { display: none }`;
    count.textContent = `${rows.filter((row) => !row.hidden).length} of ${rows.length} shown`;
  };
  controls.forEach((control) => control.addEventListener("input", filter));
  filter();
  return {
    get: () => controls.map((control) => control.value),
    set: (values) => {
      controls.forEach((control, index) => (control.value = values[index]));
      filter();
    },
  };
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
      const link = dataset.verdict !== "accepted" && element("a", { href: row.dataset.evidence + index, ariaLabel: title }, sign.textContent, element("span", {}, dataset.verdict));
      row.append(element("td", { className: sign.className, title }, link || sign.textContent));
    });
  };
  const watcher = new IntersectionObserver((seen) => {
    seen.filter((entry) => entry.isIntersecting).forEach((entry) => addCells(entry.target));
  });
  rows.forEach((row, index) => (index * cases.length < CELLS_AT_ONCE ? addCells(row) : watcher.observe(row)));

  addEventListener("beforeprint", () => {
    rows.forEach(addCells);
    grid.querySelector(".sheets")?.remove();
    grid.querySelector(".scroll")?.after(sheetsOf(grid.querySelector("table"), cases.length));
  });
  const filter = startFilter(grid, rows, legend);
  const order = makeSortable(grid, (row, by) => {
    if (by === "name") return row.querySelector("a").textContent;
    return by === "score" ? Number(row.dataset.score) : row.dataset.verdicts.charCodeAt(by);
  });
  const caseOrders = all(document, "#cases").map((section) => makeSortable(section, (row, by) => Number(row.dataset[by])));
  const save = keepOverBack([filter, order, ...caseOrders]);
  for (const link of all(document, "#cases tbody a")) {
    link.onclick = (/** @type {Event} */ event) => {
      event.preventDefault();
      save();
      history.pushState(null, "");
      filter.set(["", "", link.closest("tr").dataset.case]);
      grid.scrollIntoView();
      all(grid, ".scroll")[0].focus({ preventScroll: true });
    };
  }
  // The cases are one stop for the Tab key, and the arrow keys move among them.
  cases.forEach((button, index) => {
    button.onkeydown = (/** @type {KeyboardEvent} */ event) => cases[index + arrowDirection(event)]?.focus();
  });
}

all(document, "#grid").forEach(startGrid);
