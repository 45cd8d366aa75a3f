// Points for a case, for the question's cases or for the whole work, with a comment.

import { element, withDraft } from "./dom.js";

/**
 * @param {import("./api.js").Subject} subject
 * @param {any[]} open The cases that the question still asks about.
 */
export function pointsForm({ view, question, chosenCase, result, decide }, open) {
  const { submission } = view;
  const scopes = [
    { value: "score", label: `the whole work, of ${submission.max_score}`, saved: [submission.set_score, submission.comment] },
    { value: "case", label: `${chosenCase.id}, of ${chosenCase.points}`, saved: [result.set_points, result.comment] },
    ...(question && open.length > 1 ? [{ value: "cases", label: `each of the ${open.length} open cases`, saved: [] }] : []),
  ];
  const scope = element("select", { name: "scope" }, ...scopes.map(({ value, label }) => element("option", { value }, label)));
  scope.value = question?.case || result.set_points !== undefined ? "case" : "score";
  const points = element("input", { name: "points", type: "number", min: 0, step: "any", required: true });
  const comment = element("textarea", { name: "comment", rows: 2 });
  const draft = JSON.stringify([view.student, "comment", chosenCase.id]);

  let savedComment = "";
  const showSaved = () => {
    const [earlierPoints, earlierComment = ""] = scopes[scope.selectedIndex].saved;
    points.value = earlierPoints ?? points.value;
    if (comment.value === savedComment) comment.value = earlierComment;
    savedComment = earlierComment;
  };
  showSaved();
  withDraft(comment, draft, savedComment);
  scope.addEventListener("change", showSaved);

  const onsubmit = () => {
    const given = { points: points.valueAsNumber, comment: comment.value };
    if (scope.value === "score") return decide({ kind: "score", ...given }, draft);
    const cases = scope.value === "case" ? [chosenCase] : open;
    return decide({ kind: "points", cases: cases.map(({ id }) => id), isForOpenCases: scope.value === "cases", ...given }, draft);
  };
  return element("form", { onsubmit },
    element("div.buttons", {}, element("label", {}, "Points ", points), element("label", {}, "for ", scope)),
    element("label", {}, "A comment for the student", comment),
    element("button.primary", {}, "Save the points ", element("kbd", {}, "Ctrl+Enter")),
  );
}
