// Talks to the server. Addresses are relative, so each begins with the token.

/**
 * @typedef {object} Subject What the grader is looking at, and how to decide about it.
 * @property {any} view The server's view of the student.
 * @property {any} question The open question, if one is chosen.
 * @property {any} chosenCase The case that the tools are about.
 * @property {any} result The result on the chosen case.
 * @property {(action: any, draft?: string) => Promise<void>} decide Saves a decision, and forgets that draft.
 */

/** @param {string[]} parts */
export const address = (...parts) => parts.map(encodeURIComponent).join("/");

/**
 * @param {string} path
 * @param {RequestInit} [options]
 */
export async function request(path, options) {
  const response = await fetch(path, options).catch(() => {
    throw new Error("The server has stopped. What you decided is saved; run judge review again to go on.");
  });
  if (!response.ok) throw new Error(await response.text());
  return response;
}

/** @param {string} path */
export const get = async (path) => (await request(path)).json();

/**
 * @param {string} path
 * @param {unknown} value
 */
export const post = async (path, value) => (await request(path, { method: "POST", body: JSON.stringify(value) })).json();

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));
