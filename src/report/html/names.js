// Finding a student by name, on the class page and the review page.

import { plain } from "./elements.js";

/** @param {string} text */
const wordsOf = (text) => plain(text.replace(/['’]/g, "")).split(/[^\p{L}\p{N}]+/u);

/**
 * Whether each typed word is part of the name, whatever their order, accents and punctuation.
 * @param {string} name
 * @param {string} typed
 */
export function matchesName(name, typed) {
  const words = wordsOf(name).join(" ");
  return wordsOf(typed).every((word) => words.includes(word));
}
