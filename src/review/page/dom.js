// Makes elements. Strings only ever become text nodes, so nothing that a student wrote is markup.

/** @typedef {Node | string | false | null | undefined} Child */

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
 * @param {string} selector
 * @returns {any}
 */
export const find = (selector) => document.querySelector(selector);

/**
 * A button, with the key that presses it if it has one.
 * @param {string} label
 * @param {string | null} key
 * @param {() => unknown} onclick
 */
export function button(label, key, onclick) {
  const made = element("button", { type: "button", onclick }, label);
  return key ? withKey(made, key) : made;
}

/**
 * @param {HTMLElement} control
 * @param {string} key
 * @returns {any}
 */
export function withKey(control, key) {
  control.dataset.key = key;
  control.append(" ", element("kbd", {}, key));
  return control;
}

/**
 * One of the judge's sentences, with what stands between backticks set as code.
 * @param {string} sentence
 */
export function prose(sentence) {
  const parts = sentence.split("`");
  if (parts.length % 2 === 0) return [sentence];
  return parts.map((part, index) => (index % 2 === 1 ? element("code", {}, part) : part));
}

/**
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** What was typed and not saved, so that it outlasts a look at another question. @type {Map<string, string>} */
const drafts = new Map();

/**
 * @param {HTMLInputElement | HTMLTextAreaElement} field
 * @param {string} name It tells this field from all others, of every student.
 * @param {string} saved
 * @returns {any}
 */
export function withDraft(field, name, saved) {
  field.value = drafts.get(name) ?? saved;
  field.addEventListener("input", () => drafts.set(name, field.value));
  return field;
}

/** @param {string} name */
export const forgetDraft = (name) => drafts.delete(name);
