// Text with line numbers, and the cited line marked.

import { button, element } from "./dom.js";

/** A page with more lines than this is slow, so the others come on request. */
const LINES_AT_ONCE = 2000;

/** Control characters and changes of direction would hide or reorder the text. @param {string} line */
const visible = (line) => line.replace(/(?!\t)[\p{Cc}\u202A-\u202E\u2066-\u2069]/gu, "\uFFFD");

/**
 * @param {string} text
 * @param {number | null} cited Counted from 1.
 */
export function textView(text, cited) {
  const lines = text.replace(/\r?\n$/, "").split(/\r\n|\r|\n/);
  let first = Math.max(Math.min(cited ?? 0, lines.length) - LINES_AT_ONCE / 2, 0);
  let end = first;
  const list = element("ol.lines");
  list.style.setProperty("--digits", String(lines.length).length);
  /** @type {(from: number, to: number) => Element[]} */
  const items = (from, to) =>
    lines.slice(from, to).map((line, index) => element(from + index + 1 === cited ? "li.cited" : "li", {}, visible(line)));

  const update = () => {
    list.start = first + 1;
    [earlier.hidden, later.hidden] = [first === 0, end === lines.length];
    [earlier.textContent, later.textContent] = [`Show earlier lines (${first})`, `Show later lines (${lines.length - end})`];
  };
  const earlier = button("", null, () => {
    const from = Math.max(first - LINES_AT_ONCE, 0);
    list.prepend(...items(from, first));
    first = from;
    update();
  });
  const showLater = () => {
    list.append(...items(end, end + LINES_AT_ONCE));
    end = Math.min(end + LINES_AT_ONCE, lines.length);
    update();
  };
  const later = button("", null, showLater);
  showLater();
  return element("div", {}, earlier, list, later);
}
