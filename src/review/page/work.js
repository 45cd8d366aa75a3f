// The right pane: what the student handed in, and what their program printed.

import { element, fill } from "../../report/html/elements.js";
import { address, button, find, get, messageOf, request } from "./common.js";

/** @typedef {import("./common.js").Subject} Subject */
/** @typedef {import("../../report/html/elements.js").Child} Child */
/** @typedef {{tools?: Child[], content: Child}} Loaded */
/** @typedef {{name: string, isFile: boolean, load: () => Promise<Loaded>}} Exhibit A file, or a stream of a run. */

const ENCODINGS = ["utf-8", "gbk", "big5", "shift_jis", "euc-kr", "windows-1252", "windows-1251", "utf-16le"];
const PICTURE = /\.(png|jpe?g|gif|webp|pdf)$/i;
const DOCUMENT = /\.(docx|odt|ods|xlsx|ipynb)$/i;
const WEB_PAGE = /\.html?$/i;
const STREAMS = { output: "its output", errors: "its errors", input: "its input" };

/** What is on show, so that a photo stays as it is while the grader goes through its cases. */
let shown = { student: "", name: "" };

/**
 * @param {string} url
 * @param {string} name
 */
function picture(url, name) {
  const image = element("img", { src: url, alt: name });
  const frame = element("div.picture", {}, image);
  let turns = 0;
  const turn = () => {
    turns = (turns + 1) % 4;
    frame.classList.toggle("sideways", turns % 2 === 1);
    image.style.rotate = `${turns * 90}deg`;
  };
  return { tools: [button("Zoom", "z", () => frame.classList.toggle("zoomed")), button("Turn", "t", turn)], content: frame };
}

/**
 * @param {Uint8Array} bytes
 * @param {number | null} line
 */
function text(bytes, line) {
  const isUtf16 = bytes[0] === 0xff && bytes[1] === 0xfe;
  if (!isUtf16 && bytes.subarray(0, 4096).includes(0)) {
    return { content: element("p.quiet", {}, "This file is not text, a picture or a PDF. Download it to open it.") };
  }
  const content = element("div");
  const options = ENCODINGS.map((name) => element("option", { selected: isUtf16 && name === "utf-16le" }, name));
  const encoding = element("select", { ariaLabel: "Encoding" }, ...options);
  encoding.onchange = () => fill(content, textView(new TextDecoder(encoding.value).decode(bytes), line));
  encoding.onchange();
  return { tools: [encoding], content };
}

/**
 * @param {string} student
 * @param {string} name
 * @param {number | null} line
 * @returns {Promise<Loaded>}
 */
async function loadFile(student, name, line) {
  // A line of a document counts in the text that the judge takes from it.
  if (DOCUMENT.test(name) || (line && WEB_PAGE.test(name))) {
    const { text, pictures } = await get(address("texts", student, name));
    const image = (/** @type {number} */ index) =>
      element("img", { src: address("pictures", student, `${index}/${name}`), alt: `Picture ${index + 1}`, loading: "lazy" });
    return { content: element("div.document", {}, textView(text, line), ...Array.from({ length: pictures }, (_, index) => image(index))) };
  }
  const url = address("files", student, name);
  const response = await request(url);
  const [type, bytes] = [response.headers.get("Content-Type") ?? "", new Uint8Array(await response.arrayBuffer())];
  if (type.startsWith("image/")) return picture(url, name);
  if (type === "application/pdf") return { content: element("iframe", { src: `${url}#navpanes=0&view=FitH`, title: name }) };
  return text(bytes, line);
}

/**
 * @param {unknown} error
 * @returns {Loaded}
 */
const failure = (error) => ({ content: element("p.bad", {}, messageOf(error)) });

/**
 * @param {Subject} subject
 * @returns {Exhibit[]}
 */
function exhibitsOf({ view, chosenCase, result, decide }) {
  const handedIn = result.original ?? result;
  const files = view.files.map((/** @type {string} */ name) => ({
    name,
    isFile: true,
    load: async () => {
      const loaded = await loadFile(view.student, name, name === handedIn.file ? handedIn.line : null).catch(failure);
      const download = element("a", { href: address("files", view.student, name), download: name.split("/").at(-1) }, "Download");
      const mayBeMain = view.submission.program && view.files.length > 1 && name !== view.submission.program.main && !PICTURE.test(name);
      const grade = () => decide({ kind: "add-keys", yaml: JSON.stringify({ main: name }) });
      return { ...loaded, tools: [mayBeMain && button("Grade this file", "m", grade), ...(loaded.tools ?? []), download] };
    },
  }));
  const streams = Object.entries(STREAMS).filter(([stream]) => handedIn.printed?.[stream]).map(([stream, title]) => ({
    name: `${title} on ${chosenCase.id}`,
    isFile: false,
    load: async () => {
      const { text, is_whole } = (await get(address("outputs", view.student, chosenCase.id)))[stream];
      const cited = is_whole && stream === "output" ? handedIn.line : null;
      return { tools: [!is_whole && "Only a part of it was kept."], content: textView(text, cited) };
    },
  }));
  return [...streams, ...files];
}

/**
 * Lists the exhibits, with a level for each folder.
 * @param {Exhibit[]} exhibits
 * @param {HTMLElement[]} buttons
 */
function tree(exhibits, buttons) {
  const lists = new Map([["", element("ul.tree")]]);
  /** @type {(folders: string[]) => HTMLElement} */
  const listOf = (folders) => {
    const path = folders.join("/");
    if (!lists.has(path)) {
      const list = element("ul");
      listOf(folders.slice(0, -1)).append(element("li.folder", {}, `${folders.at(-1)}/`, list));
      lists.set(path, list);
    }
    return lists.get(path);
  };
  exhibits.forEach(({ name, isFile }, index) => {
    listOf(isFile ? name.split("/").slice(0, -1) : []).append(element(isFile ? "li" : "li.stream", {}, buttons[index]));
  });
  return lists.get("");
}

/**
 * The index of the cited file, or else of the program's output, what is on show already, or a picture.
 * @param {Exhibit[]} exhibits
 * @param {Subject} subject
 */
function firstToShow(exhibits, { view, result }) {
  /** @type {((exhibit: Exhibit) => boolean)[]} */
  const preferences = [
    ({ name }) => name === (result.original ?? result).file,
    ({ name }) => result.verdict === "crash" && name.startsWith(STREAMS.errors),
    ({ name, isFile }) => !isFile && !name.startsWith(STREAMS.input),
    ({ name }) => shown.student === view.student && name === shown.name,
    ({ name }) => name === view.submission.program?.main,
    ({ name }) => PICTURE.test(name),
  ];
  return preferences.map((isPreferred) => exhibits.findIndex(isPreferred)).find((index) => index >= 0) ?? 0;
}

/** @param {Subject} subject */
export function drawWork(subject) {
  const { view } = subject;
  const exhibits = exhibitsOf(subject);
  let current = firstToShow(exhibits, subject);
  const isOnShow = shown.student === view.student && shown.name === exhibits[current]?.name;
  // Moving a frame in the document would load it again, so a picture's pane is left as it is.
  if (isOnShow && PICTURE.test(shown.name) && !view.submission.program && find("#viewer")) return;

  const [bar, viewer] = [element("div.buttons.file-bar"), element("div", { id: "viewer", tabIndex: 0, role: "region", ariaLabel: "The file" })];
  viewer.dataset.key = "v";
  /** @param {number} index */
  const show = async (index) => {
    const { name, load } = exhibits[(current = index)];
    shown = { student: view.student, name };
    buttons.forEach((other, place) => (other.ariaPressed = place === index));
    const { tools = [], content } = await load().catch(failure);
    if (current !== index) return;
    const next = exhibits.length > 1 && button("Next", "f", () => show((index + 1) % exhibits.length));
    fill(bar, element("strong", {}, name), next, ...tools);
    fill(viewer, content);
    viewer.scrollTop = (viewer.querySelector(".cited")?.offsetTop ?? 0) - viewer.clientHeight / 3;
  };
  const buttons = exhibits.map(({ name, isFile }, index) => button(isFile ? name.split("/").at(-1) ?? name : name, null, () => show(index)));

  const warning = view.files.length === 0
    ? "The grading folder has no file of this student's."
    : !view.are_files_as_graded && "These files were edited or replaced after they were graded.";
  const remarks = [warning, ...(view.submission.handed_in?.remarks ?? [])].filter(Boolean);
  fill(find("#work"), ...remarks.map((remark) => element("p.quiet", {}, remark)), tree(exhibits, buttons), bar, viewer);
  if (exhibits.length > 0) show(current);
}

/** A page with more lines than this is slow, so the others come on request. */
const LINES_AT_ONCE = 2000;

/** Control characters and changes of direction would hide or reorder the text. @param {string} line */
const visible = (line) => line.replace(/(?!\t)[\p{Cc}\u202A-\u202E\u2066-\u2069]/gu, "\uFFFD");

/**
 * Text with line numbers, and the cited line marked.
 * @param {string} text
 * @param {number | null} cited Counted from 1.
 */
function textView(text, cited) {
  const lines = text.replace(/\r?\n$/, "").split(/\r\n|\r|\n/);
  let first = Math.max(Math.min(cited ?? 0, lines.length) - LINES_AT_ONCE / 2, 0);
  let end = first;
  const list = element("ol.lines");
  list.style.setProperty("--digits", String(lines.length).length);
  /** @type {(from: number, to: number) => Element[]} */
  const items = (from, to) =>
    lines.slice(from, to).map((line, index) => element(from + index + 1 === cited ? "li.cited" : "li", {}, visible(line)));
  /** Widens the range of lines that are shown. @type {(from: number, to: number) => void} */
  const widen = (from, to) => {
    list.prepend(...items(from, first));
    list.append(...items(end, to));
    [first, end] = [from, Math.min(to, lines.length)];
    list.start = first + 1;
    [earlier.hidden, later.hidden] = [first === 0, end === lines.length];
    [earlier.textContent, later.textContent] = [`Show earlier lines (${first})`, `Show later lines (${lines.length - end})`];
  };
  const earlier = button("", null, () => widen(Math.max(first - LINES_AT_ONCE, 0), end));
  const later = button("", null, () => widen(first, end + LINES_AT_ONCE));
  widen(first, first + LINES_AT_ONCE);
  return element("div", {}, earlier, list, later);
}
