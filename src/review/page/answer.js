// The grader types or clicks what the student meant, and sees its verdict at once.

import { messageOf, post } from "./api.js";
import { boardEditor } from "./board-editor.js";
import { boardsOf } from "./boards.js";
import { element, fill, withDraft } from "./dom.js";
import { verdictLine } from "./evidence.js";

/** @param {import("./api.js").Subject} subject */
export function answerForm({ view, chosenCase, decide }) {
  const draft = JSON.stringify([view.student, "answer", chosenCase.id]);
  const field = element("textarea", { name: "answer", rows: 2, required: true, spellcheck: false,
    ariaLabel: `The answer to ${chosenCase.id}`, placeholder: "Moves, boards, or: no answer" });
  withDraft(field, draft, view.answers[chosenCase.id] ?? "");
  const verdict = element("output.live");

  /** @param {boolean} isTyped Whether the editor has yet to show this text. */
  const check = async (isTyped) => {
    const text = field.value;
    try {
      const result = text.trim() === "" ? null : await post("check", { student: view.student, case: chosenCase.id, text });
      if (text !== field.value) return;
      fill(verdict, result && verdictLine(result));
      if (isTyped) editor.show(boardsOf(result?.evidence.path ?? []));
    } catch (error) {
      fill(verdict, messageOf(error));
    }
  };
  const editor = boardEditor(chosenCase, (text) => {
    field.value = text;
    field.dispatchEvent(new Event("input"));
  });
  field.addEventListener("input", (/** @type {Event} */ event) => check(event.isTrusted));
  check(true);

  const onsubmit = () => decide({ kind: "answer", case: chosenCase.id, text: field.value }, draft);
  const save = element("button.primary", {}, "Save the answer ", element("kbd", {}, "Ctrl+Enter"));
  // What grows is below the tiles, so that they never move under the pointer.
  return element("form", { onsubmit }, editor.controls, field, element("div.buttons", {}, save, verdict), editor.steps);
}
