// Which of a listing's runs suits a file, and so what the listing shows when it is opened at that file.

/** @import { Bundle, Files, State } from "./types.js" */

import { isCpp, isDump, isMeanings, isTableGen, likeliestDump, reaches } from "./files.js";

/**
 * @param {Files} files
 * @param {string} line
 */
const namedIn = (files, line) => line.split(/[ "]/).filter((word) => Object.hasOwn(files, word));

/**
 * A run that reads the file on show. If none does, one that reads a file of its kind is turned on it.
 * @param {State} state
 * @returns {string | undefined}
 */
function runFor({ files, file = "", runs = {}, main }) {
  const lines = Object.values(runs);
  const isAbout = (/** @type {string} */ line) => namedIn(files, line).find(isTableGen) === main;
  // Runs on the chosen TableGen come first, and so opening a dump does not turn to other TableGen.
  if (!isTableGen(file)) lines.sort((a, b) => Number(isAbout(b)) - Number(isAbout(a)));
  const running = (/** @type {RegExp} */ commands) => lines.find((line) => commands.test(line));
  if (isCpp(file)) return running(/^isel (select|why)/) ?? running(/^isel (verify|check)/);
  if (isMeanings(file)) {
    const verify = lines.find((line) => namedIn(files, line).includes(file)) ?? running(/^isel verify/);
    return verify ?? (main && `isel verify ${main}`);
  }
  const inputOf = (/** @type {string} */ line) => namedIn(files, line).find(isTableGen(file) ? isTableGen : isDump);
  const own = lines.find((line) => inputOf(line) === file) ?? lines.find((line) => reaches(files, inputOf(line) ?? "", file));
  if (own) return own;
  const other = lines.find(inputOf);
  const input = isTableGen(file) && main && reaches(files, main, file) ? main : file;
  return other?.split(" ").map((word) => (word === inputOf(other) ? input : word)).join(" ");
}

/**
 * What the command line holds until the reader chooses.
 * @param {State} state
 */
export function suggestCommand(state) {
  const { main, file = "" } = state;
  return runFor(state) ?? (!main ? "isel help" : isDump(file) ? `isel select ${main} ${file}` : `isel check ${main}`);
}

/**
 * A listing as the book has it, showing what its first run on that file shows.
 * @param {Bundle} bundle
 * @param {string} file
 * @returns {State}
 */
export function startingState({ files, shared, main, runs, flags, checks }, file) {
  const own = main && isTableGen(main) ? main : undefined;
  const run = runFor({ files, file, runs, main: own });
  const named = namedIn(files, run ?? JSON.stringify(checks));
  const isDrawn = !run || (run.startsWith("isel select") && !/--gisel|--baseline|--trace/.test(run));
  return {
    files,
    shared,
    file,
    flags,
    runs,
    main: named.find(isTableGen) ?? own,
    dump: isDump(file) ? file : likeliestDump(named),
    view: isDrawn ? "Selection" : "Command",
  };
}
