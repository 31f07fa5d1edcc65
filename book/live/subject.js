// Finds the TableGen file that the results are about: the one on show, or one that includes it.
// isel is asked, since only it knows what a file includes and whether it defines a `Target`.

/** @import { Answer, State } from "./types.js" */

import { isCpp, isDump, isReadableCpp, isTableGen, reaches, roots } from "./files.js";

/**
 * @typedef {object} Subject
 * @property {string} [main] There is none if no file is TableGen.
 * @property {string[]} reads The files that loading it reads.
 * @property {boolean} hasTarget
 * @property {Answer} answer What isel said on loading it.
 */

/**
 * The `-D` flags among the reader's, which change what the TableGen says.
 * @param {State} state
 */
export const definesOf = ({ flags = "" }) => Array.from(flags.matchAll(/(?:^|\s)-D[\s=]*(\w+)/g), (found) => `-D${found[1]}`);

/**
 * @param {State} state
 * @param {Subject} last
 * @param {(requests: object[]) => Promise<Answer[]>} ask
 * @returns {Promise<Subject>}
 */
export async function findSubject(state, last, ask) {
  const { file = "", main: chosen = "", shared = [] } = state;
  const [files, defines] = [{ ...state.files }, definesOf(state)];
  const tops = roots(files).sort((a, b) => Number(shared.includes(a)) - Number(shared.includes(b)));
  const known = [chosen, ...tops].filter((name) => Object.hasOwn(files, name));
  const candidates = isTableGen(file) ? [...known.filter((name) => name === chosen || reaches(files, name, file)), file] : known.slice(0, 1);

  for (const main of new Set(candidates)) {
    const [answer] = await ask([{ ask: "outline", files, main, defines }]);
    const { reads = [] } = answer;
    // An error can stop isel before it comes to the `include`.
    const isCutShort = answer.refusal || (answer.hasTarget === null && reaches(files, main, file));
    if (isTableGen(file) && main !== file && !reads.includes(file) && !isCutShort) continue;
    // While there is an error, the views stay those of before. At first, the prelude is a sign of a backend.
    const wasKnown = last.main === main && !last.answer.refusal;
    const guess = wasKnown ? last.hasTarget : reads.some((name) => !Object.hasOwn(files, name));
    return { main, reads, hasTarget: answer.hasTarget ?? guess, answer };
  }
  return { reads: [], hasTarget: false, answer: {} };
}

/**
 * Whether the answer to a view's request depends on the file on show.
 * @param {State} state
 * @param {Subject} subject
 * @param {{command?: string, dump?: string}} request
 */
export function isRead({ files, file = "" }, { main, hasTarget }, { command, dump }) {
  if (isCpp(file) && !isReadableCpp(file)) return false;
  if (command === undefined) return isDump(file) ? file === dump : isTableGen(file) || (isCpp(file) && hasTarget);
  const words = command.split(/[\s='"]+/).map((word) => word.replace(/^\.\//, ""));
  if (words.includes(file)) return true;
  const loads = (/** @type {string} */ name) => words.some((word) => reaches(files, word, name));
  if (isTableGen(file)) return words.includes(main ?? file) || loads(file);
  if (isCpp(file)) return ["select", "why", "check", "verify"].includes(words[1]);
  return !isDump(file) && words[1] === "verify" && loads(file.replace(/meanings$/, "td"));
}
