// The tables of a class: sorting, finding and printing.

import { all, arrowDirection, element, plain } from "./elements.js";

/** This many cases fit across a sheet of A4 or Letter, even with headings of two lines. */
const CASES_ON_A_SHEET = 20;
/** The grid's columns for the name and the score. */
const FIXED_COLUMNS = 2;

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

all(document, "#grid").forEach(startGrid);
all(document, "#cases").forEach((section) => makeSortable(section, (row, by) => Number(row.dataset[by])));
