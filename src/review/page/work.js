// What the student handed in, and what their program printed.

import { decide } from "./actions.js";
import { sketch } from "./drawing.js";
import { filesToMark, itemOf, markTool } from "./marking.js";
import { button } from "./parts.js";
import { address, get, loaded, request, state, update, updateShown, workOf } from "./state.js";

/** @typedef {{name: string, stream?: Stream}} Exhibit A file, or else a stream of the run on the chosen case. */
/** @typedef {{kind: "picture" | "pdf" | "other"}} Binary */
/** @typedef {{kind: "text", lines: string[], encoding?: string, pictures?: number, isPart?: boolean}} Lines */

const ENCODINGS = ["utf-8", "gbk", "big5", "shift_jis", "euc-kr", "windows-1252", "windows-1251", "utf-16le"];
const PICTURE = /\.(png|jpe?g|gif|webp|pdf)$/i;
const DOCUMENT = /\.(docx|odt|ods|xlsx|ipynb)$/i;
const WEB_PAGE = /\.html?$/i;
/** @type {[Stream, string][]} */
const STREAMS = [["output", "its output"], ["errors", "its errors"], ["input", "its input"]];
/** A page with more lines than this is slow, so the others come on request. */
const LINES_AT_ONCE = 2000;

// Which exhibit is on show

/** @param {Subject} subject @returns {Exhibit[]} */
function exhibitsOf({ view, chosenCase, result }) {
  const streams = STREAMS.filter(([stream]) => (result.original ?? result).printed?.[stream]);
  return [...streams.map(([stream, title]) => ({ name: `${title} on ${chosenCase.id}`, stream })), ...view.files.map((name) => ({ name }))];
}

/**
 * @param {Exhibit[]} exhibits
 * @param {Subject} subject
 */
function exhibitOnShow(exhibits, subject) {
  const { view, result, chosenCase, exhibit: chosen } = subject;
  const toMark = subject.tool === markTool.name ? filesToMark(subject) : [];
  /** @type {((exhibit: Exhibit) => boolean)[]} */
  const preferences = [
    ({ name }) => name === chosen?.name && chosen.caseId === chosenCase.id && (toMark.length === 0 || chosen.item === subject.item),
    ...toMark.map((fits) => (/** @type {Exhibit} */ { name, stream }) => !stream && fits(name)),
    ({ name }) => name === (result.original ?? result).file,
    ({ stream }) => result.verdict === "crash" && stream === "errors",
    ({ stream }) => stream === "output" || stream === "errors",
    ({ name }) => name === chosen?.name,
    ({ name }) => name === view.submission.program?.main,
    ({ name }) => PICTURE.test(name),
  ];
  return preferences.map((isPreferred) => exhibits.find(isPreferred)).find(Boolean) ?? exhibits.at(0);
}

/**
 * Lists the exhibits, with a level for each folder.
 * @param {Exhibit[]} exhibits
 * @param {(exhibit: Exhibit, label: string) => Sketch} buttonFor
 */
function tree(exhibits, buttonFor) {
  const top = sketch("ul.tree");
  const lists = new Map([["", top]]);
  /** @type {(folders: string[]) => Sketch} */
  const listOf = (folders) => {
    const list = lists.get(folders.join("/")) ?? sketch("ul");
    if (!lists.has(folders.join("/"))) listOf(folders.slice(0, -1)).children.push(sketch("li.folder", {}, `${folders.at(-1)}/`, list));
    lists.set(folders.join("/"), list);
    return list;
  };
  for (const exhibit of exhibits) {
    const parts = exhibit.stream ? [exhibit.name] : exhibit.name.split("/");
    listOf(parts.slice(0, -1)).children.push(sketch(exhibit.stream ? "li.stream" : "li", {}, buttonFor(exhibit, parts[parts.length - 1])));
  }
  return top;
}

/** @param {Subject} subject */
export function workPane(subject) {
  const { view, chosenCase } = subject;
  const exhibits = exhibitsOf(subject);
  const current = exhibitOnShow(exhibits, subject);
  /** @param {Exhibit} exhibit */
  const show = ({ name, stream }) => {
    if (subject.tool === markTool.name && !stream) update({ markedFiles: { ...state.markedFiles, [itemOf(subject).item]: name } });
    updateShown({ exhibit: { name, caseId: chosenCase.id, item: subject.item } });
  };
  const warning = view.files.length === 0
    ? "The grading folder has no file of this student's."
    : !view.are_files_as_graded && "These files were edited or replaced after they were graded.";
  const remarks = [warning, ...(view.submission.handed_in?.remarks ?? [])];
  const { key, tools, content } = current ? exhibitParts(subject, current) : { key: "", tools: [], content: null };
  return sketch("aside", { id: "work", "aria-label": "What was handed in" },
    sketch("div", {}, ...remarks.map((remark) => remark && sketch("p.quiet", {}, remark))),
    tree(exhibits, (exhibit, label) => button(label, undefined, () => show(exhibit), { "aria-pressed": `${exhibit === current}` })),
    current && sketch("div.buttons.file-bar", {},
      sketch("strong", {}, current.name),
      exhibits.length > 1 && button("Next", "f", () => show(exhibits[(exhibits.indexOf(current) + 1) % exhibits.length])),
      ...tools),
    sketch("div", { id: "viewer", key, tabindex: 0, role: "region", "aria-label": "The file", "data-key": "v" }, content),
  );
}

// Loading and drawing one exhibit

/** Control characters and changes of direction would hide or reorder the text. @param {string} text */
const linesOf = (text) =>
  text.replace(/\r?\n$/, "").split(/\r\n|\r|\n/).map((line) => line.replace(/(?!\t)[\p{Cc}\u202A-\u202E\u2066-\u2069]/gu, "\uFFFD"));

/**
 * @param {Subject} subject
 * @param {Exhibit} exhibit
 * @param {boolean} isDocument Whether to show the text that the judge takes from the file.
 * @param {string} [chosenEncoding]
 * @returns {Promise<Binary | Lines>}
 */
async function loadExhibit({ student, chosenCase }, { name, stream }, isDocument, chosenEncoding) {
  if (stream) {
    const { text, is_whole: isWhole } = (await get(address("outputs", student, chosenCase.id)))[stream];
    return { kind: "text", lines: linesOf(text), isPart: !isWhole };
  }
  if (isDocument) {
    const { text, pictures } = await get(address("texts", student, name));
    return { kind: "text", lines: linesOf(text), pictures };
  }
  const response = await request(address("files", student, name));
  const [type, bytes] = [response.headers.get("Content-Type") ?? "", new Uint8Array(await response.arrayBuffer())];
  if (type.startsWith("image/")) return { kind: "picture" };
  if (type === "application/pdf") return { kind: "pdf" };
  const isUtf16 = bytes[0] === 0xff && bytes[1] === 0xfe;
  if (!isUtf16 && bytes.subarray(0, 4096).includes(0)) return { kind: "other" };
  const encoding = chosenEncoding ?? (isUtf16 ? "utf-16le" : "utf-8");
  return { kind: "text", lines: linesOf(new TextDecoder(encoding).decode(bytes)), encoding };
}

/**
 * @param {Subject} subject
 * @param {Exhibit} exhibit
 * @returns {{key: string, tools: Part[], content: Part}} With a new `key`, the viewer starts afresh.
 */
function exhibitParts(subject, exhibit) {
  const [{ view, result }, { name, stream }] = [subject, exhibit];
  const handedIn = result.original ?? result;
  // Every address and key names the work, so that nothing of an earlier submission stays on the screen.
  const version = `${workOf(view)}-${view.are_files_as_graded}`;
  const key = JSON.stringify([view.student, name, version, stream && handedIn.printed]);
  const viewing = state.viewings[key] ?? {};
  /** @param {Viewing} change */
  const changeViewing = (change) => update({ viewings: { ...state.viewings, [key]: { ...viewing, ...change } } });
  const cited = (stream ? stream === "output" : name === handedIn.file) ? handedIn.line : null;
  const isDocument = DOCUMENT.test(name) || (cited !== null && WEB_PAGE.test(name));
  const { value, error } = loaded("exhibit", [key, isDocument, viewing.encoding], () => loadExhibit(subject, exhibit, isDocument, viewing.encoding));

  const url = `${address("files", view.student, name)}?${version}`;
  const { program } = view.submission;
  const mayBeMain = !stream && subject.tool !== markTool.name && program && view.files.length > 1 && name !== program.main && !PICTURE.test(name);
  /** @type {(content: Part, ...tools: Part[]) => ReturnType<typeof exhibitParts>} */
  const parts = (content, ...tools) => ({ key, content, tools: [
    mayBeMain && button("Grade this file", "m", () => decide({ kind: "add-keys", yaml: JSON.stringify({ main: name }) })),
    ...tools,
    !stream && sketch("a", { href: url, download: name.split("/").at(-1) }, "Download"),
  ] });

  switch (value?.kind) {
    case "picture": {
      // A worksheet's markers tell which way is up, whatever the photo says about itself.
      const hasWorksheets = view.submission.results.some((one) => (one.original ?? one).evidence.handwriting);
      /** @type {{value?: number | null}} */
      const { value: upright } = hasWorksheets ? loaded("turns", key, () => get(address("turns", view.student, name))) : {};
      const turns = (upright ?? 0) + (viewing.turns ?? 0);
      const style = `rotate: ${turns * 90}deg; image-orientation: ${typeof upright === "number" ? "none" : "from-image"}`;
      return parts(
        sketch("div.picture", { "data-sideways": turns % 2 === 1, "data-zoomed": viewing.isZoomed }, sketch("img", { src: url, alt: name, style })),
        button("Zoom", "z", () => changeViewing({ isZoomed: !viewing.isZoomed })),
        button("Turn", "t", () => changeViewing({ turns: (viewing.turns ?? 0) + 1 })));
    }
    case "pdf":
      return parts(sketch("iframe", { src: `${url}#navpanes=0&view=FitH`, title: name }));
    case "other":
      return parts(sketch("p.quiet", {}, "This file is not text, a picture or a PDF. Download it to open it."));
    case "text": {
      const pictures = Array.from({ length: value.pictures ?? 0 }, (_, index) =>
        sketch("img", { loading: "lazy", src: `${address("pictures", view.student, `${index}/${name}`)}?${version}`, alt: `Picture ${index + 1}` }));
      const onchange = (/** @type {any} */ { target }) => changeViewing({ encoding: target.value });
      return parts(
        sketch("div.document", {}, textView(value.lines, value.isPart ? null : cited, viewing, changeViewing), ...pictures),
        value.isPart && "Only a part of it was kept.",
        value.encoding && sketch("select", { "aria-label": "Encoding", value: value.encoding, onchange }, ...ENCODINGS.map((one) => sketch("option", {}, one))));
    }
    default:
      return parts(error && sketch("p.bad", {}, error));
  }
}

/** @param {HTMLElement} line */
function scrollViewerTo(line) {
  const viewer = line.closest("#viewer");
  if (viewer) viewer.scrollTop = line.offsetTop - viewer.clientHeight / 3;
}

/**
 * Text with line numbers, and the cited line marked.
 * @param {string[]} lines
 * @param {number | null} cited Counted from 1.
 * @param {Viewing} viewing
 * @param {(change: Viewing) => void} changeViewing
 */
function textView(lines, cited, viewing, changeViewing) {
  const around = Math.max(Math.min(cited ?? 0, lines.length) - LINES_AT_ONCE / 2, 0);
  const [first, end] = viewing.lines ?? [around, around + LINES_AT_ONCE];
  const items = lines.slice(first, end).map((line, index) =>
    (first + index + 1 === cited ? sketch("li.cited", { onshown: scrollViewerTo }, line) : sketch("li", {}, line)));
  return sketch("div", {},
    first > 0 && button(`Show earlier lines (${first})`, undefined, () => changeViewing({ lines: [Math.max(first - LINES_AT_ONCE, 0), end] })),
    sketch("ol.lines", { start: first + 1, style: `--digits: ${`${lines.length}`.length}` }, ...items),
    end < lines.length && button(`Show later lines (${lines.length - end})`, undefined, () => changeViewing({ lines: [first, end + LINES_AT_ONCE] })));
}
